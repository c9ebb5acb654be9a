"""What every volley must work out first: who fires what, with how many dice, from how far."""

from dataclasses import dataclass
from typing import Any

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure
from rules.core.combat import ground
from rules.core.combat.attacks import at_someone, expand_again, known_range, merge_modifiers, target_of, weapon_of
from rules.core.engine.play import AnyPlay
from rules.core.grid.board import Terrain
from rules.core.model.characters import Range
from rules.core.model.marker_modifiers import attackers_markers, targets_markers
from rules.core.model.markers import GONE_TO_GROUND, TO_HIT
from rules.core.model.modifiers import Modifier
from rules.wargames.declarations import Attack
from rules.wargames.markers import CONCEALED, DUG_IN, EXPOSED, HARD_COVER
from rules.wargames.rolls import off_the_number
from rules.wargames.units import Unit, Weapon, models_left

_ON_THE_MAP = {Terrain.SOFT_COVER: (CONCEALED,), Terrain.HARD_COVER: (CONCEALED, HARD_COVER)}
_STATED_AS = {
    CONCEALED: "concealed",
    GONE_TO_GROUND: "gone_to_ground",
    DUG_IN: "dug_in",
    EXPOSED: "exposed",
    HARD_COVER: "hard_cover",
}


@dataclass(frozen=True)
class Volley:
    attack: Attack
    firer: Unit
    target: Unit
    weapon: Any
    dice: int
    distance: Range | None
    long_range: bool
    cover: Terrain

    def assume_range(self, play: AnyPlay) -> None:
        """Notes on the card that short range is assumed, if the distance or the weapon's range is not known."""
        if self.attack.long_range is None and (self.distance is None or self.weapon.range is None):
            play.section.assume("short range")

    def target_is(self, marker: str) -> bool:
        """Whether the target counts as having a marker: as the attack states, or else by its markers or the map."""
        stated: bool | None = getattr(self.attack, _STATED_AS[marker])
        return (self.target.has(marker) or marker in _ON_THE_MAP.get(self.cover, ())) if stated is None else stated

    def harder_by(self, *markers: str, by_range: bool = True) -> tuple[Modifier, ...]:
        """What adds to the roll needed to hit: long range, these markers, what was typed, and the GM's own markers."""
        known = [
            Modifier(label="long range", value=int(by_range and self.long_range), topic="long_range"),
            *(
                Modifier(
                    label=marker, value=_sign(_STATED_AS[marker]) * self.target_is(marker), topic=_STATED_AS[marker]
                )
                for marker in markers
            ),
        ]
        # Rulebooks print `concealed +1` and players type `concealed -1`, and both mean that it is harder.
        typed = [
            each.replace(value=_sign(each.topic) * abs(each.value)) if each.topic else off_the_number(each, TO_HIT)
            for each in self.attack.modifiers
        ]
        marked = (
            *attackers_markers(self.firer, self.attack.modifiers),
            *targets_markers(self.target, self.attack.modifiers),
        )
        return (*merge_modifiers(known, typed), *(off_the_number(each, TO_HIT) for each in marked))


def _sign(topic: str) -> int:
    """1 for what makes the target harder to hit, and −1 for what makes it easier."""
    return -1 if topic == "exposed" else 1


def plan(play: AnyPlay, firer: Unit, declared: Attack) -> Volley:
    attack = at_someone(play, firer, expand_again(play, firer, declared))
    target = target_of(play, firer, attack.target)
    weapon = weapon_of(play, firer, firer.sheet.weapons, attack.weapon)
    if out := play.out_of_fight(target.id):
        play.forbid(f"{target.name} is no longer a target: it is {out.name}.")
    if weapon.name in firer.condition.fired:
        play.forbid(f"{firer.name} has fired its {weapon.name} in this turn. Name another weapon.", "/turn done")
    if attack.moving and firer.condition.fired and not firer.condition.moved:
        play.forbid(f"A unit moves before it shoots, and {firer.name} has fired in this turn.")
    if attack.to and firer.condition.moved:
        play.forbid(f"A unit moves once, and {firer.name} has moved in this turn.")
    if attack.moving and not firer.condition.moved and attack.range is None and attack.long_range is None:
        ground.require_destination(firer, attack.to)
    firer = ground.after_moving(play, firer, attack.to)
    distance = _distance(play, firer, target, attack)
    return Volley(
        attack=attack.replace(weapon=weapon.name),
        firer=firer,
        target=target,
        weapon=weapon,
        dice=_dice(play, firer, weapon, attack),
        distance=distance,
        long_range=_is_long(play, weapon, distance, attack),
        cover=ground.cover(play, firer, target, stated=attack.concealed is False or bool(attack.cover_save)),
    )


def _dice(play: AnyPlay, firer: Unit, weapon: Weapon, attack: Attack) -> int:
    armed = min(models_left(firer), weapon.models or models_left(firer))
    if (attack.models or 1) > armed:
        play.forbid(f"{firer.name} has {counted(armed, 'model')} left to fire the {weapon.name}.")
    firing = attack.models or armed or 1
    most = firing * weapon.shots
    dice = attack.shots * (firing if _is_for_each_model(play, weapon, attack) else 1) if attack.shots else most
    if dice > most:
        play.section.footnotes.append(f"The sheet gives {counted(most, 'shot')}")
    limits.ROUNDS.check(dice)
    return dice


def _is_for_each_model(play: AnyPlay, weapon: Weapon, attack: Attack) -> bool:
    """So it is in `3 models, 2 shots`, if that is what each has or is too few to go round."""
    if attack.for_each_model or not (attack.shots and attack.models and attack.models > 1):
        return attack.for_each_model
    is_each = attack.shots == weapon.shots or attack.shots < attack.models
    play.section.assume(f"{counted(attack.shots, 'shot')} {'each' if is_each else 'in all'}")
    return is_each


def _distance(play: AnyPlay, firer: Unit, target: Unit, attack: Attack) -> Range | None:
    if attack.range is not None:
        return Range(length=attack.range, unit="in")
    is_stale = attack.moving and not (attack.to or (firer.square and firer.condition.moved))
    return known_range(play, firer, target, moving=is_stale or attack.long_range is not None)


def _is_long(play: AnyPlay, weapon: Weapon, distance: Range | None, attack: Attack) -> bool:
    """Whether the shot is at long range, which is past half the weapon's range."""
    if distance is None or weapon.range is None:
        return bool(attack.long_range)
    inches, reach = figure(distance.length), figure(weapon.range)
    if distance.length > weapon.range:
        play.forbid(f"{inches} in is past the {weapon.name}’s range of {reach} in.", "/act description:move")
    long = distance.length > weapon.range / 2
    if attack.long_range not in (None, long):
        raise Refusal(f"That gives two ranges: of {reach} in, {inches} is {'long' if long else 'short'}. Keep one.")
    return long
