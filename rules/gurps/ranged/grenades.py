"""Throwing or firing an explosive, at someone or at a spot."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure
from rules.core.combat.ground import require_room, require_sight
from rules.core.grid.board import Obstacle
from rules.core.grid.squares import Square
from rules.core.model.events import Result
from rules.core.model.markers import HIDDEN
from rules.core.model.modifiers import Modifier
from rules.core.model.report import Step
from rules.core.probability.chances import PastBudget, gathered
from rules.core.probability.dice import Pool
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.attack_roll import AttackRoll, note_cover_without_dr, stated_defence, with_its_effects
from rules.gurps.attacks.plan import Threatened
from rules.gurps.basics.locations import Part
from rules.gurps.basics.success import Outcome
from rules.gurps.harm.unapplied import left_to_the_gm
from rules.gurps.model.declarations import Attack, Caught
from rules.gurps.model.fighter import Fighter, muscle_of
from rules.gurps.model.pending_hits import Blast, Harm
from rules.gurps.model.play import Play
from rules.gurps.model.weapon import Weapon
from rules.gurps.ranged import explosions, gunnery
from rules.gurps.ranged.gunnery import RangedPlan, open_fire

AT_A_SPOT = 4
BEARINGS = (0, 60, 120, 180, 240, 300)
"""Which way a miss goes on a map, for each face of a die."""
_MOST_IN_THE_ODDS = 40


@dataclass(frozen=True)
class Lob(RangedPlan):
    target: Fighter | None
    to_hit: AttackRoll
    aimed_at: Square | None
    has_one_target: ClassVar[bool] = False

    def perform(self, play: Play, actor: Fighter) -> None:
        weapon = self.volley.weapon
        aim = self.target.name if self.target else self.aimed_at or "a spot"
        play.section.subtitle = f"{weapon.damage}, at {aim}, {figure(self.volley.yards)} yd"
        play.report.set_apart(each.character for each in self.attack.crowd if play[each.character].has(HIDDEN))
        rolled = open_fire(play, actor, self.volley, self.to_hit)
        if rolled is None:
            return
        outcome, bearings = rolled.throw.outcome, self._bearings(rolled.throw.outcome)
        direction = play.roll(Pool(1, len(bearings))) if bearings[1:] else None
        bearing = bearings[direction.total - 1 if direction else 0]
        off, square, stopped_by = self._landing(play, outcome, bearing)
        lands = f"lands {figure(off)} yd off"
        scattered = (
            "scatters, but is stopped short"
            if stopped_by
            else lands + ("" if square else ", and so that much further from everyone")
        )
        play.say(rolled.noted(scattered if off or stopped_by else ""))
        if direction:
            stopped = f"{stopped_by} stops it, and it " if stopped_by else ""
            play.say(
                Step(label="Direction, clockwise from north", roll=direction, outcome=f"{stopped}lands at {square}")
            )
        hurt = explosions.explode(play, self._blasts(play, actor, outcome, bearing))
        if weapon.effect:
            play.say(left_to_the_gm(weapon.effect))
        result, ends = (Result.HIT, "lands true") if outcome.success else (Result.MISSED, "goes wide")
        hurts = f" and hurts {counted(hurt, 'character')}" if hurt else ""
        play.section.conclude(result, f"{actor.name}’s {weapon.name} {ends}{hurts}", critical=outcome.critical)

    def threats(self, play: Play, actor: Fighter) -> Iterator[Threatened]:
        play, others_are_near = self._without_a_crowd(play, actor)
        reaching: dict[int, list[tuple[Blast, float]]] = {}
        for throw, chance in self.to_hit.chances():
            bearings = self._bearings(throw.outcome)
            for bearing in bearings:
                for victim, blast in self._blasts(play, actor, throw.outcome, bearing).items():
                    reaching.setdefault(victim, []).append((blast, chance / len(bearings)))
        for victim, blasts in reaching.items():
            yield Threatened(victim, list(gathered(blasts).items()))
        if others_are_near:
            raise PastBudget

    def _bearings(self, outcome: Outcome) -> tuple[int, ...]:
        """The directions in which the explosive may scatter, all equally likely. Only a miss on a map has several."""
        return BEARINGS if self.aimed_at and not outcome.success else (0,)

    def _landing(self, play: Play, outcome: Outcome, bearing: int) -> tuple[float, Square | None, Obstacle | None]:
        """How many yards from its aim the explosive lands and, on a map, in which square and what stopped it there."""
        off = 0 if outcome.success else scatter(outcome.margin, self.volley.yards)
        if self.aimed_at is None:
            return off, None, None
        square, stopped_by = play.board.landing_square(self.aimed_at, bearing, off)
        return play.board.distance(self.aimed_at, square) if stopped_by else off, square, stopped_by

    def _blasts(self, play: Play, actor: Fighter, outcome: Outcome, bearing: int) -> dict[int, Blast]:
        attack, (off, square, _) = self.attack, self._landing(play, outcome, bearing)
        weapon = self.volley.weapon
        harm = with_its_effects(actor, weapon, attack, Harm(damage=weapon.damage.wielded(muscle_of(actor))))
        named = attack.crowd
        if target := self.target:
            struck = Caught(
                character=target.id, direct=outcome.success, posture=attack.posture, cover_dr=attack.cover_dr
            )
            named = (struck, *named)
        caught = explosions.blasts_by_victim(play, named, play.public_name(actor.id), harm, square, off)
        if self.target and outcome.success and outcome.critical:
            caught[self.target.id] = caught[self.target.id].replace(critical=True)
        stated = {"defence": stated_defence(attack)} | ({"no_defence": True} if attack.no_defence else {})
        return {victim: blast.replace(**stated) for victim, blast in caught.items()}

    def _without_a_crowd(self, play: Play, actor: Fighter) -> tuple[Play, bool]:
        """A trial game with only the characters nearest the aim on its map, to keep the odds cheap.

        Also returns whether the blast could catch any character that was left out.
        """
        placed = {each.id: each.square for each in play.characters.values() if each.square}
        if not self.aimed_at or len(placed) <= _MOST_IN_THE_ODDS:
            return play, False
        reach = explosions.reach_of(self.volley.weapon.damage) + self.volley.yards / 2 + play.board.scale
        far = {each: play.board.distance(self.aimed_at, square) for each, square in placed.items()}
        kept = {actor.id, *self.attack.named, *sorted(far, key=far.__getitem__)[:_MOST_IN_THE_ODDS]}
        fewer = [each for each in play.characters.values() if each.id in kept or not each.square]
        return play.trial(play.before.replace(characters=fewer)), any(far[each] <= reach for each in far.keys() - kept)


def scatter(margin: int, yards: float) -> float:
    """A miss lands as many yards off as its margin, and at most half as far as it flew."""
    return min(margin, yards / 2)


def plan(play: Play, actor: Fighter, target: Fighter | None, weapon: Weapon, attack: Attack) -> Lob:
    if attack.part not in (None, Part.TORSO) or attack.at_weapon or attack.chinks:
        raise Refusal(
            "An explosion has no hit location. To land it beside someone, aim at a spot.", "at spot, Thug 1 yd"
        )
    volley = gunnery.prepare(play, actor, target, weapon, attack)
    if volley.shots > 1:
        raise Refusal("Explosives are resolved one at a time. Attack once for each.", "1 shot")
    square = target.square if target else attack.spot
    if attack.spot:
        require_room(play, attack.spot)
        require_sight(play, actor, attack.spot, str(attack.spot))
    explosions.require_distances(play, attack.crowd, square)
    if any(caught.direct or caught.internal for caught in attack.crowd):
        raise Refusal("Only the target can take a direct hit. Say how far off each of the others is.", "at Thug")
    if not target and (attack.posture or attack.cover_dr or attack.cover):
        raise Refusal("Say whose posture or cover DR that is, after their name.", "Thug 3 yd prone cover DR 4")
    note_cover_without_dr(play, attack.crowd)
    aimed_at = [Modifier(label="at a spot", value=AT_A_SPOT, topic="spot")]
    if target:
        aimed_at = [
            Modifier(label="size", value=to_hit.size_of(play, target, attack), topic="size"),
            *to_hit.for_posture(target, attack.posture, None),
            *to_hit.for_cover_and_markers(play, actor, target, attack.cover),
        ]
    tally = to_hit.tallied(weapon, attack, [*volley.modifiers, *aimed_at])
    to_hit.require_a_chance(play, tally)
    return Lob(volley, target, AttackRoll.with_ranged(play, weapon, tally), square)
