"""All that the bot needs to know of a game system."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import UnionType
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from rules.core.base.text import name_key
from rules.core.engine.ready_made import ReadyMade
from rules.core.engine.stage import Stage
from rules.core.grid.squares import Square
from rules.core.language.stats import Change, Stat, StatLine, ValueT
from rules.core.language.vocabulary import Vocabulary
from rules.core.model.characters import AnyCharacter, Character, Range, SheetT, StateT, Weapon
from rules.core.model.checks import Check, Contest, Verdict
from rules.core.model.declarations import Attack, Declaration
from rules.core.model.findings import Finding
from rules.core.model.game import Game, Patch, SettingsT
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import ALL_ROLLS, CHECKS, HIDDEN_KIND, TO_BE_HIT, TO_HIT, Marker, MarkerKind
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.prompts import Choice, Prompt, QuestionT
from rules.core.model.report import Health, Step, TriggerButton
from rules.core.model.unfinished import SavedStage

DeclarationT = TypeVar("DeclarationT", bound=Declaration)
PlanT = TypeVar("PlanT")
PlayT = TypeVar("PlayT", contravariant=True)
"""A system's own `Play`."""
ActorT = TypeVar("ActorT", contravariant=True)


@dataclass(frozen=True, eq=False)
class Verb(Generic[PlayT, ActorT, DeclarationT, PlanT]):
    """Something that a character can do. A GM's tool has None for its actor."""

    example: str
    meaning: str
    declaration: type[DeclarationT]
    vocabulary: Vocabulary
    plan: Callable[[PlayT, ActorT, DeclarationT], PlanT]
    """Given the play and the character, refuses what the rules forbid. It rolls and changes nothing."""
    perform: Callable[[PlayT, ActorT, PlanT], None]
    is_free: Callable[[ActorT, DeclarationT], bool] = lambda *_: False
    """Whether the character can do this at any time, without it being a turn."""
    stages: tuple[type[Stage], ...] = ()
    """Each kind that `perform`, or one of these, may leave with `play.then`."""

    @property
    def name(self) -> str:
        """Its example, if that is a bare word or two such as `take cover`. Otherwise empty."""
        return self.example if self.example.islower() and self.example.replace(" ", "").isalpha() else ""


AnyVerb = Verb[Any, Any, Any, Any]


class Option(NamedTuple):
    """Something that a character can sensibly do now."""

    words: str
    """As a player would type it."""
    verb: AnyVerb
    declaration: Declaration
    worth: float
    """Roughly, the share of a foe that it puts out of the fight for each turn that it takes. 0 if it leads nowhere."""
    why: str
    foe: int | None = None
    """Whom it is at, or leads up to an attack on."""
    closes: float = 0
    """Off a map, how much nearer it brings the character to its foes."""
    then: tuple[str, ...] = ()
    """Attacks, as typed, that follow it for as long as the turn goes on and its foe stands."""


@dataclass(frozen=True)
class Tactics:
    """How a system's characters fight by themselves."""

    options: Callable[[Any], Iterable[Option]]
    """Given a `Situation`. They need not be in order, and the rules may yet refuse some."""
    needs_a_range: Callable[[Any], bool] = lambda _: False
    """Whether a character has no use for its weapons unless it knows how far off its foes are."""
    outline: Callable[[Any, Any], "Outline"] | None = None
    """Given a character and its foe, the little of their states that odds are judged by, so that those are kept."""
    waits_for: Callable[[Any, int], bool] = lambda *_: False
    """Given another's open question and a character, whether that character must wait until it is answered."""

    # What a player's menus offer, as it would be typed. Whatever the rules would refuse is left out.
    locations: tuple[str, ...] = ()
    ways_to_attack: tuple[str, ...] = ()
    suits: Callable[[Any, str], bool] = lambda *_: True
    """Given a weapon and one of those ways, whether it means anything. The rules let a bow's full auto be one shot."""
    on_the_move: str = ""
    """That one of those ways which comes with a move."""
    has_a_free_step: bool = False
    """Any attack may begin with `step to` the next square."""
    other_actions: tuple[str, ...] = ("wait",)
    """They may have `{weapon}` and `{target}` in them."""
    castings: Callable[[Any, Any], Iterable[tuple[str, str]]] = lambda *_: ()
    """Given a `Situation` and the foe that is chosen, if any, the label and the words of each."""
    opening: str = ""
    """What must go with the first action of a turn, such as `activate 2`."""


