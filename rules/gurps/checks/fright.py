"""What a failed Fright Check does."""

from rules.core.base.text import counted
from rules.core.model.checks import Check
from rules.core.model.modifiers import Modifier
from rules.core.model.report import Step
from rules.core.probability.dice import Pool
from rules.gurps.basics.markers import STUNNED
from rules.gurps.basics.success import THREE_DICE
from rules.gurps.checks.numbers import against_fright
from rules.gurps.model.concentration import spoil
from rules.gurps.model.fighter import Fighter, Fright
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import attribute_number

_ONLY_A_MOMENT, _PLAIN_WILL, _AT_ONCE, _LAST_ROW = 5, 7, 9, 11
"""The highest total for each result, of those that are applied."""


def take_fright(play: Play, fighter: Fighter, check: Check, margin: int) -> Step:
    """Rolls on the table, stuns the character, and returns the line for the card."""
    roll = play.roll(THREE_DICE)
    result, turns, details = roll.total + margin, 1, []
    if result > _AT_ONCE:
        length = play.roll(Pool(min(result, _LAST_ROW) - _AT_ONCE, 6))
        turns, details = length.total, [Step(label="Turns", roll=length)]
    if result > _ONLY_A_MOMENT:
        turns = max(turns, _turns_still_stunned(fighter))
    modified = against_fright(play, fighter, check).total - attribute_number(fighter, "Will").total
    fright = Fright(turns=turns, modifier=modified if result > _PLAIN_WILL else 0)
    if result > _ONLY_A_MOMENT:
        play.mark(fighter.id, STUNNED)
        play.set(fighter.id, fright=fright)
    elif not fighter.has(STUNNED):
        play.mark(fighter.id, STUNNED, turns=1)
    play.set(fighter.id, aim=None)
    spoil(play, fighter.id)
    play.report.show(fighter.id)
    until = f", then until a {fright.will_roll}" if result > _ONLY_A_MOMENT else ""
    return Step(
        label="Fright table",
        roll=roll,
        added=(Modifier(label="margin", value=margin),),
        result=str(result),
        outcome=f"Stunned for {counted(turns, 'turn')}{until}",
        note=f"anything more for {result} is the GM’s: B360" if result > _LAST_ROW else "",
        details=tuple(details),
        redacted=f"{fighter.name} is Stunned",
    )


def _turns_still_stunned(fighter: Fighter) -> int:
    """A new fright does not cut short a stun that has turns left to run."""
    stun, earlier = fighter.marker(STUNNED), fighter.condition.fright
    if stun is None:
        return 0
    return stun.turns or (earlier.turns if earlier else 0)
