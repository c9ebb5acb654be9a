"""Reading dice: `2d+8(2) imp`, `6 4d6kh3`, `d20+5 adv >= 15 # to hit`."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.parsing import secrecy
from bot.parsing.rolls import operators
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import plain
from rules.core.commands.rolls import Throw
from rules.core.probability import dice
from rules.core.probability.handfuls import FATE, Action, Handful, Operator

_EXAMPLES = ("3d6", "2d+1 cut", "4d6kh3", "d20+4 adv", "10d6 4+", "3d6 # any comment")
_POOL = r"(?:[0-9]+d|d(?=[0-9%]|f(?![a-z])|x\s*[0-9(]|(?![^\W\d_]|')))(?:[0-9]+|%|f(?![a-z]))?"
_TERM = rf"[-+(\s]*(?:{_POOL}|[0-9])"
_LABEL = rf'\((?!{_TERM})([^()]+)\)|\[([^][]+)\]|"([^"]+)"|(?!d[0-9%])([^\W\d][^:]*):'
"""One that comes before the dice: `(Bow)`, `[Bow]`, `"Bow"` or `Bow:`."""
COMMENT = r"#|(?<!\S)!(?!=)"
_PRIVATELY = r"p(?!\S)|(?:private(?:ly)?|secret|in (?:secret|private))$"
_ADVANTAGE = r"(?:(?:with|at)\s+)?(dis(?:adv(?:antage)?)?|adv(?:antage)?)"
_TIMES = r"(?:(?:repeat|rr)\s+)?([0-9]+)(?:\s+times)?\s+"
_CHANGES_A_ROLL = (
    r"(?i)\b(?:adv|dis|with (?:dis)?advantage|kh|kl|(?:drop|keep) (?:the )?(?:low|high)est|explod(?:e|es|ing)$"
    r"|(?:re-?roll|drop) (?:ones|twos|threes|fours|fives|sixes)|(?:plus|minus) (?:one|two|three|four|five|six))\b"
)
_SIGNS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "dc": "≥", "ac": "≥"}
_SHORTHANDS = {"dndstats": "6 4d6kh3"}


class Throws(NamedTuple):
    each: list[Throw]
    is_private: bool


def read(typed: str) -> Throws | None:
    """None if it does not begin as dice do. Several rolls go between semicolons."""
    limits.DESCRIPTION.check(len(typed))
    text = re.sub(r"^[/!](?:r|roll)\s+|^\[\[(.*)\]\]$", lambda found: found[1] or "", plain(typed).strip())
    text = re.sub(r"^([0-9]+)(?:#|x\s+)(?=[0-9]*d)", r"\1 ", text)
    text, *comment = (part.strip() for part in re.split(COMMENT, text, maxsplit=1))
    readers = [*map(_Reader, _each_roll(text))]
    if not readers[0].begins_as_dice():
        return None
    throws = [throw for reader in readers for throw in reader.throws(comment)]
    limits.THROWS.check(len(throws))
    return Throws(throws, any(reader.is_private for reader in readers))


def _can_be_counted(pool: Handful) -> bool:
    """Whether it is several dice that each add at least 1 to the total."""
    actions = {each.action for each in pool.operators}
    return pool.count > 1 and pool.faces != FATE and not actions & {Action.COUNT, Action.KEEP, Action.DROP}


def _each_roll(text: str) -> list[str]:
    """Cuts at each semicolon that has dice after it. Any other is part of a label."""
    first, *others = text.split(";")
    rolls = [first]
    for part in others:
        if re.match(_TERM, part, re.IGNORECASE) or all(_Reader(each).begins_as_dice() for each in (rolls[-1], part)):
            rolls.append(part)
        else:
            rolls[-1] += f";{part}"
    return rolls


class _Reader:
    """Reads one roll from left to right: what comes before the dice, the dice, and then the words after them."""

    def __init__(self, text: str) -> None:
        self.text, self.at = _SHORTHANDS.get(text.strip().lower(), text.strip()), 0
        self.terms: list[str | Handful] = []
        self.labels: list[str] = []
        self.meanings: list[str] = []
        self.against: tuple[str, int] | None = None
        self.times, self.is_private = 1, False
        self.read_the_opening()

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern, re.IGNORECASE).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def read_the_opening(self) -> None:
        self.is_private = bool(self.take(rf"p\s+(?={_TERM}|\()"))
        if label := self.take(rf"(?:{_LABEL})\s*(?=[-+(\s\d]*{_POOL})"):
            self.labels.append(label[label.lastindex or 0])
        if times := self.take(rf"{_TIMES}(?=\(*{_POOL})"):
            self.times = int(times[1])

    def begins_as_dice(self) -> bool:
        rest = self.text[self.at :]
        return bool(re.match(rf"{_TERM}|\(\(", rest, re.IGNORECASE)) and not rest.isdigit()

    def throws(self, comment: list[str]) -> list[Throw]:
        start, sign = self.at, self.take(r"[+-](?=1?d20\b)")
        self.read_a_term()
        while self.read_on():
            pass
        notation = self.text[start : self.at].strip()
        if sign:
            self.roll_twice("adv" if sign[0] == "+" else "dis")
        while self.read_an_ending():
            pass
        self.read_the_label()
        if not self.times:
            raise self.unreadable()
        limits.THROWS.check(self.times)
        handfuls = [each for each in self.terms if isinstance(each, Handful)]
        if any(
            Action.COUNT_AGAINST in {op.action for op in each.operators} and not each.is_counted for each in handfuls
        ):
            raise Refusal("Failures come off successes, so say what succeeds too.", "6d10 t7 f1")
        throw = Throw(
            notation,
            dice.of_terms(self.terms, self.text),
            " ".join(filter(None, [*self.labels, *comment])),
            ", ".join(self.meanings),
            any(each.is_counted for each in handfuls),
            self.against,
        )
        return [throw] * self.times

    def read_a_term(self) -> None:
        while opening := self.take(r"\s*([-+(])"):
            if opening[1] != "+":
                self.terms.append(opening[1])
            limits.NESTING.check(self.terms.count("(") - self.terms.count(")"))
        if pool := self.take(rf"\s*({_POOL})"):
            count, sides = pool[1].lower().split("d")
            self.terms.append(Handful(int(count or 1), FATE if sides == "f" else range(1, dice.sides_of(sides) + 1)))
        elif number := self.take(r"\s*([0-9]+)"):
            self.terms.append(number[1])
        else:
            raise self.unreadable()

    def read_on(self) -> bool:
        """Takes one more piece of the dice, if any is next."""
        if self.read_an_operator():
            return True
        if self.take(r"\s*\)"):
            self.terms.append(")")
        elif sign := self.take(rf"\s*([-+*]|//?|x(?=\s*[0-9(]))(?={_TERM})"):
            self.terms.append(sign[1].lower().replace("*", "x")[0])
            self.read_a_term()
        elif label := self.take(rf"\s*\[([^][]*)\](?=\s*[-+]{_TERM})"):
            self.labels.append(label[0].strip())
        else:
            return False
        return True

    @property
    def pools(self) -> dict[int, Handful]:
        return {place: each for place, each in enumerate(self.terms) if isinstance(each, Handful)}

    def read_an_operator(self) -> bool:
        """It is for the last dice before it."""
        place = max(self.pools, default=None)
        found = None if place is None else operators.operator_at(self.text, self.at, self.pools[place])
        if place is None or found is None:
            return False
        if self.terms[-1] == ")" and len(self.pools) > 1:
            raise Refusal("An operator is for one pool of dice, and not for a bracket with several.", "2d6kh1 + 1d8")
        self.at, read = found
        self.apply(place, *read)
        return True

    def apply(self, place: int, operator: Operator, meaning: str, extra_dice: int = 0) -> None:
        old = self.pools[place]
        limits.OPERATORS.check(len(self.meanings) + 1)
        self.terms[place] = replace(old, count=old.count + extra_dice, operators=(*old.operators, operator))
        self.meanings.append(meaning)

    def roll_twice(self, word: str) -> None:
        """Advantage is for the d20, or else for the only die."""
        pools = self.pools
        places = [place for place, each in pools.items() if len(each.faces) == 20 or len(pools) == 1]
        if not places or pools[places[0]].count != 1 or pools[places[0]].operators:
            raise Refusal("Advantage is for one die, such as a d20. For more, say what to keep.", "4d6kh3", "4d6kl3")
        if word.lower().startswith("dis"):
            self.apply(places[0], Operator(Action.KEEP, lowest=1), "with disadvantage", extra_dice=1)
        else:
            self.apply(places[0], Operator(Action.KEEP, highest=1), "with advantage", extra_dice=1)

    def read_an_ending(self) -> bool:
        """Takes one of the things that can come between the dice and their label, if any is next."""
        if comparison := self.take(r"\s*(?:(?:vs\.?\s+)?\b(dc|ac)|([<>!=]=|[<>=≥≤≠])|\b(vs\.?))\s*(-?[0-9]+)\b"):
            self.compare((comparison[1] or comparison[2] or "vs").lower(), int(comparison[4]))
        elif word := self.take(rf",?\s*{_ADVANTAGE}\b"):
            self.roll_twice(word[1])
        elif self.take(rf",?\s+(?:{_PRIVATELY})"):
            self.is_private = True
        elif self.times == 1 and (times := self.take(r",?\s+(?:([0-9]+)\s+times|repeat\s+([0-9]+))\b")):
            self.times = int(times[1] or times[2])
        elif of_damage := self.take(r"\s*(\([0-9]*\.?[0-9]+\)|\[[^][]*\])"):
            self.labels.append(of_damage[1])  # An armour divisor, fragments, or a label.
        else:
            return self.read_an_operator()
        return True

    def compare(self, sign: str, number: int) -> None:
        """`10d6>=4` could never fail as a total, so it counts the dice."""
        limits.NUMBER.check(abs(number))
        alone = self.pools.get(0) if len(self.terms) == 1 else None
        if self.against or (sign == "vs" and not any(len(each.faces) == 20 for each in self.pools.values())):
            raise Refusal(
                "Say whether the total must be over or under, once.", f"3d6+1 <= {number}", f"2d6 >= {number}"
            )
        sign, least = _SIGNS.get(sign, "≥" if sign == "vs" else sign), number + (sign == ">")
        could_count = alone and sign in "≥>" and _can_be_counted(alone) and least in alone.faces
        if alone and could_count and least <= alone.count:
            self.apply(0, Operator(Action.COUNT, range(least, alone.faces.stop)), f"counts {least} or more")
            return
        self.against = sign, number
        if alone and could_count:
            self.meanings.append(f"that is the total. To count dice: {alone.count}d{len(alone.faces)} {least}+")

    def read_the_label(self) -> None:
        """Words that change a roll in other bots are applied or refused, and so are numbers, unless quoted."""
        rest = self.text[self.at :]
        if ending := re.search(rf"(?i)(?<!\bthe),?\s+{_ADVANTAGE}$", rest):
            self.roll_twice(ending[1])
            rest = rest[: ending.start()]
        if secrecy.is_asked_for(rest):
            self.is_private, rest = True, secrecy.taken_off(rest)
        unquoted = re.sub(r'(?i)"[^"]*"|\[[^][]*\]|\bpi\+\+?', "", rest)
        if operators.looks_like_one(rest):
            word = rest.split()[0]
            raise Refusal(f"“{word}” is an operator that I can't apply. If it is a label, put # before it.", *_EXAMPLES)
        if rest and (re.search(r"[\d+]", unquoted) or not re.match(r"[,:]?\s+[^-*/%<>=)]", rest)):
            raise self.unreadable()
        if changing := re.search(_CHANGES_A_ROLL, unquoted):
            raise Refusal(f"Put “{changing[0]}” straight after the dice, or after a # if it is a label.", *_EXAMPLES)
        self.labels.append(rest.strip(" ,:").replace('"', ""))

    def unreadable(self) -> Refusal:
        return Refusal(f"I can't read “{self.text}” as dice.", *_EXAMPLES)
