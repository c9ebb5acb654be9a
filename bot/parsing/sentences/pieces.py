"""Cutting a description into pieces: names, phrases, signed numbers, narration, and words left over."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Self

from bot.parsing.name_index import Names
from bot.parsing.sentences import everyday
from bot.parsing.sentences.patterns import Patterns, Reading
from bot.parsing.tokens import Token, notation_at, signed_at, tokenise
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.engine.system import AnyVerb
from rules.core.grid.squares import NOTATION
from rules.core.language.vocabulary import Phrase
from rules.core.model.declarations import Attack

_PAUSES = frozenset(",;.!?—-()|")


class Kind(Enum):
    NAME = auto()
    PHRASE = auto()
    SIGNED = auto()
    NARRATION = auto()
    PAUSE = auto()
    UNKNOWN = auto()


@dataclass(eq=False)
class Piece:
    kind: Kind
    start: int
    end: int
    """`start` and `end` count tokens. `end` is the first token after the piece."""
    names: tuple[str, ...] = ()
    exact: bool = False
    is_level: bool = False
    """The piece names something to roll against, and not a character or a weapon."""
    is_plain_english: bool = False
    """The piece is a game's term, which here is used in its everyday sense."""
    readings: Sequence[Reading] = ()
    value: int = 0
    text: str = field(default="", init=False)

    def is_a(self, *phrases: Phrase) -> bool:
        return any(reading.phrase in phrases for reading in self.readings)

    @property
    def says_something(self) -> bool:
        return bool(self.readings) and self.readings[0].phrase not in everyday.CUES


def phrases_of(verb: AnyVerb) -> tuple[Phrase, ...]:
    """Every phrase that can say something in a description of this verb: its own, `force`, and an attack's `again`."""
    again = (everyday.AGAIN,) if issubclass(verb.declaration, Attack) else ()
    return (*verb.vocabulary.phrases, *again, everyday.FORCE)


@cache
def patterns_of(verb: AnyVerb) -> Patterns:
    return Patterns(phrases_of(verb), verb.vocabulary.slots, shared=_everyday_patterns())


@cache
def _everyday_patterns() -> Patterns:
    return Patterns(everyday.CUES, {})


@cache
def key_patterns_of(verb: AnyVerb) -> Patterns:
    return Patterns((each for each in verb.vocabulary.phrases if each.key), verb.vocabulary.slots)