class Outline(Protocol):
    def __hash__(self) -> int: ...

    def applied(self, attacker: AnyCharacter, foe: AnyCharacter) -> tuple[AnyCharacter, AnyCharacter]:
        """The two with no more to their states than this."""


@dataclass(frozen=True)
class Gauge:
    """A figure that a fight changes and a GM may set, such as current HP."""

    stat: Stat
    now: int
    most: int
    put: Callable[[int], None]
    least: int | None = None
    can_grow: bool = False
    """Setting it above `most` is allowed, and `put` then raises the most."""


class Reserve(NamedTuple):
    lost: int
    most: int


@dataclass(frozen=True)
class Reaction:
    """What a character may be asked out of turn, and so may have a standing order for."""

    name: str
    choices: tuple[Choice, ...]
    unordered: str
    """What it does with no such order."""
    asks_players: bool
    """With no such order, a player is asked instead."""
    why_never: Callable[[Any, str], str | None] = lambda *_: None
    """Given a character and a choice's key, the reason if it can never take that choice."""


class ModifiableRoll(NamedTuple):
    """A kind of roll that a GM's own marker can change."""

    name: str
    aliases: tuple[str, ...] = ()
    """The parser needs none for a plural, for `defense`, or for a `to` before a name or a `roll` after it."""


ATTACK_ROLLS = (
    ModifiableRoll(TO_HIT, ("attack", "shoot", "shooting")),
    ModifiableRoll(TO_BE_HIT, ("being hit", "be shot", "be attacked")),
)


@dataclass(frozen=True)
class Ground:
    """How a system measures a map."""

    unit: str
    move: Callable[[Any], float]
    """How far a character goes in one move."""
    lights: Mapping[str, int] = field(default_factory=dict)
    """Each source that it has rules for, with its level."""
    other_units: Mapping[str, float] = field(default_factory=dict)
    """The length of each that a range may be remembered in, unless it is only a name for so many of `unit`."""

    def length_of(self, far: Range) -> float:
        return far.length * self.other_units.get(far.unit, 1)


@dataclass(frozen=True)
class Spellbook:
    """How a system's spells are typed and shown. A sheet lists its own in `spell_names`."""

    line: StatLine
    teach: Callable[[Any, str, Sequence[Change]], Any]
    """Given a sheet and a spell's name, the sheet with that spell added or changed."""
    forget: Callable[[Any, Any, str], None]
    """Given the play, a character and a spell's name, it ends that spell and takes it off the sheet."""
    as_typed: Callable[[Any, str], str]
    """A stat line that `teach` reads back."""


