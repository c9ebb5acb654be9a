"""A hit with what it carries: a follow-up, and linked damage or an affliction."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.base.text import name_key
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.report import Step
from rules.gurps.basics.criticals import NORMAL
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.markers import MARKERS, STUNNED
from rules.gurps.basics.riders import Rider
from rules.gurps.basics.success import RollFor, resist
from rules.gurps.harm.exposure import effective_dr, why_harmless
from rules.gurps.harm.hit_placement import Landing
from rules.gurps.harm.wounding import Striking, Wound, location_struck, place_on, strike
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import attribute_number, from_traits

_MARKERS = {name_key(name): kind.name for kind in MARKERS for name in (kind.name, *kind.aliases)}


class Carried(NamedTuple):
    """One rider, as it meets the target."""

    label: str
    rider: Rider
    carrier: Harm
    location: Location
    is_inside: bool

    def resistance(self, target: Fighter) -> Tally | None:
        """The roll to resist it, if it has one. Armour helps against an affliction, unless that is inside it."""
        rider, sheet = self.rider, target.sheet
        if rider.resistance is None or (rider.damage and why_harmless(sheet, rider.damage)):
            return None
        armour = 0 if self.is_inside or rider.damage else sheet.dr_at(self.location) + self.carrier.cover_dr
        is_poison = rider.damage is not None and rider.damage.type is DamageType.TOXIC
        return attribute_number(
            target,
            rider.resistance.attribute,
            Modifier(label=self.label.lower(), value=rider.resistance.modifier),
            Modifier(label="DR", value=armour and effective_dr(armour, rider.divisor)),
            *(from_traits(sheet, RollFor.POISON) if is_poison else ()),
        )

    def blow(self, *, resisted: bool) -> tuple[Harm, Location] | None:
        """Its damage, and where that lands. Poison or fatigue that is inside the armour acts on the whole body."""
        damage = self.rider.lesser if resisted else self.rider.damage
        if damage is None:
            return None
        carrier, spreads = self.carrier, self.is_inside and damage.type in (DamageType.TOXIC, DamageType.FATIGUE)
        harm = Harm(
            damage=damage,
            yards_off=carrier.yards_off,
            ignores_dr=self.is_inside,
            pushes=not self.is_inside,
            cover_dr=carrier.cover_dr,
            natures=carrier.natures,
            is_wide=carrier.is_wide,
        )
        return harm, Location(Part.TORSO) if spreads else self.location


def carried_by(harm: Harm, location: Location, *, got_through: bool) -> Iterator[Carried]:
    """A follow-up needs a direct hit. Linked damage weakens with distance, as the blast that carries it does."""
    if harm.linked:
        yield Carried("Linked" if harm.linked.damage else "Affliction", harm.linked, harm, location, False)
    if harm.follow_up and not harm.yards_off:
        yield Carried("Follow-up", harm.follow_up, harm, location, got_through)


def wounds_from(
    striking: Striking, landing: Landing, *, critical: bool = False, rolled: int | None = None
) -> list[Wound]:
    """The wound of one hit, and then of each of its riders."""
    play, target, harm = striking.play, striking.target, striking.harm
    if harm.damage.is_special:
        location = location_struck(target, place_on(target.sheet, landing.location), NORMAL)
        step = Step(label=str(location).capitalize(), details=landing.rolls, outcome="hit")
        first = Wound(location, step.label, (step,), got_through=not target.sheet.dr_at(location))
    else:
        first = striking.at(landing, critical=critical, rolled=rolled)
    return [
        first,
        *(_wound(play, target, each) for each in carried_by(harm, first.location, got_through=first.got_through)),
    ]


def _wound(play: Play, target: Fighter, carried: Carried) -> Wound:
    rider, steps, resisted = carried.rider, list[Step](), False
    marker = "" if rider.damage else _MARKERS.get(name_key(rider.marker), rider.marker or STUNNED)
    if marker and target.sheet.is_inanimate:
        steps, resisted = [Step(label=carried.label, outcome="for the GM, on something that is not alive")], True
    elif tally := carried.resistance(target):
        with play.saying_into(steps):
            resisted = resist(
                play, target.id, f"{carried.label}: {tally.label}", tally, "resists", marker or "fails"
            ).success
    blow = carried.blow(resisted=resisted)
    if blow is None:
        return Wound(
            carried.location, carried.label, tuple(steps), affliction="" if resisted else marker, is_a_rider=True
        )
    harm, location = blow
    wound = strike(play, target, harm, Landing(location))
    line = wound.steps[0].replace(label=f"{carried.label}, {harm.damage.type}", redacted=carried.label)
    return wound._replace(place=carried.label, steps=(*steps, line), is_a_rider=True)
