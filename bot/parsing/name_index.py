"""Finding names among typed words: whole, in part, in the plural, or by the start of a word."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from threading import Lock
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache, cached

from bot.parsing.tokens import BELOW_TWENTY, Token, ordinal_at, tokenise
from rules.core.base.text import fold, name_key

_Key: TypeAlias = tuple[str, ...]

_SHORTEST_PREFIX = 3
_LONGEST_PART = 6
_PLURAL_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("f", "ves"))
_KEYS_KEPT = 150_000


class Match(NamedTuple):
    end: int
    names: tuple[str, ...]
    exact: bool


class _Index:
    """An index of one list of names. Each key maps to the positions in the list of the names that it could mean."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._wholes: dict[_Key, list[int]] = defaultdict(list)
        self._parts: dict[_Key, list[int]] = defaultdict(list)
        for place, name in enumerate(names):
            for table, keys in zip((self._wholes, self._parts), _keys(name), strict=True):
                for key in keys:
                    table[key].append(place)
        self._in_order = sorted({*self._wholes, *self._parts})
        self.initials = {key[0][0] for key in self._in_order}
        """A word that starts with any other letter begins no name, and is passed over at once."""

    def __len__(self) -> int:
        return len(self._in_order) + 1

    def whole(self, key: _Key) -> list[str]:
        return [self._names[place] for place in self._wholes.get(key, ())]

    def in_part(self, key: _Key) -> list[str]:
        *before, last = key
        keys = [key]
        if last[0].isalpha():
            keys += [(*before, singular) for singular in singulars(last) if singular[0].isalpha()]
            if len(last) >= _SHORTEST_PREFIX:
                after = (*before, f"{last}\U0010ffff")
                begun = self._in_order[bisect_left(self._in_order, key) : bisect_left(self._in_order, after)]
                keys += [each for each in begun if len(each) == len(key)]
        return [self._names[place] for place in sorted({place for each in keys for place in self._parts.get(each, ())})]

    def begins_with(self, key: _Key) -> bool:
        at = bisect_left(self._in_order, key)
        return at < len(self._in_order) and self._in_order[at][: len(key)] == key


@cached(LRUCache(_KEYS_KEPT, getsizeof=len), lock=Lock())
def _index_of(names: tuple[str, ...]) -> _Index:
    return _Index(names)


class Names:
    """Finds names from several lists among typed words.

    Each list has its own cached index, so that a game's characters are not indexed again for every actor's weapons.
    """

    def __init__(self, *lists: Sequence[str]) -> None:
        self._indexes = [_index_of(tuple(names)) for names in lists if names]

    def at(self, tokens: Sequence[Token], start: int) -> list[Match]:
        """The names that begin at a token, longest first. `third pirate` is Pirate 3."""
        return self._by_ordinal(tokens, start) or self._spelt_at(tokens, start)

    def _by_ordinal(self, tokens: Sequence[Token], start: int) -> list[Match]:
        if not (ordinal := ordinal_at(tokens, start)):
            return []
        after, nth = ordinal
        kinds = (match for match in self._spelt_at(tokens, after)[:1] if not tokens[match.end - 1].is_number)
        found = [(match.end, name) for match in kinds for name in match.names if name_key(name)[-1] == str(nth)]
        return [Match(found[0][0], (found[0][1],), exact=True)] if len(found) == 1 else []

    def _spelt_at(self, tokens: Sequence[Token], start: int) -> list[Match]:
        matches: list[Match] = []
        if start >= len(tokens) or not any(tokens[start].text[0] in index.initials for index in self._indexes):
            return matches
        for end, key in enumerate(self._keys_at(tokens, start), start + 1):
            whole = [name for index in self._indexes for name in index.whole(key)]
            if names := whole or [name for index in self._indexes for name in index.in_part(key)]:
                matches.append(Match(end, tuple(dict.fromkeys(names)), bool(whole)))
        return matches[::-1]

    def possible_at(self, tokens: Sequence[Token], start: int) -> set[str]:
        """Every name that could begin at a token, including those that a better match would win over."""
        keys = self._keys_at(tokens, start)
        return {name for key in keys for index in self._indexes for name in (*index.whole(key), *index.in_part(key))}

    def _keys_at(self, tokens: Sequence[Token], start: int) -> Iterator[_Key]:
        """The keys that start at a token: one word, then two, and so on while some name begins with those words."""
        key: _Key = ()
        for at in range(start, len(tokens)):
            word = tokens[at].text
            if key and word in BELOW_TWENTY and not self._could_be((*key, word)):
                word = str(BELOW_TWENTY[word])
            key += (word,)
            yield key
            if not any(index.begins_with(key) for index in self._indexes):
                return

    def _could_be(self, key: _Key) -> bool:
        return any(index.begins_with(key) or index.in_part(key) for index in self._indexes)


def _keys(name: str) -> tuple[set[_Key], set[_Key]]:
    """The ways to type a whole name, and the ways to type a part of it, down to `G17` for Glock 17."""
    tokens = tokenise(name)
    words = [token for token in tokens if token.is_word or token.is_number]
    spelt = tuple(word.text for word in words)
    whole = {tuple(token.text for token in tokens), spelt, name_key(name)} - {()}
    if len(words) > 1 and all(word.is_word for word in words):
        whole.add(("".join(spelt),))
    initial = [(spelt[0][0], spelt[1])] if len(words) > 1 and words[0].is_word and words[1].is_number else []
    return whole, {*initial, *_parts_of(words), *_parts_of(tokenise(fold(name).replace("'", " ")))}


def _parts_of(words: Sequence[Token]) -> Iterator[_Key]:
    texts = tuple(word.text for word in words)
    is_telling = [word.is_word or word.text[0] == "." for word in words]
    edges = [at for at, word in enumerate(words) if not at or word.hyphened or word.start != words[at - 1].end]
    edges.append(len(words))
    for nth, start in enumerate(edges):
        for end in edges[nth + 1 : nth + 1 + _LONGEST_PART]:
            run = texts[start:end]
            is_whole_words = run[-1][-1].isalnum() and run[0] != ","
            if len(run) <= _LONGEST_PART and len("".join(run)) > 1 and any(is_telling[start:end]) and is_whole_words:
                yield run


def looks_plural(word: str) -> bool:
    return word.endswith(("s", "men"))


def singulars(word: str) -> set[str]:
    """The words that this one might be the plural of."""
    return {word.removesuffix(many) + one for one, many in _PLURAL_ENDINGS if word.endswith(many)} - {""}


def plural(noun: str) -> str:
    """One that `singulars` reads back. A noun that looks plural already stays as it is."""
    if noun.endswith(("ss", "x", "ch", "sh")):
        return f"{noun}es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    if noun.lower().endswith(("wolf", "elf", "dwarf")):
        return f"{noun[:-1]}ves"
    if noun.endswith("man") and not noun.lower().endswith(("human", "shaman", "roman", "german", "caiman")):
        return f"{noun.removesuffix('man')}men"
    return noun if looks_plural(noun) else f"{noun}s"
