"""Characters: a sheet that an edit replaces, and a condition that a fight wears down."""

from collections.abc import Collection, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

from pydantic import Field

from rules.core.base import limits
from rules.core.base.text import name_key
from rules.core.base.values import Value
from rules.core.grid.squares import Square
from rules.core.language.weapon_words import WEAPON_FAMILIES, WEAPON_KINDS
from rules.core.model.declarations import Attack
from rules.core.model.markers import HIDDEN, JAMMED, Marker
from rules.core.model.prompts import Choice
from rules.core.model.standing_orders import Absence, StandingOrders


class Weapon(Value):
    name: str

    @property
    def item(self) -> str:
        """The thing carried, where this is one of its several modes."""
        return self.name

    @property
    def kind(self) -> str | None:
        return next((WEAPON_KINDS[word] for word in name_key(self.name) if word in WEAPON_KINDS), None)

    def is_called(self, word: str) -> bool:
        """By one of `WEAPON_KINDS` or `WEAPON_FAMILIES`."""
        if word in WEAPON_KINDS:
            return self.kind == WEAPON_KINDS[word]
        return word in WEAPON_FAMILIES and bool(WEAPON_FAMILIES[word].search(" ".join(name_key(self.item))))


WeaponT = TypeVar("WeaponT", bound=Weapon)
AttackT = TypeVar("AttackT", bound=Attack)


class Sheet(Value, Generic[WeaponT]):
    weapons: tuple[WeaponT, ...] = ()

    @property
    def items(self) -> list[str]:
        return list(dict.fromkeys(weapon.item for weapon in self.weapons))

    @property
    def spell_names(self) -> tuple[str, ...]:
        return ()

    def without_names(self, names: Collection[str]) -> Self:
        """With no mention of these characters, for a system whose sheets can name others."""
        return self

    def after_editing(self, old: Self) -> Self:
        """With whatever follows from the difference between that sheet and this one."""
        return self

    def weapon(self, name: str | None) -> WeaponT | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    def called(self, name: str | None) -> list[WeaponT]:
        """The weapon by that name, or else that item's modes. Without a name, all of them."""
        if name is None:
            return list(self.weapons)
        key = name_key(name)
        itself = [weapon for weapon in self.weapons if name_key(weapon.name) == key]
        return itself or [weapon for weapon in self.weapons if name_key(weapon.item) == key]


class Range(Value):
    length: float
    unit: str


class CombatState(Value, Generic[AttackT]):
    last_attack: AttackT | None = None
    ranges: dict[int, Range] = Field(default_factory=dict)
    """How far off each character was when last attacked, while neither has moved."""

    def without_weapon(self, name: str) -> Self:
        """Forgets whatever was kept about a weapon that has left the sheet."""
        return self


SheetT = TypeVar("SheetT", bound=Sheet[Any])
StateT = TypeVar("StateT", bound=CombatState[Any])


class Character(Value, Generic[SheetT, StateT]):
    id: int
    name: str
    player: int | None = None
    """The seat of whoever plays it. The GM's characters have none."""
    side: str | None = None
    sheet: SheetT
    condition: StateT
    markers: tuple[Marker, ...] = ()
    square: Square | None = None
    orders: StandingOrders = StandingOrders()
    absence: Absence = Absence()
    portrait: str | None = Field(default=None, max_length=limits.PORTRAIT.most, pattern=r"^(?:[A-Za-z0-9+/=]{4})*$")
    """A small JPEG, in base64."""

    def marker(self, *names: str) -> Marker | None:
        for marker in self.markers:
            if marker.name in names:
                return marker
        return None

    def has(self, *names: str) -> bool:
        return self.marker(*names) is not None

    def is_held_in(self, name: str) -> bool:
        """Whether it has this marker for a set number of turns, which no roll to recover cuts short."""
        return any(marker.name == name and marker.turns for marker in self.markers)

    def has_on(self, weapon: Weapon, name: str) -> bool:
        """A marker that names no weapon is on them all."""
        return any(marker.name == name and marker.weapon in (None, weapon.name) for marker in self.markers)

    def is_jammed(self, weapon: Weapon) -> bool:
        return self.has_on(weapon, JAMMED)

    def ordered_choice(self, choices: Sequence[Choice]) -> Choice | None:
        """The first answer in its standing orders that is among these."""
        by_name = {name_key(name): each for each in reversed(choices) for name in (*each.aliases, each.label)}
        ordered = (name_key(label) for labels in self.orders.answers.values() for label in labels)
        return next((by_name[label] for label in ordered if label in by_name), None)

    @property
    def is_on_auto(self) -> bool:
        return self.orders.auto is not None and not self.orders.auto.only_at_deadline

    @property
    def team(self) -> str:
        """Its side. Unless a side is named, players' characters are one and the GM's another."""
        return self.side or ("GM" if self.player is None else "Players")


AnyCharacter = Character[Any, Any]


class Asker(NamedTuple):
    """Whoever a change is made for, or a view is drawn for."""

    seat: int | None = None
    is_gm: bool = False

    def controls(self, character: AnyCharacter) -> bool:
        return self.is_gm or (self.seat is not None and character.player == self.seat)

    def sees(self, character: AnyCharacter) -> bool:
        return not character.has(HIDDEN) or self.controls(character)
