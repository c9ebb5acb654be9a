import pytest

from rules.core.commands import checks, imports, roster
from rules.core.commands.consistency import check_playable
from rules.core.grid.board import Door, DoorState
from rules.core.grid.squares import Square
from rules.core.model.checks import Check
from rules.core.model.modifiers import Modifier
from rules.core.model.secrets import ANYONE, seen_by
from tests.scenes import Scene
from tests.sheet_files import admit


@pytest.fixture
def scene():
    return Scene("gurps-book").add("Ann", "IQ 10", player=1)


@pytest.mark.parametrize(("typed", "needs"), [([], 8), ([-2], 8), ([-2, -2], 6), ([-1, -2], 7)])
def test_the_modifier_of_a_check_that_was_asked_for_counts_once_and_others_are_added(scene, typed, needs):
    check = Check("Per", tuple(Modifier(label="dark", value=each) for each in typed))
    scene.do("ask Ann Per-2").change(lambda play: checks.answers_a_question(play, scene["Ann"], check), "333")
    assert [step.tally.total for step in scene.report.steps if step.tally] == [needs]


def test_numbering_passes_over_a_name_that_ends_in_an_ornamental_digit(scene):
    scene.add("Orc ❶", "ST 10").change(lambda play: roster.add(play, "Orc", [], None, count=2))
    assert [each.name for each in scene.game.characters[2:]] == ["Orc 1", "Orc 2"]


def test_notes_on_the_new_sheet_of_a_hidden_character_stay_private(scene):
    sheet = scene.add("Lurker", "ST 10").mark("Lurker", "Hidden")["Lurker"].sheet
    arrivals = [imports.Arrival("Orc", sheet), imports.Arrival("Lurker", sheet, notes=["Lurker can fly"])]
    admit(scene, *arrivals)
    assert "can fly" in scene.card
    assert "can fly" not in seen_by(scene.report, ANYONE).model_dump_json()


def test_a_game_with_a_door_off_its_map_is_not_playable(scene):
    board = scene.map("5x5").game.board.replace(doors=[Door(square=Square(9, 9), state=DoorState.SHUT)])
    with pytest.raises(ValueError, match="what it does not have"):
        check_playable(scene.system, scene.game.replace(board=board), [1])
