"""Turns spent on something other than attacking."""

import re
from operator import attrgetter

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure, signed
from rules.core.combat import actions
from rules.core.combat.actions import Wait, WithWeapon
from rules.core.combat.attacks import moved, target_of, weapon_of
from rules.core.combat.ground import require_sight_of
from rules.core.combat.gunfire import Aim, TakeAim, hold_aim, longer_aim
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.model.declarations import Declaration
from rules.gurps.attacks.weapon_choice import require_ready
from rules.gurps.basics.markers import ALL_OUT_DEFENSE, COVER, LOW_POSTURES, STUNNED, Posture, posture_of
from rules.gurps.basics.success import RollFor
from rules.gurps.harm.losses import lose_fp
from rules.gurps.magic import planning
from rules.gurps.model.action_declarations import (
    Cast,
    ChangePosture,
    DefendAllOut,
    Evaluate,
    Guard,
    Release,
    Reload,
    Spend,
    TakeCover,
)
from rules.gurps.model.fighter import Casting, Edge, Fighter, Reloading, ammunition, ammunition_key, fp_of, loaded
from rules.gurps.model.hands import holding_also, is_lame
from rules.gurps.model.holds import grip_of, let_go
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import defence_on_the_sheet
from rules.gurps.model.weapon import Weapon
from rules.gurps.ranged.gunnery import aim_bonus
from rules.gurps.turns.ability import require_a_manoeuvre, require_free

MOST_FOR_EVALUATING = 3


def plan_aim(play: Play, actor: Fighter, declared: TakeAim) -> Aim:
    require_a_manoeuvre(play, actor)
    held = longer_aim(play, actor, declared, attrgetter("is_ranged"))
    require_ready(play, actor, actor.sheet.called(held.weapon)[0])
    return held


def aim(play: Play, actor: Fighter, held: Aim) -> None:
    weapon = actor.sheet.weapon(held.weapon)
    assert weapon
    play.set(actor.id, in_hand=holding_also(actor, weapon))
    hold_aim(play, actor, held, aim_bonus(weapon.accuracy.total, held.seconds))


def plan_reload(play: Play, actor: Fighter, declared: Reload) -> Weapon:
    require_a_manoeuvre(play, actor)
    begun = actor.condition.reloading
    short = [name for name, rounds in actor.condition.spent.items() if rounds]
    likely = begun.weapon if begun else short[0] if len(short) == 1 else None
    named = actor.sheet.called(declared.weapon)
    loadable = [weapon for weapon in named if weapon.magazine and ammunition_key(actor, weapon) == weapon.name]
    weapon = weapon_of(play, actor, loadable or named, declared.weapon, likely)
    if weapon.magazine is None:
        raise Refusal(f"The {weapon.name} has no shots figure, so it never needs reloading.")
    if loaded(actor, weapon) == weapon.magazine.capacity:
        raise Refusal(f"The {weapon.name} is already full.")
    return weapon


def reload(play: Play, actor: Fighter, weapon: Weapon) -> None:
    """One turn of reloading. `30(3)` takes three turns for a fresh load, and `6(3i)` takes three for each round."""
    magazine, begun = weapon.magazine, actor.condition.reloading
    assert magazine
    turns = 1 + (begun.turns if begun and begun.weapon == weapon.name else 0)
    if turns < magazine.reload_turns:
        play.set(actor.id, aim=None, reloading=Reloading(weapon=weapon.name, turns=turns))
        play.section.headline = f"{actor.name} is reloading"
    else:
        spent = magazine.capacity - (loaded(actor, weapon) or 0) - 1 if magazine.one_at_a_time else 0
        play.set(
            actor.id, aim=None, reloading=None, spent=actor.condition.spent | {ammunition_key(actor, weapon): spent}
        )
        play.section.headline = f"{actor.name} reloads"
    play.section.subtitle = ammunition(play[actor.id], weapon)
    play.report.show(actor.id)


def plan_clearing(play: Play, actor: Fighter, declared: WithWeapon) -> str | None:
    require_a_manoeuvre(play, actor)
    return actions.jammed_weapon(actor, declared.weapon)


def clear_jam(play: Play, actor: Fighter, weapon: str | None) -> None:
    play.set(actor.id, aim=None)
    actions.clear_jam(play, actor, weapon)


def plan_posture(play: Play, actor: Fighter, declared: ChangePosture) -> Posture:
    require_a_manoeuvre(play, actor)
    if posture_of(actor) is declared.posture:
        raise Refusal(f"{actor.name} is already {declared.posture.lower()}.")
    _require_legs(play, actor, declared.posture)
    return declared.posture


def _require_legs(play: Play, actor: Fighter, posture: Posture | None) -> None:
    if posture in (Posture.STANDING, Posture.CROUCHING) and is_lame(actor):
        play.forbid(f"{actor.name} has a crippled leg or foot, and cannot stand.", "kneel", "sit")


def change_posture(play: Play, actor: Fighter, posture: Posture) -> None:
    play.set(actor.id, aim=None)
    play.unmark(actor.id, *LOW_POSTURES)
    if posture is not Posture.STANDING:
        play.mark(actor.id, posture.value)
    play.section.headline = f"{actor.name} is now {posture.lower()}"
    play.report.show(actor.id)


