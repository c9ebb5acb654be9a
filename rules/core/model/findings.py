"""What a system finds out about an attack's odds."""

from typing import NamedTuple, TypeAlias

from rules.core.model.report import Step


class Figure(NamedTuple):
    label: str
    value: float
    reveals: int | None = None
    """The character, besides the attacker, whose numbers follow from it."""
    is_mean: bool = False
    """Otherwise it is a chance."""


class Bar(NamedTuple):
    """One of the ways that an attack can end, whose chances come to 1."""

    label: str
    chance: float
    reveals: int


Finding: TypeAlias = Step | Figure | Bar
