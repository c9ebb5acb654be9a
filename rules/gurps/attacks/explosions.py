"""An explosion: its blast, its fragments, and diving for cover."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure
from rules.core.combat import ground
from rules.core.grid.squares import Square
from rules.core.model.events import Result
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Modifier, Step, Tally
from rules.gurps.attacks.to_hit import LOWEST_SKILL
from rules.gurps.basics import spread
from rules.gurps.basics.damage import Damage
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.markers import DEAD, Posture, posture_of
from rules.gurps.basics.ranges import range_modifier
from rules.gurps.basics.success import Outcome, roll_against
from rules.gurps.basics.tables import Tables
from rules.gurps.harm import defence
from rules.gurps.harm.defence import Defence
from rules.gurps.harm.hit_placement import Aimed, Landing, RollTable, draw
from rules.gurps.harm.injury import suffer
from rules.gurps.harm.victim_summaries import VictimSummary
from rules.gurps.harm.wounding import Wound, strike
from rules.gurps.model.declarations import Caught
from rules.gurps.model.pending_hits import Blast, Harm
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter

FRAGMENT_SKILL = 15
MARGIN_PER_FRAGMENT = 3
FRAGMENTS_PER_DIE = 10


def blast_reach(damage: Damage) -> int:
    return 2 * damage.dice


def fragment_reach(damage: Damage) -> int:
    return 5 * damage.fragments.dice if damage.fragments else 0


def posture_against_fragments(posture: Posture, tables: Tables) -> int:
    if posture is Posture.STANDING:
        return 0
    return tables.prone_against_fragments if posture is Posture.LYING else -2


class Charge(NamedTuple):
    times: int
    """Its damage is 6d times this."""
    pounds: float
    safe_yards: int


def demolition(dr: int, hp: int, relative_force: float) -> Charge:
    """The charge that breaches something."""
    times = ceil((dr + hp) / 21)
    return Charge(times, times * times / (4 * relative_force), 2 * 6 * times)


def require_distances(play: Play, crowd: Sequence[Caught], centre: Square | None) -> None:
    for caught in crowd:
        name = play[caught.character].name
        mapped = centre and play[caught.character].square
        if caught.range is None and not (caught.direct or caught.internal or mapped):
            raise Refusal(f"Say how far {name} is from the explosion.", f"{name} 3 yd")
        if caught.range and (caught.direct or caught.internal):
            raise Refusal(f"That has {name} both at the explosion and {figure(caught.range)} yd from it. Keep one.")


def reach_of(damage: Damage) -> int:
    return max(blast_reach(damage), fragment_reach(damage))


def victims(
    play: Play, named: Sequence[Caught], attacker: str, damage: Damage, centre: Square | None, further: float = 0
) -> dict[int, Blast]:
    """A distance that was given is from where it was aimed. Anyone else is found by the map, from where it lands."""
    said = {caught.character: caught for caught in named}
    blasts = {
        caught.character: _reaching(caught, attacker, damage, further)
        for caught in named
        if caught.range is not None
        or caught.direct
        or caught.internal
        or not (centre and play[caught.character].square)
    }
    for each in ground.around(play, centre, reach_of(damage)) if centre else ():
        if each.id not in blasts and not each.has(DEAD):
            caught = said.get(each.id, Caught(character=each.id)).replace(
                range=ground.distance(play, centre, each.square)
            )
            blasts[each.id] = _reaching(caught, attacker, damage)
    return blasts


def _reaching(caught: Caught, attacker: str, damage: Damage, further: float = 0) -> Blast:
    """The explosion as one character meets it. Anything but a direct hit is at least a yard off."""
    touching = (caught.direct or caught.internal) and not further
    harm = Harm(
        damage=damage,
        yards_off=0 if touching else max(1, (caught.range or 0) + further),
        internal=caught.internal,
        cover_dr=caught.cover_dr,
    )
    return Blast(
        attacker=attacker, explosion=harm, posture=caught.posture, no_defence=caught.no_defence or caught.internal
    )


def explode(play: Play, blasts: Mapping[int, Blast]) -> int:
    """Resolves it for all who are not asked whether they dive. Returns how many it has hurt so far."""
    summary = VictimSummary(play)
    for victim, blast in blasts.items():
        if victim not in play.report.involved:
            play.unmark(victim, HIDDEN)  # Only the map knew of it, and the card cannot be silent about it.
            play.section.assume("who is caught, by the map")
        yards, damage = blast.explosion.yards_off, blast.explosion.damage
        where = f"{figure(yards)} yd" if yards else "from inside" if blast.explosion.internal else "direct hit"
        with summary.of(victim, where):
            if yards > reach_of(damage):
                play.say(Step(label="Out of reach"))
            elif choice := defence.chosen(play, victim, blast, f"Does {play[victim].name} dive for cover ({where})?"):
                withstand(play, victim, blast, choice)
    summary.report()
    return summary.hurt


def blast_after_defence(victim: Fighter, blast: Blast, successful: str) -> tuple[Harm, Posture]:
    """A successful defence puts the blast a yard further off, and after a dive the fragments meet a prone target."""
    harm = blast.explosion.replace(yards_off=blast.explosion.yards_off + (successful != Defence.NONE))
    return harm, Posture.LYING if successful == Defence.DIVE else blast.posture or posture_of(victim)


def withstand(play: Play, victim: int, blast: Blast, choice: str) -> None:
    before = play[victim]
    outcome = defence.attempt(play, victim, blast, choice)
    harm, posture = blast_after_defence(before, blast, choice if outcome and outcome.success else Defence.NONE)
    wounds = []
    if harm.yards_off <= blast_reach(harm.damage):
        wounds.append(strike(play, before, harm, Landing(Location(Part.TORSO)), critical=blast.critical))
    if fragments := fragments_of(play, before, harm, posture):
        wounds += _fragments(play, before, fragments)
    suffer(play, victim, wounds)
    hurt = any(wound.injury for wound in wounds)
    caught = f"{before.name} is {'caught by' if hurt else 'unhurt by'} the explosion"
    play.section.conclude(Result.HIT if wounds else Result.MISSED, caught)
    play.report.show(victim)


class Fragments(NamedTuple):
    harm: Harm
    tally: Tally
    thrown: int
    anywhere: RollTable


def fragments_of(play: Play, victim: Fighter, blast: Harm, posture: Posture) -> Fragments | None:
    if not blast.damage.fragments or blast.internal or blast.yards_off > fragment_reach(blast.damage):
        return None
    tally = Tally(label="skill", base=FRAGMENT_SKILL) if not play.settings.by_margin else Tally(label="spread", base=0)
    tally = tally.plus(
        Modifier(label="range", value=range_modifier(blast.yards_off, play.settings.range)),
        Modifier(label="size", value=victim.sheet.sm),
        Modifier(label=posture.lower(), value=posture_against_fragments(posture, play.settings.table_set)),
    )
    harm = Harm(damage=blast.damage.fragments, cover_dr=blast.cover_dr)
    anywhere = Aimed(victim.sheet.body, harm.damage.type.is_narrow, play.settings.by_margin).at_random()
    return Fragments(harm, tally, FRAGMENTS_PER_DIE * blast.damage.dice, anywhere)


def fragments_hitting(outcome: Outcome) -> int:
    return 1 + outcome.margin // MARGIN_PER_FRAGMENT if outcome.success else 0


def _fragments(play: Play, victim: Fighter, fragments: Fragments) -> list[Wound]:
    harm, tally, thrown, anywhere = fragments
    if play.settings.by_margin:
        tiers, step = spread.Chance(tally.total).roll(play, counted(thrown, "fragment"), thrown)
        count, step = len(tiers), step.replace(tally=tally if tally.modifiers else None)
    elif tally.total < LOWEST_SKILL:
        count, step = 0, Step(label="Fragments", tally=tally, outcome="too low to roll")
    else:
        roll, outcome = roll_against(play, tally)
        count = fragments_hitting(outcome)
        step = Step(label=f"Fragments on {tally.total}", tally=tally, roll=roll, outcome=counted(count, "hit"))
    play.say(step.replace(reveals=victim.id))
    return [strike(play, victim, harm, draw(play, anywhere), critical=False) for _ in range(count)]
