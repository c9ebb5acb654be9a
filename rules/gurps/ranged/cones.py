"""Cones and areas, such as a dragon's breath: one roll to hit, and then everyone caught may dodge."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure, listed
from rules.core.combat import ground
from rules.core.combat.attacks import target_of
from rules.core.combat.ground import require_sight
from rules.core.engine.hidden_parts import set_the_hidden_apart
from rules.core.grid.squares import Square
from rules.core.model.events import Result
from rules.core.model.modifiers import Modifier
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.attack_roll import AttackRoll, OnTarget, aimed_hits, as_it_meets, note_cover_without_dr
from rules.gurps.attacks.plan import Threatened
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import DEAD
from rules.gurps.harm.hit_resolution import offer_defence
from rules.gurps.harm.victim_summaries import VictimSummary
from rules.gurps.model.declarations import Attack, Caught
from rules.gurps.model.fighter import Fighter, muscle_of
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.weapon import Weapon
from rules.gurps.ranged import gunnery
from rules.gurps.ranged.grenades import AT_A_SPOT
from rules.gurps.ranged.gunnery import RangedPlan, Volley, open_fire

_EDGE = 1e-6


@dataclass(frozen=True)
class Sweep(RangedPlan):
    to_hit: AttackRoll
    hits: Mapping[int, Hits]
    """What comes at each character if the roll succeeds."""

    has_one_target: ClassVar[bool] = False

    @property
    def summary(self) -> str:
        weapon = self.volley.weapon
        return f"{weapon.name}, {'a cone' if weapon.cone else 'an area'}, {figure(self.volley.yards)} yd"

    def perform(self, play: Play, actor: Fighter) -> None:
        play.section.subtitle = self.summary
        shown, name = set_the_hidden_apart(play, list(self.hits)), f"{actor.name}’s {self.volley.weapon.name}"
        rolled = open_fire(play, actor, self.volley, self.to_hit)
        if rolled is None:
            return
        play.say(rolled.step)
        if not rolled.throw.outcome.success:
            play.section.conclude(Result.MISSED, f"{name} goes wide", critical=rolled.throw.outcome.critical)
            return
        summary = VictimSummary(play)
        for victim, hits in self.hits.items():
            with summary.of(victim):
                offer_defence(play, victim, hits)
        summary.report()
        caught = listed((play[each].name for each in shown if each in play.in_sight), most=4)
        play.section.conclude(Result.HIT, f"{name} sweeps over {caught or 'nobody in sight'}")

    def threats(self, play: Play, actor: Fighter) -> Iterator[Threatened]:
        for victim, hits in self.hits.items():
            yield Threatened(victim, [(OnTarget(hits), self.to_hit.chance_of_success())])


def plan(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> Sweep:
    """It is aimed at a square, or else at the first character named."""
    if attack.part not in (None, Part.TORSO) or attack.at_weapon or attack.chinks or attack.suppress:
        raise Refusal(f"{weapon.name} covers all of whoever it catches, so it has no hit location and cannot suppress.")
    named = [*([Caught(character=attack.target, range=attack.range)] if attack.target else []), *attack.crowd]
    if not (named or attack.spot):
        raise Refusal("Say who is caught in it, or name a square.", "at Ann and Bo, 5 yd", "at D7")
    target = None if attack.at_spot else target_of(play, actor, named[0].character)
    stated = attack.range or next((each.range for each in named if each.range is not None), None)
    volley = gunnery.prepare(play, actor, target, weapon, attack.replace(range=stated))
    aimed_at = target.square if target else attack.spot
    require_sight(play, actor, aimed_at, target.name if target else str(aimed_at))
    caught = {each.id: Caught(character=each.id) for each in _on_its_squares(play, actor, weapon, aimed_at)}
    if (caught.keys() - {each.character for each in named}) & play.in_sight.keys():
        play.section.assume("who is caught, by the map")
    size = to_hit.size_of(play, target, attack) if target else 0
    at_a_spot = AT_A_SPOT if weapon.area and not target else 0
    known = [
        *volley.modifiers,
        Modifier(label="size", value=size, topic="size"),
        Modifier(label="at a spot", value=at_a_spot),
        *(to_hit.for_posture(target, as_it_meets(attack, named[0]).posture, None) if target else ()),
    ]
    tally = to_hit.tallied(weapon, attack, known)
    to_hit.require_a_chance(play, tally)
    note_cover_without_dr(play, (as_it_meets(attack, each) for each in named))
    everyone = {each.character: each for each in named}
    everyone |= {number: each for number, each in caught.items() if number not in everyone}
    hits = {number: _hits_on(play, actor, volley, each) for number, each in everyone.items()}
    return Sweep(volley, AttackRoll.with_ranged(play, weapon, tally), hits)


def _hits_on(play: Play, actor: Fighter, volley: Volley, caught: Caught) -> Hits:
    attack, weapon = volley.attack, volley.weapon
    yards = caught.range or ground.distance(play, actor.square, play[caught.character].square) or volley.yards
    if weapon.cone:
        gunnery.require_in_range(play, actor, weapon, yards)
    harm = Harm(damage=weapon.ranged_damage.wielded(muscle_of(actor)), halved=volley.is_halved_at(yards), is_wide=True)
    return aimed_hits(play, actor, weapon, as_it_meets(attack, caught), harm).replace(count=1, part=Part.TORSO)


def _on_its_squares(play: Play, actor: Fighter, weapon: Weapon, aimed_at: Square | None) -> list[Fighter]:
    if not (actor.square and aimed_at):
        return []
    if weapon.cone is None:
        return [each for each in ground.around(play, aimed_at, (weapon.area or 1) - 1) if not each.has(DEAD)]
    reach = weapon.range_for(muscle_of(actor))
    length = reach.maximum if reach else max(1, play.board.distance(actor.square, aimed_at))
    return [
        each
        for each in ground.around(play, actor.square, length)
        if each.square and each.id != actor.id and not each.has(DEAD)
        if is_in_cone(actor.square, aimed_at, each.square, weapon.cone / length)
    ]


def is_in_cone(apex: Square, aimed_at: Square, square: Square, widening: float) -> bool:
    """Whether a square's centre is in a cone that is one square wide at least, and `widening` times its length."""
    aim = complex(aimed_at.column - apex.column, aimed_at.row - apex.row)
    offset = complex(square.column - apex.column, square.row - apex.row) / (aim / abs(aim) if aim else 1)
    return offset.real > 0 and abs(offset.imag) <= max(1, offset.real * widening) / 2 + _EDGE
