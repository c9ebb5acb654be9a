"""Modifiers that any kind of attack may have, and the number that they come to."""

from collections.abc import Iterable, Iterator

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import figure
from rules.core.combat import ground
from rules.core.combat.attacks import merge_modifiers, range_between
from rules.core.grid.squares import Square
from rules.core.model.report import Modifier, Tally
from rules.gurps.basics import light, locations, spread
from rules.gurps.basics.damage import Damage
from rules.gurps.basics.light import Light
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import COVER, Posture, posture_of
from rules.gurps.basics.ranges import size_modifier
from rules.gurps.basics.traits import NIGHT_VISION
from rules.gurps.model.declarations import Attack
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Weapon

LOWEST_SKILL = 3


def tallied(weapon: Weapon, attack: Attack, known: Iterable[Modifier]) -> Tally:
    return Tally(label="skill", base=weapon.skill, modifiers=tuple(merge_modifiers(list(known), attack.modifiers)))


def capped(tally: Tally, most: int) -> Tally:
    return tally.plus(Modifier(label=f"capped at {most}", value=min(0, most - tally.total)))


def require_a_chance(play: Play, tally: Tally) -> None:
    if tally.total < LOWEST_SKILL:
        play.forbid(f"There is no roll below skill {LOWEST_SKILL}: {tally} comes to {figure(tally.total)}.")


def stated_size(play: Play, attack: Attack) -> int | None:
    if attack.width and attack.size is not None:
        raise Refusal("That gives two sizes. Keep one.")
    return size_modifier(attack.width, play.settings.range) if attack.width else attack.size


def size_of(play: Play, target: Fighter, attack: Attack) -> int:
    stated = stated_size(play, attack)
    return target.sheet.sm if stated is None else stated


def require_narrow(play: Play, part: Part | None, damage: Damage) -> None:
    if part in (Part.VITALS, Part.EYE) and not damage.type.is_narrow:
        play.forbid(f"Only impaling, piercing and tight beams can target the {part}, and this does {damage}.")


def for_location(play: Play, target: Fighter, attack: Attack, damage: Damage) -> Iterator[Modifier]:
    part = attack.part
    if part is None:
        return
    if attack.random_part or (attack.spare_vitals and part is Part.VITALS):
        raise Refusal(f"That both names the {part} and rules it out. Keep one.")
    require_narrow(play, part, damage)
    body = target.sheet.body
    row = body and body.row_of(part)
    if part is not Part.TORSO and not row and (body or part in locations.OF_BEASTS):
        raise Refusal(f"{target.name} has no {part}.", "random location")
    if part is Part.EYE and play.settings.by_margin:
        play.forbid("With bursts set to spread, the eye cannot be aimed at.", "face")
    elif part is Part.EYE and attack.from_behind:
        play.forbid("An eye cannot be hit from behind.")
    if play.settings.by_margin:
        penalty = spread.AIMS[part].to_hit
    elif row and row.location.part is part and row.to_hit != locations.TO_HIT[part]:
        penalty = row.to_hit
    else:
        penalty = play.settings.table_set.to_hit(part, from_behind=attack.from_behind)
    yield Modifier(label=str(part), value=penalty, topic="location")


def for_posture(target: Fighter, stated: Posture | None, part: Part | None) -> Iterator[Modifier]:
    posture = stated or posture_of(target)
    if posture is not Posture.STANDING and part in (None, *locations.LOW):
        yield Modifier(label=f"target {posture.lower()}", value=-2, topic="posture")


def for_cover(play: Play, actor: Fighter, target: Fighter, stated: bool | None) -> Iterator[Modifier]:
    mapped = ground.cover(play, actor, target, stated=stated is not None)
    if (mapped or target.has(COVER)) if stated is None else stated:
        yield Modifier(label="cover", value=-2, topic="cover")


def for_darkness(
    play: Play, actor: Fighter, target: Fighter | None, attack: Attack, yards: float
) -> Iterator[Modifier]:
    """The penalty for darkness, by the best light among those in the attack, in the scene and on the map."""
    scene, named = () if attack.dark else play.settings.lights, [source.name for source in attack.lights]
    lights = [*attack.lights, *(source for source in scene or () if source.name not in named)]
    where, night_vision = target.square if target else attack.spot, actor.sheet.level_of(NIGHT_VISION)
    if play.board.lamps and where and attack.dark is None:
        scene, lights = scene or (), [*lights, *_shining_on(play, where, night_vision)]
    if (
        (scene is None and not named)
        or attack.dark is False
        or any(typed.topic == "light" for typed in attack.modifiers)
    ):
        return
    options = [Modifier(label="total darkness", value=light.TOTAL_DARKNESS, topic="light")]
    play.budget.spend(Work.LIGHT, len(lights))
    for source in lights:
        off = _yards_from_target(play, source, actor, target, attack, yards)
        value = light.darkness(source.at_source, off, night_vision)
        seeing = f" with Night Vision {night_vision}" if night_vision else ""
        options.append(Modifier(label=f"{source.name} {figure(off)} yd off{seeing}", value=value, topic="light"))
    if play.board.lamps and where and attack.dark is None and not named:
        play.section.assume("the light, by the map")
    yield max(options, key=lambda option: option.value)


def _shining_on(play: Play, square: Square, night_vision: int) -> list[Light]:
    play.budget.spend(Work.SQUARE_SEEN_THROUGH, len(play.board.lamps))
    return [
        Light(name=lamp.name, penalty=lamp.level, yards=yards)
        for lamp in play.board.lamps
        if (yards := play.board.distance(lamp.square, square)) <= light.light_range(lamp.level, night_vision)
        if ground.sees(play, lamp.square, square)
    ]


def _yards_from_target(
    play: Play, source: Light, actor: Fighter, target: Fighter | None, attack: Attack, yards: float
) -> float:
    if attack.from_light is not None and source not in attack.lights:
        return attack.from_light
    if source.yards is not None:
        return source.yards
    if source.carried or source.bearer == actor.id:
        return yards
    if source in attack.lights:
        name = source.name
        raise Refusal(f"Say how far the {name} is from the target.", f"{name} 6 yd from target", f"my {name}")
    bearer = play.in_sight.get(source.bearer or 0)
    if bearer and target and (bearer is target or (known := range_between(play, bearer, target))):
        return 0 if bearer is target or not known else known.length
    beside_attacker = bearer is not None and bearer.team == actor.team
    play.section.assume(f"the {source.name} is beside {actor.name if beside_attacker else 'the target'}")
    return yards if beside_attacker else 0
