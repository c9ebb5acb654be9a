"""A sheet from a stat block's paragraphs. Whatever is not applied is named in a note."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, name_key
from rules.core.language import stats
from rules.gurps.basics.skills import skill_called
from rules.gurps.basics.traits import COMBAT_REFLEXES
from rules.gurps.model.book_spellings import FOLLOWS_FROM_ST
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.stat_lines import SHEET
from rules.gurps.printed import sheets, traits
from rules.gurps.printed.blocks import attacks, lists, paragraphs
from rules.gurps.printed.blocks.figures import Figures
from rules.gurps.printed.blocks.paragraphs import Holds, Paragraph
from rules.gurps.printed.names import quotable
from rules.gurps.printed.records import Mode, Printed, Spell, Trait

_NATURAL_ARMOUR = r"(?i)(?:DR|Damage Resistance):? (\d{1,4})(\*?)(?: \((.*)\))?"
_COVERS_ALL = r"(?i)(?:(?:tough skin|flexible|can't wear armou?r|hardened \d)(?:,? [+-]\d+%)?[,; ]{0,2})*"
_CHANGES_A_FIGURE = rf"(?i)DR\b|{traits.IN_THE_FIGURES}"
_DEFENCES = ("dodge", "parry", "block")


@dataclass
class _Block:
    figures: Figures = field(default_factory=Figures)
    traits: list[Trait] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    spells: dict[str, int] = field(default_factory=dict)
    attacks: list[str] = field(default_factory=list)
    figure_traits: list[str] = field(default_factory=list)
    """Traits that the printed figures should include already, such as Enhanced Dodge."""
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def read(lines: Sequence[str]) -> tuple[Sheet, list[str]]:
    block = _Block()
    for paragraph in paragraphs.read(lines):
        _add(block, paragraph)
    if not block.figures.changes:
        raise Refusal("I find no stats in that. A block has a name, and then lines such as this:", SHEET.example)
    limits.WEAPONS.check(len(block.attacks))
    _take_natural_armour(block)
    bare = stats.build(Sheet, block.figures.changes.values())
    reflexes = int(COMBAT_REFLEXES in traits.read(block.traits, bare.max_hp).levels)
    modes = [mode for text in block.attacks for mode in attacks.read(text, block.skills, reflexes)]
    if bare.parry == 0:
        modes = [replace(mode, parry="no") for mode in modes]
    attributes = {"st": bare.st, "dx": bare.dx, "hp": bare.max_hp, "fp": bare.max_fp}
    spells = [Spell(name, level) for name, level in block.spells.items()]
    printed = Printed(
        name="", attributes=attributes, dodge=None, carried=0, basic_lift=0,
        modes=modes, skills=block.skills, spells=spells, traits=block.traits, places=(),
    )  # fmt: skip
    arrival = sheets.read(printed)
    assert isinstance(arrival.sheet, Sheet)
    sheet = _with_figures(arrival.sheet, bare, reflexes).replace(note=quotable(" ".join(block.notes)) or None)
    return sheet, [*arrival.notes, *_notes(block, modes, bare, reflexes)]


def _add(block: _Block, paragraph: Paragraph) -> None:
    match paragraph.holds:
        case Holds.FIGURES:
            rest = re.sub(f"(?i){FOLLOWS_FROM_ST}", r";\g<0>;", block.figures.take_from("; ".join(paragraph.lines)))
            for entry in paragraphs.entries(Paragraph(Holds.OTHER, [rest])):
                _add_stray(block, entry)
        case Holds.TRAITS:
            entries = [*filter(None, map(lists.without_cost, paragraphs.entries(paragraph)))]
            block.figure_traits += [each for each in entries if re.match(_CHANGES_A_FIGURE, each)]
            block.traits += [lists.trait(each) for each in entries if not re.match(_CHANGES_A_FIGURE, each)]
        case Holds.SKILLS | Holds.SPELLS:
            for entry in paragraphs.entries(paragraph):
                _add_level(block, entry, block.spells if paragraph.holds is Holds.SPELLS else block.skills)
        case Holds.ATTACK:
            block.attacks.append(paragraph.text)
        case Holds.NOTES:
            block.notes.append(paragraph.text)
        case Holds.OTHER:
            block.unread.append(paragraph.text)


def _add_level(block: _Block, entry: str, levels: dict[str, int]) -> None:
    found = lists.level_in(entry)
    if not found or found[0] in levels:
        block.unread.append(entry)
        return
    name, level, remark = found
    levels[name] = level
    if remark:
        block.figures.remarks.append(entry)


def _add_stray(block: _Block, entry: str) -> None:
    """An entry among the figures that is not a figure. It counts if it is a known trait or skill."""
    trait, level = lists.trait(entry), lists.level_in(entry)
    known = traits.read([trait], max_hp=10)
    if known.levels or known.vulnerability or trait.self_control:
        block.traits.append(trait)
    elif level and skill_called(level[0]):
        _add_level(block, entry, block.skills)
    elif name_key(entry):
        block.unread.append(entry)


def _take_natural_armour(block: _Block) -> None:
    """With no DR among the figures, a trait gives it, unless the trait is limited to some places or attacks."""
    for entry in block.figure_traits:
        found = re.fullmatch(_NATURAL_ARMOUR, entry)
        if found and block.figures.value("DR") is None and re.fullmatch(_COVERS_ALL, found[3] or ""):
            is_flexible = found[2] or re.search("(?i)tough skin|flexible", entry)
            block.figures.set("DR", found[1] + ("*" if is_flexible else ""))
            if not re.search("(?i)wear|hardened", entry):
                block.figure_traits.remove(entry)
            return


def _with_figures(sheet: Sheet, bare: Sheet, reflexes: int) -> Sheet:
    """Combat Reflexes is taken off the printed defences, since the rules add it."""
    figures = {name: getattr(bare, name) for name in (*bare.model_fields_set, "hp", "block")}
    figures |= {name: max(1, figures[name] - reflexes) for name in _DEFENCES if figures.get(name)}
    return sheet.replace(**figures | {"fp": bare.fp if sheet.fp else 0})


def _notes(block: _Block, modes: Sequence[Mode], bare: Sheet, reflexes: int) -> Iterator[str]:
    if missing := [name for name in ("ST", "DX", "IQ", "HT") if block.figures.value(name) is None]:
        yield f"Not given, so 10: {listed(missing)}"
    if reflexes and any(getattr(bare, name) for name in _DEFENCES):
        yield "The printed defences are taken to include Combat Reflexes"
    if block.figures.remarks:
        yield f"Only the first figure counts in {listed(block.figures.remarks, most=100)}"
    if block.figure_traits:
        yield f"Counted only as far as the printed figures include them: {listed(block.figure_traits, most=100)}"
    if block.spells:
        yield "A block gives only the levels of spells. Give their classes and costs with /sheet spell"
    yield from dict.fromkeys(f"{mode.item}, not applied: “{quotable(mode.note)}”" for mode in modes if mode.note)
    if block.notes:
        yield f"Shown on the sheet, and not applied: “{quotable(' '.join(block.notes))}”"
    if block.unread:
        yield f"Not read: {listed((f'“{quotable(each)}”' for each in block.unread), most=100)}"
