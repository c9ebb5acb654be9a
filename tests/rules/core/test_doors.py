import pytest

from bot.parsing.sentences import references
from rules.core.base.refusal import Refusal
from rules.core.grid.board import DoorState, Terrain
from rules.core.grid.squares import Square
from tests.rules.doorway import with_a_shut_door

DOORWAY = Square.read("C2")


@pytest.mark.parametrize("preset", ["gurps-book", "flying-lead", "katzbalger", "m42", "40k", "flames"])
def test_a_shut_door_is_a_wall_until_it_is_opened(preset):
    scene = with_a_shut_door(preset)
    with pytest.raises(Refusal, match="a shut door stands between"):
        scene.plan("Foe")
    scene.act("open the door").plan("Foe")
    with pytest.raises(Refusal, match="a shut door stands between"):
        scene.act("shut the door").plan("Foe")


def test_only_someone_beside_it_can_use_it_and_nobody_can_shut_it_on_another():
    scene = with_a_shut_door()
    with pytest.raises(Refusal, match="not next to a door"):
        scene.act("open door", by="Foe")
    with pytest.raises(Refusal, match="Foe is in the doorway"):
        scene.act("open door").place(Foe="C2").act("shut door")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("open Door 2", "not next to Door 2"),
        ("open Door 3", "no Door 3"),
        ("open the door for Foe", "Foe is not a door"),
        ("move to B1 and open the door", "more than one action"),
    ],
)
def test_a_door_that_is_not_opened_is_told_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        with_a_shut_door().fit_a_shut_door("E3").act(text)


def test_one_of_several_is_meant_by_its_name_or_its_square():
    scene = with_a_shut_door().fit_a_shut_door("C3")
    assert references.with_names("kick the door at C3", scene.play(None), scene["Ann"]) == "kick Door 2"
    assert scene.act("open Door 1").game.board.door_at(DOORWAY).state is DoorState.OPEN


def test_in_gurps_it_is_an_object_and_once_destroyed_it_stays_open():
    scene = with_a_shut_door().arm("Ann", "Maul", "skill 15, 200 cr").attack("maul at the door", None)
    assert scene.game.board.door_at(DOORWAY).state is DoorState.BROKEN
    assert scene.game.board.sees(scene["Ann"].square, scene["Foe"].square)
    with pytest.raises(Refusal, match="is broken"):
        scene.act("shut door")


@pytest.mark.parametrize("edit", [lambda scene: scene.lay(Terrain.OPEN, "C2"), lambda scene: scene.map("5x3")])
def test_terrain_laid_over_it_or_a_new_map_takes_it_away_with_its_object(edit):
    scene = with_a_shut_door()
    assert len(scene.game.characters) == 3
    edit(scene)
    assert ([each.name for each in scene.game.characters], scene.game.board.doors) == (["Ann", "Foe"], ())
