"""Characters named by how they stand: `the injured pirate`, `the nearest one`, `the other guard`, `the door at E7`."""

import re
from collections.abc import Callable, Sequence

from bot.parsing import names
from bot.parsing.name_index import Names, looks_plural
from bot.parsing.tokens import tokenise
from rules.core.base.budget import Work
from rules.core.base.refusal import Unclear
from rules.core.base.text import name_key, plain
from rules.core.combat.attacks import foes_of, last_target, range_between
from rules.core.engine.play import AnyPlay
from rules.core.engine.statuses import health
from rules.core.grid.squares import NOTATION
from rules.core.model.characters import AnyCharacter
from rules.core.model.report import Health

_Narrowing = Callable[[AnyPlay, AnyCharacter, Sequence[AnyCharacter]], list[AnyCharacter]]


def _by_health(*, hurt: bool) -> _Narrowing:
    return lambda play, _, some: [each for each in some if (health(play, each.id) is not Health.UNHURT) == hurt]


def _by_range(best: Callable[[list[float]], float]) -> _Narrowing:
    """Unless every range is known, and in one unit, any of them could be meant."""

    def narrow(play: AnyPlay, actor: AnyCharacter, some: Sequence[AnyCharacter]) -> list[AnyCharacter]:
        known = {each.id: far for each in some if (far := range_between(play, actor, each))}
        if len(known) < len(some) or len({far.unit for far in known.values()}) != 1:
            return list(some)
        length = best([far.length for far in known.values()])
        return [each for each in some if known[each.id].length == length]

    return narrow


def _by_the_last_attack(*, same: bool) -> _Narrowing:
    def narrow(play: AnyPlay, actor: AnyCharacter, some: Sequence[AnyCharacter]) -> list[AnyCharacter]:
        last = last_target(play, actor)
        return [each for each in some if last is None or (each.id == last.id) == same]

    return narrow


_NARROWINGS: dict[str, _Narrowing] = {
    "injured|wounded|hurt|bleeding|bloodied|damaged": _by_health(hurt=True),
    "uninjured|unwounded|unhurt|unharmed|healthy": _by_health(hurt=False),
    "nearest|closest|nearer|closer": _by_range(min),
    "furthest|farthest|further|farther|far|distant": _by_range(max),
    "same": _by_the_last_attack(same=True),
    "other": _by_the_last_attack(same=False),
    "stunned": lambda _, __, some: [each for each in some if each.has("Stunned")],
    "remaining|surviving": lambda _, __, some: list(some),
}
_DESCRIBED = re.compile(rf'"[^"]*"|\b(?:the )?(?:already[ -])?({"|".join(_NARROWINGS)})\b', re.IGNORECASE)
_STORY = r'["“„][^"“”]*["“”]'
_SAID_AFTER = re.compile(
    rf"(?i){_STORY}|\b(?:the(?= \w+ (?:who|that))|whichever) (\w+)(?: who| that)?(?:['’]s| is)"
    rf" (?:already )?({'|'.join(_NARROWINGS)})\b(?: away| off)?(?=\s*(?:$|[,.;!]|with\b|in\b))"
)
_NUMBERED = re.compile(rf"(?i){_STORY}|(?P<before>\b\w+ )(?:#|no\. ?|number )(?P<number>\d+)\b")
_ON_A_SQUARE = re.compile(rf"(?i){_STORY}|\bthe (?P<noun>\w+) (?:at|on|in) (?P<square>{NOTATION})\b")
_ANYONE = re.compile(r" (?:one|guy|man|foe|enemy|target|opponent|bastard|unit)\b", re.IGNORECASE)
_ALONE = re.compile(r"\s*(?:$|[,.;!]|'s\b|with\b|in\b)")


