"""Names: an exact one wins, then a unique word or prefix. Nothing is ever guessed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from bot.parsing.tokens import UNITS, Token, tokenise
from rules.core.characters import AnyCharacter
from rules.core.refusal import Refusal
from rules.core.text import fold, listed, name_key

_Key: TypeAlias = tuple[str, ...]

_SHORTEST_PREFIX = 3
_LONGEST_PART = 6
_ENDINGS = {"y": "ies", "man": "men", "f": "ves"}


class Match(NamedTuple):
    end: int
    names: tuple[str, ...]
    exact: bool


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self._whole: dict[_Key, dict[str, None]] = defaultdict(dict)
        self._parts: dict[_Key, dict[str, None]] = defaultdict(dict)
        self._beginnings: set[_Key] = set()
        for name in names:
            whole, parts = _keys(name)
            for table, keys in ((self._whole, whole), (self._parts, parts)):
                for key in keys:
                    table[key][name] = None
                    self._beginnings.update(key[:length] for length in range(1, len(key) + 1))

    def at(self, tokens: Sequence[Token], start: int) -> list[Match]:
        """The names that begin at a token, longest first."""
        matches: list[Match] = []
        key: _Key = ()
        for end in range(start + 1, len(tokens) + 1):
            word = tokens[end - 1].text
            if key and word in UNITS and (*key, word) not in self._beginnings:
                word = str(UNITS[word])
            key += (word,)
            if key not in self._beginnings:
                break
            if names := self._whole.get(key) or self._parts.get(key):
                matches.append(Match(end, tuple(names), key in self._whole))
        return matches[::-1]


index = lru_cache(maxsize=256)(Names)


@lru_cache(maxsize=4096)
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
    def begins_word(at: int) -> bool:
        return at in (0, len(words)) or words[at].hyphened or words[at].start != words[at - 1].end

    for start in filter(begins_word, range(len(words))):
        for end in filter(begins_word, range(start + 1, min(start + _LONGEST_PART, len(words)) + 1)):
            *before, last = run = tuple(word.text for word in words[start:end])
            if len("".join(run)) < 2 or not any(word.is_word or word.text[0] == "." for word in words[start:end]):
                continue
            yield run
            if words[end - 1].is_word:
                yield from ((*before, plural) for plural in plurals(last))
                yield from ((*before, last[:length]) for length in range(_SHORTEST_PREFIX, len(last)))


def plurals(word: str) -> set[str]:
    """Those that a word might have."""
    irregular = {word.removesuffix(one) + many for one, many in _ENDINGS.items() if word.endswith(one)}
    return {f"{word}s", f"{word}es", *irregular}


def nearest(typed: str, names: Iterable[str], least: int = 70, most: int = 3) -> list[str]:
    """The names most like what was typed. No one scorer ranks both typos and gun names well."""
    from rapidfuzz import fuzz

    wanted = fold(typed)

    def likeness(name: str) -> float:
        other = fold(name)
        by_letters = fuzz.ratio(sorted(wanted), sorted(other)) * 0.85
        in_part = fuzz.partial_ratio(wanted, other) * 0.9 if min(len(wanted), len(other)) > 3 else 0
        by_word = max((fuzz.ratio(wanted, word) for word in name_key(name) if len(word) > 3), default=0)
        return max(by_word, fuzz.ratio(wanted, other), fuzz.token_set_ratio(wanted, other), by_letters, in_part)

    scored = sorted(((likeness(name), name) for name in names), key=lambda pair: -pair[0])
    return [name for score, name in scored[:most] if score >= least]


def ambiguous(typed: str, names: Sequence[str]) -> Refusal:
    return Refusal(f"“{typed}” could be {listed(names, 'or')}. Say which.")


def matching(typed: str, names: Sequence[str]) -> tuple[str, ...]:
    tokens = tokenise(typed)
    if same := tuple(name for name in names if name_key(name) == name_key(typed)):
        return same
    matches = index(tuple(names)).at(tokens, 0)
    return matches[0].names if matches and matches[0].end == len(tokens) else ()


def pick(typed: str, names: Sequence[str], what: str) -> str:
    """The one name that an option's text means."""
    found = matching(typed, names)
    if len(found) > 1:
        raise ambiguous(typed, found)
    if found:
        return found[0]
    if near := nearest(typed, names):
        raise Refusal(f"There is no {what} “{typed}”. Did you mean {listed(near, 'or')}?")
    raise Refusal(f"There is no {what} “{typed}”." + (f" Choose from {listed(names, 'or')}." if names else ""))


def character(typed: str, characters: Iterable[AnyCharacter]) -> AnyCharacter:
    named = {each.name: each for each in characters}
    if not named:
        raise Refusal("This game has no characters yet.", "/sheet add")
    return named[pick(typed, list(named), "character")]


def weapon(typed: str, owners: Iterable[AnyCharacter]) -> str:
    """An item, or one of its modes."""
    held = [weapon for owner in owners for weapon in owner.sheet.weapons]
    items = list(dict.fromkeys(weapon.item for weapon in held))
    return pick(typed, items if matching(typed, items) else list(dict.fromkeys(each.name for each in held)), "weapon")


def group(typed: str, characters: Sequence[AnyCharacter]) -> list[AnyCharacter]:
    """A name, a list of them, a plural (`thugs`), a side, or `all`."""
    if any(name_key(each.name) == name_key(typed) for each in characters):
        return [character(typed, characters)]
    found: dict[int, AnyCharacter] = {}
    for piece in [piece.strip() for piece in typed.replace(" and ", ",").split(",") if piece.strip()] or [typed]:
        found |= {each.id: each for each in _members(piece, characters) or [character(piece, characters)]}
    return list(found.values())


def _members(typed: str, characters: Sequence[AnyCharacter]) -> list[AnyCharacter]:
    key = name_key(typed)
    if not key or any(name_key(each.name) == key for each in characters):
        return []
    if key in (("all",), ("everyone",)):
        return list(characters)
    return [each for each in characters if name_key(each.team) == key or _is_plural_of(key, each.name)]


def _is_plural_of(key: _Key, name: str) -> bool:
    words = [word for word in name_key(name) if not word.isdigit()]
    return bool(words) and key[:-1] == tuple(words[:-1]) and key[-1] in plurals(words[-1])
