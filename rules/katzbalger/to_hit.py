"""Reading the tables for one attack on one target."""

from collections.abc import Iterable, Iterator, Mapping

from rules.core.base.refusal import Refusal, Unmeasured
from rules.core.base.text import figure, listed
from rules.core.combat.gunfire import BURST
from rules.core.model.modifiers import Modifier, Tally
from rules.katzbalger import bodies, tables, weapon_classes
from rules.katzbalger.bodies import Body, Table
from rules.katzbalger.declarations import Attack, Stance
from rules.katzbalger.markers import DAMAGED
from rules.katzbalger.sheet import Fighter, Play, Weapon
from rules.katzbalger.tables import GRADED, POSTURES, GunSize, Position, row_for
from rules.katzbalger.weapon_classes import SIGHTS, Frame, WeaponClass, at_aim_time

Positions = Mapping[Position, int]
"""The positions that a character is in, each with its level."""


def positions(character: Fighter, stated: Iterable[Stance]) -> Positions:
    """A character's positions: those that the attack states, and those of its markers. A stated posture wins."""
    said = {stance.position: stance.grade for stance in stated}
    for exclusive in (POSTURES, (Position.SIDE, Position.BACK), (Position.FLYING, Position.FALLING)):
        if len(clash := [each.lower() for each in said if each in exclusive]) > 1:
            raise Refusal(f"That has {character.name} both {listed(clash)}. Keep one.")
    overruled = POSTURES if said.keys() & POSTURES else ()
    marked = {each: marker for each in Position if each not in overruled and (marker := character.marker(each))}
    return {each: marker.level or 1 for each, marker in marked.items()} | said


def number_to_reach(play: Play, target: Fighter, theirs: Positions, *, ranged: bool) -> Tally:
    dodge = target.sheet.dodge
    tally = Tally(label="difficulty", base=play.settings.difficulty).plus(Modifier(label="Dodge", value=dodge))
    if ranged:
        for position in GRADED:
            lost = min(dodge, theirs.get(position, 0))
            tally, dodge = tally.plus(Modifier(label=position.lower(), value=-lost)), dodge - lost
    return tally


def for_positions(own: Positions, theirs: Positions, level: int, frame: Frame) -> Iterator[Modifier]:
    ranged = frame is not Frame.MELEE
    for position, (mine, yours) in (tables.AT_RANGE if ranged else tables.IN_MELEE).items():
        yield Modifier(label=position.lower(), value=mine if position in own else 0, topic=f"own {position}")
        yield Modifier(label=f"target {position.lower()}", value=yours if position in theirs else 0, topic=position)
    for position in GRADED if ranged else (Position.TREACHEROUS,):
        if grade := own.get(position):
            yield Modifier(label=f"{position.lower()} {grade}", value=min(0, level - grade), topic=f"own {position}")
    if ranged and Position.ENGAGED in own:
        penalty = tables.SHOOTING_WHILE_ENGAGED.get(frame, tables.LONG_GUN_WHILE_ENGAGED)
        yield Modifier(label="engaged", value=penalty, topic=f"own {Position.ENGAGED}")
    if ranged and (others := theirs.get(Position.ENGAGED)):
        penalty = tables.FOR_EACH_IN_THE_MELEE * others
        yield Modifier(label=f"target engaged with {others}", value=penalty, topic=Position.ENGAGED)


def for_movement(play: Play, attack: Attack, theirs: Positions) -> Iterator[Modifier]:
    airborne = theirs.keys() & {Position.FLYING, Position.FALLING} and attack.moving is not False
    if attack.speed is None and (attack.moving or attack.inline is not None or airborne):
        examples = "target moving 10 ft/s", "target stationary"
        raise Unmeasured(
            "Say how fast the target is moving.", *examples, what="speed in ft/s", words="target moving {} ft/s"
        )
    if attack.own_speed is None and attack.running:
        examples = "I'm running 10 ft/s", "from a vehicle at 30 mph"
        raise Unmeasured("Say how fast you are moving.", *examples, what="speed in ft/s", words="I'm running {} ft/s")
    if attack.speed and attack.moving is False:
        raise Refusal("That has the target both still and moving. Keep one.")
    if attack.speed:
        if attack.inline is None:
            play.section.assume("the target moves sideways")
        motion, way = _motion(attack.speed), "inline" if attack.inline else "sideways"
        value = motion.inline if attack.inline else motion.sideways
        yield Modifier(label=f"target {way} at {figure(attack.speed)} ft/s", value=value, topic="speed")
    if attack.own_speed:
        motion, way = _motion(attack.own_speed), "in a vehicle" if attack.in_vehicle else "running"
        value = motion.in_vehicle if attack.in_vehicle else motion.running
        yield Modifier(label=f"{way} at {figure(attack.own_speed)} ft/s", value=value, topic="own speed")


def _motion(speed: float) -> tables.Motion:
    return tables.MOVEMENT[row_for(round(speed), tables.MOVEMENT)]


