"""Where each hit lands."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.dice import Pool
from rules.core.report import Step
from rules.core.text import counted
from rules.gurps import locations
from rules.gurps.hits import Cone, Hits
from rules.gurps.locations import Location, Part
from rules.gurps.play import Play
from rules.gurps.spread import AIMS, Chance, Tier
from rules.gurps.success import THREE_DICE

DIE = Pool(1, 6)
HEAD_BY_MARGIN = (Part.SKULL, Part.SKULL, Part.FACE, Part.FACE, Part.NECK, Part.NECK)
END_OF = {Part.ARM: Part.HAND, Part.LEG: Part.FOOT}
_SHELLS_LISTED = 3


class Landing(NamedTuple):
    location: Location
    rolls: tuple[Step, ...] = ()


def exact_spot(part: Part | None, *, narrow: bool, spare_vitals: bool) -> Part | None:
    """What the best margin hits: the vitals for a torso aim that can hurt them, and the skull for the head."""
    if part is Part.TORSO and narrow and not spare_vitals:
        return Part.VITALS
    return Part.SKULL if part is Part.HEAD else part


def landings(play: Play, hits: Hits) -> Iterator[Landing]:
    """Each is rolled as it is asked for, so that a hit's damage is rolled before the next one's location."""
    narrow = hits.harm.damage.type.is_narrow
    aim = Location(hits.part, hits.side) if hits.part else None
    if not hits.tiers:
        return (_as_called(play, aim, narrow, hits.harm.from_behind) for _ in range(hits.count))
    exact = exact_spot(hits.part, narrow=narrow, spare_vitals=hits.spare_vitals)
    tiers = hits.tiers[: hits.count]
    if hits.cone:
        return _pellets(play, hits.cone, [(aim, exact, tier) for tier in tiers], narrow)
    return (_by_tier(play, aim, exact, tier, narrow) for tier in tiers)


def at_random(play: Play, *, narrow: bool) -> Landing:
    roll = play.roll(THREE_DICE)
    location = locations.RANDOM[roll.total]
    rolled = Step(label="Location", roll=roll, outcome=str(location))
    if location.part is Part.TORSO and play.settings.by_margin:
        deeper = _on_the_torso(play, narrow)
        return Landing(deeper.location, (rolled, *deeper.rolls))
    return Landing(location, (rolled,))


def _as_called(play: Play, aim: Location | None, narrow: bool, from_behind: bool) -> Landing:
    if aim is None:
        return at_random(play, narrow=narrow)
    if aim.part is not Part.HEAD:
        return Landing(aim)
    if from_behind:
        return Landing(Location(Part.SKULL))
    roll = play.roll(DIE)
    part = locations.part_of_head(roll.total)
    return Landing(Location(part), (Step(label="Face on 1–4", roll=roll, outcome=part),))


def _by_tier(play: Play, aim: Location | None, exact: Part | None, tier: Tier, narrow: bool) -> Landing:
    if aim is None or exact is None or tier is Tier.RANDOM:
        return at_random(play, narrow=narrow)
    if tier is Tier.EXACT:
        return Landing(Location(exact, aim.side))
    region = AIMS[aim.part].region
    if region is Part.TORSO:
        return _on_the_torso(play, narrow)
    if region is Part.HEAD:
        roll = play.roll(DIE)
        part = HEAD_BY_MARGIN[roll.total - 1]
        return Landing(Location(part), (Step(label="1–2 skull, 3–4 face, 5–6 neck", roll=roll, outcome=part),))
    limb = Location(region, aim.side)
    return _one_in_six(play, Location(END_OF[region], aim.side), limb) if aim.part is region else Landing(limb)


def _on_the_torso(play: Play, narrow: bool) -> Landing:
    torso = Location(Part.TORSO)
    return _one_in_six(play, Location(Part.VITALS), torso) if narrow else Landing(torso)


def _one_in_six(play: Play, rare: Location, usual: Location) -> Landing:
    roll = play.roll(DIE)
    location = rare if roll.total == 1 else usual
    return Landing(location, (Step(label=f"{rare.part.capitalize()} on a 1", roll=roll, outcome=str(location)),))


def _pellets(
    play: Play, cone: Cone, shells: list[tuple[Location | None, Part | None, Tier]], narrow: bool
) -> Iterator[Landing]:
    """Finds where every cone is centred and which of its pellets hit, and then where each of those lands."""
    steps, pellets = [], []
    for aim, exact, tier in shells:
        centre = None if cone.engulfs else _by_tier(play, aim, exact, tier, narrow)
        part = centre.location.part if centre else None
        chance = Chance(cone.chance + (AIMS[part].to_hit if part else 0), part, part)
        label = f"{cone.pellets} pellets" + (f" around the {centre.location}" if centre else "")
        tiers, step = chance.roll(play, label, cone.pellets)
        steps.append(step.replace(details=centre.rolls) if centre and centre.rolls else step)
        pellets += [(centre.location if centre else None, part, each) for each in tiers]
    if len(steps) > _SHELLS_LISTED:
        label = f"{len(steps)} shells of {cone.pellets} pellets, at {cone.chance} in 6 before location"
        steps = [Step(label=label, outcome=counted(len(pellets), "hit"), details=tuple(steps))]
    play.say(*steps)
    return (_by_tier(play, *pellet, narrow) for pellet in pellets)
