"""Grapples, slams and shoves, which are rolled to hit and defended against as blows are."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure
from rules.core.combat import ground
from rules.core.model.modifiers import Modifier
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.unarmed import GRAPPLERS_BONUS_FROM, bare_handed, steps_reached
from rules.gurps.basics import locations
from rules.gurps.basics.collisions import collision_damage
from rules.gurps.basics.damage import Damage, DamageType
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import GRAPPLED
from rules.gurps.basics.skills import BRAWLING, JUDO, SUMO, WRESTLING
from rules.gurps.melee import blows, options
from rules.gurps.melee.blows import Blow
from rules.gurps.model.declarations import Attack, Maneuver
from rules.gurps.model.fighter import Fighter, Grip, move_of, muscle_of
from rules.gurps.model.hands import free_hands
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.weapon import Weapon

GRAPPLING_SKILLS = (JUDO, SUMO, WRESTLING)
NO_DAMAGE = Damage("0", DamageType.SPECIAL)


def _with_the_body(actor: Fighter, attack: Attack, skills: Iterable[str], damage: Damage) -> Weapon:
    """A natural weapon that the attack names, such as a tentacle, gives its skill."""
    assert attack.technique
    named = actor.sheet.called(attack.weapon) if attack.weapon else []
    if (
        attack.at_weapon
        or attack.chinks
        or attack.mode
        or (named and not (named[0].is_natural or named[0].is_a_shield))
    ):
        raise Refusal(f"A {attack.technique} is made with the body, at the body.", "disarm", "grapple the right arm")
    level = named[0].skill if named else max(actor.sheet.dx, *map(actor.sheet.skill, skills))
    return bare_handed(attack.technique.capitalize(), level, damage, str(named[0].reach or "C") if named else "C")


def plan_grapple(play: Play, actor: Fighter, target: Fighter, attack: Attack) -> Blow:
    """At half the location's penalty, rounded against the attacker."""
    weapon, part = _with_the_body(actor, attack, GRAPPLING_SKILLS, NO_DAMAGE), attack.part or Part.TORSO
    if attack.strong or attack.mighty or attack.extra_damage or attack.all_out_damage or attack.random_part:
        raise Refusal("A grapple does no damage, and takes hold of the torso unless it names a place.", "all-out")
    if part in (Part.VITALS, Part.EYE):
        raise Refusal(f"There is no taking hold of the {part}.", "grapple the neck")
    hands = free_hands(actor, play.settings.hands)
    if not (hands or attack.weapon):
        play.forbid(f"{actor.name} has no hand free to grapple with.", "/act description:put away")
    blows.require_reach(play, actor, target, weapon, attack)
    to_hit.penalty_for(play, target, attack, part, NO_DAMAGE)
    placing = Modifier(label=f"grappling the {part}", value=locations.TO_HIT[part] // 2, topic="location")
    blow = blows.aimed_blow(play, actor, target, weapon, attack, Harm(damage=NO_DAMAGE), [placing])
    grip = Grip(
        target=target.id, part=part, side=attack.side, one_handed=attack.one_handed or attack.off_hand or hands < 2
    )
    return replace(blow, hits=blow.hits.replace(grip=grip))


def _with_sumo(sheet: Sheet, damage: Damage) -> Damage:
    return damage.plus(steps_reached(sheet, SUMO, GRAPPLERS_BONUS_FROM) * damage.dice)


def _require_no_location(attack: Attack) -> None:
    if attack.part not in (None, Part.TORSO) or attack.random_part:
        raise Refusal(f"A {attack.technique} is at the whole body, and has no hit location.")


def plan_shove(play: Play, actor: Fighter, target: Fighter, attack: Attack) -> Blow:
    _require_no_location(attack)
    thrust = Damage("thr", DamageType.CRUSHING, knockback=2, wounds=False).wielded(muscle_of(actor))
    attack, damage = options.strengthened(play, actor, attack, _with_sumo(actor.sheet, thrust))
    weapon = _with_the_body(actor, attack, [SUMO], damage)
    blows.require_reach(play, actor, target, weapon, attack)
    blow = blows.aimed_blow(play, actor, target, weapon, attack, Harm(damage=damage), [])
    return replace(blow, hits=blow.hits.replace(part=Part.TORSO))


def plan_slam(play: Play, actor: Fighter, target: Fighter, attack: Attack) -> Blow:
    _require_no_location(attack)
    speed = _speed(play, play[actor.id], attack)
    if speed > 1 and attack.maneuver is Maneuver.ATTACK:
        if attack.among.has_others:
            raise Refusal(
                "A running slam makes all of the turn’s attacks a Move and Attack. Say so.", "move and attack"
            )
        attack = attack.replace(maneuver=Maneuver.MOVE_AND_ATTACK)
    if speed > 1 and actor.has(GRAPPLED):
        play.forbid(f"{actor.name} is Grappled, and cannot take a run.", "break free")
    own = _with_sumo(actor.sheet, collision_damage(actor.sheet.max_hp, speed))
    attack, damage = options.strengthened(play, actor, attack, own)
    weapon = _with_the_body(actor, attack, (BRAWLING, SUMO), damage)
    if actor.square and target.square:
        blows.require_reach(play, actor, target, weapon, attack.replace(range=None, maneuver=Maneuver.ATTACK))
    blow = blows.aimed_blow(play, actor, target, weapon, attack, Harm(damage=damage, pushes=False), [])
    return replace(blow, hits=blow.hits.replace(part=Part.TORSO, rebound=collision_damage(target.sheet.max_hp, speed)))


def _speed(play: Play, actor: Fighter, attack: Attack) -> float:
    """As stated, or else the yards that it has run. `actor` is where it starts."""
    if attack.speed:
        return attack.speed
    if actor.square:
        speed, source = max(1, ground.distance(play, actor.square, attack.to) or 0), "by the map"
    elif attack.range is not None or attack.point_blank:
        speed, source = max(1, attack.range or 0), "the distance run"
        if speed > max(1, move_of(actor)):
            play.forbid(f"{actor.name} has Move {move_of(actor)}, and cannot run {figure(speed)} yd to a slam.")
    elif attack.among.has_others and attack.maneuver is Maneuver.ATTACK:
        speed, source = 1, "a step"
    else:
        speed, source = max(1, move_of(actor)), "a full Move"
    play.section.assume(f"speed {figure(speed)}, {source}")
    return speed
