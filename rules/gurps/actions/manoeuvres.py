"""Turns spent on something other than attacking."""

from operator import attrgetter

from rules.core.base.refusal import Refusal
from rules.core.combat import actions
from rules.core.combat.actions import WithWeapon
from rules.core.combat.attacks import moved, weapon_of
from rules.core.combat.gunfire import Aim, TakeAim, hold_aim, longer_aim
from rules.core.model.declarations import Declaration
from rules.gurps.attacks.gunnery import aim_bonus
from rules.gurps.attacks.turn_rolls import require_unstunned
from rules.gurps.basics.markers import ALL_OUT_DEFENSE, COVER, LOW_POSTURES, Posture, posture_of
from rules.gurps.harm.status import ammunition
from rules.gurps.model.declarations import ChangePosture, Reload, TakeCover
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Reloading, Weapon, ammunition_key, is_reeling, loaded

THIRDS_OF_A_MOVE = {Posture.STANDING: 3, Posture.CROUCHING: 2}
"""How many thirds of its Move a character goes in each posture. In any other it crawls, at one third."""


def plan_aim(play: Play, actor: Fighter, declared: TakeAim) -> Aim:
    require_unstunned(play, actor)
    return longer_aim(play, actor, declared, attrgetter("is_ranged"))


def aim(play: Play, actor: Fighter, held: Aim) -> None:
    weapon = actor.sheet.weapon(held.weapon)
    assert weapon
    hold_aim(play, actor, held, aim_bonus(weapon.accuracy.total, held.seconds))


def plan_reload(play: Play, actor: Fighter, declared: Reload) -> Weapon:
    require_unstunned(play, actor)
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
    require_unstunned(play, actor)
    return actions.jammed_weapon(actor, declared.weapon)


def clear_jam(play: Play, actor: Fighter, weapon: str | None) -> None:
    play.set(actor.id, aim=None)
    actions.clear_jam(play, actor, weapon)


def plan_posture(play: Play, actor: Fighter, declared: ChangePosture) -> Posture:
    require_unstunned(play, actor)
    if posture_of(actor) is declared.posture:
        raise Refusal(f"{actor.name} is already {declared.posture.lower()}.")
    return declared.posture


def change_posture(play: Play, actor: Fighter, posture: Posture) -> None:
    play.set(actor.id, aim=None)
    play.unmark(actor.id, *LOW_POSTURES)
    if posture is not Posture.STANDING:
        play.mark(actor.id, posture.value)
    play.section.headline = f"{actor.name} is now {posture.lower()}"
    play.report.show(actor.id)


PLANS = actions.MovementPlans(require_unstunned)


def yards_in_a_move(fighter: Fighter) -> int:
    move = (fighter.sheet.basic_move + 1) // 2 if is_reeling(fighter) else fighter.sheet.basic_move
    return move * THIRDS_OF_A_MOVE.get(posture_of(fighter), 1) // 3


def take_cover(play: Play, actor: Fighter, declared: TakeCover) -> None:
    change_posture(play, actor, declared.posture or posture_of(actor))
    if declared.moves or declared.to:
        moved(play, actor.id, declared.to)
    if declared.cover:
        play.mark(actor.id, COVER)
    else:
        play.unmark(actor.id, COVER)
    play.section.headline = f"{actor.name} {'takes' if declared.cover else 'leaves'} cover"


def move(play: Play, actor: Fighter, declared: actions.Move) -> None:
    play.set(actor.id, aim=None)
    actions.move(play, actor, declared, COVER)


def defend_all_out(play: Play, actor: Fighter, _: Declaration) -> None:
    play.set(actor.id, aim=None)
    play.mark(actor.id, ALL_OUT_DEFENSE)
    play.section.headline = f"{actor.name} defends all-out"
    play.section.subtitle = "+2 to defend until the next turn"


def do_something_else(play: Play, actor: Fighter, declared: Declaration) -> None:
    play.set(actor.id, aim=None)
    actions.do_something_else(play, actor, declared)
