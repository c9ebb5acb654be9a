"""Dice as users of other bots type them. Each total is worked out by hand from the faces given."""

import pytest

from bot.parsing.rolls import throws
from rules.core.base.refusal import Refusal
from rules.core.commands.rolls import without_a_game


def rolled(typed, faces):
    left = [int(face) for face in faces.split()]
    report = without_a_game(throws.read(typed).each, lambda _: left.pop(0))
    assert not left
    return report


@pytest.mark.parametrize(
    ("forms", "faces", "result"),
    [
        (
            "4d6kh3|4d6 k3|4d6k3|4d6 drop lowest|4d6, drop the lowest|4d6 d1|4d6dl1|4d6pl1|4d6 keep best three",
            "6 1 4 2",
            "12",
        ),
        ("4d6kl2|4d6 kl2|4d6dh2|4d6ph2|4d6 keep lowest 2|4d6 drop 2 highest", "6 1 4 2", "3"),
        ("4d6p1|4d6p<2|4d6k>1", "6 1 4 2", "12"),
        ("1d20+2 adv|2d20kh1+2|d20+2 with advantage|d20+2 stealth adv|d20+2 attack advantage|+d20+2", "6 15", "17"),
        ("1d20+2 dis|d20+2 disadvantage|2d20kl+2|-d20+2", "6 15", "8"),
        ("1d20+1d4 adv", "6 15 3", "18"),
        ("3d6!|3d6e6|3d6 ie6|3d6 ie|3d6 exploding|3d6 explodes|3d6!!|3d6!>5", "6 1 4 6 2", "19"),
        ("3d6 e6|3d6 e", "6 1 4 6", "17"),
        ("3d6 e5", "6 5 4 6 1", "22"),
        ("2d6 r2|2d6ro<3|2d6 reroll 1s and 2s|2d6 reroll ones and twos|2d6 reroll 2s or less", "1 2 1 5", "6"),
        ("2d6 reroll 6s|2d6 reroll 5+|2d6 reroll 5 or more", "6 2 3", "5"),
        ("2d6rr1|2d6 ir1", "1 2 1 5", "7"),
        ("2d6 rg5", "5 2 6", "8"),
        ("3d6mi3", "1 2 6", "12"),
        ("3d6ma3", "1 2 6", "6"),
        (
            "5d6 4+|5d6 t4|5d6>=4|5d6>3|5d6 hitting on 4+|5d6 hits on 4s|5d6 4 or more|5d6cs>=4",
            "4 1 6 3 5",
            "3 successes",
        ),
        ("5d10 t7 f1", "7 1 10 3 5", "1 success"),
        ("3d6 tl2", "1 2 3", "2 successes"),
        ("d20+5 >= 15|d20+5>14|d20+5 dc 15|d20+5 vs 15|d20+5 == 15|d20+5 != 3", "10", "15 (success)"),
        ("3d6<=9|3d6 < 10|3d6 ≤ 9|3d6 >= 11", "3 3 4", "10 (failure)"),
        ("2d6>=5", "2 3", "5 (success)"),
        ("4d6kh2>=4|4d6 drop 2 >= 4", "1 2 2 1", "4 (success)"),
        ("4dF>=1|4dF>0", "3 1 1 2", "−1 (failure)"),
        ("4dF+1|4df + 1", "1 1 2 3", "0"),
        ("2 2d6|2#2d6|2d6 2 times|repeat 2 2d6|2d6; 2d6", "1 2 3 4", "3 and 7"),
        ("d20; Bow: d6|Hit: d20; [Bow] d6|d20; p d6|d20 [one; two]; d6", "15 4", "15 and 4"),
        ("1d6 + -1|1d6 - 1|1d6+(-1)|-1+d|1d6 - -1 - 2", "4", "3"),
        ("2d6//2|(2d6)/2", "4 3", "3"),
    ],
)
def test_each_form_comes_to_its_total(forms, faces, result):
    assert {form: rolled(form, faces).headline for form in forms.split("|")} == dict.fromkeys(
        forms.split("|"), f"Rolled {result}"
    )


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("2d+8 fire damage", "fire damage"),
        ("2d+8 # 2nd try, adv", "2nd try, adv"),
        ("2d+8 ! drop lowest", "drop lowest"),
        ("2d+8 [fire]", "[fire]"),
        ("(Fireball) 2d+8", "Fireball"),
        ("bolt: 2d+8", "bolt"),
        ('2d+8 "for 2 gold"', "for 2 gold"),
        ("2d+8(2) imp", "(2) imp"),
        ("2d+8 pi++", "pi++"),
        ("2d+8 [1d] cr ex", "[1d] cr ex"),
        ("2d+8 drop the rope", "drop the rope"),
        ("2d+8 private eye", "private eye"),
        ("2d+8 exploding arrow", "exploding arrow"),
        ("2d+8 khopesh", "khopesh"),
        ("hit; run: 2d+8", "hit; run"),
        ("2d+8 keep fıve", "keep fıve"),
    ],
)
def test_a_label_changes_nothing(typed, label):
    report = rolled(typed, "6 1")
    assert (report.headline, report.subtitle) == ("Rolled 15", label)


def test_the_dice_that_do_not_count_are_marked():
    assert rolled("4d6 r1 kh3", "1 2 5 6 4").steps[0].roll.dropped == (0, 1)


@pytest.mark.parametrize(
    "typed", ["4d6 p", "p 4d6", "4d6 privately", "4d6 secret", "d20 stealth in secret", "d20 lie, privately"]
)
def test_p_is_private(typed):
    assert throws.read(typed).is_private


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *(
            (f"3d6 {word}", "operator that I can't apply")
            for word in ("b1", "c", "s", "nr", "ul", "km2", "ra6", "t", "k")
        ),
        ("3d6 for luck drop lowest please", "straight after the dice"),
        ("4d6 stats reroll ones", "straight after the dice"),
        ("d20 stealth with advantage please", "straight after the dice"),
        ("3d6 plus two", "straight after the dice"),
        ("3d6 reroll sixes", "straight after the dice"),
        ("d20 to hit, damage: 1d8", "can't read"),
        ("3d6 reroll 1s and 6s", "can't read"),
        ("(1d6+1d8)kh1", "one pool"),
        ("3d6 adv", "one die"),
        ("1d1!", "never end"),
        ("3d6rr<7", "never end"),
        ("2d6 d8", "drops every die"),
        ("3d6 f1", "what succeeds"),
        ("3d6+1 vs 12", "over or under"),
        ("3d6 2d6", "can't read"),
        ("21 3d6", "limit of 20 rolls"),
        ("3d6" + " r1" * 11, "limit of 10 operators"),
        ("1001d6", "limit of 1,000 dice"),
    ],
)
def test_what_is_not_applied_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        throws.read(typed)


@pytest.mark.parametrize("typed", ["1d6!", "20 1000d6 ir5"])
def test_dice_that_keep_coming_up_stop_at_the_budget(typed):
    faces = iter([6] * 200_000 if "!" in typed else [1, 1, 1, 1, 1, 6] * 40_000)
    with pytest.raises(Refusal, match="100,000 dice"):
        without_a_game(throws.read(typed).each, lambda _: next(faces))


@pytest.mark.parametrize("typed", ["DX+2", "Dodge", "dx-2", "Driving", "Stealth: quietly", "Stealth: -2", "12"])
def test_a_check_is_not_dice(typed):
    assert throws.read(typed) is None
