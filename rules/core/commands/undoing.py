"""Going back to an earlier state of a game, or taking up one that was exported."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.base.text import counted, listed
from rules.core.engine.play import AnyPlay
from rules.core.engine.statuses import status_line
from rules.core.model.characters import AnyCharacter
from rules.core.model.events import Deed
from rules.core.model.game import AnyPatch
from rules.core.model.report import Report, Step
from rules.core.model.retelling import in_brief
from rules.core.model.secrets import ANYONE, seen_by
from rules.core.turn_taking import auto

MOST_NAMED = 12


class Undo(NamedTuple):
    """The log entries after one that have not been undone yet, and the game as it was before them."""

    after: int
    entries: int
    newest: Mapping[int, Report]
    """The last few, by their numbers, newest first."""
    earlier: Sequence[AnyPatch]
    """No two of these overwrite the same thing."""


def undo(play: AnyPlay, undone: Undo) -> None:
    public = {number: seen for number, report in undone.newest.items() if (seen := seen_by(report, ANYONE))}
    characters = {number: each for earlier in undone.earlier for number, each in earlier.characters.items()}
    play.section.deed, play.section.secret = Deed.UNDO, not public and len(undone.newest) == undone.entries
    if not play.section.secret:
        with play.subsection():
            play.section.deed, play.section.secret = Deed.UNDO, True
            for number in sorted(_changed_only_in_secret(undone, public) & characters.keys()):
                before = status_line(play, number) if number in play.characters else None
                _restore(play, number, characters.pop(number))
                if number in play.characters and status_line(play, number) != before:
                    play.report.show(number)
            play.record_effects()
    for number, character in characters.items():
        _restore(play, number, character)
        if character:
            play.report.show(number)
    for earlier in undone.earlier:
        play.settings, play.fight = earlier.settings or play.settings, earlier.fight or play.fight
        play.board = earlier.board or play.board
        for number, prompt in earlier.prompts.items():
            play.prompts.pop(number, None)
            if prompt:
                play.ask_again(prompt)
    _say_what(play, undone, public)
    auto.wait_after_an_undo(play)
    play.record()


def _changed_only_in_secret(undone: Undo, public: Mapping[int, Report]) -> set[int]:
    secretly = {each for report in undone.newest.values() if report.secret for each in report.about}
    effects = (effect for report in public.values() for event in report.events for effect in event.effects)
    return secretly - {effect.character for effect in effects}


def _restore(play: AnyPlay, number: int, character: AnyCharacter | None) -> None:
    """Orders that its player has given since are kept, and so is the fact that they were there to give them."""
    present = play.characters.get(number)
    if character is None:
        play.characters.remove(number)
        return
    if present and present.player == character.player and present.orders.given > character.orders.given:
        character = character.replace(orders=present.orders, absence=present.absence)
    play.put(character)


def _say_what(play: AnyPlay, undone: Undo, public: Mapping[int, Report]) -> None:
    """The channel hears only of the entries that it saw. If it saw none, the undo is secret too."""
    unnamed = undone.entries - len(undone.newest)
    numbers = [*(f"#{number}" for number in public or undone.newest), *([f"{unnamed:,} more"] if unnamed else [])]
    play.section.headline = f"The GM undoes {listed(numbers, most=len(numbers))}"
    for number, report in undone.newest.items():
        step = Step(label=f"#{number}", working=in_brief(public.get(number, report)))
        play.say(*([step] if number in public or play.section.secret else play.report.confide([step], ())))


def resume(play: AnyPlay) -> None:
    """Takes up an imported game. Whoever was awaited is called again."""
    for prompt in list(play.prompts.values()):
        play.ask_again(prompt)
    if play.fight.order:
        play.fight = play.fight.replace(turn=play.new_id())
    play.section.headline = "A game carries on here"
    play.section.subtitle = f"{play.system.name}, {counted(len(play.in_sight), 'character')}"
    if played := [each.name for each in play.in_sight.values() if each.player]:
        handing = f"The GM runs {listed(played)} for now"
        play.say(Step(working=f"{handing}. To hand one over", command=f"/sheet edit name:{played[0]} player:@someone"))
