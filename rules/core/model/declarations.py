"""What a player declares, once it has been read."""

from typing import ClassVar, Self

from pydantic import Field

from rules.core.base import limits
from rules.core.base.values import Value
from rules.core.model.modifiers import Modifier


class Declaration(Value):
    """The parser puts a character's id in a `target` field, several characters in a `crowd` field, a weapon's
    name in a `weapon` field, a spell's in a `spell` field, and the name of something to roll against in a
    `level` field."""

    force: bool = False
    narration: str = ""
    doubts: tuple[str, ...] = Field(default=(), exclude=True)
    """Notes for the card on words that were passed over, or could be read another way. They are never stored."""

    @property
    def named(self) -> list[int]:
        """The characters that it names."""
        fields = vars(self)
        own = [*filter(None, [fields.get("target")]), *(each.character for each in fields.get("crowd", ()))]
        return own + [each for further in fields.get("further", ()) for each in further.named if each not in own]


class Lasting(Declaration):
    """An action that can be kept up for several turns with one command."""

    turns: int = Field(default=1, ge=1, le=limits.TURNS.most)


class Conditional(Declaration):
    """`wait: if the guard moves, shoot him`. The verb's own phrases are for the condition.

    A condition that they cannot read is still kept, with no other field filled in.
    """

    condition: str = ""
    response: str = ""


UNLABELLED = "modifier"


class TypedModifier(Modifier):
    beside: str | None = None
    """The topic of a phrase next to it. If the two are worth the same, as in `vitals (-3)`, they count once."""
    unsure: bool = False
    """If they are worth the same it may be by chance, as in `3 yd -1`, so the player is asked."""


class Attack(Declaration):
    target: int | None = None
    weapon: str | None = None
    modifiers: tuple[TypedModifier, ...] = ()
    again: bool = False

    FLEETING: ClassVar[frozenset[str]] = frozenset()
    """Fields that `again` never repeats."""
    OF_TARGET: ClassVar[frozenset[str]] = frozenset()
    """Fields that `again` drops when it names another target."""
    TOGETHER: ClassVar[tuple[frozenset[str], ...]] = ()
    """Fields that say one thing between them, so that restating any drops the rest."""

    def repeating(self, last: Self) -> Self:
        """The last attack, with whatever this one states in its place."""
        stated = self.model_fields_set
        dropped = {"force", "narration", "doubts", *self.FLEETING}
        if self.target not in (None, last.target):
            dropped |= self.OF_TARGET
        dropped.update(*(fields for fields in self.TOGETHER if fields & stated))
        facts = {name: value for name, value in last if name not in dropped}
        facts |= {name: value for name, value in self if name in stated}
        restated = {modifier.label for modifier in self.modifiers}
        kept = [modifier for modifier in last.modifiers if modifier.label not in restated]
        kept = [modifier for modifier in kept if not dropped & {modifier.topic, modifier.beside}]
        return self.model_validate(facts | {"modifiers": (*kept, *self.modifiers)})
