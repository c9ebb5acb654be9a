"""What every kind of attack can do once it is planned: be rolled, or give the chances of what rolling would bring."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple, Protocol, TypeAlias

from rules.gurps.attacks.attack_roll import AttackRoll, OnTarget
from rules.gurps.model.declarations import Attack
from rules.gurps.model.pending_hits import Blast
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter

Incoming: TypeAlias = OnTarget | Blast


class Threatened(NamedTuple):
    target: int
    ways: Sequence[tuple[Incoming, float]]
    """Each thing that may come at it, before any defence, with its chance. Otherwise nothing does."""


class Plan(Protocol):
    """`perform` and `threats` go through the same methods, one with a roll of the dice and one with every roll."""

    has_one_target: ClassVar[bool]
    is_ranged: ClassVar[bool]

    @property
    def attack(self) -> Attack: ...

    @property
    def summary(self) -> str:
        """The weapon and how it is used, for a heading."""

    @property
    def to_hit(self) -> AttackRoll:
        """Its first roll."""

    def perform(self, play: Play, actor: Fighter) -> None: ...

    def threats(self, play: Play, actor: Fighter) -> Iterator[Threatened]:
        """Raises `PastBudget` at a target that is too much work."""