@dataclass(frozen=True, eq=False)
class System(Generic[PlayT, SheetT, StateT, SettingsT, QuestionT]):
    name: str
    presets: Mapping[str, SettingsT]

    sheet: type[SheetT]
    weapon: type[Weapon]
    condition: type[StateT]
    question: type[QuestionT] | UnionType
    sheet_line: StatLine
    weapon_line: StatLine
    markers: tuple[MarkerKind, ...]

    attack: Verb[PlayT, Character[SheetT, StateT], Any, Any]
    actions: tuple[Verb[PlayT, Character[SheetT, StateT], Any, Any], ...]

    describe_sheet: Callable[[SheetT], Sequence[str]]
    describe_weapon: Callable[[Character[SheetT, StateT], Any], str]
    status: Callable[[PlayT, Character[SheetT, StateT]], list[str]]
    """A status line, markers aside. Its first fact is the one that matters most."""

    levels: Callable[[SheetT], Mapping[str, int]]
    """What `/roll` can check a character against, by name."""
    check: Callable[[PlayT, Tally, int | None], tuple[bool, Step]]
    """Rolls against a number, with so many dice if the player says. Says whether it passed, with the line to show."""
    check_examples: tuple[str, ...]

    initiative: Callable[[SheetT], tuple[float, ...]]
    """The highest goes first."""
    safest: tuple[str, ...]
    """Actions as typed. With no orders, a character does the first that it can at a deadline."""
    health: Callable[[Character[SheetT, StateT]], Health]
    """For one that is still in the fight."""
    reserves: Callable[[Character[SheetT, StateT]], Mapping[str, Reserve]]
    """What a fight wears down, by what it is counted in: `HP`, or `model`."""

    ground: Ground
    odds: Callable[[Any, Any, Any], Iterator[Finding]]
    """Given the play, the character and its attack's plan. The cheapest figures come first."""
    alternatives: Callable[[Any, Any], Mapping[str, Attack]]
    """Given the character and that plan, the other attacks that its player is likely to be weighing."""
    tactics: Tactics
    ready_made: ReadyMade | None = None
    unlisted_checks: Mapping[str, str] = field(default_factory=dict)
    """What `/roll` can check although it is not among a sheet's `levels`: each spelling, with its proper name."""
    tables: Mapping[str, Callable[[PlayT, Character[SheetT, StateT] | None, Check], Verdict]] = field(
        default_factory=dict
    )
    """Those of them that need no character, by their proper names."""
    other_markers_effect: Callable[[str], str] = lambda _: ""
    """For markers that have rules and are too many to list in `markers`, such as one for each crippled limb."""
    roll_check: Callable[[PlayT, Character[SheetT, StateT], Check], Verdict] | None = None
    """For a system whose checks by name are more than a level with the GM's markers."""
    contest: Callable[[PlayT, Contest], None] | None = None
    attributes: tuple[str, ...] = ()
    """The `levels` that a skill can be based on. Every sheet has these, so offering them gives nothing away."""
    door: SheetT | None = None
    """The sheet of a door on the map, in a system where one can be attacked."""
    spellbook: Spellbook | None = None
    read_block: Callable[[Sequence[str]], tuple[SheetT, Sequence[str]]] | None = None
    """For a system whose books print more than stat lines: a block's lines as a sheet, and notes on the rest."""
    reactions: tuple[Reaction, ...] = ()
    """No two of them have a choice with the same key or label."""
    modifiable_rolls: tuple[ModifiableRoll, ...] = ()
    turn_rule: str = "An attack or action ends your turn."
    commands: Callable[[Character[SheetT, StateT]], Sequence[str]] = lambda _: ("/attack", "/act")
    """What to type, for a character that is up."""
    can_act: Callable[[Character[SheetT, StateT]], bool] = lambda _: True
    """In a fight, the turn of one that cannot ends by itself."""
    takes_turns: Callable[[Character[SheetT, StateT]], bool] = lambda _: True
    """One that does not, such as a door, has no place in the order and is on no side."""
    goes_ahead: Callable[[PlayT, Character[SheetT, StateT], AnyVerb, Declaration, Any], bool] = lambda *_: True
    """Called with a deed and its plan, just before it is performed. If it says no, it has reported why."""
    comes_into_view: Callable[[PlayT, Character[SheetT, StateT]], None] = lambda *_: None
    """Once the GM has placed a character or ended its hiding. It is given the character as it was."""
    set_off: Callable[[PlayT, TriggerButton], None] | None = None
    """For the GM's press of a button that a report has offered."""
    moves_with: Callable[[PlayT, int, Square | None], None] = lambda *_: None
    """Brings along whoever a character carries, once it has been placed. It is given the square that it left."""
    fight_ends: Callable[[PlayT, int], None] = lambda *_: None
    tools: tuple[Verb[PlayT, None, Any, Any], ...] = ()
    """For `/gm do`. They have no actor."""
    describe_scene: Callable[[PlayT], Sequence[str]] = lambda _: ()
    gauges: Callable[[PlayT, int], Sequence[Gauge]] = lambda *_: ()
    answer: Callable[[PlayT, int, QuestionT, str, Sequence[Modifier]], None] | None = None
    takes_answer: Callable[[QuestionT, str], bool] = lambda *_: False
    """Whether a choice's key is one that `answer` knows for this question."""
    check_in: Callable[[QuestionT], Check | None] = lambda _: None
    """The check that a question asks for, if it does. That holds nothing up, and has a deadline even with no fight."""
    turn_starts: Callable[[PlayT, int], bool] = lambda *_: True
    """Says whether the character can go on to act."""
    turn_ends: Callable[[PlayT, int], None] = lambda *_: None
    wave_ends: Callable[[PlayT], None] = lambda _: None
    """Once all who were up together have had their turns or, outside a fight, after each turn."""

    def __post_init__(self) -> None:
        # Made now, under the import lock: two threads that each made `Character[…]` would get different classes.
        _ = self.character, self.prompt, self.game, self.patch

    @property
    def orderable(self) -> tuple[Choice, ...]:
        """The answers that a standing order can give."""
        return tuple(choice for reaction in self.reactions for choice in reaction.choices)

    def reaction_with(self, choice: str) -> Reaction | None:
        """The one that has a choice with this key."""
        return next((each for each in self.reactions if choice in (own.key for own in each.choices)), None)

    @cached_property
    def stages(self) -> Mapping[str, type[Stage]]:
        return {stage.kind: stage for verb in (self.attack, *self.actions) for stage in verb.stages}

    def read_stage(self, saved: SavedStage) -> Stage:
        return self.stages[saved.kind].model_validate(saved.fields)

    @cached_property
    def game(self) -> type[Game[SheetT, StateT, SettingsT, QuestionT]]:
        return _specialised(Game, self._types)

    @cached_property
    def patch(self) -> type[Patch[SheetT, StateT, SettingsT, QuestionT]]:
        return _specialised(Patch, self._types)

    @cached_property
    def character(self) -> type[Character[SheetT, StateT]]:
        return _specialised(Character, self._types[:2])

    @cached_property
    def prompt(self) -> type[Prompt[QuestionT]]:
        return _specialised(Prompt, self._types[3:])

    @property
    def _types(self) -> tuple[Any, ...]:
        settings = next(iter(self.presets.values()))
        return self.sheet, self.condition, type(settings), self.question

    def check_number(self, character: Character[SheetT, StateT], name: str) -> Tally:
        return Tally(label=name, base=self.levels(character.sheet)[name]).plus(*self.check_modifiers(character, name))

    def check_modifiers(self, character: Character[SheetT, StateT], name: str = "") -> list[Modifier]:
        """What the GM's own markers add to any check, and to the roll that goes by this name."""
        called = {name_key(CHECKS), name_key(name)}
        rolls = (each.name for each in self.modifiable_rolls if called & {*map(name_key, (each.name, *each.aliases))})
        return marker_modifiers(character, ALL_ROLLS, *rolls)

    def share_left(self, character: Character[SheetT, StateT]) -> float | None:
        """Of its HP or models. None in a system that counts neither."""
        first = next((each for each in self.reserves(character).values() if each.most), None)
        return 1 - first.lost / first.most if first else None

    def new_game(self, preset: str) -> Game[SheetT, StateT, SettingsT, QuestionT]:
        return self.game(preset=preset, settings=self.presets[preset])

    def marker_kind(self, name: str) -> MarkerKind | None:
        return self._marker_kinds.get(name)

    def puts_out(self, marker: Marker) -> bool:
        """Whether its bearer takes no more part in the fight."""
        kind = self._marker_kinds.get(marker.name)
        return kind is not None and kind.out

    def marker_rank(self, marker: Marker) -> tuple[bool, int]:
        """A status line has the system's markers in their declared order, then others, then those with levels."""
        kind = self.marker_kind(marker.name)
        return bool(marker.level), self.markers.index(kind) if kind in self.markers else len(self.markers)

    @cached_property
    def _marker_kinds(self) -> Mapping[str, MarkerKind]:
        return {kind.name: kind for kind in (*self.markers, HIDDEN_KIND)}


def _specialised(model: type[ValueT], types: tuple[Any, ...]) -> type[ValueT]:
    return cast(type[ValueT], model.__class_getitem__(types))


AnySystem = System[Any, Any, Any, Any, Any]
