"""The operators that follow a pool of dice: `kh3`, `drop lowest`, `!`, `e6`, `r1`, `4+`.

Avrae joins them to the dice, and Dice Maiden leaves a space. Where the two mean different things by the same letters,
the space decides: `3d6e6` explodes again and again, and `3d6 e6` once.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.parsing.tokens import BELOW_TWENTY
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.probability.handfuls import Action, Handful, Operator


class Read(NamedTuple):
    operator: Operator
    meaning: str


_Reading = Callable[[re.Match[str], Handful], Read]
_HOW_MANY = rf"(?P<n>[0-9]+|(?a:{'|'.join([*BELOW_TWENTY][1:10])})\b)"
_END = r"(?P<end>high(?:est)?|best|top|low(?:est)?|worst|bottom)"
_FACE = r"(?P<sign>[<>]=?|=)?(?P<n>[0-9]+)"
_OR_MORE = r"(?P<more>\+(?!\s*[0-9(d])|\s+or\s+(?:more|better|higher))"
_OR_LESS = r"\s+(?:or|and)\s+(?:less|lower|under|below)"
_REROLL = r",?\s+re-?roll(?:ing)?\s+"
_HITTING = r"(?:to )?(?:hit|wound|sav|succe|need)\w*\s+"
_HIGH = ("h", "hi", "be", "to")
"""How each word for the high end begins."""
_VERBS = {Action.KEEP: "keeps", Action.DROP: "drops", Action.REROLL: "rerolls", Action.EXPLODE: "explodes on"}


def _number(found: re.Match[str], unless_given: int) -> int:
    typed = (found.groupdict().get("n") or "").lower()
    number = BELOW_TWENTY.get(typed) or int(typed or unless_given)
    limits.NUMBER.check(number)
    return number


def _at_one_end(action: Action, usual: str) -> _Reading:
    def read(found: re.Match[str], _: Handful) -> Read:
        count, is_high = _number(found, 1), (found.groupdict().get("end") or usual).lower()[:2] in _HIGH
        if not count:
            raise Refusal(f"“{found[0].strip()}” names no dice.", "4d6kh3")
        operator = Operator(action, highest=count) if is_high else Operator(action, lowest=count)
        which = f"the {'highest' if is_high else 'lowest'}" + (f" {count}" if count > 1 else "")
        return Read(operator, f"{_VERBS[action]} {which}")

    return read


def _faces(found: re.Match[str], handful: Handful, sign: str, unless_given: int) -> tuple[range, str]:
    """The faces that an operator is for, and those in words. `sign` is what a number alone means."""
    stated, number = found.groupdict(), _number(found, unless_given)
    sign = ">=" if stated.get("more") else stated.get("sign") or sign
    least = {">": number + 1, ">=": number, "=": number}.get(sign, handful.faces[0])
    most = {"<": number - 1, "<=": number, "=": number}.get(sign, handful.faces[-1])
    words = str(least) if least == most else f"{least} or more" if ">" in sign else f"{most} or less"
    return range(least, most + 1), words


def _by_face(action: Action, sign: str = "=", *, repeats: bool = False) -> _Reading:
    def read(found: re.Match[str], handful: Handful) -> Read:
        faces, words = _faces(found, handful, sign, handful.faces[-1 if action is Action.EXPLODE else 0])
        once = " once" if action in (Action.REROLL, Action.EXPLODE) and not repeats else ""
        verb = _VERBS.get(action) or ("counts" if action is Action.COUNT else "takes one off for")
        return Read(Operator(action, faces, repeats=repeats), f"{verb} {words}{once}")

    return read


def _bounded(action: Action, words: str) -> _Reading:
    def read(found: re.Match[str], _: Handful) -> Read:
        bound = _number(found, 1)
        return Read(Operator(action, range(bound, bound + 1)), f"each die is {words} {bound}")

    return read


_KEEPING, _DROPPING = _at_one_end(Action.KEEP, "h"), _at_one_end(Action.DROP, "l")
_EXPLODING = _by_face(Action.EXPLODE, ">=", repeats=True)
_COUNTING = _by_face(Action.COUNT, ">=")
_REROLLING_UP_TO = _by_face(Action.REROLL, "<=")
_FORMS: tuple[tuple[str, _Reading], ...] = (
    # keep 3, keep highest 3, best 3, drop 1, drop the lowest
    (rf",?\s*keep(?:ing)?\s+(?:the\s+)?{_HOW_MANY}(?:\s+{_END})?", _KEEPING),
    (rf",?\s*(?:keep(?:ing)?|take)\s+(?:the\s+)?{_END}(?:\s+{_HOW_MANY})?", _KEEPING),
    (rf",?\s+(?P<end>highest|best|lowest|worst)\s+{_HOW_MANY}", _KEEPING),
    (rf",?\s*(?:drop(?:ping)?|discard)\s+(?:the\s+)?{_HOW_MANY}(?:\s+{_END})?", _DROPPING),
    (rf",?\s*(?:drop(?:ping)?|discard)\s+(?:the\s+)?{_END}(?:\s+{_HOW_MANY})?", _DROPPING),
    # kh3, k3, k>2, dl1, d1, p1
    (r"\s*k(?P<end>[hl]) ?(?P<n>[0-9]+)?", _KEEPING),
    (r"\s*k(?P<n>[0-9]+)", _KEEPING),
    (r"\s*k(?P<sign>[<>]=?)(?P<n>[0-9]+)", _by_face(Action.KEEP)),
    (r"\s*[dp](?P<end>[hl])(?P<n>[0-9]+)?", _DROPPING),
    (r"\s*d(?P<n>[0-9]+)", _DROPPING),
    (rf"\s*p{_FACE}", _by_face(Action.DROP)),
    # !, e6, ie6, exploding on 5+
    (rf"!!?(?!=)(?:{_FACE})?", _by_face(Action.EXPLODE, repeats=True)),
    (rf"e(?:{_FACE})?", _by_face(Action.EXPLODE, repeats=True)),
    (rf"\s+e(?:{_FACE})?", _by_face(Action.EXPLODE, ">=")),
    (rf"\s*ie(?:{_FACE})?", _EXPLODING),
    (rf",?\s+explod(?:es|e|ing)(?:\s+(?:on\s+)?{_FACE}(?:'?s)?{_OR_MORE}?|(?!\s+[a-z]{{3}}))", _EXPLODING),
    # rr1, ro1, r2, ir2, rg5, irg5
    (rf"\s*rr{_FACE}", _by_face(Action.REROLL, repeats=True)),
    (rf"\s*ro{_FACE}", _by_face(Action.REROLL)),
    (rf"\s*r{_FACE}", _REROLLING_UP_TO),
    (rf"\s*ir{_FACE}", _by_face(Action.REROLL, "<=", repeats=True)),
    (rf"\s*rg{_FACE}", _by_face(Action.REROLL, ">=")),
    (rf"\s*irg{_FACE}", _by_face(Action.REROLL, ">=", repeats=True)),
    # reroll 1s and 2s, reroll 2 or less, reroll 5+, reroll 6s, reroll 2
    (rf"{_REROLL}(?:1'?s?|ones)\s+(?:and|&)\s+(?P<n>2|two)(?:'?s)?", _REROLLING_UP_TO),
    (rf"{_REROLL}(?P<n>[0-9]+)(?:'?s)?(?:{_OR_LESS}|{_OR_MORE})", _REROLLING_UP_TO),
    (rf"{_REROLL}(?P<n>[0-9]+)'?s", _by_face(Action.REROLL)),
    (rf"{_REROLL}(?:ones|(?P<n>[0-9]+))", _REROLLING_UP_TO),
    # mi2, ma5
    (r"\s*mi(?P<n>[0-9]+)", _bounded(Action.RAISE_TO, "at least")),
    (r"\s*ma(?P<n>[0-9]+)", _bounded(Action.LOWER_TO, "at most")),
    # t7, tl3, cs>=4, f1, 4+, hitting on 4s
    (r"\s*t(?P<n>[0-9]+)", _COUNTING),
    (r"\s*tl(?P<n>[0-9]+)", _by_face(Action.COUNT, "<=")),
    (r"\s*cs(?P<sign>[<>]=?|=)(?P<n>[0-9]+)", _COUNTING),
    (rf"\s*f{_FACE}", _by_face(Action.COUNT_AGAINST, "<=")),
    (rf",?\s+(?:{_HITTING})?(?:(?:on|at)\s+)?(?:an?\s+)?(?P<n>[0-9]+){_OR_MORE}", _COUNTING),
    (rf",?\s+{_HITTING}on\s+(?:an?\s+)?(?P<n>[0-9]+)(?:'?s)?", _COUNTING),
)  # fmt: skip
_OPERATORS = [(re.compile(form, re.IGNORECASE), reading) for form, reading in _FORMS]
_NOT_APPLIED = re.compile(
    r"\s*(?:(?:b|km|ra|[kdp][hl]?|i?rg?|rr|ro|t|f)[<>=]*[0-9]*|c|s|nr|ul)(?![\w'])", re.IGNORECASE
)


def operator_at(text: str, at: int, handful: Handful) -> tuple[int, Read] | None:
    """The operator that begins here, and where it ends. Letters that only begin a word are not one."""
    for form, reading in _OPERATORS:
        found = form.match(text, at)
        if found and not (found[0][-1].isalpha() and re.match(r"[^\W\d_]|'", text[found.end() :])):
            return found.end(), reading(found, handful)
    return None


def looks_like_one(words: str) -> bool:
    """Whether these words begin with something that is an operator in Avrae or Dice Maiden."""
    return bool(_NOT_APPLIED.match(words))
