"""Whose turn it is."""

from collections.abc import Collection
from enum import StrEnum
from typing import Self

from rules.core.base.seconds import DAY
from rules.core.base.values import Value
from rules.core.model.unfinished import Unfinished


class TurnOrder(StrEnum):
    SIDES = "sides"
    INITIATIVE = "initiative"
    FREE = "free"


class AutoProgress(Value):
    """What keeps the characters that fight by themselves from running away with a game."""

    lent: tuple[int, ...] = ()
    """Those whose next turn in this round the GM has handed over."""
    waits: bool = False
    """After an undo, until someone acts."""
    rests: bool = False
    """Between the rounds of a fight with no players, until the next minute."""
    # In this round:
    has_acted: bool = False
    has_hope: bool = False
    """Something was chosen that could lead to harm."""
    is_excused: bool = False
    """A player's character has lost its turn, so that its player had no chance to act."""
    # Of the rounds since anyone acted in person:
    rounds: int = 0
    hopeless_rounds: int = 0
    """The latest that were, in a row."""


class Fight(Value):
    """A round is a run of waves: each side, each character, or everyone at once."""

    order: TurnOrder | None = None
    """None while no fight is running."""
    period: int = DAY
    """Seconds allowed for a turn or an answer."""
    round: int = 0
    turn: int = 0
    """The id of the wave that is up, so that one turn can be told from the next."""
    up: tuple[int, ...] = ()
    begun: tuple[int, ...] = ()
    """Those of `up` whose turn has started. It waits for any question that they owe an answer to."""
    waves: tuple[tuple[int, ...], ...] = ()
    """Still to come in this round."""
    done: tuple[int, ...] = ()
    holding: tuple[int, ...] = ()
    """Those whose turn has begun, and who have put off the rest of it to a later wave of this round."""
    lively: bool = False
    """Someone has acted in this round, rather than a deadline acting for them."""
    paused: bool = False
    unfinished: tuple[Unfinished, ...] = ()
    """Deeds that have stages still to run. There can be some with no fight running."""
    auto: AutoProgress = AutoProgress()

    def is_midway(self, character: int) -> bool:
        return any(deed.actor == character for deed in self.unfinished)

    @property
    def awaited(self) -> tuple[int, ...]:
        """Those that are up, and not in the middle of a deed."""
        midway = {deed.actor for deed in self.unfinished}
        return tuple(each for each in self.up if each not in midway) if midway else self.up

    @property
    def keeps_time(self) -> bool:
        return self.order is not None and not self.paused

    # These run once for each character in each round, so they skip the validation that `replace` does.

    def with_begun(self, character: int) -> Self:
        return self.model_copy(update={"begun": (*self.begun, character)})

    def with_done(self, character: int) -> Self:
        up, begun = _without(self.up, character), _without(self.begun, character)
        return self.model_copy(update={"up": up, "begun": begun, "done": (*self.done, character)})

    def with_next_wave(self, turn: int) -> Self:
        up = self.waves[0] if self.waves else ()
        begun = tuple(each for each in self.holding if each in up)
        holding = tuple(each for each in self.holding if any(each in wave for wave in self.waves[1:]))
        return self.model_copy(
            update={"turn": turn, "up": up, "begun": begun, "waves": self.waves[1:], "holding": holding}
        )

    def with_unfinished(self, number: int, deed: Unfinished | None) -> Self:
        """With this in place of the deed that has that id. None removes it."""
        deeds = {each.id: each for each in self.unfinished} | {number: deed}
        return self.model_copy(update={"unfinished": tuple(filter(None, deeds.values()))})

    def with_turns_over(self, characters: Collection[int]) -> Self:
        """Their unfinished deeds still go on, but have no turn left to end."""
        deeds = (each.replace(ends_turn=None) if each.actor in characters else each for each in self.unfinished)
        return self.model_copy(update={"unfinished": tuple(deeds)})

    def ended(self) -> "Fight":
        """With no fight running."""
        return Fight(unfinished=self.unfinished).with_turns_over({deed.actor for deed in self.unfinished})

    def enlivened(self) -> Self:
        """Someone has acted, which also ends any pause."""
        return self.model_copy(update={"lively": True, "paused": False}).with_auto(waits=False, rests=False)

    def with_auto(self, **changes: object) -> Self:
        auto = self.auto.replace(**changes)
        return self if auto is self.auto else self.model_copy(update={"auto": auto})


def _without(characters: tuple[int, ...], character: int) -> tuple[int, ...]:
    if character not in characters:
        return characters
    place = characters.index(character)
    return characters[:place] + characters[place + 1 :]
