"""One command in which the members of a group attack different targets. It becomes a description for each of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bot.parsing.name_index import Names, looks_plural
from bot.parsing.sentences import everyday
from bot.parsing.sentences.verb_forms import forms_of
from bot.parsing.tokens import BELOW_TWENTY, Token, tokenise, word_at
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key, plain, without_quotations
from rules.core.model.characters import AnyCharacter
from rules.core.model.markers import HIDDEN

_TOWARDS = forms_of(f"{everyday.VERBS} punch kick stab slash") | {"at", "on", "vs", "against", ":"}
_SPLITTING = re.compile(
    r"\b(?:(?:split|divid|spread)(?:e?s|e|t?ing)?(?: (?:their|our|the))?(?: (?:fire|attacks?|shots))?"
    r"(?: (?:evenly|up|out))?(?P<between> (?:between|among|across|over))?|one each|half each)\b",
    re.IGNORECASE,
)
_AFTER_A_FULL_STOP, _AFTER_A_PAUSE = ("", ";", ".", ":"), (",", "and", "while")
_JOINTS = (",", ";", "and", "&")
_THE_REST = ("rest", "others", "remainder")


class Share(NamedTuple):
    actor: AnyCharacter
    description: str


class _Who(NamedTuple):
    """Some characters, by the tokens where the words for them start and end."""

    start: int
    end: int
    named: Sequence[AnyCharacter] = ()
    how_many: int | None = None
    """For `two` or `half`. With neither names nor a count, it is `the rest`."""
    is_half: bool = False
    """It is rounded up, so the second half of an odd number is one short."""


def _outside_quotations(text: str) -> list[Token]:
    """Quoted story keeps its place, as one token that names nobody."""
    return tokenise(re.sub(r'"[^"]*"', lambda found: '"'.ljust(len(found[0])), text))


class _Text:
    def __init__(self, typed: str, characters: Sequence[AnyCharacter]) -> None:
        self.text = plain(typed)
        self.tokens = _outside_quotations(self.text)
        self._by_name = {each.name: each for each in characters}
        self._by_key = {name_key(each.name): each for each in characters}
        self._index = Names(list(self._by_name))
        self._sides: dict[tuple[str, ...], list[AnyCharacter]] = {}
        for each in characters:
            self._sides.setdefault(name_key(each.team), []).append(each)

    def word(self, at: int) -> str:
        return word_at(self.tokens, at)

    def offset(self, token: int) -> int:
        return self.tokens[token].start if token < len(self.tokens) else len(self.text)

    def after_the_last(self, words: Sequence[str], start: int, end: int) -> int:
        """The token after the last of these words between two tokens. If there is none, it is `end`."""
        return next((at + 1 for at in reversed(range(start, end)) if self.word(at) in words), end)

    def named_at(self, at: int) -> tuple[int, list[AnyCharacter]]:
        """The token after one name, plural or side, and whom it means."""
        at += self.word(at) == "the"
        match = next(iter(self._index.at(self.tokens, at)), None)
        if match and (len(match.names) == 1 or looks_plural(self.word(match.end - 1))):
            end, meant = match.end, [self._by_name[name] for name in match.names]
        else:
            end, meant = at + 1, self._sides.get((self.word(at),), [])
        # A Hidden member of a group is meant only by its own name.
        return end, [each for each in meant if not each.has(HIDDEN)] or meant

    def _numbered_at(self, at: int, like: AnyCharacter) -> tuple[int, list[AnyCharacter]]:
        """`2` or `2-4`, for characters whose names differ from this one's only in their number."""
        end, stem = at + 1, name_key(like.name)[:-1]
        if self.word(end).isdecimal() and self.tokens[end].hyphened:
            end += 1
        elif self.word(end) == "to" and self.word(end + 1).isdecimal():
            end += 2
        if not (self.word(at).isdecimal() and stem):
            return end, []
        numbers = islice(range(int(self.word(at)), int(self.word(end - 1)) + 1), len(self._by_key))
        return end, [self._by_key[key] for number in numbers if (key := (*stem, str(number))) in self._by_key]

    def list_at(self, start: int) -> _Who | None:
        """Names with only joints between them."""
        return self._going_on(start, *self.named_at(start), (",", "and", "&"), numbers=False)

    def attackers_at(self, start: int, joints: Sequence[str], group: Sequence[AnyCharacter]) -> _Who | None:
        """`Thug 1 and 2` or `thugs 1-3`; or, of a group, `1 and 2`, `two of them`, `half` or `the rest`."""
        end, named = self.named_at(start)
        # The numbers come after a plural, or begin with the one in a single name.
        if named and (numbered := self._numbered_at(end if named[1:] else end - 1, named[0]))[1]:
            end, named = numbered
        if named or not group[1:]:
            return self._going_on(start, end, named, joints, numbers=True)
        by_number = self._going_on(start, *self._numbered_at(start, group[0]), joints, numbers=True)
        if by_number and by_number.named[1:]:
            return by_number
        at = start + (self.word(start) == "the")
        at += self.word(at) == "other"
        word, end = self.word(at), at + (3 if self.word(at + 1) == "of" else 1)
        if word in _THE_REST:
            return _Who(start, end)
        count = (len(group) + 1) // 2 if word == "half" else int(word) if word.isdecimal() else BELOW_TWENTY.get(word)
        return _Who(start, end, how_many=count, is_half=word == "half") if count else None

    def _going_on(
        self, start: int, end: int, named: list[AnyCharacter], joints: Sequence[str], *, numbers: bool
    ) -> _Who | None:
        while named:
            following = end
            while self.word(following) in joints:
                following += 1
            after, more = self.named_at(following)
            if numbers and not more:
                after, more = self._numbered_at(following, named[-1])
            if following == end or not more:
                return _Who(start, end, named)
            end, named = after, [*named, *more]
        return None


