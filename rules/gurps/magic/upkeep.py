"""Keeping a spell up, and ending one. Neither takes a turn."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rules.core.base.refusal import Refusal, Unclear
from rules.core.base.text import listed
from rules.core.model.markers import Marker
from rules.gurps.basics.spell_figures import Length, SpellClass, can_be_kept_up, duration_in
from rules.gurps.harm.losses import spend_energy
from rules.gurps.magic.effects import seconds_of
from rules.gurps.magic.energy import require_the_fp
from rules.gurps.magic.planning import spell_named
from rules.gurps.model.action_declarations import Cancel, KeepUp
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play
from rules.gurps.model.spell import Spell
from rules.gurps.model.spell_numbers import marker_for, markers_cast_by, reduction_for


class Running(NamedTuple):
    spell: Spell
    markers: Sequence[tuple[int, Marker]]
    """Each with its bearer."""


class Upkeep(NamedTuple):
    running: Running
    periods: int
    cost: int
    reduced_by: int


def _running(play: Play, caster: Fighter, declared: KeepUp | Cancel, verb: str) -> Running:
    """With no spell named, it is the only one that is on."""
    on = [each for each in markers_cast_by(play, caster.id) if declared.target in (None, each[0])]
    names = {marker.name for _, marker in on}
    spells = [each for each in caster.sheet.spells if marker_for(play, each) in names]
    if not spells or (declared.spell and declared.spell not in (each.name for each in spells)):
        where = f" on {play[declared.target].name}" if declared.target else ""
        raise Refusal(f"{caster.name} has no {declared.spell or 'spell'} running{where}.", "/status")
    if spells[1:] and not declared.spell:
        choices = {each.name: each.name for each in spells}
        raise Unclear(f"Say which: {listed(choices, 'or')}.", f"{verb} {spells[0].name}", choices=choices)
    spell = spell_named(caster, declared.spell or spells[0].name, verb)
    return Running(spell, [each for each in on if each[1].name == marker_for(play, spell)])


def plan_upkeep(play: Play, caster: Fighter, declared: KeepUp) -> Upkeep:
    running = _running(play, caster, declared, "maintain")
    spell, lasts = running.spell, duration_in(running.spell.duration)
    if not can_be_kept_up(spell.upkeep):
        play.forbid(f"{spell.name} cannot be maintained. Cast it again.", f"cast {spell.name}")
    paid_on = running.markers[:1] if spell.is_of(SpellClass.AREA) else running.markers
    costs = [_cost_on(play, caster, spell, bearer, declared.energy) for bearer, _ in paid_on]
    period = int(lasts.amount) * lasts.unit if isinstance(lasts, Length) and lasts.amount.isdigit() else None
    if declared.seconds and not period:
        raise Refusal(
            f"{spell.name} has no fixed duration. Leave the time out, and pay once.", f"maintain {spell.name}"
        )
    periods = ceil(declared.seconds / period) if declared.seconds and period else 1
    upkeep = Upkeep(
        running, periods, periods * sum(costs), periods * sum(min(each, reduction_for(spell)) for each in costs)
    )
    require_the_fp(play, caster, upkeep.cost - upkeep.reduced_by, overdraw=declared.overdraw)
    return upkeep


def _cost_on(play: Play, caster: Fighter, spell: Spell, subject: int, stated: int | None) -> int:
    known = caster.condition.upkeeps.get(subject, {}).get(spell.name)
    if stated is None and known is None:
        raise Refusal(f"{spell.name} has the upkeep “{spell.upkeep}”, so say how much energy.", "2 energy")
    if stated is not None and known not in (None, stated):
        play.forbid(f"The upkeep of {spell.name} is {known}, before high skill.", f"maintain {spell.name}")
    return (known or 0) if stated is None else stated


def keep_up(play: Play, caster: Fighter, upkeep: Upkeep) -> None:
    """Each payment adds the spell's duration to what is left of it."""
    spell, lasts = upkeep.running.spell, duration_in(upkeep.running.spell.duration)
    added = seconds_of(play, lasts) * upkeep.periods if isinstance(lasts, Length) else 0
    for bearer, marker in upkeep.running.markers:
        play.mark(bearer, marker.name, turns=marker.turns and marker.turns + added, source=caster.id)
        play.report.show(bearer)
    play.section.headline = f"{caster.name} maintains {spell.name}"
    spend_energy(play, caster.id, upkeep.cost, reduced_by=upkeep.reduced_by)


def plan_cancelling(play: Play, caster: Fighter, declared: Cancel) -> Running | str:
    """A spell that is being cast or held comes before those that are running, and is given as its name."""
    casting = caster.condition.casting
    unfinished = casting or caster.condition.held_spell
    is_on_another = casting and declared.target not in (None, *(casting.subjects or [caster.id]))
    if unfinished and declared.spell in (None, unfinished.spell) and not is_on_another:
        return unfinished.spell
    return _running(play, caster, declared, "cancel")


def cancel(play: Play, caster: Fighter, planned: Running | str) -> None:
    play.report.show(caster.id)
    if isinstance(planned, str):
        play.set(caster.id, casting=None, held_spell=None)
        play.section.headline = f"{caster.name} gives up {planned}"
        return
    for bearer, marker in planned.markers:
        play.unmark(bearer, marker.name)
        play.report.show(bearer)
    play.section.headline = f"{caster.name} ends {planned.spell.name}"
