"""Watching for an enemy, and acting out of turn when it comes: overwatch, or a Wait."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.core.base.refusal import Refusal
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.events import Deed


def watchers_of(play: AnyPlay, enemy: int, marker: str) -> list[AnyCharacter]:
    """Those of other sides that have this marker."""
    return [each for each in play.marked(marker) if each.team != play[enemy].team]


def deciding_on(play: AnyPlay, character: int) -> list[int]:
    """Those who are being asked whether to interrupt this character."""
    waits_for = play.system.tactics.waits_for
    return [each.character for each in play.prompts.values() if each.question and waits_for(each.question, character)]


def why_not(play: AnyPlay, plan: Callable[[AnyPlay], object]) -> str | None:
    """Tries a watcher's plan on a draft that is thrown away. None if the rules allow it."""
    try:
        plan(play.trial())
    except Refusal as refusal:
        return refusal.reason
    return None


@contextmanager
def out_of_turn(play: AnyPlay, watcher: int, enemy: int | None, note: str, deed: Deed = Deed.ATTACK) -> Iterator[None]:
    """What the watcher does is a deed of its own, on the card of whatever set it off."""
    with play.subsection(note=note):
        play.report.begin(deed, watcher, *filter(None, [enemy]))
        yield
        play.record()
