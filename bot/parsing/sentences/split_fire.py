"""One command in which the members of a group attack different targets. It becomes a description for each of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from bot.parsing.name_index import Names
from bot.parsing.sentences import everyday
from bot.parsing.sentences.patterns import inflections
from bot.parsing.tokens import Token, tokenise, word_at
from rules.core.base.text import name_key, plain
from rules.core.model.characters import AnyCharacter

_TOWARDS = frozenset(
    (
        "at",
        "on",
        "vs",
        "against",
        ":",
        *(form for verb in f"{everyday.VERBS} punch kick stab slash".split() for form in inflections(verb)),
    )
)
_SPLITTING = re.compile(
    r"\b(?:(?:split|divid)(?:e?s|e|t?ing)?(?: (?:their|our|the))?(?: (?:fire|attacks?|shots))?"
    r"(?: (?:evenly|up))?(?P<between> (?:between|among|across))?|one each|half each)\b",
    re.IGNORECASE,
)


class Share(NamedTuple):
    actor: AnyCharacter
    description: str


class _List(NamedTuple):
    """Names with only commas and `and` between them, by the tokens where they start and end."""

    start: int
    end: int
    characters: list[AnyCharacter]


class _Text:
    def __init__(self, typed: str, characters: Sequence[AnyCharacter]) -> None:
        self.text = plain(typed)
        # Quoted story keeps its place, and names nobody.
        self.tokens: Sequence[Token] = tokenise(re.sub(r'"[^"]*"', lambda found: '"'.ljust(len(found[0])), self.text))
        self._by_name = {each.name: each for each in characters}
        self._index = Names(list(self._by_name))
        self._sides: dict[tuple[str, ...], list[AnyCharacter]] = {}
        for each in characters:
            self._sides.setdefault(name_key(each.team), []).append(each)

    def offset(self, token: int) -> int:
        return self.tokens[token].start if token < len(self.tokens) else len(self.text)

    def _named_at(self, at: int) -> tuple[int, list[AnyCharacter]]:
        """One name, a plural or a side, and the token after it."""
        at += word_at(self.tokens, at) == "the"
        match = next(iter(self._index.at(self.tokens, at)), None)
        if match and (len(match.names) == 1 or self.tokens[match.end - 1].text.endswith(("s", "men"))):
            return match.end, [self._by_name[name] for name in match.names]
        return at + 1, self._sides.get((word_at(self.tokens, at),), [])

    def list_at(self, start: int, joints: Sequence[str] = (",", "and", "&")) -> _List | None:
        end, characters = self._named_at(start)
        while characters:
            following = end
            while word_at(self.tokens, following) in joints:
                following += 1
            after, more = self._named_at(following)
            if following == end or not more:
                return _List(start, end, characters)
            end, characters = after, [*characters, *more]
        return None


def by_clauses(typed: str, characters: Sequence[AnyCharacter]) -> list[Share]:
    """For `Thug 1 and Thug 2 at Ann; Thug 3 at Bob`. Empty unless it has two such clauses or more.

    What comes before the first clause is for all. So is the end of `Thug 1 at Ann, Thug 2 at Bob, 10 yd`.
    """
    if not re.search(r"[,;.]|\band\b", typed):
        return []
    text = _Text(typed, characters)
    openings = list(_openings(text))
    if len(openings) < 2:
        return []
    ends = [text.offset(each.start) for each in openings[1:]]
    parts = [text.text[text.offset(each.end) : end] for each, end in zip(openings, [*ends, None], strict=True)]
    parts = [re.sub(r"^[\s:]+|(?:[\s,;.]|\band\b|\bwhile\b)+$", "", part) for part in parts]
    shared = [text.text[: text.offset(openings[0].start)].strip(" ,;.:")]
    if ";" not in typed and not any("," in part for part in parts[:-1]):
        parts[-1], _, tail = parts[-1].partition(",")
        shared.append(tail.strip())
    return [
        Share(actor, ", ".join(filter(None, [part, *(_SPLITTING.sub("", each).strip(" ,:") for each in shared)])))
        for opening, part in zip(openings, parts, strict=True)
        for actor in opening.characters
    ]


def _openings(text: _Text) -> Iterator[_List]:
    """Each list of names that begins a clause, and is followed by whom they attack."""
    at, has_target = 0, True
    while at < len(text.tokens):
        before = word_at(text.tokens, at - 1) if at else ""
        # After a comma, a further comma would join the last clause's target to this one's attackers.
        joints = (",", "and", "&") if before in ("", ";", ".", ":") else ("and", "&")
        found = text.list_at(at, joints) if before in ("", ";", ".", ":", ",", "and", "while") and has_target else None
        if found and word_at(text.tokens, found.end) in _TOWARDS:
            yield found
            at, has_target = found.end, False
        else:
            has_target = has_target or bool(text.list_at(at))
            at += 1


def asks_for_it(typed: str) -> bool:
    """Whether it says to split the fire, as `split fire between Ann and Bob` does."""
    return bool(_SPLITTING.search(re.sub(r'"[^"]*"', "", plain(typed))))


def evenly(typed: str, actors: Sequence[AnyCharacter], characters: Sequence[AnyCharacter]) -> list[Share]:
    """For `shoot Ann and Bob, 10 yd`: the actors take the targets by turns. Empty if it lists no two targets."""
    without_the_words = _SPLITTING.sub(lambda found: "at" if found["between"] else "", typed)
    text, acting = _Text(without_the_words, characters), {each.id for each in actors}
    for found in filter(None, map(text.list_at, range(len(text.tokens)))):
        targets = {each.id: each for each in found.characters if each.id not in acting}
        if len(targets) > 1:
            before, after = text.text[: text.offset(found.start)], text.text[text.tokens[found.end - 1].end :]
            return [
                Share(actor, f"{before}{target.name}{after}".strip(" ,:"))
                for actor, target in zip(actors, cycle(targets.values()))
            ]
    return []