class Sentence:
    """A description in pieces. Of the ways to cut it, this is the greediest that leaves fewest words over."""

    def __init__(self, text: str, verb: AnyVerb, names: Names, *, on_a_map: bool = False, actor: str = "") -> None:
        limits.DESCRIPTION.check(len(text))
        self.text = text
        self.verb = verb
        self.tokens = tokenise(text)
        self.patterns = patterns_of(verb)
        self._names, self._on_a_map, self._actor = names, on_a_map, actor
        self.pieces = self._greediest() or self._with_fewest_left_over()
        for piece in self.pieces:
            piece.text = self.between(piece, piece)
        self._rejoin()

    def only(self, pieces: Iterable[Piece]) -> Self:
        """A sentence of just these pieces, which can be read without disturbing this one."""
        part = copy(self)
        part.pieces = [copy(piece) for piece in pieces]
        return part

    def _greediest(self) -> list[Piece] | None:
        """Cuts by taking the likeliest piece at each token, which mostly works. None if that meets an unknown word."""
        pieces, at = [], 0
        while at < len(self.tokens):
            piece = next(self._candidates(at), None)
            if piece and piece.kind is Kind.UNKNOWN:
                return None
            pieces += [piece] if piece else []
            at = piece.end if piece else at + 1
        return pieces

    def _with_fewest_left_over(self) -> list[Piece]:
        # Working back from the end, keep the best piece to begin at each token.
        left_over = [0] * (len(self.tokens) + 1)
        best: dict[int, Piece | None] = {}
        for at in reversed(range(len(self.tokens))):
            piece = min(
                self._candidates(at),
                key=lambda each: left_over[each.end] + (each.kind is Kind.UNKNOWN),
                default=None,
            )
            best[at] = piece
            left_over[at] = left_over[piece.end] + (piece.kind is Kind.UNKNOWN) if piece else left_over[at + 1]

        pieces, at = [], 0
        while at < len(self.tokens):
            if piece := best[at]:
                pieces.append(piece)
            at = piece.end if piece else at + 1
        return pieces

    def _rejoin(self) -> None:
        """Mends a phrase with a name in the middle: `3 Glock shots`, or `take Orc down`."""
        pieces = [piece for piece in self.pieces if piece.text.lower() != "the"]
        for first, name, last in zip(pieces, pieces[1:], pieces[2:], strict=False):
            is_broken = Kind.UNKNOWN in (first.kind, last.kind) and first.end - first.start == 1
            if is_broken and name.kind is Kind.NAME and not last.says_something:
                around = [self.tokens[first.start], self.tokens[last.start]]
                if readings := self.patterns.at(around, 0).get(2):
                    first.kind, first.readings, first.text = Kind.PHRASE, readings, self.between(first, last)
                    last.kind, last.readings = Kind.PHRASE, [Reading(everyday.FILLER, {})]

    def _candidates(self, at: int) -> Iterator[Piece]:
        """The pieces that could begin at a token, likeliest first.

        None begins at a mere decoration, such as an emoji.
        """
        token = self.tokens[at]
        names = [
            Piece(Kind.NAME, at, match.end + _is_possessive(self.tokens, match.end), match.names, match.exact)
            for match in self._names.at(self.tokens, at)
            if not self._is_the_word_a(token, match.end - at, match.names[0])
        ]
        if any(name.exact for name in names):
            yield from names
        phrases = [
            Piece(Kind.PHRASE, at, end, readings=found) for end, found in self.patterns.at(self.tokens, at).items()
        ]
        if token.text == "'s" and self._ends_the_actors_name(at):
            phrases = [each for each in phrases if not each.readings[0].phrase.of_another]
        doubtful = [each for each in phrases if "spot" in each.readings[0].numbers and not self._is_a_square(at)]
        yield from sorted([*(each for each in phrases if each not in doubtful), *names], key=_precedence)
        yield from doubtful if token.is_word else ()  # The `@` of `@ T1` is then a mere decoration.
        if number := signed_at(self.tokens, at):
            yield Piece(Kind.SIGNED, at, number[0], value=number[1])
        if token.text == '"':
            closing = next((end for end in range(at + 1, len(self.tokens)) if self.tokens[end].text == '"'), None)
            yield Piece(Kind.NARRATION, at, closing + 1) if closing else Piece(Kind.UNKNOWN, at, at + 1)
        elif token.text in _PAUSES and not number:
            yield Piece(Kind.PAUSE, at, at + 1)
        elif token.text[0].isalnum() or token.is_number:
            yield Piece(Kind.UNKNOWN, at, at + 1)

    def _ends_the_actors_name(self, at: int) -> bool:
        matches = (match for start in range(max(0, at - 6), at) for match in self._names.at(self.tokens, start))
        return any(match.end == at and match.names == (self._actor,) for match in matches)

    def _is_a_square(self, at: int) -> bool:
        """Whether the phrase at this token names a square.

        With Thug 1 in play, `at T1` does not, but `at square T1` does.
        """
        named = any(match.end > at + 2 for match in self._names.at(self.tokens, at + 1))
        return self.tokens[at].text in ("square", "spot") or (self._on_a_map and not named)

    def _is_the_word_a(self, token: Token, length: int, name: str) -> bool:
        """Whether a match is only the word `a`. With a character called A in play, `a burst` is still a burst."""
        return length == 1 and token.text == "a" and self.text[token.start] != name and token is not self.tokens[-1]

    def between(self, first: Piece, last: Piece) -> str:
        """The text as typed, from one piece through another."""
        return self.text[self.tokens[first.start].start : self.tokens[last.end - 1].end]

    def neighbour(self, piece: Piece, offset: int) -> Piece | None:
        at = self.pieces.index(piece) + offset
        return self.pieces[at] if 0 <= at < len(self.pieces) else None

    def run(self, piece: Piece, step: int) -> list[Piece]:
        """The pieces after or before this one, nearest first, as far as the next pause."""
        at = self.pieces.index(piece)
        others = self.pieces[at + 1 :] if step > 0 else self.pieces[:at][::-1]
        pause = next((nth for nth, other in enumerate(others) if other.kind is Kind.PAUSE), len(others))
        return others[:pause]

    def contradiction(self, what: str, one: Piece, other: Piece) -> Refusal:
        named = [each.text for each in (one, other) if "spot" in self.verb.vocabulary.slots and self.square_at(each)]
        squares = [f"at square {text}" for text in named]
        return Refusal(f"That gives two {what}: “{one.text}” and “{other.text}”. Keep one.", *squares)

    def square_at(self, piece: Piece) -> str | None:
        """On a map, the text at this piece if it could be a square, such as `D7`."""
        found = notation_at(self.tokens, piece.start, NOTATION) if self._on_a_map else []
        return found[0][1] if found else None


def _precedence(piece: Piece) -> tuple[int, int]:
    """The sort key for pieces that begin at one token: the longest first.

    At equal length a phrase beats part of a name, unless the phrase is only a vague word for a weapon, such as `gun`.
    """
    vague = piece.is_a(everyday.A_WEAPON, everyday.A_KIND_OF_WEAPON) and not piece.says_something
    return -piece.end, 2 if vague else int(piece.kind is Kind.NAME)


def _is_possessive(tokens: Sequence[Token], at: int) -> bool:
    """Whether a token is a possessive typed without its apostrophe: the `s` of `orc 10s neck`."""
    return at < len(tokens) and tokens[at].text == "s" and tokens[at].glued
