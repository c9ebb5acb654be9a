"""One attack of any kind: which weapon, at whom, and so which rules it follows."""

from typing import TypeAlias

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.combat.attacks import at_someone, target_of
from rules.core.combat.ground import after_moving, require_destination, require_placed
from rules.gurps.attacks.plan import Plan
from rules.gurps.attacks.weapon_choice import is_a_blow, require_ready, weapon_for, yards_to_target
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import DEAD, DESTROYED, GRAPPLED, PINNED
from rules.gurps.melee import blows, struggles
from rules.gurps.melee.body_blows import plan_grapple, plan_shove, plan_slam
from rules.gurps.melee.struggles import Struggle
from rules.gurps.model.declarations import Attack, Caught, Maneuver, Technique
from rules.gurps.model.fighter import Fighter, half_rounded_up
from rules.gurps.model.hands import has_off_hand, has_weapon_hand
from rules.gurps.model.holds import grip_of, holders_of
from rules.gurps.model.play import Play
from rules.gurps.model.weapon import Weapon
from rules.gurps.ranged import area_fire, cones, grenades, shot
from rules.gurps.turns.ability import STEP, require_able, require_free, yards_in_a_move

OnePlan: TypeAlias = Plan | Struggle
_WITH_THE_BODY = {Technique.GRAPPLE: plan_grapple, Technique.SLAM: plan_slam, Technique.SHOVE: plan_shove}


def plan(play: Play, actor: Fighter, attack: Attack) -> OnePlan:
    attack = _with_its_target(play, actor, attack)
    require_able(play, actor, breaking_free=attack.technique is Technique.BREAK_FREE)
    actor = _after_any_move(play, actor, attack)
    if attack.technique in _WITH_THE_BODY:
        return _WITH_THE_BODY[attack.technique](play, actor, _only_target(play, actor, attack), attack)
    if attack.technique in struggles.IN_A_HOLD:
        return struggles.plan_in_a_hold(play, actor, _only_target(play, actor, attack), attack)

    weapon = weapon_for(play, actor, attack)
    require_ready(play, actor, weapon, is_being_drawn=attack.fast_draw)
    attack = attack.replace(weapon=None if attack.unarmed or not actor.sheet.weapon(weapon.name) else weapon.name)
    if attack.dual and weapon.needs_two_hands:
        play.forbid(f"A dual-weapon attack is made with one hand each, and the {weapon.item} needs two.")
    if attack.dual and not (has_weapon_hand(actor) and has_off_hand(actor)):
        play.forbid(f"A dual-weapon attack takes two hands, and {actor.name} has a crippled arm or hand.")
    if attack.technique and not weapon.is_melee:
        raise Refusal(f"A {attack.technique} is made in melee, and {weapon.name} has no reach.", "shoot at his weapon")
    if on_several := _plan_on_several(play, actor, weapon, attack):
        return on_several
    target = _only_target(play, actor, attack)
    if attack.technique is Technique.FEINT:
        return struggles.plan_feint(play, actor, target, weapon, attack)
    if attack.technique or is_a_blow(weapon, attack, yards_to_target(play, actor, attack)):
        return blows.plan(play, actor, target, weapon, attack)
    return shot.plan(play, actor, target, weapon, attack)


def as_meant(play: Play, actor: Fighter, attack: Attack) -> Attack:
    """Settles the words whose meaning depends on the fight, such as `pin down`. A crowd loses any who have gone."""
    if attack.undefended and attack.maneuver is not Maneuver.ALL_OUT:
        attack = attack.replace(no_defence=True)
    elif attack.undefended and not attack.no_defence:
        play.section.assume(f"it is {actor.name} that has no defences, being all-out")
    if attack.crowd:
        attack = attack.replace(crowd=[caught for caught in attack.crowd if caught.character in play.visible])
        play.report.involve(*(caught.character for caught in attack.crowd))
    grip = grip_of(play, actor)
    is_armed = attack.weapon or attack.shots or attack.fire or attack.shooting or attack.mode
    if grip and (attack.downing or attack.suppress) and not is_armed and attack.named in ([], [grip.target]):
        technique = Technique.TAKEDOWN if attack.downing else Technique.PIN
        return attack.replace(technique=technique, target=grip.target, crowd=(), suppress=False)
    named = actor.sheet.called(attack.weapon) if attack.weapon else []
    if attack.technique is Technique.SLAM and named and not named[0].is_a_shield:
        return attack.replace(technique=None)  # As in `slam the orc with my mace`.
    if attack.technique is Technique.DISARM:  # The hand of `knock the axe out of his hand` is no hit location.
        return attack.replace(
            at_weapon=attack.at_weapon or "weapon", part=None if attack.part is Part.HAND else attack.part
        )
    if attack.spot:
        require_placed(play, actor, attack.spot)
        return attack.replace(**{"suppress" if attack.suppress or attack.spraying else "at_spot": True})
    return attack


