"""What a spell does once it has worked."""

from collections.abc import Sequence

from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.hidden_parts import privately_if_hidden
from rules.core.model.events import Result
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.gurps.attacks.held_spells import as_cast
from rules.gurps.basics.spell_figures import Length, Span, can_be_kept_up, duration_in, upkeep_in
from rules.gurps.harm.recovery import heal
from rules.gurps.model.fighter import Casting, Fighter, HeldSpell
from rules.gurps.model.play import Play
from rules.gurps.model.spell import Spell
from rules.gurps.model.spell_numbers import marker_for, reduction_for
from rules.gurps.model.weapon import Weapon


def take_effect(play: Play, caster: Fighter, spell: Spell, casting: Casting, subjects: Sequence[Fighter]) -> None:
    """A spell that names nobody has its caster for its subject. An area that all resist has none."""
    if attack := caster.sheet.attack_of(spell):
        _hold(play, caster, attack, casting)
    elif spell.heals:
        _heal(play, caster, spell, casting, subjects[0])
    else:
        _leave_a_marker(play, caster, spell, casting, subjects)


def _hold(play: Play, caster: Fighter, attack: Weapon, casting: Casting) -> None:
    play.set(caster.id, held_spell=HeldSpell(spell=casting.spell, energy=casting.energy))
    weapon = as_cast(play, play[caster.id], attack)
    words = f"{'throw ' if weapon.is_ranged else ''}{casting.spell} at …"
    working = f"{weapon.effect if weapon.damage.is_special else weapon.damage}, at skill {weapon.skill}"
    play.say(Step(label="Held", working=working, command=f"/attack description:{words}", reveals=caster.id))


def _heal(play: Play, caster: Fighter, spell: Spell, casting: Casting, patient: Fighter) -> None:
    healed = heal(play, patient.id, spell.heals * casting.energy)
    amount = "some" if has_hidden_numbers(play, patient) else healed
    play.section.conclude(Result.SUCCEEDED, f"{caster.name}’s {spell.name} restores {amount} HP to {patient.name}")
    play.report.show(patient.id)


def seconds_of(play: Play, length: Length) -> int:
    roll = play.roll(dice.parse(length.amount))
    if roll.faces:
        play.say(Step(label="Duration", roll=roll))
    return roll.total * length.unit


def _leave_a_marker(play: Play, caster: Fighter, spell: Spell, casting: Casting, subjects: Sequence[Fighter]) -> None:
    """One that is over at once is marked for a turn, unless it has overcome or changed somebody else."""
    if not subjects:
        play.say(Step(working="All of those named resist it"))
        return
    lasts = duration_in(spell.duration)
    changes_another = casting.subjects and (casting.is_resisted or lasts is Span.PERMANENT)
    is_brief = lasts in (Span.INSTANT, Span.PERMANENT) and not changes_another
    is_kept_up = can_be_kept_up(spell.upkeep) and not is_brief
    turns = seconds_of(play, lasts) if isinstance(lasts, Length) else 1 if is_brief else None
    source = caster.id if isinstance(lasts, Length) or is_kept_up else None
    for bearer in subjects:
        with privately_if_hidden(play, bearer.id):
            play.mark(bearer.id, marker_for(play, spell), turns=turns, source=source)
            play.report.show(bearer.id)
    facts = [spell.effect, f"duration: {spell.duration}" if lasts is not Span.INSTANT else ""]
    play.say(Step(label="Its effect is the GM’s", working="; ".join(filter(None, facts))))
    if is_kept_up:
        _note_the_upkeep(play, caster, spell, upkeep_in(spell.upkeep, casting.cost, casting.multiple), subjects)


def _note_the_upkeep(
    play: Play, caster: Fighter, spell: Spell, upkeep: int | None, subjects: Sequence[Fighter]
) -> None:
    working = spell.upkeep if upkeep is None else f"{max(0, upkeep - reduction_for(spell))} FP"
    keeping = f"/act description:maintain {spell.name}"
    play.say(Step(label="Upkeep", working=working, command=keeping, reveals=caster.id))
    if upkeep is not None:
        known = caster.condition.upkeeps
        play.set(
            caster.id, upkeeps=known | {each.id: known.get(each.id, {}) | {spell.name: upkeep} for each in subjects}
        )
