"""A vocabulary's patterns as a graph of words, and finding its phrases in a run of tokens."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bot.parsing.sentences.verb_forms import inflections
from bot.parsing.tokens import Token, may_begin_number, notation_at, numbers_at, signed_at, tokenise
from rules.core.language.vocabulary import Phrase, Slot

_PASSED_OVER = frozenset(("the", "a", "an", "my", "his", "her", "its", "their", "that", ":", "=", "(", ")"))
"""Tokens that are skipped wherever they come inside a phrase."""
_MOST_PASSED_OVER = 8

_Numbers: TypeAlias = Mapping[str, float | str]


class Reading(NamedTuple):
    phrase: Phrase
    numbers: _Numbers


_Found: TypeAlias = dict[int, list[Reading]]


@dataclass(eq=False)
class _Node:
    """A place in one phrase's pattern."""

    words: dict[str, list["_Node"]] = field(default_factory=lambda: defaultdict(list))
    slots: dict[str, list["_Node"]] = field(default_factory=lambda: defaultdict(list))
    scale: tuple[str, float] | None = None
    """Where a unit ends at this node: the slot whose number it scales, and the factor."""
    phrase: Phrase | None = None


class _State:
    """All the nodes that the same tokens lead to, so that phrases which begin alike are followed together."""

    def __init__(self, nodes: Sequence[_Node], slots: Mapping[str, Slot]) -> None:
        self.scale = nodes[0].scale
        self.phrases = [node.phrase for node in nodes if node.phrase]
        self.words = _by_step(node.words for node in nodes)
        self.slots = {name: alike for name, (alike,) in _by_step(node.slots for node in nodes).items()}
        self.is_lettered = any(slots[name].lettered for name in self.slots)
        """One of its slots takes a value that begins with a letter, such as `D7`."""


def _by_step(tables: Iterable[Mapping[str, Sequence[_Node]]]) -> dict[str, list[tuple[_Node, ...]]]:
    """The nodes that each word or slot leads to, in a group for each scale."""
    groups: dict[str, dict[object, dict[_Node, None]]] = defaultdict(lambda: defaultdict(dict))
    for table in tables:
        for step, nodes in table.items():
            for node in nodes:
                groups[step][node.scale][node] = None
    return {step: [tuple(alike) for alike in by_scale.values()] for step, by_scale in groups.items()}


