"""Rolling a character's check."""

from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.model.checks import Check, Verdict
from rules.core.model.declarations import UNLABELLED
from rules.core.model.modifiers import total
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.gurps.basics.damage import TYPES_BY_SPELLING, Damage, DamageType
from rules.gurps.basics.success import require_three_dice, roll_needing
from rules.gurps.basics.traits import RESISTANT_TO_POISON, UNFAZEABLE
from rules.gurps.checks import fright
from rules.gurps.checks.names import FRIGHT_CHECK, SWING, THRUST, as_on_the_sheet
from rules.gurps.checks.numbers import AT_DEFAULT, check_number
from rules.gurps.harm.wounding import basic_damage
from rules.gurps.model.fighter import Fighter, muscle_of
from rules.gurps.model.play import Play


def roll_check(play: Play, fighter: Fighter, check: Check) -> Verdict:
    require_three_dice(check.dice)
    name = as_on_the_sheet(fighter.sheet, str(check.against))
    if name in (SWING, THRUST) and not (check.based_on or fighter.sheet.weapon(name)):
        return _strength_damage(play, fighter, name, check)
    if name == FRIGHT_CHECK and fighter.sheet.has(UNFAZEABLE):
        return Verdict(name, None, "none is needed", [Step(working=f"{UNFAZEABLE}, so no Fright Check")])
    tally = check_number(play, fighter, check)
    outcome, step = roll_needing(play, tally)
    subject = name if name == FRIGHT_CHECK or has_hidden_numbers(play, fighter) else tally.label
    steps = [step.replace(tally=tally) if tally.label != name else step]
    _name_what_is_not_counted(play, fighter, name, tally.label)
    if name == FRIGHT_CHECK and not outcome.success:
        steps.append(fright.take_fright(play, fighter, check, outcome.margin))
    return Verdict(subject, outcome.success, str(outcome), steps, outcome.margin, outcome.critical)


def _name_what_is_not_counted(play: Play, fighter: Fighter, name: str, label: str) -> None:
    if has_hidden_numbers(play, fighter):
        return
    if name == "HT" and (bonus := fighter.sheet.level_of(RESISTANT_TO_POISON)):
        play.section.assume(f"it is not against poison, or {fighter.name} would have +{bonus}")
    if label.startswith(f"{name} {AT_DEFAULT}") and fighter.sheet.skills:
        play.section.assume("no better default from another skill")


def _strength_damage(play: Play, fighter: Fighter, name: str, check: Check) -> Verdict:
    """`sw+2 cut`, where the modifier's label is the type."""
    damage = Damage.read(f"{name.lower()} cr").wielded(muscle_of(fighter)).plus(total(check.modifiers))
    roll = play.roll(dice.parse(damage.amount))
    labels = [each.label for each in check.modifiers if each.label != UNLABELLED]
    kind = next(filter(None, (TYPES_BY_SPELLING.get(label.lower()) for label in labels)), DamageType.CRUSHING)
    dealt = basic_damage(roll.total, kind, halved=False)
    outcome = "rolled" if has_hidden_numbers(play, fighter) else " ".join([str(dealt), *labels])
    return Verdict(name.lower(), None, outcome, [Step(label=damage.amount, roll=roll)])
