"""First aid, once for each time that a character is hurt."""

from typing import NamedTuple

from rules.core.base.text import name_key
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.model.events import Result
from rules.core.model.modifiers import Tally
from rules.core.model.report import Step
from rules.core.probability.dice import Pool
from rules.gurps.attacks.to_hit import require_a_chance
from rules.gurps.basics.markers import DEAD
from rules.gurps.basics.success import roll_needing
from rules.gurps.harm.losses import lose_hp
from rules.gurps.harm.recovery import heal
from rules.gurps.model.action_declarations import FirstAid
from rules.gurps.model.checks import skill_number
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play
from rules.gurps.turns.ability import require_a_manoeuvre

HEALS = Pool(1, 6)
UNTRAINED = -4
BOTCHED = 2
_SKILLS = (("first", "aid"), ("physician",))


class Treatment(NamedTuple):
    patient: int
    tally: Tally


def plan(play: Play, actor: Fighter, declared: FirstAid) -> Treatment:
    require_a_manoeuvre(play, actor)
    patient = play[declared.target or actor.id]
    if patient.has(DEAD):
        play.forbid(f"{patient.name} is Dead.")
    elif patient.sheet.is_inanimate:
        play.forbid(f"{patient.name} is not alive, and needs repair rather than first aid.")
    elif patient.condition.injury <= 0:
        play.forbid(f"{patient.name} has lost no HP. To treat someone else, name them.")
    elif patient.condition.treated:
        play.forbid(f"{patient.name} has had first aid since last being hurt.")
    if actor.square and patient.square and actor.square.steps_to(patient.square) > 1:
        play.forbid(f"First aid is given from the next square, and {patient.name} is at {patient.square}.", "/map show")
    trained = [
        skill_number(actor, name, level)
        for name, level in actor.sheet.skills.items()
        if any(name_key(name)[: len(skill)] == skill for skill in _SKILLS)
    ]
    untrained = skill_number(actor, "First Aid", actor.sheet.iq + UNTRAINED).replace(label="IQ−4 for First Aid")
    tally = max([*trained, untrained], key=lambda each: each.base).plus(*declared.modifiers)
    require_a_chance(play, tally)
    return Treatment(patient.id, tally)


def treat(play: Play, actor: Fighter, treatment: Treatment) -> None:
    """Success restores 1d HP, and a critical success 6. A critical failure costs 2."""
    patient, (outcome, step) = play[treatment.patient], roll_needing(play, treatment.tally)
    play.say(step.replace(tally=treatment.tally, reveals=actor.id))
    play.set(actor.id, aim=None)
    play.report.show(patient.id)
    play.section.conclude(Result.FAILED, f"{actor.name}’s first aid does not help {patient.name}")
    if outcome.success:
        roll = None if outcome.critical else play.roll(HEALS)
        healed = heal(play, patient.id, roll.total if roll else HEALS.sides, roll)
        amount = "some" if has_hidden_numbers(play, patient) else healed
        play.section.conclude(Result.SUCCEEDED, f"{actor.name} restores {amount} HP to {patient.name}")
    elif outcome.critical:
        play.say(Step(label="Botched", result=str(BOTCHED), outcome="HP lost", reveals=patient.id))
        lose_hp(play, patient.id, BOTCHED)
    play.set(patient.id, treated=True)
    if play.fight.order:
        play.section.footnotes.append("By the book, first aid takes longer than a turn")
