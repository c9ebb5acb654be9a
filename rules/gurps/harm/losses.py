"""Losing HP and FP, as far as death."""

from rules.core.base.text import figure
from rules.core.model.report import Step
from rules.gurps.basics.markers import DEAD, DESTROYED, DISABLED, MORTALLY_WOUNDED, UNCONSCIOUS
from rules.gurps.basics.success import Outcome, RollFor, resist
from rules.gurps.basics.traits import UNNATURAL, Occasion
from rules.gurps.harm.unapplied import name_unapplied
from rules.gurps.model.fighter import fp_of, hp_of
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.target_numbers import attribute_number, target_number

CERTAIN_DEATH = -5
"""A character dies with no roll at this multiple of its maximum HP."""


def death_rolls(before: int, after: int, max_hp: int) -> list[int]:
    """The multiples of maximum HP, from −1 to −4, that this loss reaches or passes."""
    return [multiple for multiple in range(-1, CERTAIN_DEATH, -1) if after <= multiple * max_hp < before]


def end_of(sheet: Sheet) -> str:
    return DESTROYED if sheet.is_inanimate else DEAD


def certain_death_at(sheet: Sheet) -> int:
    """As a multiple of its maximum HP."""
    return -1 if sheet.has(UNNATURAL) else CERTAIN_DEATH


def lose_hp(play: Play, target: int, injury: int) -> None:
    before = play[target]
    play.set(target, injury=before.condition.injury + injury, treated=False)
    if before.has(end_of(before.sheet)):
        return
    if before.sheet.is_inanimate and hp_of(play[target]) <= 0 and not before.has(DISABLED):
        _roll_to_keep_working(play, target)
    _roll_against_death(play, target, hp_of(before))
    if hp_of(play[target]) <= -before.sheet.max_hp:
        name_unapplied(play, before, Occasion.DYING)


def _roll_to_keep_working(play: Play, target: int) -> None:
    thing = play[target]
    if hp_of(thing) > certain_death_at(thing.sheet) * thing.sheet.max_hp:
        health = attribute_number(thing, "HT")
        if not resist(play, target, "HT", health, "holds together", DISABLED, when="at 0 HP or less").success:
            play.mark(target, DISABLED)


def _roll_against_death(play: Play, target: int, hp_before: int) -> None:
    victim = play[target]
    sheet, hp, end = victim.sheet, hp_of(victim), end_of(victim.sheet)
    if hp <= certain_death_at(sheet) * sheet.max_hp:
        because = UNNATURAL if sheet.has(UNNATURAL) else ""
        play.say(Step(label=f"{end} at {figure(certain_death_at(sheet))} × HP", working=because, reveals=target))
        play.mark(target, end)
        return
    for multiple in death_rolls(hp_before, hp, sheet.max_hp):
        label, health = "Destruction roll" if sheet.is_inanimate else "Death roll", target_number(victim, RollFor.DEATH)
        outcome = resist(play, target, label, health, "survives", when=f"at {figure(multiple * sheet.max_hp)} HP")
        if outcome.success:
            continue
        if outcome.margin > 2 or sheet.is_inanimate or play[target].has(MORTALLY_WOUNDED):
            play.mark(target, end)
            return
        play.mark(target, MORTALLY_WOUNDED)


def lose_fp(play: Play, target: int, fatigue: int) -> None:
    """At 0 or less, each further FP costs 1 HP too. FP stop at −1 × FP, where the character falls unconscious."""
    before = play[target]
    max_fp, overdrawn = before.sheet.max_fp, fatigue - max(0, fp_of(before))
    play.set(target, fatigue=min(before.condition.fatigue + fatigue, 2 * max_fp))
    play.report.show(target)
    if overdrawn > 0:
        play.say(Step(label="FP below 0", result=str(overdrawn), outcome="HP lost", reveals=target))
        lose_hp(play, target, overdrawn)
    if fp_of(play[target]) <= -max_fp and not play[target].has(DEAD, UNCONSCIOUS):
        play.say(Step(label="Unconscious at −1 × FP", reveals=target))
        play.mark(target, UNCONSCIOUS)


def spend_effort(play: Play, character: int, on: str) -> None:
    """Each use of extra effort costs 1 FP."""
    play.say(Step(label=on, working="1 FP"))
    lose_fp(play, character, 1)


def spend_energy(
    play: Play, caster: int, cost: int, outcome: Outcome | None = None, *, reduced_by: int = 0, outside: int = 0
) -> None:
    """Pays for a spell or its upkeep. A failure costs 1, a critical success nothing, and anything else all of it."""
    due, reasons = max(0, cost - reduced_by), [str(cost)]
    if reduced_by:
        reasons.append(f"less {reduced_by} for high skill")
    if outcome and outcome.success and outcome.critical:
        due, reasons = 0, ["none for a critical success"]
    elif outcome and not (outcome.success or outcome.critical):
        due, reasons = min(due, 1), ["a failure"]
    if drawn := min(outside, due):
        due, reasons = due - drawn, [*reasons, f"{drawn} from elsewhere"]
    if due and not play[caster].sheet.max_fp:
        due, reasons = 0, [*reasons, "not counted, with no FP on the sheet"]
    play.say(Step(label="Energy", working=", ".join(reasons), result=f"{due} FP", reveals=caster))
    if due:
        lose_fp(play, caster, due)
