import pytest

from rules.core.base.refusal import Refusal
from tests.scenes import Scene


def sheet_of(stats):
    return Scene("gurps").add("It", stats)["It"].sheet


def test_a_creature_with_two_figures_for_move_is_not_taken_for_a_machine():
    with pytest.raises(Refusal, match="Move"):
        sheet_of("ST 22, DX 9, IQ 3, Move 6/12")
    assert sheet_of("machine, DX 9, Move 6/12").move == 12


def test_a_vehicle_keeps_its_own_note_after_the_figures_that_have_no_rule():
    assert sheet_of('ST/HP 66, note "Range is poor", Hnd/SR -1/4').note == "Hnd/SR -1/4, Range is poor"


def test_a_note_is_kept_as_it_is_typed():
    assert sheet_of('note "Bad Temper (12)"').note == "Bad Temper (12)"


@pytest.mark.parametrize("typed", ["Damage Reduction", "Injury Tolerance (Damage Reduction)"])
def test_damage_reduction_is_2_unless_it_has_a_number(typed):
    assert sheet_of(typed).level_of("Damage Reduction") == 2


@pytest.mark.parametrize("spelling", ["Resistant to Poison (+3)", "Resistant to Poison +3"])
def test_a_resistance_can_be_typed_as_the_book_prints_it(spelling):
    assert sheet_of(spelling).level_of("Resistant to Poison") == 3
