"""A game, and the difference between two states of one."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar

from pydantic import Field

from rules.core.base.values import Value
from rules.core.grid.board import Board
from rules.core.model.characters import Character, SheetT, StateT
from rules.core.model.fight import Fight
from rules.core.model.prompts import Prompt, QuestionT


class Numbers(StrEnum):
    SHOWN = "shown"
    HIDDEN = "hidden"


class Switch(StrEnum):
    ON = "on"
    OFF = "off"

    @classmethod
    def _missing_(cls, value: object) -> "Switch | None":
        return {"yes": cls.ON, "true": cls.ON, "no": cls.OFF, "false": cls.OFF}.get(str(value))


class Settings(Value):
    npc_numbers: Numbers = Field(default=Numbers.SHOWN, description="Whether players see the GM's characters' numbers")


SettingsT = TypeVar("SettingsT", bound=Settings)
_Row = TypeVar("_Row", Character[Any, Any], Prompt[Any])


class Patch(Value, Generic[SheetT, StateT, SettingsT, QuestionT]):
    """The parts of a game to overwrite, by id. None removes one."""

    settings: SettingsT | None = None
    fight: Fight | None = None
    board: Board | None = None
    characters: dict[int, Character[SheetT, StateT] | None] = Field(default_factory=dict)
    prompts: dict[int, Prompt[QuestionT] | None] = Field(default_factory=dict)


class Changes(NamedTuple):
    """What differs in another state of a game. Stored, it is a patch."""

    settings: Settings | None
    fight: Fight | None
    board: Board | None
    characters: Mapping[int, Character[Any, Any] | None]
    prompts: Mapping[int, Prompt[Any] | None]


class Game(Value, Generic[SheetT, StateT, SettingsT, QuestionT]):
    preset: str
    settings: SettingsT
    fight: Fight = Fight()
    board: Board = Board()
    characters: tuple[Character[SheetT, StateT], ...] = ()
    prompts: tuple[Prompt[QuestionT], ...] = ()
    last_id: int = 0
    """The last id given to anything. Undo leaves it alone, so that none is used twice."""

    def changes_to(self, other: Self) -> Changes:
        return Changes(
            settings=None if other.settings == self.settings else other.settings,
            fight=None if other.fight == self.fight else other.fight,
            board=None if other.board == self.board else other.board,
            characters=_changed(self.characters, other.characters),
            prompts=_changed(self.prompts, other.prompts),
        )


def _changed(before: Sequence[_Row], after: Sequence[_Row]) -> Mapping[int, _Row | None]:
    old = {row.id: row for row in before}
    changed: dict[int, _Row | None] = {}
    for row in after:
        was = old.pop(row.id, None)
        if was is not row and was != row:
            changed[row.id] = row
    return changed | dict.fromkeys(old)


AnyGame = Game[Any, Any, Any, Any]
AnyPatch = Patch[Any, Any, Any, Any]
