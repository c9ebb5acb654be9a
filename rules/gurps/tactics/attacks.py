"""The ways in which a fighter can attack one foe with one weapon, each with its worth."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.core.base.text import counted
from rules.core.engine.kept import Prospect
from rules.core.engine.system import Option
from rules.core.tactics.situation import BEST_ODDS, Situation
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import STUNNED
from rules.gurps.basics.traits import EXTRA_ATTACK
from rules.gurps.model.declarations import Maneuver, Mode, Unarmed
from rules.gurps.model.fighter import Fighter, hp_of, loaded
from rules.gurps.model.weapon import Weapon
from rules.gurps.turns.ability import can_act

_MOST_SHOTS = 5
"""A longer burst hits little more, and the turns spent reloading lose fights."""
_MOST_BLOWS = 10
_FINISHES = 0.4
_LEAST_TO_NEED = 10
"""No option is weighed that would take the number needed below this."""
_PARTS = {Part.VITALS: -3, Part.NECK: -5, Part.SKULL: -7}
"""With their penalties by the book, which only decide whether they are worth weighing."""


class Way(NamedTuple):
    """An attack, as its facts and its words."""

    foe: Fighter
    weapon: str
    facts: dict[str, Any]
    words: tuple[str, ...] = ()
    why: str = BEST_ODDS

    def also(self, words: str, why: str = "", **facts: object) -> "Way":
        return self._replace(facts=self.facts | facts, words=(*self.words, words), why=why or self.why)


def plain_ways(actor: Fighter, foe: Fighter, weapon: Weapon | None) -> Iterator[Way]:
    """One for each way of striking, or for as many shots as it has. With no weapon, a punch."""
    if weapon is None:
        yield Way(foe, "punch", {"unarmed": Unarmed.PUNCH})
    elif not weapon.is_melee:
        shots = min(weapon.rate.shots, loaded(actor, weapon) or weapon.rate.shots, _MOST_SHOTS)
        way = Way(foe, weapon.name, {"weapon": weapon.name})
        yield way.also(counted(shots, "shot"), shots=shots) if shots > 1 else way
    elif len(swung := {each.is_swung for each in weapon.modes.each}) == 1:
        yield Way(foe, weapon.name, {"weapon": weapon.name})
    else:
        for mode in (Mode.SWING if is_swung else Mode.THRUST for is_swung in sorted(swung, reverse=True)):
            yield Way(foe, f"{weapon.name} {mode}", {"weapon": weapon.name, "mode": mode})


def worth_of(foe: Fighter, prospect: Prospect) -> float:
    """Half for bringing it down, and half for wounding it. A foe that is as good as beaten counts for less."""
    wounds = min(prospect.lands, 1.5 * prospect.harm / max(1, foe.sheet.max_hp))
    threat = 0.3 if hp_of(foe) <= 0 else 0.6 if foe.has(STUNNED) else 1
    return threat * (prospect.fells + wounds) / 2


def finer_ways(situation: Situation, way: Way, needs: int, *, is_a_blow: bool) -> Iterator[Way]:
    """The same attack with a location or an option, where its skill has room for one."""
    for part, penalty in _PARTS.items():
        if needs + penalty >= _LEAST_TO_NEED - 2:
            yield way.also(str(part), f"a hit to the {part} does more harm", part=part)
    if is_a_blow and (deception := (needs - _LEAST_TO_NEED - 2) // 2) > 0:
        yield way.also(f"deceptive -{2 * deception}", "to get past the defence", deceptive=True, traded=-2 * deception)
    is_safe = not any(map(can_act, situation.all_foes))
    if situation.is_reckless or (is_safe and not situation.is_cautious):
        why = "it is reckless" if situation.is_reckless else "no foe can strike back"
        yield way.also("all-out", why, maneuver=Maneuver.ALL_OUT)
        if is_a_blow:
            yield way.also("all-out strong", why, maneuver=Maneuver.ALL_OUT, strong=True)


def option_of(situation: Situation, way: Way, prospect: Prospect, *, is_a_blow: bool) -> Option:
    """With every Extra Attack that it has, if it is a blow."""
    blows = min(_MOST_BLOWS, 1 + situation.actor.sheet.level_of(EXTRA_ATTACK)) if is_a_blow else 1
    if blows > 1:
        way = way.also(counted(blows, "attack"), times=blows)
    why = (
        f"to finish {way.foe.name} off"
        if way.why == BEST_ODDS and prospect.fells > _FINISHES and way.foe.condition.injury
        else way.why
    )
    words = ", ".join([f"{way.weapon} at {way.foe.name}", *way.words])
    return situation.attack(way.foe, words, blows * worth_of(way.foe, prospect), why, **way.facts)