def by_clauses(typed: str, group: Sequence[AnyCharacter], characters: Sequence[AnyCharacter]) -> list[Share]:
    """For `Thug 1 and Thug 2 at Ann; the rest at Bob`. Empty unless it has two such clauses or more.

    What comes before the first clause is for all. So is the end of `Thug 1 at Ann, Thug 2 at Bob, 10 yd`.
    """
    if sum(word in _TOWARDS for word in re.findall(r"\w+|:", typed.lower())) < 2:
        return []
    text = _Text(typed, characters)
    openings = list(_openings(text, group))
    if len(openings) < 2:
        return []
    descriptions = _clauses(text, [(each.start, each.end) for each in openings])
    return [
        Share(actor, description)
        for attackers, description in zip(_allotted(openings, group), descriptions, strict=True)
        for actor in attackers
    ]


def _openings(text: _Text, group: Sequence[AnyCharacter]) -> Iterator[_Who]:
    """The attackers that begin each clause."""
    at, has_target = 0, True
    while at < len(text.tokens):
        before = text.word(at - 1)
        # After a comma, a further comma would join the last clause's target to this one's attackers.
        joints = (",", "and", "&") if before in _AFTER_A_FULL_STOP else ("and", "&")
        may_open = has_target and before in (*_AFTER_A_FULL_STOP, *_AFTER_A_PAUSE)
        found = text.attackers_at(at, joints, group) if may_open else None
        if found and text.word(found.end) in _TOWARDS:
            yield found
            at, has_target = found.end, False
        else:
            has_target = has_target or bool(text.named_at(at)[1])
            at += 1


def _allotted(openings: Sequence[_Who], group: Sequence[AnyCharacter]) -> Iterator[Sequence[AnyCharacter]]:
    """Counts, and the rest, are taken in order from those of the group that no clause names."""
    named = {each.id for opening in openings for each in opening.named}
    left = [each for each in group if each.id not in named]
    counted = sum(each.how_many or 0 for each in openings)
    for nth, opening in enumerate(openings):
        still_to_count = sum(each.how_many or 0 for each in openings[nth + 1 :])
        count = 0 if opening.named else opening.how_many or len(left) - still_to_count
        if not opening.named and not (left and 0 < count <= len(left) + opening.is_half):
            raise Refusal(
                f"That shares out {counted} attackers or more, and there are {len(group)}.",
                "Thug 1 at Ann; the rest at Bob",
            )
        yield opening.named or left[:count]
        left = left[count:]


def _clauses(text: _Text, openings: Sequence[tuple[int, int]]) -> list[str]:
    """The words from the end of each opening to the start of the next, with those that are for all."""
    ends = [text.offset(start) for start, _ in openings[1:]]
    parts = [text.text[text.offset(opening[1]) : end] for opening, end in zip(openings, [*ends, None], strict=True)]
    parts = [re.sub(r"^[\s:]+|(?:[\s,;.]|\b(?:and|while|at|on)\b)+$", "", part) for part in parts]
    shared = [_SPLITTING.sub("", text.text[: text.offset(openings[0][0])]).strip(" ,;.:")]
    *earlier, commas = ([each for each in _outside_quotations(part) if each.text == ","] for part in parts)
    if commas and not any(earlier) and all(each.text != ";" for each in text.tokens):
        shared.append(parts[-1][commas[0].end :].strip())
        parts[-1] = parts[-1][: commas[0].start]
    return [", ".join(filter(None, [shared[0], part, *shared[1:]])) for part in parts]


def asks_for_it(typed: str) -> bool:
    """Whether it says to split the fire, as `split fire between Ann and Bob` does."""
    return bool(_SPLITTING.search(without_quotations(typed)))


def by_targets(typed: str, actors: Sequence[AnyCharacter], characters: Sequence[AnyCharacter]) -> list[str]:
    """For `Ann and Bob, 10 yd` or `Ann 10 yd, Bob 30 yd`: a description for each target.

    Empty unless it names two targets or more.
    """
    text = _Text(_SPLITTING.sub(lambda found: "at" if found["between"] else "", typed), characters)
    acting, lists, at = {each.id for each in actors}, [], 0
    while at < len(text.tokens):
        found = text.list_at(at)
        if found and (targets := [each for each in found.named if each.id not in acting]):
            lists.append(found._replace(named=targets))
        at = found.end if found else at + 1
    if lists[1:]:
        # The words that lead up to a name are of that target: `at the prone Ann and a burst at Bob`.
        first = text.after_the_last(("at", *_JOINTS), 0, lists[0].start)
        starts = [first if text.word(first - 1) == "at" else lists[0].start]
        starts += [text.after_the_last(_JOINTS, one.end, other.start) for one, other in pairwise(lists)]
        descriptions = _clauses(text, [(start, start) for start in starts])
    else:
        descriptions = [
            f"{text.text[: text.offset(each.start)]}{target.name}{text.text[text.tokens[each.end - 1].end :]}".strip(
                " ,:"
            )
            for each in lists
            for target in each.named
        ]
    return descriptions if descriptions[1:] else []
