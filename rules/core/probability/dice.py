"""Dice, and the notation for them: `3d6+1d4-1`, `2d+1`, `6dx3`, `(d20+4)/2`."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn, TypeAlias

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import fold
from rules.core.base.values import Value

Dice: TypeAlias = Callable[[int], int]
"""Rolls one die with this many sides."""


class Roll(Value):
    faces: tuple[int, ...]
    total: int
    summed: bool = True
    """False where each die is read by itself."""


@dataclass(frozen=True)
class Pool:
    count: int
    sides: int


@dataclass(frozen=True)
class Chain:
    """Terms of equal precedence, worked from left to right."""

    first: "Expression"
    rest: tuple[tuple[str, "Expression"], ...]


Expression: TypeAlias = int | Pool | Chain

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
    "/": operator.floordiv,
}
_LARGEST_TOTAL = limits.Limit(10**12, "for a total")


def roll(expression: Expression, dice: Dice) -> Roll:
    faces: list[int] = []
    total = _total(expression, dice, faces)
    return Roll(faces=tuple(faces), total=total)


def _total(term: Expression, dice: Dice, faces: list[int]) -> int:
    """Rolls a term and returns its total. Each die rolled is appended to `faces`."""
    if isinstance(term, int):
        return term
    if isinstance(term, Pool):
        rolled = [dice(term.sides) for _ in range(term.count)]
        faces.extend(rolled)
        return sum(rolled)
    total = _total(term.first, dice, faces)
    for symbol, operand in term.rest:
        total = OPERATIONS[symbol](total, _total(operand, dice, faces))
        _LARGEST_TOTAL.check(abs(total))
    return total


def size(expression: Expression) -> int:
    """How many numbers and pools an expression has: 3 for `2d6+1d4-1`."""
    if not isinstance(expression, Chain):
        return 1
    return size(expression.first) + sum(size(operand) for _, operand in expression.rest)


def highest(expression: Expression) -> int:
    """The total with every die on its top face."""
    return roll(expression, lambda sides: sides).total


@lru_cache(maxsize=1024)
def parse(notation: str) -> Expression:
    limits.DESCRIPTION.check(len(notation))
    return _Reader(notation).whole()


class _Reader:
    def __init__(self, notation: str) -> None:
        self.notation = notation
        self.tokens = re.findall(r"[0-9]*d(?:[0-9]+|%)?|[0-9]+|\S", fold(notation).replace("*", "x"))[::-1]
        self.dice = 0

    def whole(self) -> Expression:
        expression = self.sum(depth=0)
        if self.tokens:
            self.refuse()
        return expression

    def sum(self, depth: int) -> Expression:
        limits.NESTING.check(depth)
        first = 0 if self.next_is("+", "-") else self.product(depth)
        rest = []
        while self.next_is("+", "-"):
            rest.append((self.tokens.pop(), self.product(depth)))
        return Chain(first, tuple(rest)) if rest else first

    def product(self, depth: int) -> Expression:
        first, rest = self.term(depth), []
        while self.next_is("x", "/"):
            symbol, operand = self.tokens.pop(), self.term(depth)
            if symbol == "/" and not (isinstance(operand, int) and operand > 0):
                raise Refusal("Divide by a plain number above 0.", "3d6/2")
            rest.append((symbol, operand))
        return Chain(first, tuple(rest)) if rest else first

    def term(self, depth: int) -> Expression:
        token = self.tokens.pop() if self.tokens else self.refuse()
        if token == "(":
            inner = self.sum(depth + 1)
            if not self.next_is(")"):
                self.refuse()
            self.tokens.pop()
            return inner
        if "d" in token:
            return self.pool(*token.split("d"))
        if not (token.isascii() and token.isdigit()):
            self.refuse()
        limits.NUMBER.check(int(token))
        return int(token)

    def pool(self, count: str, sides: str) -> Pool:
        pool = Pool(int(count or 1), 100 if sides == "%" else int(sides or 6))
        self.dice += pool.count
        limits.EXPRESSION_DICE.check(self.dice)
        limits.NUMBER.check(pool.sides)
        if not pool.sides:
            raise Refusal("A die needs at least one side.", "3d6")
        return pool

    def next_is(self, *symbols: str) -> bool:
        return bool(self.tokens) and self.tokens[-1] in symbols

    def refuse(self) -> NoReturn:
        raise Refusal(f"I can't read “{self.notation}” as dice.", "3d6", "2d+1", "6dx3", "d20+4")
