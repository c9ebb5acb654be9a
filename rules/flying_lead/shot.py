"""Working out a shot before any die is rolled: what each side adds to its die."""

from dataclasses import dataclass
from itertools import islice
from math import ceil

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal, Unmeasured
from rules.core.base.text import counted, figure, listed
from rules.core.combat import ground
from rules.core.combat.attacks import (
    at_someone,
    expand_again,
    merge_modifiers,
    range_between,
    source_of_range,
    target_of,
    weapon_of,
)
from rules.core.grid.board import Terrain
from rules.core.grid.squares import Square
from rules.core.model.characters import Range
from rules.core.model.marker_modifiers import attackers_markers, marker_modifiers, targets_markers
from rules.core.model.markers import ALL_ROLLS, GONE_TO_GROUND, HIDDEN, PRONE, SHAKEN, TO_BE_HIT
from rules.core.model.modifiers import Modifier, total
from rules.flying_lead import concentration
from rules.flying_lead.activation import require_steady
from rules.flying_lead.declarations import Attack, Cover
from rules.flying_lead.figures import CENTIMETRES, Figure, Play, Weapon
from rules.flying_lead.markers import HARD_COVER, SOFT_COVER
from rules.flying_lead.rolls import DEFENCE

SHAKEN_PENALTY = -2
_ON_THE_TARGETS_ROLL = ("aimed", "shaken", "concentrated")
_TARGETS_NUMBERS = ("armour", TO_BE_HIT)
"""The topics on the firer's roll that would give away a figure of the target's."""


@dataclass(frozen=True)
class Shot:
    attack: Attack
    target: Figure
    weapon: Weapon
    distance: Range | None
    band: int
    rank: int
    cover: Cover
    firer_adds: tuple[Modifier, ...]
    target_adds: tuple[Modifier, ...]

    @property
    def harder_to_choose_by(self) -> int | None:
        """Passing over the closest target takes a Quality test, one harder for each further target passed over."""
        return None if self.rank == 1 else self.rank - 2

    @property
    def targets_state(self) -> str | None:
        """The target's column of the ladder: Gone to Ground, Shaken, or None if it is fresh."""
        marker = self.target.marker(GONE_TO_GROUND, SHAKEN)
        return marker.name if marker else None

    @property
    def firer_adds_targets_numbers(self) -> bool:
        return any(modifier.topic in _TARGETS_NUMBERS for modifier in self.firer_adds)


def require_working(play: Play, actor: Figure, weapon: Weapon) -> None:
    if actor.is_jammed(weapon):
        play.forbid(f"{actor.name}’s {weapon.name} is Jammed.", "/act description:repair")


def band_at(centimetres: float, weapon: Weapon) -> int:
    return max(1, ceil(round(centimetres / CENTIMETRES[weapon.range], 6)))


def plan(play: Play, actor: Figure, declared: Attack) -> Shot:
    require_steady(play, actor)
    attack = at_someone(play, actor, expand_again(play, actor, declared))
    target: Figure = target_of(play, actor, attack.target)
    weapon = weapon_of(play, actor, actor.sheet.weapons, attack.weapon)
    if out := play.out_of_fight(target.id):
        play.forbid(f"{target.name} is no longer a target: it is marked {out.name}.")
    require_working(play, actor, weapon)
    rank = attack.rank or _rank(play, actor, target)
    ambush = actor.has(HIDDEN) if attack.ambush is None else attack.ambush

    distance, band = _distance(play, actor, target, weapon, attack)
    cover = _cover(play, actor, target, attack)
    extra = concentration.extra_shooters(play, actor, target, attack)
    settings, shaken = play.settings, target.has(SHAKEN)
    prone = (target.has(PRONE) if attack.prone is None else attack.prone) and not shaken
    for_firer = [
        Modifier(label="Combat", value=actor.sheet.combat, topic="combat"),
        Modifier(label=weapon.name, value=weapon.bonus, topic="weapon"),
        Modifier(label=f"band {band}", value=settings.range_band * (band - 1), topic="band"),
        Modifier(label=str(cover), value=0 if cover is Cover.NONE else settings.cover, topic="cover"),
        Modifier(label="target prone", value=settings.prone if prone else 0, topic="prone"),
        Modifier(label="armour", value=-target.sheet.armour, topic="armour"),
        Modifier(label="ambush", value=settings.ambush if ambush else 0, topic="ambush"),
    ]
    for_target = [
        Modifier(label="Combat", value=target.sheet.combat),
        Modifier(label="Shaken", value=SHAKEN_PENALTY if shaken else 0, topic="shaken"),
        Modifier(label="aimed at", value=settings.aimed if attack.aimed else 0, topic="aimed"),
        Modifier(
            label=counted(extra, "extra shooter"),
            value=settings.concentrated_fire * extra,
            topic="concentrated",
        ),
    ]
    on_target = [typed for typed in attack.modifiers if (typed.topic or typed.beside) in _ON_THE_TARGETS_ROLL]
    on_firer = [typed for typed in attack.modifiers if typed not in on_target]
    firer_adds = [
        *_armour_or_cover(merge_modifiers(for_firer, on_firer)),
        *attackers_markers(actor, on_firer),
        *(each.replace(topic=TO_BE_HIT) for each in targets_markers(target, on_firer)),
    ]
    if 6 + total(firer_adds) <= 1:
        told = ", ".join(str(each) for each in firer_adds if each.topic not in _TARGETS_NUMBERS)
        play.forbid(f"Even a 6 could not win: {told}.")
    return Shot(
        attack=attack.replace(weapon=weapon.name),
        target=target,
        weapon=weapon,
        distance=distance,
        band=band,
        rank=rank,
        cover=cover,
        firer_adds=tuple(firer_adds),
        target_adds=(*merge_modifiers(for_target, on_target), *marker_modifiers(target, DEFENCE, ALL_ROLLS)),
    )


