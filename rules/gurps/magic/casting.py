"""Casting a spell: the turns of concentration, the roll, and any resistance."""

from collections.abc import Sequence

from rules.core.base.text import counted, figure, listed, stretch
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.hidden_parts import privately_if_hidden, set_the_hidden_apart
from rules.core.model.events import Result
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.report import Step
from rules.gurps.attacks.to_hit import capped
from rules.gurps.basics.spell_figures import SpellClass, resistance_in
from rules.gurps.basics.success import Outcome, RollFor, judge, roll_against, roll_needing
from rules.gurps.basics.traits import MAGERY, MAGIC_RESISTANCE, UNLIVING
from rules.gurps.harm.losses import spend_energy
from rules.gurps.magic import effects
from rules.gurps.model.concentration import cannot_concentrate, spoil
from rules.gurps.model.fighter import Casting, Fighter
from rules.gurps.model.play import Play
from rules.gurps.model.spell import Spell
from rules.gurps.model.spell_numbers import can_pay, casting_number, discount_on
from rules.gurps.model.target_numbers import attribute_number, from_traits

RULE_OF_16 = 16
_SAPIENT = 6


def cast(play: Play, caster: Fighter, casting: Casting) -> None:
    """Outside the turns of a fight, its whole time passes at once."""
    play.set(caster.id, aim=None)
    if casting.turns > 1 and caster.id in play.fight.up:
        _concentrate(play, caster, casting, "begins to cast")
        play.section.footnotes.append("It carries on by itself. To give it up: /act stop casting")
    else:
        _finish(play, play[caster.id], casting)
        if casting.turns > 1:
            play.section.footnotes.append(f"It takes {stretch(casting.turns)}")


def carry_on(play: Play, caster: Fighter) -> bool:
    """As a turn starts. Says whether that turn has gone on a spell."""
    casting = caster.condition.casting
    if caster.condition.held_spell and play.out_of_fight(caster.id):
        play.set(caster.id, held_spell=None)
    if casting is None:
        return False
    has_gone = casting.subjects and not any(each in play.characters for each in casting.subjects)
    spell = caster.sheet.spell(casting.spell)
    if cannot_concentrate(play, caster.id) or has_gone or spell is None:
        spoil(play, caster.id)
        return False
    if not (casting.may_overdraw or can_pay(caster, casting.cost - discount_on(spell) - casting.outside)):
        play.say(Step(label=f"{caster.name} no longer has the FP", about=(caster.id,)))
        spoil(play, caster.id)
        return False
    if casting.turns > 1:
        _concentrate(play, caster, casting, "goes on casting")
        play.section.omit_from_summary = True
    else:
        play.report.involve(*(each for each in casting.subjects if each in play.characters))
        _finish(play, caster, casting)
    return True


def _concentrate(play: Play, caster: Fighter, casting: Casting, does: str) -> None:
    play.set(caster.id, casting=casting.replace(turns=casting.turns - 1))
    play.section.headline = f"{caster.name} {does} {casting.spell}"
    play.section.subtitle = f"{counted(casting.turns - 1, 'more turn')}"
    play.report.show(caster.id)


def _finish(play: Play, caster: Fighter, casting: Casting) -> None:
    spell = caster.sheet.spell(casting.spell)
    assert spell
    subjects = [play[each] for each in casting.subjects if each in play.characters]
    shown = set_the_hidden_apart(play, [each.id for each in subjects])
    play.set(caster.id, casting=None)
    play.section.subtitle = _particulars(spell, casting)
    play.report.show(caster.id)
    outcome, affected = _roll(play, caster, spell, casting, subjects)
    is_resisted = bool(outcome.success and subjects and not affected and not spell.is_of(SpellClass.AREA))
    if is_resisted:
        play.section.conclude(Result.DEFENDED, f"{subjects[0].name} resists {caster.name}’s {spell.name}")
    elif outcome.success:
        names = listed((each.name for each in affected if each.id in shown), most=4)
        play.section.conclude(Result.SUCCEEDED, f"{caster.name} casts {spell.name}" + (f" on {names}" if names else ""))
        effects.take_effect(play, caster, spell, casting, affected if subjects else [caster])
    else:
        _fail(play, caster, spell, outcome)
    if spell.heals:
        patient, tried = (subjects or [caster])[0].id, caster.condition.healings
        play.set(caster.id, healings=tried | {patient: (*tried.get(patient, ()), spell.name)})
    paid_for = None if is_resisted else outcome
    spend_energy(play, caster.id, casting.cost, paid_for, reduced_by=discount_on(spell), outside=casting.outside)


