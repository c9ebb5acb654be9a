"""`bursts spread`: hit locations by margin, and a chance in 6 for each further shot or pellet."""

from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import groupby
from typing import NamedTuple

from rules.core.base.text import counted, figure
from rules.core.engine.play import AnyPlay
from rules.core.model.report import Step
from rules.core.probability.chances import Chances, mapped, successes, totals
from rules.core.probability.dice import Pool
from rules.gurps.basics.locations import OF_BEASTS, Part

WORST_BURST = -4
"""Below this chance in 6, a burst's further shots all miss. Pellets have no such floor."""


class Tier(IntEnum):
    RANDOM = 0
    REGION = 1
    EXACT = 2


class Aim(NamedTuple):
    to_hit: int
    region: Part
    region_margin: int
    exact_margin: int | None


# fmt: off
AIMS = {
    #                                                                to hit  region  its margin, the spot's
    **dict.fromkeys((Part.TORSO, Part.VITALS, Part.GROIN),            Aim(0,  Part.TORSO, 2, 5)),
    **dict.fromkeys((Part.HEAD, Part.SKULL, Part.FACE, Part.NECK, Part.EYE), Aim(-2, Part.HEAD,  3, 5)),
    Part.ARM:                                                         Aim(-1, Part.ARM,   2, None),
    Part.LEG:                                                         Aim(-1, Part.LEG,   2, None),
    Part.HAND:                                                        Aim(-2, Part.ARM,   2, 3),
    Part.FOOT:                                                        Aim(-2, Part.LEG,   2, 3),
    **{part:                                                          Aim(-1, part,       2, None)
       for part in OF_BEASTS},
}
# fmt: on


def margins_needed(part: Part | None) -> dict[Tier, int]:
    """The margin that each tier needs when aiming at a part, the most exact tier first."""
    if part is None:
        return {}
    aim = AIMS[part]
    return ({} if aim.exact_margin is None else {Tier.EXACT: aim.exact_margin}) | {Tier.REGION: aim.region_margin}


def tier_by_margin(margin: int, part: Part | None) -> Tier:
    return next((tier for tier, needed in margins_needed(part).items() if margin >= needed), Tier.RANDOM)


def place_named(tier: Tier | None, part: Part | None, exact: Part | None) -> str:
    if tier is None:
        return "miss"
    if tier is Tier.RANDOM or part is None:
        return "random"
    if tier is Tier.REGION:
        return AIMS[part].region
    return "torso, not vitals" if exact is Part.TORSO else str(exact)


def burst_chance(margin: int, recoil: int) -> int:
    return margin - (recoil - 1)


def pellet_chance(spread: int, range_modifier: int, size: int) -> int:
    """Each pellet's chance in 6 to hit, before the modifier for the location that the cone is centred on."""
    return spread + range_modifier + size


def size_to_hit(spread: int, range_modifier: int, size: int) -> int:
    """The size modifier for aiming a shell: the target's own, or the cone's if the cone is wider."""
    return max(size, -(spread + range_modifier))


def group_size(chance: int) -> int:
    """At a chance of 0 or less, how many projectiles it takes to earn one die."""
    return int(2 ** (1 - chance))


