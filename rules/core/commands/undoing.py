"""Going back to an earlier state of a game, or taking up one that was exported."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.base.text import counted, listed
from rules.core.engine.play import AnyPlay
from rules.core.model.game import AnyPatch
from rules.core.model.report import Step

MOST_NAMED = 12


class Undo(NamedTuple):
    """The log entries after one that still stand, and the game as it was before them."""

    after: int
    entries: int
    newest: Mapping[int, str]
    """A public name for each of the last few, newest first."""
    earlier: Sequence[AnyPatch]
    """No two of these overwrite the same thing."""


def undo(play: AnyPlay, undone: Undo) -> None:
    for earlier in undone.earlier:
        play.settings, play.fight = earlier.settings or play.settings, earlier.fight or play.fight
        play.board = earlier.board or play.board
        for number, character in earlier.characters.items():
            play.characters.remove(number)
            if character:
                play.put(character)
                play.report.show(number)
        for number, prompt in earlier.prompts.items():
            play.prompts.pop(number, None)
            if prompt:
                play.ask_again(prompt)
    if play.fight.order and any(earlier.fight for earlier in undone.earlier):
        play.fight = play.fight.replace(turn=play.new_id())
    unnamed = undone.entries - len(undone.newest)
    numbers = [*(f"#{number}" for number in undone.newest), *([f"{unnamed:,} more"] if unnamed else [])]
    play.section.headline = f"The GM undoes {listed(numbers, most=len(numbers))}"
    play.say(*(Step(label=f"#{number}", working=headline) for number, headline in undone.newest.items()))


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
