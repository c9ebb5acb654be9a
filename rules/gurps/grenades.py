"""Throwing or firing an explosive, at someone or at a spot."""

from dataclasses import dataclass

from rules.core.refusal import Refusal
from rules.core.report import Modifier, Tally
from rules.core.text import counted, figure
from rules.gurps import explosions, gunnery, to_hit
from rules.gurps.attack_roll import open_fire, stated_defence
from rules.gurps.declarations import Attack, Caught
from rules.gurps.gunnery import Volley
from rules.gurps.locations import Part
from rules.gurps.play import Play
from rules.gurps.sheet import Fighter, Weapon
from rules.gurps.strikes import left_to_the_gm

AT_A_SPOT = 4


@dataclass(frozen=True)
class Lob:
    volley: Volley
    target: Fighter | None
    tally: Tally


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
    explosions.require_distances(play, attack.crowd)
    if any(caught.direct or caught.internal for caught in attack.crowd):
        raise Refusal("Only the target can take a direct hit. Say how far off each of the others is.", "at Thug")
    if not target and (attack.posture or attack.cover_dr or attack.cover):
        raise Refusal("Say whose posture or cover DR that is, after their name.", "Thug 3 yd prone cover DR 4")
    aimed_at = [Modifier(label="at a spot", value=AT_A_SPOT, topic="spot")]
    if target:
        aimed_at = [
            Modifier(label="size", value=to_hit.size_of(play, target, attack), topic="size"),
            *to_hit.for_posture(target, attack.posture, None),
            *to_hit.for_cover(target, attack.cover),
        ]
    tally = to_hit.tallied(weapon, attack, [*volley.modifiers, *aimed_at])
    to_hit.require_a_chance(play, tally)
    return Lob(volley, target, tally)


def throw(play: Play, actor: Fighter, lob: Lob) -> None:
    attack, weapon = lob.volley.attack, lob.volley.weapon
    rolled = open_fire(play, actor, lob.volley, lob.tally)
    if rolled:
        outcome = rolled.outcome
        off = 0 if outcome.success else scatter(outcome.margin, lob.volley.yards)
        scattered = f"lands {figure(off)} yd off, and so that much further from everyone" if off else ""
        play.say(rolled.step.replace(note="; ".join(filter(None, [scattered, rolled.step.note]))))

        damage = weapon.damage.wielded(actor.sheet.st).plus(attack.extra_damage)
        victims = [
            (caught.character, explosions.reaching(caught, play.public_name(actor.id), damage, off))
            for caught in attack.crowd
        ]
        if lob.target:
            struck = Caught(
                character=lob.target.id, direct=outcome.success, posture=attack.posture, cover_dr=attack.cover_dr
            )
            blast = explosions.reaching(struck, play.public_name(actor.id), damage, off)
            critical = outcome.success and outcome.critical
            victims.insert(0, (lob.target.id, blast.replace(critical=critical)))
        stated = {"defence": stated_defence(attack)} | ({"no_defence": True} if attack.no_defence else {})
        hurt = explosions.explode(play, [(victim, blast.replace(**stated)) for victim, blast in victims])
        if weapon.effect:
            play.say(left_to_the_gm(weapon.effect))
        lands = "lands true" if outcome.success else "goes wide"
        play.headline = f"{actor.name}’s {weapon.name} {lands}" + (
            f" and hurts {counted(hurt, 'character')}" if hurt else ""
        )
    play.subtitle = f"{weapon.damage}, at {lob.target.name if lob.target else 'a spot'}, {figure(lob.volley.yards)} yd"