@dataclass(frozen=True)
class Chance:
    """Each projectile's chance in 6 to hit. The projectiles are aimed at `part`, or land at random if it is None."""

    in_six: int
    part: Part | None = None
    exact: Part | None = None

    def tier(self, face: int, *, first_of_pair: bool = False) -> Tier | None:
        """Where a projectile lands for this face of its die, or None if it misses.

        At 5 in 6 on the torso, a 6 misses. The region needs a margin of 2, so 1–3 hit the torso, and 4–5 land at
        random. The exact spot needs 5, which leaves it no face: then it takes a 1 on the first die of each pair.
        """
        if face > self.in_six:
            return None
        for tier, needed in margins_needed(self.part).items():
            left = self.in_six - needed
            if face <= left or (left == 0 and face == 1 and first_of_pair):
                return tier
        return Tier.RANDOM

    def dice(self, count: int) -> list[Chances[Tier | None]]:
        """For each die that `count` projectiles earn, the chance of each tier. None stands for a miss."""
        if self.in_six <= 0:
            return [{Tier.RANDOM: 1 / 6, None: 5 / 6}] * (count // group_size(self.in_six))
        plain, paired = (mapped(totals(Pool(1, 6)), partial(self.tier, first_of_pair=each)) for each in (False, True))
        return [paired if _is_first_of_pair(nth, count) else plain for nth in range(count)]

    def counts(self, count: int) -> Chances[int]:
        """The chance of each number of hits from `count` projectiles."""
        dice = self.dice(count)
        return successes(len(dice), 1 - dice[0].get(None, 0) if dice else 0)

    def legend(self, count: int) -> str:
        """What each face means: `1–3 torso, 4–5 random, 6 miss`."""
        runs = [(tier, list(faces)) for tier, faces in groupby(range(1, 7), self.tier)]
        spans = [f"{faces[0]}{f'–{faces[-1]}' if faces[1:] else ''} {self._name(tier)}" for tier, faces in runs]
        lucky = self.tier(1, first_of_pair=count > 1)
        pairs = f"; a 1 on the first of each pair is {self._name(lucky)}" if lucky is not self.tier(1) else ""
        return ", ".join(spans) + pairs

    def _name(self, tier: Tier | None) -> str:
        return place_named(tier, self.part, self.exact)

    def roll(self, play: AnyPlay, label: str, count: int) -> tuple[list[Tier], Step]:
        """Rolls for `count` projectiles. Returns the tier of each one that hits, and the line for the card."""
        step = Step(label=label)
        if self.in_six <= 0:
            return self._roll_groups(play, step, count)
        certain = self.tier(1, first_of_pair=count > 1)
        if certain is not None and certain is self.tier(6):
            outcome = f"all hit: {self._name(certain)}"
            return [certain] * count, step.replace(label=f"{label} at {self.in_six} in 6", outcome=outcome)
        roll = play.roll(Pool(count, 6))
        tiers = [self.tier(face, first_of_pair=_is_first_of_pair(nth, count)) for nth, face in enumerate(roll.faces)]
        hits = [tier for tier in tiers if tier is not None]
        label = f"{label} at {self.in_six} in 6 ({self.legend(count)})"
        return hits, step.replace(label=label, roll=roll.replace(summed=False), outcome=counted(len(hits), "hit"))

    def _roll_groups(self, play: AnyPlay, step: Step, count: int) -> tuple[list[Tier], Step]:
        size = group_size(self.in_six)
        label = f"{step.label} at chance {figure(self.in_six)} (a die for each {size:,}, and a 1 hits)"
        if count < size:
            return [], step.replace(label=label, outcome="too few for a die")
        roll = play.roll(Pool(count // size, 6))
        hits = [Tier.RANDOM] * roll.faces.count(1)
        return hits, step.replace(label=label, roll=roll.replace(summed=False), outcome=counted(len(hits), "hit"))


def _is_first_of_pair(nth: int, count: int) -> bool:
    return nth % 2 == 0 and nth + 1 < count


class FurtherShots(NamedTuple):
    """The shots of a burst that have not hit yet."""

    chance: Chance
    shots: int
    noun: str

    @property
    def _are_too_wild(self) -> bool:
        return self.chance.in_six < WORST_BURST

    @property
    def _is_one_in_twelve(self) -> bool:
        return self.shots == 1 and self.chance.in_six == 0

    def dice(self) -> list[Chances[Tier | None]]:
        if self._is_one_in_twelve:
            return [{Tier.RANDOM: 1 / 12, None: 11 / 12}]
        return [] if self._are_too_wild else self.chance.dice(self.shots)

    def roll(self, play: AnyPlay) -> list[Tier]:
        label = counted(self.shots, self.noun)
        if self._are_too_wild:
            play.say(Step(label=f"{label} at chance {figure(self.chance.in_six)}", outcome="too wild to hit"))
            return []
        if self._is_one_in_twelve:
            return _one_in_twelve(play, self.noun)
        hits, step = self.chance.roll(play, label, self.shots)
        play.say(step)
        return hits


def _one_in_twelve(play: AnyPlay, noun: str) -> list[Tier]:
    roll = play.roll(Pool(1, 6))
    faces = roll.faces + (play.roll(Pool(1, 6)).faces if roll.faces == (1,) else ())
    hits = [Tier.RANDOM] if faces[1:] and faces[1] <= 3 else []
    label = f"1 {noun} at 1 in 12 (a 1, then 1–3)"
    play.say(Step(label=label, roll=roll.replace(faces=faces, summed=False), outcome=counted(len(hits), "hit")))
    return hits
