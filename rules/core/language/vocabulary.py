"""How a system declares the phrases of an attack or action.

The parser, autocomplete, `/help` and the manual's tables are all made from these declarations.

A pattern is words with a little notation. Articles and possessives (`the`, `my`, `his`) may come anywhere
inside one, as may a colon or a bracket, and a hyphen is as good as a space.

    a|b, (a|b)   one of them                 fire~      fire, fires, firing, fired
    [a|b]        one of them, or nothing     {range}    a number for that field, with a unit if it has units
                                             {range?}   the same, and the unit may be left out
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Who(Enum):
    ATTACKER = auto()
    TARGET = auto()


@dataclass(frozen=True)
class Slot:
    """A number in a phrase, or a value in some notation."""

    units: Mapping[str, float] = field(default_factory=dict)
    """Each unit's pattern, and what one of it comes to."""
    signed: bool = False
    or_plain: bool = False
    """A signed number may also come without its sign."""
    notation: str | None = None
    """A regular expression, for a value that is passed on as text."""
    lettered: bool = False
    """That text begins with a letter."""


@dataclass(frozen=True, eq=False)
class Phrase:
    pattern: str
    sets: Mapping[str, object] = field(default_factory=dict)
    """Fields of the declaration. A phrase with neither these nor a slot is filler."""
    example: str = ""
    meaning: str = ""
    """A phrase with an example is offered by autocomplete, and with a meaning too is listed in help."""
    about: Who | None = None
    """Whom it describes. Where two phrases share words, the first applies unless the sentence says who."""
    topic: str | None = None
    """The modifier that it stands for, which a signed number beside it replaces."""
    everyday: bool = False
    """It could as well end a modifier's label: the `hand` of `-4 off hand`."""
    adds_to: str | None = None
    """A list in the declaration. What the phrase sets is then one item of it."""
    crowd: bool = False
    """It makes the characters named a crowd, even if there is just one."""
    introduces: str | None = None
    """A field for the characters named right after it: `in view of Ann and Bo`."""
    key: bool = False
    """It is what tells this action from the others."""


@dataclass(frozen=True)
class Topic:
    """A modifier that the game works out, and that a player may state instead: `-2 cover`."""

    name: str
    labels: str
    """A pattern for the words that can name it, besides its phrases."""
    sign: int = 0
    """Which way it goes, if only one: `braced -2` is not about bracing."""
    loose: bool = False
    """A number merely next to its phrase may well be about something else, as in `head -2`."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    phrases: tuple[Phrase, ...]
    slots: Mapping[str, Slot] = field(default_factory=dict)
    topics: tuple[Topic, ...] = ()
    each: frozenset[str] = frozenset()
    """In a crowd, the fields that belong to the character named just before: the range of `Ann 3 yd`."""
    nouns: Mapping[str, str] = field(default_factory=dict)
    """What to call two values of a field when they contradict each other: `ranges`."""

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(
            (*self.phrases, *other.phrases),
            {**self.slots, **other.slots},
            (*self.topics, *other.topics),
            self.each | other.each,
            {**self.nouns, **other.nouns},
        )
