"""Throwing or firing an explosive, at someone or at a spot."""

from dataclasses import dataclass

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure
from rules.core.combat.ground import require_room, require_sight
from rules.core.grid.squares import Square
from rules.core.model.report import Modifier, Step, Tally
from rules.gurps.attacks import explosions, gunnery, to_hit
from rules.gurps.attacks.attack_roll import open_fire, stated_defence
from rules.gurps.attacks.gunnery import Volley
from rules.gurps.basics.locations import Part
from rules.gurps.basics.success import Outcome
from rules.gurps.harm.hit_placement import DIE
from rules.gurps.harm.hit_resolution import left_to_the_gm
from rules.gurps.model.declarations import Attack, Caught
from rules.gurps.model.pending_hits import Blast
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Weapon

AT_A_SPOT = 4
BEARINGS = (0, 60, 120, 180, 240, 300)
"""Which way a miss goes on a map, for each face of a die."""


@dataclass(frozen=True)
class Lob:
    volley: Volley
    target: Fighter | None
    tally: Tally
    aimed_at: Square | None


def scatter(margin: int, yards: float) -> float:
    """A miss lands as many yards off as its margin, and at most half as far as it flew."""
    return min(margin, yards / 2)


def plan(play: Play, actor: Fighter, target: Fighter | None, weapon: Weapon, attack: Attack) -> Lob:
    if attack.part not in (None, Part.TORSO):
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
    aimed_at = [Modifier(label="at a spot", value=AT_A_SPOT, topic="spot")]
    if target:
        aimed_at = [
            Modifier(label="size", value=to_hit.size_of(play, target, attack), topic="size"),
            *to_hit.for_posture(target, attack.posture, None),
            *to_hit.for_cover(play, actor, target, attack.cover),
        ]
    tally = to_hit.tallied(weapon, attack, [*volley.modifiers, *aimed_at])
    to_hit.require_a_chance(play, tally)
    return Lob(volley, target, tally, square)


def landing(play: Play, lob: Lob, outcome: Outcome, bearing: int) -> tuple[float, Square | None]:
    """How many yards off it lands and, on a map, where."""
    off = 0 if outcome.success else scatter(outcome.margin, lob.volley.yards)
    return off, lob.aimed_at and play.board.thrown(lob.aimed_at, bearing, off)


def blasts(play: Play, actor: Fighter, lob: Lob, outcome: Outcome, bearing: int) -> dict[int, Blast]:
    attack, (off, square) = lob.volley.attack, landing(play, lob, outcome, bearing)
    damage = lob.volley.weapon.damage.wielded(actor.sheet.st).plus(attack.extra_damage)
    struck = [
        Caught(character=target.id, direct=outcome.success, posture=attack.posture, cover_dr=attack.cover_dr)
        for target in filter(None, [lob.target])
    ]
    caught = explosions.victims(play, [*struck, *attack.crowd], play.public_name(actor.id), damage, square, off)
    if lob.target and outcome.success and outcome.critical:
        caught[lob.target.id] = caught[lob.target.id].replace(critical=True)
    stated = {"defence": stated_defence(attack)} | ({"no_defence": True} if attack.no_defence else {})
    return {victim: blast.replace(**stated) for victim, blast in caught.items()}


def throw(play: Play, actor: Fighter, lob: Lob) -> None:
    weapon = lob.volley.weapon
    rolled = open_fire(play, actor, lob.volley, lob.tally)
    if rolled:
        outcome = rolled.outcome
        direction = play.roll(DIE) if lob.aimed_at and not outcome.success else None
        bearing = BEARINGS[direction.total - 1] if direction else 0
        off, square = landing(play, lob, outcome, bearing)
        scattered = f"lands {figure(off)} yd off" + ", and so that much further from everyone" * (not square)
        play.say(rolled.noted(scattered * bool(off)))
        if direction:
            play.say(Step(label="Direction, clockwise from north", roll=direction, outcome=f"lands at {square}"))
        hurt = explosions.explode(play, blasts(play, actor, lob, outcome, bearing))
        if weapon.effect:
            play.say(left_to_the_gm(weapon.effect))
        lands = "lands true" if outcome.success else "goes wide"
        play.section.headline = f"{actor.name}’s {weapon.name} {lands}" + (
            f" and hurts {counted(hurt, 'character')}" if hurt else ""
        )
    aim = lob.target.name if lob.target else lob.aimed_at or "a spot"
    play.section.subtitle = f"{weapon.damage}, at {aim}, {figure(lob.volley.yards)} yd"
