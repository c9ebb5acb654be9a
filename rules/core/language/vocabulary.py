"""How a system declares the phrases of an attack or action.

The parser, autocomplete, `/help` and the manual's tables are all made from these declarations.

A pattern is words with a little notation. Articles and possessives (`the`, `my`, `his`) may come anywhere
inside one, as may a colon or a bracket, and a hyphen is as good as a space.

    a|b, (a|b)   one of them                 fire~      fire, fires, firing, fired
    [a|b]        one of them, or nothing     {range}    a number for that field, with a unit if it has units
                                             {range?}   the same, and the unit may be left out
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto


class Who(Enum):
    ATTACKER = auto()
    TARGET = auto()


@dataclass(frozen=True)
class Slot:
    """A number in a phrase, or a value in some notation."""

    units: Mapping[str, float] = field(default_factory=dict)
    """Each unit's pattern, with what the number is multiplied by: 1/3 for feet, if the field is in yards."""
    signed: bool = False
    or_plain: bool = False
    """A signed number may also come without its sign."""
    notation: str | None = None
    """A regular expression, for a value that is passed on as text."""
    lettered: bool = False
    """The notation begins with a letter, as the square `D7` does."""


@dataclass(frozen=True, eq=False)
class Phrase:
    pattern: str
    sets: Mapping[str, object] = field(default_factory=dict)
    """The values that the phrase gives to fields of the declaration. A phrase with none, and no slot, is filler."""
    example: str = ""
    meaning: str = ""
    """Autocomplete offers each phrase that has an example. Help lists each phrase that also has a meaning."""
    about: Who | None = None
    """Whom the phrase describes. Where two phrases share words, the first applies unless the sentence says who."""
    topic: str | None = None
    """The modifier that the phrase stands for. A signed number beside the phrase replaces it: `cover -4`."""
    everyday: bool = False
    """The phrase could also be the last word of a modifier's label, as `hand` is in `-4 off hand`."""
    adds_to: str | None = None
    """A list field of the declaration. The values that the phrase sets become one item of that list."""
    crowd: bool = False
    """With this phrase, the characters named go in the `crowd` field and not in `target`, even if there is only one."""
    introduces: str | None = None
    """A field for the characters named right after it: `in view of Ann and Bo`."""
    key: bool = False
    """The phrase identifies its verb. A description is read as an action or a tool only if it has such a phrase."""
    of_another: bool = False
    """The phrase begins with a possessive, and does not apply after the actor's own name: `Ann's sword`."""
    or_a_label: bool = False
    """Alone beside a signed number, the phrase is only its label: `-4 grappled`."""
    or_of_a_weapon: bool = False
    """Before the actor's own weapon or its shots, the phrase is only filler: `grab my rifle`."""
    is_another_deed: bool = False
    """The phrase is passed over, and the card says that it was not done: the `take cover` of an attack."""


@dataclass(frozen=True)
class Topic:
    """A modifier that the game works out, and that a player may state instead: `-2 cover`."""

    name: str
    labels: str
    """A pattern for the labels that name this modifier. The phrases that have this topic name it too."""
    sign: int = 0
    """+1 if the modifier is always a bonus, −1 if always a penalty, or else 0. So `braced -2` is not about bracing."""
    loose: bool = False
    """A number that is merely next to one of the topic's phrases may be about something else, as in `head -2`."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    phrases: tuple[Phrase, ...]
    slots: Mapping[str, Slot] = field(default_factory=dict)
    topics: tuple[Topic, ...] = ()
    each: frozenset[str] = frozenset()
    """In a crowd, the fields that belong to the character named just before: the range of `Ann 3 yd`."""
    nouns: Mapping[str, str] = field(default_factory=dict)
    """What to call two values of a field when they contradict each other: `ranges`."""
    guesses: Mapping[str, str] = field(default_factory=dict)
    """Patterns for everyday words that may mean one of its phrases, each with that phrase. They are only proposed."""
    unapplied: str = ""
    """A pattern for the game's own terms that have no rule here. They are named, and never taken for story."""
    is_another_attack: Callable[[Mapping[str, object], Mapping[str, object]], bool] | None = None
    """For a declaration with a `further` field: given what two parts of a sentence state, whether they are two attacks.

    Besides fields, each part may state `weapon`, and `named`, the set of the characters in it.
    """

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(
            (*self.phrases, *other.phrases),
            {**self.slots, **other.slots},
            (*self.topics, *other.topics),
            self.each | other.each,
            {**self.nouns, **other.nouns},
            {**self.guesses, **other.guesses},
            "|".join(filter(None, (self.unapplied, other.unapplied))),
            self.is_another_attack or other.is_another_attack,
        )


def or_labels(phrases: Iterable[Phrase]) -> tuple[Phrase, ...]:
    return tuple(replace(phrase, or_a_label=True) for phrase in phrases)