def _roll(
    play: Play, caster: Fighter, spell: Spell, casting: Casting, subjects: Sequence[Fighter]
) -> tuple[Outcome, list[Fighter]]:
    """The caster's roll, and those of the subjects that it overcomes."""
    resisting = {each.id: tally for each in subjects if casting.is_resisted and (tally := _resistance(each, spell))}
    tally, tells_of = casting_number(play, caster, spell).plus(*casting.modifiers), caster
    if subjects and not spell.is_of(SpellClass.AREA):
        [subject], uncapped = subjects, tally
        tally = _against(subject, resisting[subject.id], tally) if resisting else tally
        if has_hidden_numbers(play, subject) and (tally != uncapped or subject.sheet.has(MAGIC_RESISTANCE)):
            tells_of = subject
    outcome, step = roll_needing(play, tally)
    assert step.roll
    redacted = "The casting succeeds" if outcome.success else "The casting fails"
    play.say(step.replace(tally=tally, reveals=tells_of.id, redacted=redacted))
    if not outcome.success:
        return outcome, []
    if casting.is_resisted and not resisting:
        play.section.footnotes.append(f"Resistance ({spell.resist}) is not rolled, and is the GM’s")
    return outcome, [
        each for each in subjects if not _resists(play, each, resisting.get(each.id), tally, step.roll.total)
    ]


def _particulars(spell: Spell, casting: Casting) -> str:
    by_what = f"radius {casting.multiple} yd" if spell.is_of(SpellClass.AREA) else f"× {casting.multiple} for size"
    is_chosen = not (spell.energy and spell.energy.is_fixed)
    has_a_multiple = spell.is_of(SpellClass.AREA) or casting.multiple > 1
    return ", ".join([*([f"{casting.energy} energy"] if is_chosen else []), *([by_what] if has_a_multiple else [])])


def _fail(play: Play, caster: Fighter, spell: Spell, outcome: Outcome) -> None:
    fails = "goes badly wrong" if outcome.critical else "fails"
    play.section.conclude(Result.FAILED, f"{caster.name}’s {spell.name} {fails}", critical=outcome.critical)
    if outcome.critical:
        play.say(Step(working="The GM says what goes wrong: B236"))


def _resistance(subject: Fighter, spell: Spell) -> Tally | None:
    resistance, sheet = resistance_in(spell.resist), subject.sheet
    if resistance is None:
        return None
    return attribute_number(
        subject,
        max(resistance.attributes, key=sheet.attribute),
        Modifier(label=spell.name, value=resistance.modifier),
        Modifier(label=MAGERY, value=sheet.level_of(MAGERY) * resistance.magery),
        *from_traits(sheet, RollFor.MAGIC),
    )


def _against(subject: Fighter, resistance: Tally, skill: Tally) -> Tally:
    """Against the living or the sapient, skill counts as at most 16 or the resistance, whichever is higher."""
    sheet = subject.sheet
    is_lifeless = sheet.is_inanimate or (sheet.has(UNLIVING) and sheet.iq < _SAPIENT)
    return skill if is_lifeless else capped(skill, max(RULE_OF_16, resistance.total))


def _resists(play: Play, subject: Fighter, resistance: Tally | None, skill: Tally, rolled: int) -> bool:
    """The caster must win the Quick Contest outright."""
    if resistance is None:
        return False
    with privately_if_hidden(play, subject.id):
        roll, theirs = roll_against(play, resistance)
        lead = judge(rolled, _against(subject, resistance, skill).total).signed_margin - theirs.signed_margin
        came_of_it = "resists" if lead <= 0 else "does not resist"
        play.say(
            Step(
                label=f"{subject.name}’s {resistance.label} on {figure(resistance.total)}",
                tally=resistance if resistance.modifiers else None,
                roll=roll,
                outcome=str(theirs),
                note=came_of_it if lead <= 0 else f"the spell wins by {lead}",
                reveals=subject.id,
                redacted=f"{subject.name} {came_of_it}",
            )
        )
    return lead <= 0
