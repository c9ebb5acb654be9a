"""Reading a check or a contest: `vs 12 +2`, `Stealth-2 to slip by`, `Per-based Traps`, `Stealth vs Guard's Per`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.parsing import names
from bot.parsing.rolls.modifiers import with_modifiers
from bot.parsing.rolls.throws import COMMENT
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, listed, name_key, plain
from rules.core.engine.hidden_numbers import shows_numbers
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.checks import Check, Contest, Contestant

_VERSUS = r"(?:vs\b\.?|versus\b|against\b)"
_AGAINST = re.compile(rf"(?:(?P<dice>[1-9][0-9]?|)d6?\s+)?{_VERSUS}\s*", re.IGNORECASE)
_CONTEST = re.compile(r"(?:an?\s+)?(?:(regular)|quick)?\s*(?:contest|qc)\b(?:\s+of\b|:)?\s*", re.IGNORECASE)
_BEGINS_A_REASON = "to|for|while|as|because|when|if|on|at|in|after|the|an?|my|up|over|past"
_AT_A_LEVEL = re.compile(r"([^\d]+?)(?: at)? ([0-9]+)((?:\s*[-+].*)?)")
_REASON = re.compile(rf"\s*[,:;]\s*|\s+(?=(?:{_BEGINS_A_REASON}|{_VERSUS})\s)|\s+(?=\()", re.IGNORECASE)
_POSSESSIVE = re.compile(r"(.+?)(?:'s|(?<=s)')\s+(.+)")
_FILLER = re.compile(
    r"^(?:(?:i|roll|rolls|make|makes|an?|the|my|for)\s+)+|(?:\s+(?:check|roll|test|skill|at|with|(?:at )?default))+$",
    re.IGNORECASE,
)
_EVERYONE = ("everyone", "everybody", "party", "all", "players")
_MOST_WORDS_IN_A_NAME = 8


class Side(NamedTuple):
    """With nobody, it is for no character."""

    who: Sequence[AnyCharacter]
    check: Check


class Typed(NamedTuple):
    first: Side
    contest: Contest | None
    reason: str
    narration: str


def begins_as_one(typed: str) -> bool:
    """Whether it is a check although it begins with a number or with dice: `3d6 vs 12`, `14 vs 12`."""
    text = plain(typed).strip()
    return bool(_AGAINST.match(text) or re.match(rf"(?i)[0-9]+\s+{_VERSUS}", text))


def _contest(first: Side, second: Side, *, until_decided: bool) -> Contest:
    mine, theirs = (
        [Contestant(each, side.check) for each in side.who] or [Contestant(None, side.check)]
        for side in (first, second)
    )
    if mine[1:] and theirs[1:]:
        raise Refusal("In a contest, one side is a single character.", "Stealth vs guards' Per")
    (one,), others = (theirs, mine) if mine[1:] else (mine, theirs)
    return Contest(one, others, until_decided)


class Reader:
    """`given` is whom the command is for, and `usual` finds the member's own character if that is needed."""

    def __init__(self, play: AnyPlay, given: Sequence[AnyCharacter], usual: Callable[[], AnyCharacter]) -> None:
        self.play, self.system, self.characters = play, play.system, list(play.visible.values())
        self.given, self.usual = given, usual
        self.reasons: list[str] = []
        self.states_its_number = False

    def read(self, typed: str) -> Typed:
        limits.DESCRIPTION.check(len(typed))
        narration = " ".join(re.findall(r'"([^"]*)"', plain(typed)))
        text, *comment = re.split(COMMENT, re.sub(r'"[^"]*"', " ", plain(typed)), maxsplit=1)
        text = re.sub(r"(?i)\b(?:(minus)|plus)\s+(?=[0-9])", lambda found: "-" if found[1] else "+", text)
        text = " ".join(re.sub(r"\(([+-][0-9]+[^()]*)\)", r"\1", text).split()).strip(" ,.")
        contest, against = _CONTEST.match(text), _AGAINST.match(text)
        text = text[opening.end() :] if (opening := contest or against) else text
        mine, *theirs = re.split(rf"(?i)\s+{_VERSUS}\s*", text, maxsplit=1)
        if theirs == [""]:
            raise Refusal("Say who or what that is against.", f"{mine} vs Guard's Per", f"{mine} vs poison")
        if theirs and (contest or self.is_a_rival(theirs[0])):
            first = self.side(mine)
            is_like_for_like = first.check.against in self.system.attributes and self.group(theirs[0])
            second = self.side(f"{theirs[0]} {first.check.against}" if is_like_for_like else theirs[0], is_rival=True)
        elif contest:
            raise Refusal("A contest has two sides.", "Stealth vs Guard's Per")
        else:
            first, second = self.side(text), None
        if against and against["dice"] is not None:
            first = first._replace(check=first.check._replace(dice=int(against["dice"] or 1)))
        elif isinstance(first.check.against, int) and not (against or second or self.states_its_number):
            raise self.unreadable(typed)
        if second and not (contest or second.who) and isinstance(first.check.against, str):
            number = second.check.against
            raise Refusal(f"Is {number} the number to roll against, or a rival's?", f"vs {number}", f"contest {text}")
        reason = " ".join(filter(None, [*self.reasons, *map(str.strip, comment)]))
        between = _contest(first, second, until_decided=bool(contest and contest[1])) if second else None
        return Typed(first, between, reason, narration)

    def is_a_rival(self, words: str) -> bool:
        """In `HT vs poison`, what follows is only the reason."""
        if _POSSESSIVE.match(words) or words[:1].isdigit():
            return True
        each = re.split(r"\s*[-+,]\s*(?=[0-9 ])", words)[0].split() or [""]
        ends_in_an_attribute = each[-1].lower() in map(str.lower, self.system.attributes)
        return ends_in_an_attribute or any(self.group(" ".join(each[:cut])) for cut in range(1, _MOST_WORDS_IN_A_NAME))

    def side(self, text: str, *, is_rival: bool = False) -> Side:
        text, based_on = self.without_its_base(text)
        # What follows `to` is the reason, even after a modifier.
        text, *purpose = re.split(r"(?i)(?<=[0-9])\s+(?=to\s(?!hit\b)[^0-9]*$)|,\s*(?=[^-+0-9]+$)", text, maxsplit=1)
        if stated := _AT_A_LEVEL.fullmatch(text):
            text = self.as_a_number(*stated.groups()) or text
        head, modifiers = with_modifiers(text) or ("", ())
        if not head:
            raise self.unreadable(text)
        who, against, reason = self.subject(head, is_rival=is_rival)
        self.reasons += [reason, *purpose]
        return Side(who, Check(against, modifiers, based_on=based_on))

    def without_its_base(self, text: str) -> tuple[str, str | None]:
        """Takes the attribute out of `Per-based Traps`, `Traps (Per)`, `Traps/Per` or `Traps based on Per`.

        In `Stealth to slip by the IQ-based alarm` it is only part of the reason.
        """
        for name in self.system.attributes:
            spelt = rf"\b{name}(?:ception)?\b"
            forms = rf",?\s*\(?{spelt}[- ]based\b\)?|\s*\({spelt}\)|/{spelt}|,?\s*\(?\b(?:based on|using) {spelt}\)?"
            if found := re.search(forms, text, re.IGNORECASE):
                before, after = text[: found.start()], text[found.end() :]
                if not (re.search(r"(?i)\sto\s", before) and re.match(r" [^\W\d]", after)):
                    return (before + after).strip(), name
        return text, None

    def as_a_number(self, name: str, level: str, modifiers: str) -> str | None:
        """In `Stealth 14`, the skill only says what the number is for."""
        if self.unlisted(f"{name} {level}") or not (self.unlisted(name) or name in self.system.attributes):
            return None
        self.reasons.append(name)
        self.states_its_number = True
        return level + modifiers

    def subject(self, head: str, *, is_rival: bool) -> tuple[Sequence[AnyCharacter], int | str, str]:
        """Who rolls, against what, and why. The longest run of words that names something is the subject."""
        cuts = [(len(head), len(head)), *reversed([found.span() for found in _REASON.finditer(head)])]
        for end, start in cuts[-_MOST_WORDS_IN_A_NAME:]:
            words, reason = _FILLER.sub("", head[:end]), head[start:]
            whose = self.group(reason[4:]) if reason.lower().startswith("for ") else []
            for owners, name in self.owners_and_names(words, whose):
                if is_rival and not (owners or name.isdigit()):
                    continue
                if found := self.resolve(name, owners, is_rival=is_rival):
                    return *found, "" if whose and owners == whose else reason
        raise self.unknown(_FILLER.sub("", head[: cuts[-1][0]]), is_rival=is_rival)

    def owners_and_names(
        self, words: str, otherwise: Sequence[AnyCharacter]
    ) -> Iterator[tuple[Sequence[AnyCharacter], str]]:
        yield otherwise, words
        each = words.split()
        for cut in range(1, min(len(each), _MOST_WORDS_IN_A_NAME)):
            if owners := self.group(re.sub(r"'s?$", "", " ".join(each[:cut]))):
                yield owners, _FILLER.sub("", " ".join(each[cut:]))

    def group(self, words: str) -> Sequence[AnyCharacter]:
        """Everyone is the players' characters, as it is for `/gm do ask`."""
        words = re.sub(r"(?i)^the\s+", "", words)
        played = [each for each in self.characters if each.player]
        with suppress(Refusal):
            return played if played and words.lower() in _EVERYONE else names.group(words, self.characters)
        return []

    def resolve(
        self, name: str, owners: Sequence[AnyCharacter], *, is_rival: bool
    ) -> tuple[Sequence[AnyCharacter], int | str] | None:
        who = owners if is_rival else owners or self.given
        if re.fullmatch("[0-9]+", name):
            return who, int(name)
        if (proper := self.unlisted(name)) and proper in self.system.tables:
            return who, proper
        if not who and not self.known(name, self.characters):
            return None  # Its first words may yet turn out to be somebody's name.
        who = who or [self.usual()]
        found = self.known(name, who)
        if found[1:]:
            raise names.ambiguous(name, found)
        return (who, found[0]) if found else None

    def levels(self, who: Sequence[AnyCharacter]) -> list[str]:
        """Of a sheet whose numbers are hidden, only what every sheet has."""
        sheets = {id(each.sheet): each.sheet for each in who if shows_numbers(self.play, each)}.values()
        found = [*self.system.attributes, *(name for sheet in sheets for name in self.system.levels(sheet))]
        return list({name_key(name): name for name in found}.values())

    def unlisted(self, name: str) -> str | None:
        spelt = "".join(name_key(name))
        spellings = self.system.unlisted_checks.items()
        return next((proper for spelling, proper in spellings if "".join(name_key(spelling)) == spelt), None)

    def known(self, name: str, who: Sequence[AnyCharacter]) -> Sequence[str]:
        """What a name could mean: a whole name before a part of one, and the sheet's before the system's."""
        levels, (skill, bracket, specialty) = self.levels(who), name.partition("(")
        if whole := [each for each in levels if name_key(each) == name_key(name)]:
            return whole
        if proper := self.unlisted(name):
            return [proper]
        if in_part := names.matching(name, levels):
            return in_part
        if specialty.endswith(")") and (proper := self.unlisted(skill)):
            return [f"{proper} {bracket}{specialty}"]
        # The start of a word will do, but a whole word of a longer name is likely to mean something else.
        begun = (each for each in self.system.unlisted_checks.values() if name_key(each)[:1] != name_key(name))
        return names.matching(name, [each for each in dict.fromkeys(begun) if fold(each).startswith(fold(name)[:3])])

    def unknown(self, words: str, *, is_rival: bool) -> Refusal:
        """Says which part was not found: whose it is, or what."""
        owner, name = found.groups() if (found := _POSSESSIVE.fullmatch(words)) else ("", words)
        if is_rival and not owner:
            rival = next(iter(self.group(words)), None)
            return Refusal(
                "Say who rolls against it, and what.", f"Stealth vs {rival.name if rival else 'Guard'}'s Per"
            )
        who = names.group(re.sub(r"(?i)^the\s+", "", owner), self.characters) if owner else self.given or [self.usual()]
        near = names.nearest(name, dict.fromkeys([*self.levels(who), *self.system.unlisted_checks.values()]))
        whose = f"{who[0].name}’s sheet" if len(who) == 1 else "those sheets"
        advice = f" Did you mean {listed(near, 'or')}?" if near else ""
        if " " in name:
            advice += " A reason goes after “to”, a comma or #."
        examples = () if near else self.system.check_examples
        return Refusal(f"There is no skill on {whose} called “{name}”.{advice}", *examples)

    def unreadable(self, typed: str) -> Refusal:
        return Refusal(
            f"I can't read “{typed}” as dice or as a check.", "3d6", "2d+1", "d20+4", *self.system.check_examples
        )