def row_as_held(weapon: Weapon, attack: Attack) -> WeaponClass:
    """The weapon's row of the aim time table. A bipod, a steady rest or one hand on an armour-borne gun changes it."""
    in_one_hand = "one-handed" if attack.one_handed and weapon.row.frame is Frame.MOUNTED else None
    mount = in_one_hand or attack.mount
    row = weapon.row if mount is None else weapon_classes.on_mount(weapon.row, mount)
    if row is None:
        raise Refusal(f"The tables have no “{mount}” row for the {weapon.name} ({weapon.type}). Leave that out.")
    return row


def for_aim(weapon: Weapon, row: WeaponClass, seconds: int) -> Iterator[Modifier]:
    yield Modifier(
        label=f"aimed {seconds} s" if seconds else "no aim", value=at_aim_time(row.aim, seconds), topic="aim"
    )
    if weapon.sight:
        yield Modifier(label=weapon.sight, value=at_aim_time(SIGHTS[weapon.sight][1], seconds), topic="sight")


def for_firing(weapon: Weapon, attack: Attack, shots: int) -> Iterator[Modifier]:
    yield Modifier(label=f"{shots} shots", value=tables.FULL_AUTO[row_for(shots, tables.FULL_AUTO)], topic="shots")
    if load := attack.load or weapon.load:
        yield Modifier(label=load, value=tables.LOADS[load], topic="load")
    if attack.one_handed and (columns := tables.ONE_HANDED.get(weapon.row.frame)):
        yield Modifier(label="one-handed", value=columns[(shots > 1) + (shots > BURST)], topic="one-handed")


def gun_size(weapon: Weapon, attack: Attack, shots: int) -> tuple[list[Modifier], float]:
    """The modifiers for a gun that is too big or unfamiliar, and the recoil that they add up to."""
    rows: dict[str, tuple[int, float]] = {}
    if fit := attack.fit or weapon.fit:
        rows[fit] = tables.GUN_SIZE[fit, shots > 1]
    if attack.unfamiliar or weapon.unfamiliar:
        rows["unfamiliar"] = tables.UNFAMILIAR
    modifiers = [Modifier(label=label, value=value, topic=label) for label, (value, _) in rows.items()]
    return modifiers, sum(recoil for _, recoil in rows.values())


def called_shot(target: Fighter, attack: Attack) -> tuple[list[Modifier], Table]:
    """The modifier for a called shot, if there is one, and the table on which each hit is placed."""
    parts, body = list(dict.fromkeys(each.part for each in attack.called)), target.sheet.body
    if sum((bool(parts), attack.at_gun, attack.inches is not None)) > 1:
        raise Refusal("That calls two shots. Keep one: a location, a weapon, or a size.")
    if attack.at_gun:
        size = attack.gun_size or _size_of_gun(target)
        return [Modifier(label=f"at the {size}", value=tables.AT_A_GUN[size], topic="location")], bodies.A_WEAPON
    if attack.inches is not None:
        if attack.inches < min(tables.BY_DIAMETER):
            raise Refusal("Nothing under 2 in across can be called.", "2 in across")
        value = tables.BY_DIAMETER[row_for(attack.inches, tables.BY_DIAMETER)]
        across = f"{figure(attack.inches)} in" if attack.inches < 12 else f"{figure(attack.inches / 12)} ft"
        return [Modifier(label=f"{across} across", value=value, topic="location")], bodies.TABLES[body]
    if not parts:
        return [], bodies.TABLES[body]
    if body is Body.VEHICLE:
        raise Refusal(f"{target.name} is a vehicle, and has no {parts[0]}. Call a size, or nothing.", "2 ft across")
    group = _group(parts)
    table = {up_to: bodies.spot_of(part, body) for up_to, part in group.parts.items()}
    return [Modifier(label="/".join(group.parts.values()), value=group.to_hit, topic="location")], table


def _group(parts: list[bodies.Part]) -> bodies.Group:
    if len(parts) == 1 and parts[0] in bodies.CALLED:
        return bodies.Group(bodies.CALLED[parts[0]], {1: parts[0]})
    for group in bodies.GROUPS:
        if set(group.parts.values()) == set(parts):
            return group
    groups = ("/".join(group.parts.values()) for group in bodies.GROUPS)
    raise Refusal(f"The {listed(parts)} can be called only as one of these groups.", *groups)


def weapon_in_hand(fighter: Fighter) -> Weapon | None:
    """Of the weapons that are not Damaged, the one that the fighter last used, or else the first."""
    weapons = [each for each in fighter.sheet.weapons if not fighter.has_on(each, DAMAGED)]
    last = fighter.condition.last_attack
    return min(weapons, key=lambda weapon: not last or weapon.name != last.weapon, default=None)


def _size_of_gun(target: Fighter) -> GunSize:
    weapon = weapon_in_hand(target)
    if weapon is None or not weapon.is_ranged:
        raise Refusal(f"Say the size of {target.name}’s weapon.", *(f"at his {size}" for size in GunSize))
    if weapon.row.frame is Frame.PISTOL:
        sizes = {"short pistol": GunSize.SMALL_PISTOL, "medium pistol": GunSize.MEDIUM_PISTOL}
        return sizes.get(weapon.type, GunSize.LARGE_PISTOL)
    return GunSize.SMG if weapon.row.frame is Frame.SMG else GunSize.LONG_GUN
