"""The rolls at the start and end of a character's turn."""

from rules.core.base.text import counted
from rules.core.model.events import Result
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.report import Step
from rules.core.probability.dice import Pool
from rules.gurps.basics.damage import healing_multiple
from rules.gurps.basics.markers import (
    ALL_OUT_ATTACK,
    ALL_OUT_DEFENSE,
    COLLAPSED,
    DEAD,
    DESTROYED,
    MOVED_AND_ATTACKED,
    STUNNED,
    SURPRISED,
    TOTAL_SURPRISE,
    UNCONSCIOUS,
    WAITING,
)
from rules.gurps.basics.success import RollFor, resist
from rules.gurps.basics.traits import COMBAT_REFLEXES, REGENERATION, Occasion
from rules.gurps.harm.unapplied import name_unapplied
from rules.gurps.magic import casting
from rules.gurps.model.concentration import spoil
from rules.gurps.model.fighter import CombatState, Edge, Fighter, fp_of, hp_of
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import target_number


def turn_starts(play: Play, actor: int) -> bool:
    play.unmark(actor, ALL_OUT_ATTACK, ALL_OUT_DEFENSE, MOVED_AND_ATTACKED, WAITING)
    _forget(play, actor, *CombatState.UNTIL_THE_NEXT_TURN)
    _regenerate(play, play[actor])
    if not play[actor].has(STUNNED):
        _forget(play, actor, "fright")
    is_able = _stays_conscious(play, play[actor]) and _overcomes_surprise(play, play[actor])
    return not casting.carry_on(play, play[actor]) and is_able


def _forget(play: Play, character: int, *fields: str) -> None:
    fighter = play[character]
    if (condition := fighter.condition.without(*fields)) is not fighter.condition:
        play.put(fighter.replace(condition=condition))


def regeneration_of(fighter: Fighter) -> int:
    """In HP a second, before the multiple for high HP."""
    return max((hp for trait, hp in REGENERATION.items() if fighter.sheet.has(trait)), default=0)


def _regenerate(play: Play, fighter: Fighter) -> None:
    if fighter.condition.injury > 0 and not fighter.has(DEAD, DESTROYED):
        rate = regeneration_of(fighter) * healing_multiple(fighter.sheet.max_hp)
        if healed := min(rate, fighter.condition.injury):
            play.set(fighter.id, injury=fighter.condition.injury - healed)
            label = f"{fighter.name} regenerates"
            play.say(Step(label=label, working=f"{healed} HP", about=(fighter.id,), reveals=fighter.id, redacted=label))


def _stays_conscious(play: Play, fighter: Fighter) -> bool:
    """At 0 HP or less it takes a HT roll, at −1 for each full multiple of HP below zero."""
    if hp_of(fighter) > 0 or play.out_of_fight(fighter.id) or fighter.sheet.is_inanimate:
        return True
    multiples = -hp_of(fighter) // fighter.sheet.max_hp
    health = target_number(fighter, RollFor.CONSCIOUSNESS, Modifier(label="wounds", value=-multiples))
    if resist(play, fighter.id, "Consciousness", health, "stays conscious").success:
        return True
    _fall(play, fighter, UNCONSCIOUS, "falls unconscious")
    return False


def _fall(play: Play, fighter: Fighter, marker: str, how: str) -> None:
    play.section.headline = f"{fighter.name} {how}"
    play.section.result, play.section.states_the_fall = Result.PREVENTED, True
    play.mark(fighter.id, marker)
    play.set(fighter.id, aim=None)


def _overcomes_surprise(play: Play, fighter: Fighter) -> bool:
    tries = fighter.condition.tries_to_recover
    if fighter.has(SURPRISED):
        name_unapplied(play, fighter, Occasion.SURPRISED)
        if _is_frozen(play, fighter):
            play.section.conclude(Result.PREVENTED, f"{fighter.name} is frozen with surprise")
            return False
        wits = target_number(fighter, RollFor.SURPRISE_RECOVERY, Modifier(label="earlier tries", value=tries))
        if not resist(play, fighter.id, "Surprise: IQ", wits, "recovers", "still Surprised").success:
            play.set(fighter.id, tries_to_recover=tries + 1)
            play.section.conclude(Result.PREVENTED, f"{fighter.name} is too surprised to act")
            return False
        play.unmark(fighter.id, SURPRISED)
    _forget(play, fighter.id, "tries_to_recover")
    return True


def _is_frozen(play: Play, fighter: Fighter) -> bool:
    """Total surprise is rolled for as its first turn starts, and that turn is one of those lost."""
    if fighter.is_held_in(TOTAL_SURPRISE) or fighter.is_held_in(SURPRISED):
        return True
    if not fighter.has(TOTAL_SURPRISE):
        return False
    play.unmark(fighter.id, TOTAL_SURPRISE)
    if fighter.sheet.has(COMBAT_REFLEXES):
        return False
    roll = play.roll(Pool(1, 6))
    play.say(
        Step(label="Total surprise", roll=roll, outcome=f"frozen for {counted(roll.total, 'turn')}", reveals=fighter.id)
    )
    if roll.total > 1:
        play.mark(fighter.id, TOTAL_SURPRISE, turns=roll.total - 1)
    return True


def will_to_go_on(fighter: Fighter) -> Tally | None:
    """At 0 FP or less, doing anything takes a Will roll, once in a turn."""
    is_spent = fp_of(fighter) <= 0 < fighter.sheet.max_fp
    return target_number(fighter, RollFor.WILL) if is_spent and not fighter.condition.attacks_left else None


def finds_the_strength(play: Play, fighter: Fighter) -> bool:
    will = will_to_go_on(fighter)
    if will is None or resist(play, fighter.id, "Exhausted: Will", will, "keeps going").success:
        return True
    _fall(play, fighter, COLLAPSED, "collapses from exhaustion")
    play.report.show(fighter.id)
    return False


def turn_ends(play: Play, actor: int) -> None:
    fighter, state = play[actor], play[actor].condition
    if state.evaluation or state.feint or state.attacks_left:
        play.set(actor, evaluation=_a_turn_older(state.evaluation), feint=_a_turn_older(state.feint), attacks_left=None)
    if not fighter.has(STUNNED) or fighter.is_held_in(STUNNED) or state.newly_stunned:
        return
    if state.fright and state.fright.turns > 1:
        play.set(actor, fright=state.fright.replace(turns=state.fright.turns - 1))
        return
    if state.fright:
        tally = target_number(fighter, RollFor.WILL, Modifier(label="as for the fright", value=state.fright.modifier))
    else:
        tally = target_number(fighter, RollFor.STUN_RECOVERY)
    label = "Recovery: Will" if state.fright else "Recovery"
    if resist(play, actor, label, tally, "no longer Stunned", "still Stunned").success:
        play.unmark(actor, STUNNED)
        _forget(play, actor, "fright")


def _a_turn_older(edge: Edge | None) -> Edge | None:
    return edge.replace(is_new=False) if edge and edge.is_new else None


def fight_ends(play: Play, character: int) -> None:
    spoil(play, character)
    _forget(
        play, character, "aim", "evaluation", "feint", "tries_to_recover", "fright", *CombatState.UNTIL_THE_NEXT_TURN
    )
