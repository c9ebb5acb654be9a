"""How a fighter fights by itself."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.core.base.text import counted
from rules.core.combat.gunfire import aim_taken
from rules.core.engine.system import Option, Tactics
from rules.core.tactics.situation import Situation
from rules.katzbalger.attack import MELEE_YARDS
from rules.katzbalger.markers import DAMAGED, LOW_POSTURES
from rules.katzbalger.sheet import Fighter, Weapon
from rules.katzbalger.tables import Position

_BURST, _MOST_WEAPONS = 3, 4
_SHARE_AFTER_A_TURN = 0.45
"""How much of an aimed shot's worth is left, since aiming costs a turn."""


def options(situation: Situation) -> Iterator[Option]:
    for foe in situation.foes:
        for weapon in situation.actor.sheet.weapons[:_MOST_WEAPONS]:
            yield from _with(situation, foe, weapon)
    yield situation.action("wait", "wait", 0, "it can hurt nobody")


def _worth(situation: Situation, foe: Fighter, **facts: object) -> float:
    prospect = situation.prospect(foe, **facts)
    return (prospect.fells + min(prospect.lands, prospect.harm / foe.sheet.hp)) / 2 if prospect else 0


def _with(situation: Situation, foe: Fighter, weapon: Weapon) -> Iterator[Option]:
    actor, far = situation.actor, situation.range_to(foe)
    if far is None and weapon.is_ranged:
        return
    reach, facts = max(MELEE_YARDS, situation.play.board.scale), dict[str, Any](weapon=weapon.name)
    if weapon.is_ranged:
        reach, facts = weapon.reach(actor.sheet.level_with(weapon)), facts | situation.range_to_state(foe)
    is_damaged, is_in_sight = actor.has_on(weapon, DAMAGED), situation.sees(foe)
    if is_damaged or not is_in_sight or (far or 0) > reach:
        worth = _worth(situation, foe, weapon=weapon.name, force=True, range=min(far or 0, reach))
        if is_damaged:
            yield situation.action(
                "repair", f"repair {weapon.name}", worth / 2, "it is damaged", foe, weapon=weapon.name
            )
        else:
            yield from situation.closing_in(foe, reach, worth)
        if is_damaged or not (weapon.is_ranged and is_in_sight):
            return
    words, best = f"{weapon.name} at {foe.name}", _worth(situation, foe, **facts)
    yield situation.attack(foe, words, best, **facts)
    if (shots := min(weapon.rate or 1, _BURST)) > 1:
        burst = _worth(situation, foe, shots=shots, **facts)
        yield situation.attack(foe, f"{words}, {counted(shots, 'shot')}", burst, shots=shots, **facts)
        best = max(best, burst)
    if weapon.is_ranged and not situation.is_reckless:
        yield from _steadying(situation, foe, facts, best)
    elif not weapon.is_ranged and actor.has(*LOW_POSTURES):
        why = "it strikes badly from the ground"
        yield situation.action("go prone", "stand up", 2 * best + 0.001, why, posture=Position.STANDING)


def _steadying(situation: Situation, foe: Fighter, facts: Mapping[str, Any], now: float) -> Iterator[Option]:
    actor, weapon = situation.actor, facts["weapon"]
    seconds = aim_taken(actor, weapon, foe.id) + situation.play.settings.aim_seconds
    worth = _worth(situation, foe, aimed=True, seconds=seconds, **facts) * _SHARE_AFTER_A_TURN
    yield situation.action(
        "aim", f"aim {weapon} at {foe.name}", worth, "for a surer shot", foe, target=foe.id, weapon=weapon
    )
    is_pressed = (situation.range_to(situation.foes[0]) or 0) <= situation.move
    if situation.is_cautious and not (is_pressed or actor.has(*LOW_POSTURES)):
        yield situation.action("go prone", "go prone", 2 * now, "to be a smaller target", posture=Position.LYING)


TACTICS = Tactics(
    options,
    lambda fighter: any(each.is_ranged for each in fighter.sheet.weapons),
    locations=("chest", "abdomen", "head", "eye", "neck", "shoulder", "arm", "hand", "leg", "foot"),
    ways_to_attack=("3 shots", "full auto"),
    suits=lambda weapon, way: way != "full auto" or weapon.rate != 1,
    other_actions=(
        "aim {weapon} at {target}",
        "go prone",
        "kneel",
        "open door",
        "shut door",
        "stand up",
        "flee",
        "wait",
    ),
)
