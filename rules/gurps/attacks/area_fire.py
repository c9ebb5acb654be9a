"""Spraying an area, which suppresses everyone in it."""

from dataclasses import dataclass

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure, listed
from rules.core.combat.ground import require_sight
from rules.core.combat.gunfire import in_the_area
from rules.core.model.markers import SUPPRESSED
from rules.core.model.report import Modifier, Step, Tally
from rules.gurps.attacks import gunnery, to_hit
from rules.gurps.attacks.attack_roll import aimed_hits, commit_to, open_fire, roll_to_hit, spend
from rules.gurps.attacks.gunnery import Volley, hits_scored, rapid_fire_bonus
from rules.gurps.basics import spread
from rules.gurps.harm.hit_resolution import offer_defence
from rules.gurps.harm.victim_summaries import VictimSummary
from rules.gurps.model.declarations import Attack, Caught
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Weapon

MOST_SKILL, MOST_WHEN_MOUNTED = 6, 8


@dataclass(frozen=True)
class Spray:
    volley: Volley
    crowd: tuple[Caught, ...]
    area: Tally | None = None
    """Under `bursts spread`, the one roll, which is against the area."""
    size: int = 0
    each: tuple[Tally, ...] = ()
    """Under `bursts recoil`, a roll against each character in it."""

    @property
    def projectiles(self) -> int:
        return self.volley.shots * self.volley.weapon.rate.pellets


def plan(play: Play, actor: Fighter, weapon: Weapon, declared: Attack) -> Spray:
    attack = _one_range(declared).replace(spraying=True)
    mapped = in_the_area(play, actor, attack.spot, attack.width or 0) if attack.spot else []
    named = set(attack.named)
    crowd = (*attack.crowd, *(Caught(character=each.id) for each in mapped if each.id not in named))
    if not crowd:
        raise Refusal("Say who is in the area.", "suppress Ann, Bo, 11 shots, 2 yd wide, 40 yd")
    if attack.part:
        raise Refusal(f"Area fire hits at random, so it cannot be aimed at the {attack.part}.")
    volley = gunnery.prepare(play, actor, None, weapon, attack)
    if not play.settings.by_margin:
        return Spray(volley, crowd, each=tuple(_against(play, actor, volley, caught) for caught in crowd))
    for each in (play[caught.character] for caught in crowd):
        require_sight(play, actor, each.square, each.name)
    size = to_hit.stated_size(play, attack)
    if size is None:
        raise Refusal("Say how big the area is, by its width or by its SM.", "2 yd wide", "SM +1")
    tally = to_hit.tallied(weapon, attack, [*volley.modifiers, Modifier(label="area", value=size, topic="size")])
    to_hit.require_a_chance(play, tally)
    return Spray(volley, crowd, area=tally, size=size)


def _one_range(attack: Attack) -> Attack:
    """In `suppress Ann and Bo at 40 yd`, the distance after the last name is the area's."""
    given = {yards for yards in (attack.range, *(caught.range for caught in attack.crowd)) if yards is not None}
    if len(given) > 1:
        raise Refusal(f"That gives two ranges, {listed(map(figure, sorted(given)))} yd. An area has one.")
    return attack.replace(range=next(iter(given), None), crowd=[caught.replace(range=None) for caught in attack.crowd])


def _against(play: Play, actor: Fighter, volley: Volley, caught: Caught) -> Tally:
    attack, target = volley.attack, play[caught.character]
    known = [
        *volley.modifiers,
        Modifier(label="size", value=target.sheet.sm, topic="size"),
        *to_hit.for_posture(target, caught.posture or attack.posture, None),
        *to_hit.for_cover(play, actor, target, attack.cover if caught.cover is None else caught.cover),
    ]
    tally = to_hit.tallied(volley.weapon, attack, known)
    tally = to_hit.capped(tally, MOST_WHEN_MOUNTED if attack.mounted else MOST_SKILL)
    return tally.plus(Modifier(label="rapid fire", value=rapid_fire_bonus(volley.shots * volley.weapon.rate.pellets)))


