"""An attack of any kind: which weapon, at whom, and so which rules it follows."""

from collections.abc import Callable, Iterator

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, name_key
from rules.core.combat.attacks import expand_again, target_of, weapon_of
from rules.core.combat.ground import after_moving, distance, require_destination, require_placed
from rules.core.model.events import Result
from rules.core.model.markers import SUPPRESSED
from rules.core.model.report import Tally
from rules.gurps.attacks import area_fire, grenades, melee, shot
from rules.gurps.attacks.plan import Plan
from rules.gurps.attacks.turn_rolls import require_unstunned
from rules.gurps.basics.markers import DEAD
from rules.gurps.basics.success import RollFor, resist
from rules.gurps.model.declarations import Attack, Caught, Maneuver, Mode
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Weapon
from rules.gurps.model.target_numbers import target_number

STEP = 1


def plan(play: Play, actor: Fighter, declared: Attack) -> Plan:
    require_unstunned(play, actor)
    last = actor.condition.last_attack
    if declared.again and last and last.crowd and (declared.target or declared.crowd):
        raise Refusal("The last attack was on several characters, so to change any of them, type the whole attack.")
    if declared.one_defence:
        raise Refusal("A modifier goes on every defence alike. The defender can add one to /answer.", "defence -2")
    attack, aim = expand_again(play, actor, declared), actor.condition.aim
    attack = attack.replace(crowd=[caught for caught in attack.crowd if caught.character in play.visible])
    play.report.involve(*(caught.character for caught in attack.crowd))
    actor = _after_any_move(play, actor, attack)
    if attack.spot:
        require_placed(play, actor, attack.spot)
        attack = attack.replace(**{"suppress" if attack.suppress or attack.spraying else "at_spot": True})
    aimless = attack.at_spot or attack.suppress
    if attack.target is None and not (aimless or attack.crowd) and aim and aim.target in play.visible:
        attack = attack.replace(target=aim.target)
    weapon = _weapon(play, actor, attack)
    attack = attack.replace(weapon=None if attack.unarmed else weapon.name)

    if attack.own_distance is not None:
        caught = Caught(character=actor.id, range=attack.own_distance)
        attack = attack.replace(crowd=(*attack.crowd, caught), own_distance=None)
    if weapon.damage.explosive:
        return _plan_explosive(play, actor, weapon, attack)
    if attack.suppress or (attack.spraying and attack.crowd):
        if not weapon.is_ranged:
            raise Refusal(f"{weapon.name} cannot be fired into an area.")
        named = [Caught(character=attack.target)] if attack.target else []
        return area_fire.plan(
            play, actor, weapon, attack.replace(suppress=True, target=None, crowd=[*named, *attack.crowd])
        )
    _require_one_target(play, attack)
    target = _target(play, actor, attack)
    if _is_a_blow(weapon, attack, _yards(play, actor, attack)):
        return melee.plan(play, actor, target, weapon, attack)
    return shot.plan(play, actor, target, weapon, attack)


def _after_any_move(play: Play, actor: Fighter, attack: Attack) -> Fighter:
    if attack.moves_without_a_square and attack.range is None and not (attack.band or attack.point_blank):
        require_destination(actor, attack.to)
    return after_moving(play, actor, attack.to, None if attack.maneuver is Maneuver.MOVE_AND_ATTACK else STEP)


def _plan_explosive(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> grenades.Lob:
    if attack.suppress:
        raise Refusal(f"{weapon.name} is explosive, so aim it at a spot.", "at spot, 20 yd, Thug 3 yd")
    if attack.crowd and not (attack.at_spot or attack.target):
        raise Refusal("Say what it is aimed at.", "at spot", f"at {play[attack.crowd[0].character].name}")
    return grenades.plan(play, actor, None if attack.at_spot else _target(play, actor, attack), weapon, attack)


def _yards(play: Play, actor: Fighter, attack: Attack) -> float | None:
    """The distance to the target: as the attack states it, or else by the map."""
    target = None if attack.moves_without_a_square else play.visible.get(attack.target or 0)
    return attack.range or distance(play, actor.square, target.square if target else None)


def _weapon(play: Play, actor: Fighter, attack: Attack) -> Weapon:
    """The weapon to attack with. If none is named, the verb narrows the choice: nobody shoots with a knife."""
    if attack.unarmed and attack.weapon:
        raise Refusal(f"That gives two weapons: a {attack.unarmed.lower()} and {attack.weapon}. Keep one.")
    if attack.unarmed:
        return melee.unarmed(actor.sheet, attack.unarmed)
    weapons, aim = actor.sheet.called(attack.weapon), actor.condition.aim
    for fits in _weapon_filters(attack, _yards(play, actor, attack)):
        weapons = [weapon for weapon in weapons if fits(weapon)] or weapons
    aimed_with = aim.weapon if aim and aim.target == attack.target else None
    return weapon_of(play, actor, weapons, attack.weapon, aimed_with)


def _weapon_filters(attack: Attack, yards: float | None) -> Iterator[Callable[[Weapon], bool]]:
    if attack.at_spot:
        yield lambda weapon: weapon.damage.explosive
    elif attack.thrown:
        yield lambda weapon: weapon.is_thrown
    elif attack.shooting or attack.fire or attack.shots or attack.suppress:
        yield lambda weapon: weapon.is_ranged and not weapon.is_thrown
    elif attack.mode or attack.strong or attack.deceptive:
        yield lambda weapon: weapon.is_melee
    if attack.mode:
        word = "swung" if attack.mode is Mode.SWING else "thrust"
        yield lambda weapon: not weapon.mode_of or bool({word, attack.mode} & set(name_key(weapon.name)))
    if yards:
        yield lambda weapon: weapon.is_ranged or yards <= max(1, weapon.reach.most if weapon.reach else 1)


def _is_a_blow(weapon: Weapon, attack: Attack, yards: float | None) -> bool:
    if attack.thrown and not (weapon.is_ranged or attack.unarmed):
        raise Refusal(f"{weapon.name} has no range, so it cannot be thrown.", "/sheet weapon stats:range x0.8/x1.5")
    if attack.mode and not weapon.is_melee and not (attack.shooting or attack.shots or attack.fire):
        raise Refusal(f"{weapon.name} has no reach, so it cannot strike a blow.", "punch", "shoot")
    if weapon.reach and weapon.is_ranged:
        beyond = not attack.mode and (yards or 0) > max(1, weapon.reach.most)
        return not (attack.thrown or attack.shooting or beyond)
    return weapon.is_melee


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
    if target.has(DEAD):
        play.forbid(f"{target.name} is already Dead.")
    return target


def will_to_attack(actor: Fighter) -> Tally | None:
    """The Will roll that the Suppressed must make to attack at all."""
    return target_number(actor, RollFor.WILL) if actor.has(SUPPRESSED) else None


def perform(play: Play, actor: Fighter, planned: Plan) -> None:
    will = will_to_attack(actor)
    if will and not resist(play, actor.id, "Suppressed: Will", will, "dares to attack").success:
        play.section.conclude(Result.PREVENTED, f"{actor.name} is too suppressed to attack")
    else:
        planned.perform(play, actor)