def _with_its_target(play: Play, actor: Fighter, attack: Attack) -> Attack:
    """One that names nobody is at whoever the character has been aiming at, sizing up or wrestling with.

    Failing that, it is at the only foe.
    """
    if attack.target or attack.at_spot or attack.suppress or attack.crowd:
        return attack
    state = actor.condition
    if attack.technique is Technique.BREAK_FREE:
        if not actor.has(GRAPPLED, PINNED):
            raise Refusal(f"{actor.name} is not Grappled.")
        likely = holders_of(actor)
    elif attack.technique in struggles.IN_A_HOLD:
        likely = [grip.target] if (grip := grip_of(play, actor)) else []
    else:
        likely = [state.aim.target] if state.aim else [edge.against for edge in (state.feint, state.evaluation) if edge]
    return attack.replace(target=likely[0]) if likely and likely[0] in play.visible else at_someone(play, actor, attack)


def _after_any_move(play: Play, actor: Fighter, attack: Attack) -> Fighter:
    if attack.among.is_later:
        return actor
    if attack.to or attack.steps or attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        require_free(play, actor)
    if attack.moved and attack.moved > yards_in_a_move(actor):
        play.forbid(
            f"{actor.name} can move only {yards_in_a_move(actor)} yd in a turn. If that is the range, say “away”."
        )
    if attack.moves_without_a_square and attack.range is None and not (attack.band or attack.point_blank):
        require_destination(actor, attack.to)
    most = {Maneuver.ATTACK: STEP, Maneuver.ALL_OUT: half_rounded_up(yards_in_a_move(actor))}.get(attack.maneuver)
    return after_moving(play, actor, attack.to, most)


def catches_several(weapon: Weapon, attack: Attack) -> bool:
    """Whether one attack is at everyone that it names."""
    sprays = attack.suppress or (attack.spraying and attack.crowd and not attack.apiece)
    return bool(weapon.damage.explosive or weapon.cone or weapon.area or sprays)


def _plan_on_several(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> Plan | None:
    if attack.own_distance is not None:
        caught = Caught(character=actor.id, range=attack.own_distance)
        attack = attack.replace(crowd=(*attack.crowd, caught), own_distance=None)
    if not catches_several(weapon, attack):
        return None
    if weapon.damage.explosive:
        return _plan_explosive(play, actor, weapon, attack)
    if weapon.cone or weapon.area:
        return cones.plan(play, actor, weapon, attack)
    if not weapon.is_ranged:
        raise Refusal(f"{weapon.name} cannot be fired into an area.")
    named = [Caught(character=attack.target)] if attack.target else []
    return area_fire.plan(
        play, actor, weapon, attack.replace(suppress=True, target=None, crowd=[*named, *attack.crowd])
    )


def _only_target(play: Play, actor: Fighter, attack: Attack) -> Fighter:
    _require_one_target(play, attack)
    return _target(play, actor, attack)


def _plan_explosive(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> grenades.Lob:
    if attack.suppress:
        raise Refusal(f"{weapon.name} is explosive, so aim it at a spot.", "at spot, 20 yd, Thug 3 yd")
    if attack.crowd and not (attack.at_spot or attack.target):
        raise Refusal("Say what it is aimed at.", "at spot", f"at {play[attack.crowd[0].character].name}")
    return grenades.plan(play, actor, None if attack.at_spot else _target(play, actor, attack), weapon, attack)


def _require_one_target(play: Play, attack: Attack) -> None:
    if attack.spot:
        there = [each.name for each in play.still_fighting if each.square == attack.spot]
        raise Refusal(
            "Only an explosive or area fire is aimed at a square. Name the target.",
            *(f"at {name}" for name in there[:3]),
            f"suppress at {attack.spot}",
        )
    if attack.at_spot:
        raise Refusal(
            "Only an explosive can be aimed at a spot. To spray an area:", "suppress Ann, Bo, 11 shots, 40 yd"
        )
    if attack.crowd:
        named = [play[each].name for each in (attack.target, *(caught.character for caught in attack.crowd)) if each]
        raise Refusal(f"That gives two targets or more: {listed(named)}. Keep one, or spray them all.", "suppress")


def _target(play: Play, actor: Fighter, attack: Attack) -> Fighter:
    target: Fighter = target_of(play, actor, attack.target)
    if gone := target.marker(DEAD, DESTROYED):
        play.forbid(f"{target.name} is already {gone.name}.")
    return target