def spray(play: Play, actor: Fighter, planned: Spray) -> None:
    volley = planned.volley
    play.section.subtitle = volley.summary
    if not (_at_the_area if planned.area else _at_each_in_turn)(play, actor, planned):
        return
    victims = [caught.character for caught in planned.crowd]
    for victim in victims:
        # A lasting marker from the GM is not cut short.
        lasting = (old := play[victim].marker(SUPPRESSED)) and not old.until
        if not (lasting or play.out_of_fight(victim)):
            play.mark(victim, SUPPRESSED, until=actor.id)
    play.report.show(*victims)
    play.section.headline = f"{actor.name} suppresses {listed((play[victim].name for victim in victims), most=4)}"
    play.section.footnotes.append(f"Suppressed until {actor.name}’s next turn")


def hits_on(play: Play, actor: Fighter, volley: Volley, caught: Caught, count: int) -> Hits:
    attack = volley.attack
    harm = Harm(damage=volley.weapon.damage.wielded(actor.sheet.st), halved=volley.halved)
    theirs = attack.replace(
        random_part=True,
        posture=caught.posture or attack.posture,
        cover_dr=caught.cover_dr or attack.cover_dr,
        no_defence=caught.no_defence or attack.no_defence,
    )
    return aimed_hits(play, actor, volley.weapon, theirs, harm).replace(count=count)


def _at_the_area(play: Play, actor: Fighter, planned: Spray) -> bool:
    """If the area is hit, each round's chance is the target's size less the area's. False if the weapon jams."""
    assert planned.area
    volley, left = planned.volley, planned.projectiles
    rolled = open_fire(play, actor, volley, planned.area)
    if rolled is None:
        return False
    play.say(rolled.step)
    summary, pellets = VictimSummary(play), volley.weapon.rate.pellets
    for caught in planned.crowd if rolled.outcome.success else ():
        with summary.of(caught.character):
            chance = spread.Chance(play[caught.character].sheet.sm - planned.size)
            fired = counted(planned.projectiles, "round" if pellets == 1 else "pellet")
            tiers, step = chance.roll(play, fired, planned.projectiles)
            count = min(len(tiers), left)
            left -= count
            play.say(step.replace(note=f"only {count} left to hit") if count < len(tiers) else step)
            if count:
                offer_defence(
                    play, caught.character, hits_on(play, actor, volley, caught, count).replace(per_shell=pellets)
                )
    summary.report()
    return True


def _at_each_in_turn(play: Play, actor: Fighter, planned: Spray) -> bool:
    """Only the first roll can jam the weapon, which makes this false."""
    volley, left, summary, firing = planned.volley, planned.projectiles, VictimSummary(play), False
    for caught, tally in zip(planned.crowd, planned.each, strict=True):
        with summary.of(caught.character):
            if tally.total < to_hit.LOWEST_SKILL or not left:
                play.say(Step(tally=tally, outcome="too low to roll") if left else Step(label="No rounds are left"))
                continue
            rolled = roll_to_hit(play, actor, tally, ranged=True) if firing else open_fire(play, actor, volley, tally)
            if rolled is None:
                break
            firing, outcome, recoil = True, rolled.outcome, volley.weapon.recoil.shot
            count = hits_scored(outcome.margin, recoil, left) if outcome.success else 0
            left -= count
            play.say(rolled.step.replace(note=f"Rcl {recoil} → {counted(count, 'hit')}") if count else rolled.step)
            if count:
                hits = hits_on(play, actor, volley, caught, count)
                offer_defence(play, caught.character, hits.replace(critical=outcome.critical))
    summary.report()
    jammed = play[actor.id].is_jammed(volley.weapon) and not actor.is_jammed(volley.weapon)
    if not (firing or jammed):
        commit_to(play, actor, volley.attack, volley.yards)
        spend(play, actor, volley)
    return not jammed
