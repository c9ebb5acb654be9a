"""A stat block's lines, gathered into paragraphs by what each holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.gurps.printed.blocks import attacks, figures


class Holds(Enum):
    FIGURES = auto()
    ATTACK = auto()
    TRAITS = auto()
    SKILLS = auto()
    SPELLS = auto()
    NOTES = auto()
    OTHER = auto()


@dataclass
class Paragraph:
    holds: Holds
    lines: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.lines).strip()


_HEADINGS = {
    Holds.FIGURES: r"(?:primary )?attributes|secondary (?:characteristics|attributes)|stats|defen[cs]es|attacks",
    Holds.TRAITS: r"traits|(?:dis)?advantages(?: (?:and|&) (?:perks|quirks|disadvantages))?|perks|quirks|features",
    Holds.SKILLS: r"(?:primary |secondary |background |combat )?skills|techniques",
    Holds.SPELLS: r"spells",
    Holds.NOTES: r"notes?",
    Holds.OTHER: r"class|equipment|gear|languages|social background|habitat|tactics|description|attribute modifiers",
}
_ANY_HEADING = "|".join(_HEADINGS.values())
_HEADING = re.compile(rf"({_ANY_HEADING})(?: ?[(\[][+-]?\d{{1,4}}(?: points?| pts)?[)\]])?(?: ?: ?|$)", re.IGNORECASE)
_RUN_ON = re.compile(
    rf"(?:(?<=[.;\])]) ?|(?<=[\d*+]) )(?=(?i:{_ANY_HEADING}):)"
    r"|(?<=[\d.+*)]) (?=[A-Z][\w'-]{1,20}(?: (?:or|and|of|[A-Z][\w'-]{1,20})){0,4} \(\d{1,2}\):)"
)
"""Where a paragraph begins within a line, in text that has lost its line breaks."""
_LISTS = (Holds.TRAITS, Holds.SKILLS, Holds.SPELLS)


def read(lines: Sequence[str]) -> list[Paragraph]:
    paragraphs = [Paragraph(Holds.OTHER, [])]
    after_a_gap = True
    for line in (part for whole in lines for part in _RUN_ON.split(whole)):
        if line and (new := _begun_by(line, paragraphs[-1], after_a_gap)):
            paragraphs.append(new)
        elif line:
            paragraphs[-1].lines.append(line)
        after_a_gap = not line
    return [each for each in paragraphs if each.lines]


def _begun_by(line: str, last: Paragraph, after_a_gap: bool) -> Paragraph | None:
    """The paragraph that this line begins, or None if it carries on the last."""
    if heading := _HEADING.match(line):
        holds = next(holds for holds, names in _HEADINGS.items() if re.fullmatch(names, heading[1], re.IGNORECASE))
        rest = line if holds is Holds.OTHER else line[heading.end() :]
        if holds is Holds.FIGURES and attacks.begins(rest):
            holds = Holds.ATTACK
        return Paragraph(holds, [rest] if rest else [])
    if attacks.begins(line):
        return Paragraph(Holds.ATTACK, [line])
    if not last.lines and last.holds is not Holds.OTHER:
        return None
    has_ended = after_a_gap or last.lines[-1].endswith(".")
    if last.holds in _LISTS and not has_ended:
        return None
    in_prose = last.holds in (Holds.ATTACK, Holds.NOTES) and not after_a_gap
    after_an_attack = has_ended and last.holds is Holds.ATTACK
    if figures.begins(line) and (not in_prose or (after_an_attack and figures.has_several(line))):
        return Paragraph(Holds.FIGURES, [line])
    is_labelled = re.match(r"[A-Z][^:.]{0,50}:", line) and not attacks.has_a_statistic_first(line)
    if after_a_gap or last.holds in _LISTS or (is_labelled and (has_ended or last.holds is Holds.FIGURES)):
        return Paragraph(Holds.OTHER, [line])
    return None


def entries(paragraph: Paragraph) -> list[str]:
    """A list's entries. Commas or semicolons part them, and so do line breaks in a list that is not wrapped."""
    whole = list(_split(paragraph.text))
    each = [entry for line in paragraph.lines for entry in _split(line)]
    is_wrapped = any(line.endswith((",", ";")) or line.count("(") != line.count(")") for line in paragraph.lines)
    return whole if is_wrapped or len(whole) > 1 else each


def _split(text: str) -> Iterator[str]:
    depth = start = 0
    for found in re.finditer(r"[(\[\])]|;|,(?!\d)|(?<=[\d\])])\. |$", text):
        if found[0] in ("(", "["):
            depth += 1
        elif found[0] in (")", "]"):
            depth = max(0, depth - 1)
        elif not (depth and found[0]):
            if entry := text[start : found.start()].strip(" ."):
                yield entry.removeprefix("and ")
            start = found.end()
