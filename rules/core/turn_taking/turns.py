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


def timed_markers(play: AnyPlay, character: int) -> list[Marker]:
    return [marker for marker in play[character].markers if marker.turns]


def end_turn(play: AnyPlay, character: int, timed: Sequence[Marker]) -> None:
    """Only the markers that it had before acting run down, so one gained in this turn keeps its whole length."""
    before = play[character].markers
    play.system.turn_ends(play, character)
    running = [marker for marker in play[character].markers if marker in timed]
    if running:
        markers = [
            marker.replace(turns=(marker.turns or 0) - 1) if marker in running else marker
            for marker in play[character].markers
            if marker not in running or marker.turns != 1
        ]
        play.put(play[character].replace(markers=markers))
        name, ended = play[character].name, [marker for marker in running if marker.turns == 1]
        play.say(
            *(
                Step(
                    label=f"{marker.title} wears off for {name}",
                    about=(character,),
                    reveals=character if marker.level else None,
                )
                for marker in ended
            )
        )
    if before and (running or not play.out_of_fight(character) or play.section.deed in (Deed.ATTACK, Deed.ACTION)):
        play.report.show(character)
    if character in play.fight.up:
        play.fight = play.fight.with_done(character)
    if play.fight.unfinished:
        play.fight = play.fight.with_turns_over([character])
