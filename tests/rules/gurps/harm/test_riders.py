import pytest

from tests.rules.gurps.duels import HIT, duel
from tests.rules.gurps.rolls import rolling


def bitten(rider, dice, bo="DR 2", place="torso"):
    return duel(bo=bo, sword=f"skill 20, 1d pi, reach 1, {rider}").attack(f"Bo's {place}, no defence", f"{HIT} {dice}")


@pytest.mark.parametrize(
    ("rider", "dice", "lost"),
    [
        ("follow-up 1d tox", "3 5", 1 + 5),
        ("follow-up 1d tox", "2 5", 5 - 2),
        ("linked 1d burn", "3 5", 1 + 3),
        ("follow-up 1d tox resist HT-2", "3 233", 1),
        ("follow-up 1d tox resist HT-2", "3 333 5", 1 + 5),
        ("follow-up 2d tox resist HT for 1d", "3 333 5", 1 + 5),
        ("follow-up 2d tox resist HT for 1d", "3 444 55", 1 + 10),
    ],
)
def test_a_follow_up_passes_dr_if_its_carrier_does_and_linked_damage_meets_dr_by_itself(rider, dice, lost):
    assert bitten(rider, dice).injury("Bo") == lost


def test_poison_in_a_hand_acts_on_the_whole_body():
    scene = bitten("follow-up 40 tox", "1", bo="", place="hand")
    assert (scene.injury("Bo"), scene["Bo"].has("Hand crippled")) == (41, False)


@pytest.mark.parametrize(
    ("rider", "number", "marker"),
    [
        ("HT-4 aff", 8, "Stunned"),
        ("HT-4(2) aff (Unconscious)", 7, "Unconscious"),
        ("follow-up Will-1 (Nauseated)", 9, "Nauseated"),
    ],
)
def test_an_affliction_is_resisted_with_dr_unless_it_is_a_follow_up(rider, number, marker):
    for roll in (number, number + 1):
        assert bitten(rider, f"3 {rolling(roll)}")["Bo"].has(marker) == (roll > number)


def test_an_affliction_needs_no_damage():
    scene = duel(sword="skill 16, HT-3 aff, range 9").attack("Bo, 2 yd, no defence", f"{HIT} 333")
    assert (scene.injury("Bo"), scene.markers("Bo")) == (0, {"Stunned"})


def test_dice_with_no_type_are_rolled_and_the_gm_is_asked_once():
    scene = duel("Extra Attack 1", sword="skill 16, 1d+1 untyped, reach 1").attack(
        "Bo twice, no defence", f"{HIT} 3 {HIT} 1"
    )
    [prompt] = scene.game.prompts
    assert prompt.ask.for_gm
    assert scene.answer("imp").injury("Bo") == (4 + 2) * 2
    assert scene.attack("Bo, no defence", f"{HIT} 1").injury("Bo") == 12 + 4


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("follow-up 2d tox, HT-2 to resist", "2d tox resist HT-2"),
        ("follow up 2d tox (HT-2)", "2d tox resist HT-2"),
        ("HT-4 or paralyzed", "HT-4 aff (Paralyzed)"),
        ("Affliction Will-2 stun", "Will-2 aff (Stun)"),
        ("+ 1 burn linked", "1 burn"),
    ],
)
def test_ways_to_type_a_rider(typed, meant):
    [weapon] = duel(sword=f"skill 12, 1d cr, {typed}, ST 9")["Ann"].sheet.weapons
    assert (str(weapon.follow_up or weapon.linked), weapon.strength) == (meant, 9)


def test_linked_damage_is_divided_by_three_times_the_distance_from_a_blast():
    scene = (
        duel(player=None).arm("Ann", "Bomb", "skill 20, 1d+5 burn ex, range 50, linked 18 burn ex").add("Cy", "HP 100")
    )
    scene.attack("Bomb at Bo, 20 yd, Cy 2 yd from the blast, no defence", f"{HIT} 1 1")
    assert (scene.injury("Bo"), scene.injury("Cy")) == (6 + 18, 6 // 6 + 18 // 6)


def test_an_affliction_does_not_stun_the_unconscious():
    scene = duel(sword="skill 16, HT-3 aff, reach 1").mark("Bo", "Unconscious").attack("Bo", f"{HIT} 555")
    assert scene.markers("Bo") == {"Unconscious", "Prone"}
