"""The rolls at the start and end of a character's turn."""

from rules.core.model.events import Result
from rules.core.model.report import Modifier
from rules.gurps.basics.markers import ALL_OUT_ATTACK, ALL_OUT_DEFENSE, STUNNED, UNCONSCIOUS
from rules.gurps.basics.success import RollFor, resist
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, hp_of
from rules.gurps.model.target_numbers import target_number


def require_unstunned(play: Play, actor: Fighter) -> None:
    if actor.has(STUNNED):
        play.forbid(
            f"{actor.name} is Stunned, and can only wait{'' if actor.is_held_in(STUNNED) else ' and roll to recover'}.",
            "/act description:wait",
        )


def turn_starts(play: Play, actor: int) -> bool:
    """At 0 HP or less, staying conscious takes a HT roll, at −1 for each full multiple of HP below zero."""
    play.unmark(actor, ALL_OUT_ATTACK, ALL_OUT_DEFENSE)
    if play[actor].condition.parries or play[actor].condition.blocked:
        play.set(actor, parries=0, blocked=False)
    fighter = play[actor]
    if hp_of(fighter) > 0 or play.out_of_fight(actor):
        return True
    multiples = -hp_of(fighter) // fighter.sheet.max_hp
    health = target_number(fighter, RollFor.CONSCIOUSNESS, Modifier(label="wounds", value=-multiples))
    if resist(play, actor, "Consciousness", health, "stays conscious").success:
        return True
    play.section.headline = f"{fighter.name} falls unconscious"
    play.section.result, play.section.states_the_fall = Result.PREVENTED, True
    play.mark(actor, UNCONSCIOUS)
    play.set(actor, aim=None)
    return False


def turn_ends(play: Play, actor: int) -> None:
    fighter = play[actor]
    if not fighter.has(STUNNED) or fighter.is_held_in(STUNNED):
        return
    health = target_number(fighter, RollFor.STUN_RECOVERY)
    if resist(play, actor, "Recovery", health, "no longer Stunned", "still Stunned").success:
        play.unmark(actor, STUNNED)


def can_act(fighter: Fighter) -> bool:
    return not fighter.has(STUNNED)


def fight_ends(play: Play, character: int) -> None:
    play.set(character, aim=None, parries=0, blocked=False)