PLANS = actions.MovementPlans(require_a_manoeuvre)


def plan_move(play: Play, actor: Fighter, declared: actions.Move) -> actions.Move:
    require_free(play, actor)
    return PLANS.move(play, actor, declared)


def plan_flight(play: Play, actor: Fighter, declared: Declaration) -> Declaration:
    require_free(play, actor)
    return PLANS.on_the_spot(play, actor, declared)


def plan_cover(play: Play, actor: Fighter, declared: TakeCover) -> TakeCover:
    if declared.moves or declared.to:
        require_free(play, actor)
    _require_legs(play, actor, declared.posture)
    return PLANS.cover(play, actor, declared)


def take_cover(play: Play, actor: Fighter, declared: TakeCover) -> None:
    change_posture(play, actor, declared.posture or posture_of(actor))
    if declared.moves or declared.to:
        moved(play, actor.id, declared.to)
        let_go(play, actor.id)
    if declared.cover:
        play.mark(actor.id, COVER)
    else:
        play.unmark(actor.id, COVER)
    play.section.headline = f"{actor.name} {'takes' if declared.cover else 'leaves'} cover"


def move(play: Play, actor: Fighter, declared: actions.Move) -> None:
    play.set(actor.id, aim=None)
    let_go(play, actor.id)
    actions.move(play, actor, declared, COVER)


def plan_defence(play: Play, actor: Fighter, declared: DefendAllOut) -> Guard | None:
    require_a_manoeuvre(play, actor)
    if declared.guard in (Guard.PARRY, Guard.BLOCK) and not defence_on_the_sheet(actor.sheet, RollFor(declared.guard)):
        raise Refusal(f"{actor.name} has no {declared.guard.capitalize()} to increase.", "all-out defense, dodge")
    return declared.guard


def defend_all_out(play: Play, actor: Fighter, guard: Guard | None) -> None:
    play.set(actor.id, aim=None, guard=guard)
    play.mark(actor.id, ALL_OUT_DEFENSE)
    play.section.headline = f"{actor.name} defends all-out"
    gain = (
        "a second defence if the first fails" if guard is Guard.DOUBLE else f"+2 to {guard or 'the first defence used'}"
    )
    play.section.subtitle = f"{gain}, until the next turn"


def plan_evaluation(play: Play, actor: Fighter, declared: Evaluate) -> Edge:
    """With no foe named, it is the last that was evaluated or attacked."""
    require_a_manoeuvre(play, actor)
    old, last = actor.condition.evaluation, actor.condition.last_attack
    foe = target_of(play, actor, declared.target or (old and old.against) or (last and last.target) or None)
    require_sight_of(play, actor, foe)
    so_far = old.size if old and old.against == foe.id else 0
    return Edge(against=foe.id, size=min(MOST_FOR_EVALUATING, so_far + 1), is_new=True)


def evaluate(play: Play, actor: Fighter, evaluation: Edge) -> None:
    play.set(actor.id, aim=None, evaluation=evaluation)
    play.section.headline = f"{actor.name} sizes up {play[evaluation.against].name}"
    play.section.subtitle = f"{signed(evaluation.size)} to a blow or a feint in the next turn"
    play.report.show(actor.id)


def plan_release(play: Play, actor: Fighter, declared: Release) -> int:
    grip = grip_of(play, actor)
    if not grip or declared.target not in (None, grip.target):
        raise Refusal(f"{actor.name} has no hold on {play[declared.target].name if declared.target else 'anyone'}.")
    return grip.target


def release(play: Play, actor: Fighter, victim: int) -> None:
    let_go(play, actor.id)
    play.section.headline = f"{actor.name} lets go of {play.public_name(victim)}"
    play.report.show(victim)


def plan_casting(play: Play, actor: Fighter, declared: Cast) -> Casting:
    require_a_manoeuvre(play, actor)
    return planning.plan(play, actor, declared)


def plan_spending(play: Play, actor: Fighter, declared: Spend) -> int:
    if not actor.sheet.max_fp:
        raise Refusal(f"{actor.name} has no FP, and never tires.", f"/sheet edit name:{actor.name} stats:FP 10")
    if fp_of(actor) - declared.fp < -actor.sheet.max_fp:
        play.forbid(f"{actor.name} has {figure(fp_of(actor))} FP, and cannot go below {figure(-actor.sheet.max_fp)}.")
    return declared.fp


def spend(play: Play, actor: Fighter, fp: int) -> None:
    play.section.headline = f"{actor.name} spends {'some' if has_hidden_numbers(play, actor) else fp} FP"
    lose_fp(play, actor.id, fp)


def do_something_else(play: Play, actor: Fighter, declared: Declaration) -> None:
    play.set(actor.id, aim=None)
    actions.do_something_else(play, actor, declared)


def do_nothing(play: Play, actor: Fighter, declared: Wait) -> None:
    """A player who types `wait` may have meant the manoeuvre."""
    actions.wait(play, actor, declared)
    is_by_choice = actor.player and not play.section.by_order and not actor.has(STUNNED)
    if is_by_choice and play.fight.order and re.search("(?i)wait|hold", play.section.typed):
        play.section.footnotes.append("That ends the turn. To act later: “wait: if …, …”, or “wait until after …”")
