"""Blocking spells, of which one can be cast as a defence in each turn."""

from math import ceil

from rules.core.base.text import figure, name_key
from rules.core.model.events import Result
from rules.core.model.modifiers import Tally
from rules.core.model.prompts import Choice
from rules.gurps.basics.markers import STUNNED
from rules.gurps.basics.spell_figures import SpellClass
from rules.gurps.basics.success import Outcome, roll_needing
from rules.gurps.defence.options import why_defenceless
from rules.gurps.defence.rolling import lose_focus
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.pending_hits import Hits, Threat
from rules.gurps.model.play import Play
from rules.gurps.model.spell import Spell
from rules.gurps.model.spell_numbers import can_pay, casting_number

KEY_BEGINS = "spell-"
_MOST_OFFERED, _LONGEST_KEY, _LONGEST_LABEL = 6, 20, 50


def open_to(play: Play, defender: Fighter, threat: Threat) -> dict[str, Spell]:
    """By the key of its choice. Whether a spell suits the attack is for the GM to say."""
    if not (defender.sheet.spells and isinstance(threat, Hits)) or defender.condition.cast_to_block:
        return {}
    if defender.has(STUNNED) or why_defenceless(play, defender, threat):
        return {}
    spells = [each for each in defender.sheet.spells if each.is_of(SpellClass.BLOCKING) and each.energy]
    affordable = [each for each in spells if can_pay(defender, cost_of(each))]
    best = sorted(affordable, key=lambda each: -each.level)[:_MOST_OFFERED]
    return {(KEY_BEGINS + "".join(name_key(each.name)))[:_LONGEST_KEY]: each for each in best}


def cost_of(spell: Spell) -> int:
    assert spell.energy
    return ceil(spell.energy.least)


def _number(play: Play, defender: Fighter, threat: Threat, spell: Spell) -> Tally:
    return casting_number(play, defender, spell).plus(*threat.defence)


def choices(play: Play, defender: Fighter, threat: Threat) -> list[Choice]:
    return [
        Choice(
            key=key,
            label=spell.name[:_LONGEST_LABEL],
            number=_number(play, defender, threat, spell).total,
            aliases=(f"cast {spell.name}",),
            note=f"{cost_of(spell)} FP",
        )
        for key, spell in open_to(play, defender, threat).items()
    ]


def roll(play: Play, target: int, threat: Threat, spell: Spell) -> Outcome:
    """The caller pays for it."""
    defender = play[target]
    tally, casts = _number(play, defender, threat, spell), f"{defender.name} casts {spell.name}"
    outcome, step = roll_needing(play, tally)
    redacted = casts if outcome.success else f"{casts}, and fails"
    play.say(step.replace(label=f"{casts} on {figure(tally.total)}", key=False, reveals=target, redacted=redacted))
    stops = f"{defender.name} stops {threat.attacker}’s attack with {spell.name}"
    play.section.conclude(Result.DEFENDED if outcome.success else Result.HIT, stops)
    play.section.footnotes.append(f"The GM says whether {spell.name} works against such an attack")
    play.set(target, cast_to_block=True)
    lose_focus(play, target)
    return outcome
