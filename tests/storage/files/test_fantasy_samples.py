"""Public monsters and adventurers, against their printed figures and the rules."""

import pytest

from rules.core.model.events import Result
from rules.gurps.model.checks import defences
from storage.files import sheets
from tests.scenes import Scene
from tests.sheet_files import SAMPLES, admit, exported, needs_samples, notes, roster

pytestmark = needs_samples

EVERYONE = ("dragon", "knight", "ooze", "skeleton", "stone-golem", "thief", "troll", "viper", "wizard", "zombie")


def read(name):
    return sheets.read(f"{name}.gcs", (SAMPLES / "fantasy" / f"{name}.gcs").read_bytes())


@pytest.mark.parametrize(
    ("name", "blow", "dice", "injury"),
    [("skeleton", "1d imp to {}'s vitals", "6", 4), ("stone-golem", "2d imp to {}'s torso", "66", 4),
     ("skeleton", "1d cr to {}'s torso", "4", 4), ("ooze", "2d cut to {}", "33", 2)],
)  # fmt: skip
def test_a_monster_is_wounded_as_its_traits_say(name, blow, dice, injury):
    monster = read(name)
    assert admit(Scene("gurps-book"), monster).do(blow.format(monster.name), dice).injury(monster.name) == injury


def test_the_knight_shows_its_printed_defences_under_a_light_load():
    sheet = read("knight").sheet
    assert (sheet.db, defences(sheet)) == (2, {"Dodge": 12, "Parry": 14, "Block": 14})


def test_monsters_have_their_poison_their_breath_and_their_strange_figures():
    ooze, viper, dragon = (read(name).sheet for name in ("ooze", "viper", "dragon"))
    assert (ooze.st, str(ooze.weapons[0].follow_up)) == (0, "1d+1 tox resist HT-4")
    assert str(viper.weapon("Fangs").follow_up) == "2d tox resist HT for 1d tox"
    assert (dragon.weapon("Innate Attack (Burn)").cone, read("zombie").sheet.max_fp) == (1, 0)
    assert "Not vs. burning or corrosion" in notes(read("troll"))


@pytest.mark.parametrize("name", EVERYONE)
def test_a_sheet_comes_back_from_a_roster_as_it_was(name):
    arrival = read(name)
    scene = admit(Scene("gurps"), arrival)
    assert roster(exported(scene), scene.system)[0].sheet == arrival.sheet


def test_all_30_of_the_wizards_spells_can_be_cast_and_fireball_is_cast_at_18_and_thrown_at_13():
    arrival = read("wizard")
    scene, name = admit(Scene("gurps").add("Dummy", "HP 900"), arrival), arrival.name
    start = scene.game
    assert len(arrival.sheet.spells) == 30
    for spell in arrival.sheet.spells:
        scene.game = start
        stated = "" if spell.energy and spell.energy.is_fixed else ", 2 energy"
        assert scene.act(f"cast {spell.name}{stated}", "333", by=name).result is Result.SUCCEEDED
        assert spell.name in scene.markers(name) or scene[name].condition.held_spell.spell == spell.name
    scene.game = start
    assert (scene.check_number("Fireball", by=name), scene.check_number("Create Fire", by=name)) == (18, 18)
    scene.act("cast Fireball, 3 energy", "333", by=name).attack(
        "throw it at Dummy, 2 yd, no defence, torso", "333 123", by=name
    )
    assert ("Needs 13" in scene.card, scene.injury("Dummy"), scene.fp_spent(name)) == (True, 6, 2)