class Patterns:
    def __init__(self, phrases: Iterable[Phrase], slots: Mapping[str, Slot], shared: "Patterns | None" = None) -> None:
        """`shared` has phrases that come after these, and that other vocabularies have too."""
        self._slots, self._shared = slots, shared
        self._states: dict[tuple[_Node, ...], _State] = {}
        self._order: dict[Phrase, int] = {}
        self.words: dict[str, Phrase] = {}
        """Every word, with the first phrase that uses it."""
        root = _Node()
        for phrase in phrases:
            self._order[phrase] = len(self._order)
            for end in self._compile(phrase.pattern, [root], phrase):
                end.phrase = phrase
        self._root = self._state_of((root,))
        if shared:
            self.words |= {word: phrase for word, phrase in shared.words.items() if word not in self.words}

    def _compile(self, pattern: str, starts: list[_Node], phrase: Phrase) -> list[_Node]:
        pieces = re.findall(r"[][()|]|[^][()|\s]+", pattern)[::-1]
        return self._choice(pieces, starts, phrase)

    def _choice(self, pieces: list[str], starts: list[_Node], phrase: Phrase) -> list[_Node]:
        """Adds alternatives up to a closing bracket, and returns the nodes at which they end."""
        ends: list[_Node] = []
        current = starts
        while pieces and (piece := pieces.pop()) not in (")", "]"):
            if piece == "|":
                ends, current = ends + current, starts
            elif piece in ("(", "["):
                current = self._choice(pieces, current, phrase) + (current if piece == "[" else [])
            elif piece.startswith("{"):
                current = self._number(piece.strip("{}"), current, phrase)
            else:
                current = self._word(piece, current, phrase)
        return list(dict.fromkeys(ends + current))

    def _word(self, piece: str, starts: list[_Node], phrase: Phrase) -> list[_Node]:
        steps = [inflections(piece[:-1])] if piece.endswith("~") else [{token.text} for token in tokenise(piece)]
        self.words.setdefault(piece.removesuffix("~"), phrase)
        for forms in steps:
            node = _Node()
            for start in starts:
                for form in forms:
                    start.words[form].append(node)
            starts = [node]
        return starts

    def _number(self, piece: str, starts: list[_Node], phrase: Phrase) -> list[_Node]:
        name, node = piece.removesuffix("?"), _Node()
        for start in starts:
            start.slots[name].append(node)
        ends = [node] if piece.endswith("?") or not self._slots[name].units else []
        for units, scale in self._slots[name].units.items():
            for end in self._compile(units, [node], phrase):
                end.scale = name, scale
                ends.append(end)
        return ends

    def knows(self, word: str) -> bool:
        return word in self.words or word in self._root.words or bool(self._shared and self._shared.knows(word))

    def could_be_among(self, tokens: Sequence[Token]) -> bool:
        """A quick test of whether any phrase of its own could begin at any of these tokens."""
        root = self._root
        return root.is_lettered or any(
            each.text in root.words or (root.slots and may_begin_number(each)) for each in tokens
        )

    def at(self, tokens: Sequence[Token], start: int) -> _Found:
        """The phrases that begin at a token, by where they end, each in the order of declaration."""
        found: _Found = {}
        self._walk(self._root, tokens, start, {}, found)
        for readings in found.values():
            readings.sort(key=lambda reading: self._order[reading.phrase])
        if self._shared:
            for end, readings in self._shared.at(tokens, start).items():
                found.setdefault(end, []).extend(readings)
        return found

    def _state_of(self, nodes: tuple[_Node, ...]) -> _State:
        """Each is made when it is first reached, since most never are."""
        return self._states.get(nodes) or self._states.setdefault(nodes, _State(nodes, self._slots))

    def _walk(self, state: _State, tokens: Sequence[Token], at: int, numbers: _Numbers, found: _Found) -> None:
        inside, stop = state is not self._root, min(len(tokens), at + _MOST_PASSED_OVER + 1)
        while at < stop:
            token = tokens[at]
            for nodes in state.words.get(token.text, ()):
                self._arrive(self._state_of(nodes), tokens, at + 1, numbers, found)
            if state.is_lettered or (state.slots and may_begin_number(token)):
                for name, nodes in state.slots.items():
                    for end, value in _values(self._slots[name], tokens, at, inside):
                        self._arrive(self._state_of(nodes), tokens, end, {**numbers, name: value}, found)
            if not inside or token.text not in _PASSED_OVER:
                return
            at += 1

    def _arrive(self, state: _State, tokens: Sequence[Token], at: int, numbers: _Numbers, found: _Found) -> None:
        if state.scale:
            name, scale = state.scale
            numbers = {**numbers, name: round(float(numbers[name]) * scale, 6)}
        for phrase in state.phrases:
            if (reading := Reading(phrase, numbers)) not in found.setdefault(at, []):
                found[at].append(reading)
        if state.words or state.slots:
            self._walk(state, tokens, at, numbers, found)


def _values(slot: Slot, tokens: Sequence[Token], at: int, inside: bool) -> Sequence[tuple[int, float | str]]:
    if slot.notation:
        return notation_at(tokens, at, slot.notation)
    if slot.signed and (number := signed_at(tokens, at)):
        return [number]
    if slot.signed and not slot.or_plain:
        return []
    # In `range-7` the hyphen may be a minus sign.
    return [] if inside and tokens[at].hyphened else numbers_at(tokens, at)