def _armour_or_cover(modifiers: list[Modifier]) -> list[Modifier]:
    """Body armour counts in place of cover and lying prone, when it is worth more than both together."""
    armour = [modifier for modifier in modifiers if modifier.topic == "armour"]
    shelter = [modifier for modifier in modifiers if modifier.topic in ("cover", "prone")]
    lesser = shelter if total(armour) < total(shelter) else armour
    return [modifier for modifier in modifiers if modifier not in lesser]


def _distance(play: Play, actor: Figure, target: Figure, weapon: Weapon, attack: Attack) -> tuple[Range | None, int]:
    """The distance to remember, in centimetres or in this weapon's sticks, and the band that it falls in."""
    if attack.range is not None:
        band = band_at(attack.range, weapon)
        if attack.band not in (None, band):
            raise Refusal(f"That gives two ranges: {figure(attack.range)} cm is band {band} for the {weapon.name}.")
        return Range(length=attack.range, unit="cm"), band
    if attack.band:
        return Range(length=attack.band, unit=weapon.range.value), attack.band
    known = range_between(play, actor, target)
    if known is None:
        play.section.assume("band 1")
        return None, 1
    if known.unit not in ("cm", weapon.range):
        reason = f"Say the range: the last was in {known.unit} sticks, not the {weapon.name}’s."
        bands = [f"band {each}" for each in (1, 2, 3)]
        raise Unmeasured(reason, "band 2", "30 cm", what="range", words="{} cm", choices=bands)
    band = band_at(known.length, weapon) if known.unit == "cm" else int(known.length)
    far = f"{figure(known.length)} cm" if known.unit == "cm" else f"band {band}"
    play.section.assume(f"{far}, {source_of_range(actor, target)}")
    return known, band


def _rank(play: Play, actor: Figure, target: Figure) -> int:
    """1 if the target is the closest enemy in sight, 2 if it is the next, and so on.

    Enemies in cover and enemies in the open are ranked apart.
    """
    if not (eye := actor.square) or not target.square:
        friends = (each for each in play.still_fighting if each.team == target.team)
        if next(islice(friends, 1, None), None):
            play.section.assume("the closest target")
        return 1

    def view(of: Figure, square: Square) -> tuple[bool, bool]:
        terrain = ground.between(play, eye, square)
        return terrain is Terrain.WALL, bool(terrain) or of.has(SOFT_COVER, HARD_COVER)

    play.budget.spend(Work.CHARACTER_LOOKED_AT, len(play.characters))
    far, seen = eye.steps_to(target.square), view(target, target.square)
    closer = [
        each.name
        for each in play.still_fighting
        if each.team != actor.team and each.square and eye.steps_to(each.square) < far
        if view(each, each.square) == seen
    ]
    if closer:
        play.section.assume(f"{listed(closer, most=4)} {'are' if closer[1:] else 'is'} closer, by the map")
    return 1 + len(closer)


def _cover(play: Play, actor: Figure, target: Figure, attack: Attack) -> Cover:
    if attack.covered and attack.cover is Cover.NONE:
        raise Refusal("That has the target both in cover and out of it. Keep one.")
    mapped = ground.cover(play, actor, target, stated=bool(attack.cover) or target.has(HARD_COVER))
    if attack.cover or mapped:
        return attack.cover or Cover(str(mapped))
    if marker := target.marker(SOFT_COVER, HARD_COVER):
        return Cover(marker.name.lower())
    if attack.covered:
        play.section.assume("the cover is soft")
    return Cover.SOFT if attack.covered else Cover.NONE
