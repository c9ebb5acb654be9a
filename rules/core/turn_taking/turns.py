"""The start and the end of one character's turn."""

from collections.abc import Sequence

from rules.core.base.budget import Work
from rules.core.engine.play import AnyPlay
from rules.core.model.events import Deed
from rules.core.model.markers import Marker
from rules.core.model.report import Step


def start_turn(play: AnyPlay, character: int) -> bool:
    """Says whether it can go on to act."""
    play.budget.spend(Work.TURN)
    play.end_markers_until(character)
    return play.system.turn_starts(play, character)


def begin_turn(play: AnyPlay, character: int) -> None:
    """Starts a turn in a fight. One who cannot act is skipped, after any roll to recover."""
    play.fight = play.fight.with_begun(character)
    with play.subsection(afterwards=True, turn_of=character):
        timed = timed_markers(play, character)
        able = start_turn(play, character)
        if able and not (play.out_of_fight(character) or play.system.can_act(play[character])):
            play.section.headline, able = f"{play[character].name} can do nothing in this turn", False
        if not able or play.out_of_fight(character):
            end_turn(play, character, timed)
        if not able:
            _note_a_lost_turn(play, character)
            play.report.show(character)
            play.record()


def _note_a_lost_turn(play: AnyPlay, character: int) -> None:
    lost = play[character]
    if play.is_played(lost) and not (lost.is_on_auto or lost.absence.away or play.out_of_fight(character)):
        play.fight = play.fight.with_auto(is_excused=True)


def timed_markers(play: AnyPlay, character: int) -> list[Marker]:
    return [marker for marker in play[character].markers if marker.turns]


def still_on(play: AnyPlay, character: int, markers: Sequence[Marker]) -> list[Marker]:
    """Those of these markers that have not been taken off or put on again. A renewed one may be equal to the old."""
    return [marker for marker in play[character].markers if any(marker is old for old in markers)]


def end_with_no_deed(play: AnyPlay, character: int) -> None:
    with play.subsection(afterwards=True, turn_of=character):
        end_turn(play, character, timed_markers(play, character))


def end_turn(play: AnyPlay, character: int, timed: Sequence[Marker]) -> None:
    """Only the markers that it had before acting run down, so one gained in this turn keeps its whole length."""
    before, was_out = play[character].markers, play.out_of_fight(character)
    play.system.turn_ends(play, character)
    running = still_on(play, character, timed)
    if running:
        markers = [
            marker.replace(turns=(marker.turns or 0) - 1) if marker in running else marker
            for marker in play[character].markers
            if marker not in running or marker.turns != 1
        ]
        play.put(play[character].replace(markers=markers))
    for marker in running:
        if marker.turns == 1 and not was_out:
            label = f"{marker.title} wears off for {play[character].name}"
            play.say(Step(label=label, about=(character,), reveals=character if marker.level else None))
    if before and (running or not play.out_of_fight(character) or play.section.deed in (Deed.ATTACK, Deed.ACTION)):
        play.report.show(character)
    if character in play.fight.up:
        play.fight = play.fight.with_done(character)
    if play.fight.unfinished:
        play.fight = play.fight.with_turns_over([character])
