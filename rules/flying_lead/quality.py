"""Rolls against Quality: activation and morale."""

from rules.core.base.text import counted
from rules.core.combat.attacks import moved
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import ALL_ROLLS, FLED, PRONE
from rules.core.model.modifiers import Modifier, Tally, total
from rules.core.model.report import Step
from rules.core.probability.dice import Pool
from rules.flying_lead.figures import Figure, Play
from rules.flying_lead.markers import HARD_COVER, OVERWATCH, SOFT_COVER
from rules.flying_lead.rolls import MORALE, QUALITY

MORALE_DICE = 3


def passes(die: int, quality: int) -> bool:
    """A 1 always fails, and a 6 always succeeds."""
    return die == 6 or (die > 1 and die >= quality)


def chance_to_pass(quality: int) -> float:
    return sum(passes(die, quality) for die in range(1, 7)) / 6


def added_to_each_die(figure: Figure, kind: str = QUALITY) -> list[Modifier]:
    return marker_modifiers(figure, ALL_ROLLS, QUALITY, kind)


def face_needed(figure: Figure, kind: str = QUALITY) -> int:
    return figure.sheet.quality - total(added_to_each_die(figure, kind))


def roll_quality(
    play: Play, figure: Figure, label: str, dice: int, harder_by: int = 0, kind: str = QUALITY
) -> tuple[int, Step]:
    """How many dice pass, and the line that shows it."""
    roll, added = play.roll(Pool(dice, 6)).replace(summed=False), added_to_each_die(figure, kind)
    passed = sum(passes(die, face_needed(figure, kind) + harder_by) for die in roll.faces)
    quality = figure.sheet.quality + harder_by
    label = f"{label} on {quality if added else min(quality, 6)}+"
    return passed, Step(label=label, roll=roll, added=tuple(added), reveals=figure.id)


def roll_morale(play: Play, figure: Figure, label: str = "Morale") -> str:
    """Tests morale, and returns words for the result, such as `flees 2 moves`. Three failures remove the figure."""
    passed, step = roll_quality(play, figure, label, MORALE_DICE, kind=MORALE)
    failures = MORALE_DICE - passed
    if failures == MORALE_DICE:
        result = "flees the field"
        play.mark(figure.id, FLED)
    elif failures:
        result = f"flees {counted(failures, 'move')}"
        moved(play, figure.id)
        play.unmark(figure.id, SOFT_COVER, HARD_COVER, OVERWATCH)
    else:
        result = "holds"
    ends_prone = 0 < failures < MORALE_DICE and figure.has(PRONE)
    outcome = f"{counted(failures, 'failure')}: {result}{', then is Prone again' if ends_prone else ''}"
    play.say(step.replace(outcome=outcome))
    play.report.show(figure.id)
    return result


def check(play: Play, tally: Tally, dice: int | None) -> tuple[bool, Step]:
    """Rolls a check for `/roll`. Each die passes or fails by itself, and the check passes if any die does.

    A bonus is added to each die, so it lowers the roll needed.
    """
    roll = play.roll(Pool(dice or 1, 6))
    passed = sum(passes(die, tally.base - total(tally.modifiers)) for die in roll.faces)
    several = len(roll.faces) > 1
    return bool(passed), Step(
        label=f"Needs {tally.base}+",
        key=True,
        roll=roll.replace(summed=not several),
        added=tally.modifiers,
        outcome=f"{passed} of {dice} passed" if several else "passed" if passed else "failed",
    )