def with_names(typed: str, play: AnyPlay, actor: AnyCharacter) -> str:
    """The text with a name in place of each such description. Where several fit, or none, it asks."""
    typed = _SAID_AFTER.sub(lambda found: found.expand(r"the \2 \1") if found[1] else found[0], typed)
    typed = _NUMBERED.sub(lambda found: _numbered(found, play, actor), typed)
    typed = _ON_A_SQUARE.sub(lambda found: _on_a_square(found, play), typed)
    text = plain(typed)
    for found in reversed([each for each in _DESCRIBED.finditer(text) if each[1]]):
        play.budget.spend(Work.CHARACTER_LOOKED_AT, len(play.characters))
        end, kind = _noun_after(found, play, actor)
        if kind is None:
            continue
        narrow = next(each for words, each in _NARROWINGS.items() if found[1].lower() in words.split("|"))
        fitting, words = narrow(play, actor, kind), text[found.start() : end]
        if not fitting and kind[1:]:
            choices = {each.name: each.name for each in kind}
            raise Unclear(f"Nobody here is “{words}”. Say who.", choices=choices, instead_of=words)
        if fitting[1:]:
            raise names.ambiguous(words, [each.name for each in fitting])
        typed = typed[: found.start()] + (fitting or kind)[0].name + typed[end:]
    return typed


def with_stand_ins(text: str, play: AnyPlay, actor: AnyCharacter) -> tuple[str, Callable[[str], str]]:
    """As `with_names`, but where that would ask, one of the names stands in. The function puts the words back."""
    try:
        return with_names(text, play, actor), lambda deed: deed
    except Unclear as question:
        words, name = question.instead_of, next(iter(question.choices.values()))
    return text.replace(words, name), lambda deed: deed.replace(name, words)


def _numbered(found: re.Match[str], play: AnyPlay, actor: AnyCharacter) -> str:
    """`Thug #2` is Thug 2, and so is `no. 2` if only one foe has that number."""
    before, number = found["before"] or "", found["number"]
    if number is None:
        return found[0]
    numbered = [each.name for each in play.visible.values() if name_key(each.name)[-1:] == (number,)]
    if any(name_key(name)[-2:-1] == name_key(before) for name in numbered):
        return f"{before}{number}"
    foes = [each.name for each in foes_of(play, actor) if each.name in numbered]
    is_a_target = name_key(before) in (("at",), ("on",), ("into",), ("vs",))
    return before + foes[0] if len(foes) == 1 and is_a_target else found[0]


def _on_a_square(found: re.Match[str], play: AnyPlay) -> str:
    """`the door at E7` is whichever of Door 1 and Door 2 is there."""
    if not found["noun"]:
        return found[0]
    alike = [each for each in play.visible.values() if name_key(each.name)[-2:-1] == name_key(found["noun"])]
    there = [each.name for each in alike if str(each.square) == found["square"].upper()]
    return there[0] if len(there) == 1 and alike[1:] else found[0]


def _noun_after(found: re.Match[str], play: AnyPlay, actor: AnyCharacter) -> tuple[int, list[AnyCharacter] | None]:
    """Where the description ends, and those whom it picks among. None if it is not of a character."""
    rest, foes = found.string[found.end() :], foes_of(play, actor)
    if anyone := _ANYONE.match(rest):
        return found.end() + anyone.end(), foes or None
    if found[0].lower().startswith("the ") and found[1].lower().endswith("est") and _ALONE.match(rest):
        return found.end(), foes or None
    tokens, others = tokenise(rest[:100]), {each.name: each for each in play.still_fighting if each.id != actor.id}
    if Names([each.name for each in play.visible.values()]).at(tokenise(f"{found[1]}{rest[:100]}"), 0):
        return 0, None  # It is part of a name, such as Wounded Knight.
    for match in Names(list(others)).at(tokens, 0)[:1]:
        is_plural = looks_plural(tokens[match.end - 1].text) and match.names[1:]
        if rest[:1] == " " and not is_plural:
            return found.end() + tokens[match.end - 1].end, [others[name] for name in match.names]
    return 0, None
