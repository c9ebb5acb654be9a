"""What one hit may do to one target: the rules of `wounding` and `riders`, over every roll."""

from functools import lru_cache, partial

from rules.core.probability import dice
from rules.core.probability.chances import Chances, LossDistribution, OddsCalculator, gathered, mapped, totals
from rules.gurps.basics.criticals import NORMAL, Critical
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import OF_THE_HEAD, Location, Part
from rules.gurps.basics.success import THREE_DICE, outcomes
from rules.gurps.basics.tables import Tables
from rules.gurps.harm import wounding
from rules.gurps.harm.exposure import Exposure, exposure
from rules.gurps.harm.hit_placement import LocationOrTable, RollTable
from rules.gurps.harm.riders import Carried, carried_by
from rules.gurps.model.fighter import Fighter, fp_of, hp_of
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.play import Play


def places_of(where: LocationOrTable) -> Chances[Location]:
    if not isinstance(where, RollTable):
        return {where: 1}
    return gathered(
        (place, chance * further)
        for total, chance in totals(where.dice).items()
        for place, further in places_of(where.results[total]).items()
    )


@lru_cache(maxsize=256)
def _criticals(harm: Harm, place: Location, tables: Tables, has_eyes: bool) -> Chances[Critical]:
    return mapped(
        totals(THREE_DICE),
        lambda total: wounding.critical_effect(total, harm, place, tables, has_eyes=has_eyes).for_injury_only,
    )


def _damages(harm: Harm, effect: Critical) -> Chances[int]:
    expression = dice.parse(harm.damage.amount)
    rolls = {dice.highest(expression): 1} if effect.maximum else totals(expression)
    return mapped(rolls, lambda rolled: wounding.damage_from(rolled, harm, effect))


class _Blows:
    """One kind of harm on one target. What it comes to is kept for each place and each critical effect."""

    def __init__(self, target: Fighter, harm: Harm, tables: Tables) -> None:
        self._target, self._harm, self._tables = target, harm, tables
        self._exposures: dict[tuple[Location, bool, bool], Exposure] = {}
        self._damages: dict[Critical, Chances[int]] = {}
        self._injuries: dict[tuple[Critical, Exposure], Chances[int]] = {}

    def exposure_at(self, place: Location, effect: Critical) -> Exposure:
        struck = wounding.location_struck(self._target, place, effect)
        key = struck, effect.ignores_dr, effect.halves_dr
        if key not in self._exposures:
            self._exposures[key] = exposure(self._target, self._harm, struck, effect, self._tables)
        return self._exposures[key]

    def figures_at(self, place: Location) -> object:
        return self.exposure_at(place, NORMAL), place.part in OF_THE_HEAD, place.part is Part.EYE

    def injuries(self, effect: Critical, exposed: Exposure) -> Chances[int]:
        if effect not in self._damages:
            self._damages[effect] = _damages(self._harm, effect)
        if (effect, exposed) not in self._injuries:
            self._injuries[effect, exposed] = mapped(self._damages[effect], exposed.injury)
        return self._injuries[effect, exposed]


class HitOdds(OddsCalculator):
    """Losses are in HP, or else in FP. It caches its working, most of which every attack roll shares."""

    def __init__(self, play: Play, target: Fighter, budget: int, *, in_fp: bool = False) -> None:
        super().__init__(fp_of(target) if in_fp else hp_of(target), budget)
        self._play, self.target, self.in_fp = play, target, in_fp
        self._wounds: dict[tuple[Harm, frozenset[tuple[Location, float]], bool], LossDistribution] = {}
        self._blows: dict[Harm, _Blows] = {}
        self._carried: dict[tuple[Harm, Location, bool], Chances[int]] = {}

    def wound(self, harm: Harm, where: LocationOrTable, *, critical: bool = False) -> LossDistribution:
        places = places_of(where)
        key = harm, frozenset(places.items()), critical
        if key not in self._wounds:
            self._wounds[key] = self.hit(
                self._losses(harm, mapped(places, partial(wounding.place_on, self.target.sheet)), critical)
            )
        return self._wounds[key]

    def _losses(self, harm: Harm, places: Chances[Location], critical: bool) -> Chances[int]:
        if not (harm.linked or harm.follow_up):
            return (
                {0: 1} if harm.damage.is_special or not self._counts(harm) else self._injuries(harm, places, critical)
            )
        return gathered(
            (own + carried, chance * further * likelihood)
            for place, chance in places.items()
            for (struck, got_through, own), further in self._carriers(harm, place, critical).items()
            for carried, likelihood in self._riders(harm, struck, got_through).items()
        )

    def _counts(self, harm: Harm) -> bool:
        return (harm.damage.type is DamageType.FATIGUE) == self.in_fp

    def _effects(self, harm: Harm, place: Location, critical: bool) -> Chances[Critical]:
        has_eyes = self.target.sheet.has_eyes
        return _criticals(harm, place, self._play.settings.table_set, has_eyes) if critical else {NORMAL: 1}

    def _carriers(self, harm: Harm, place: Location, critical: bool) -> Chances[tuple[Location, bool, int]]:
        """For a hit with riders: where it strikes, whether it gets through, and its own loss."""
        if harm.damage.is_special:
            struck = wounding.location_struck(self.target, place, NORMAL)
            return {(struck, not self.target.sheet.dr_at(struck), 0): 1}
        ways = []
        for effect, chance in self._effects(harm, place, critical).items():
            struck, exposed = (
                wounding.location_struck(self.target, place, effect),
                self._blows_of(harm).exposure_at(place, effect),
            )
            damages = _damages(harm, effect)
            self.spend(len(damages))
            ways += [
                ((struck, damage > exposed.dr, exposed.injury(damage) if self._counts(harm) else 0), chance * further)
                for damage, further in damages.items()
            ]
        return gathered(ways)

    def _riders(self, harm: Harm, struck: Location, got_through: bool) -> Chances[int]:
        key = harm, struck, got_through
        if key not in self._carried:
            so_far: Chances[int] = {0: 1}
            for losses in map(self._rider, carried_by(harm, struck, got_through=got_through)):
                self.spend(len(so_far) * len(losses))
                so_far = gathered((a + b, p * q) for a, p in so_far.items() for b, q in losses.items())
            self._carried[key] = so_far
        self.spend(1 + len(self._carried[key]) // 10)
        return self._carried[key]

    def _rider(self, carried: Carried) -> Chances[int]:
        tally = carried.resistance(self.target)
        resists: Chances[bool] = mapped(outcomes(tally.total), lambda each: each.success) if tally else {False: 1}
        blows = ((carried.blow(resisted=resisted), chance) for resisted, chance in resists.items())
        return gathered(
            (loss, chance * further)
            for blow, chance in blows
            for loss, further in (self._losses(blow[0], {blow[1]: 1}, False) if blow else {0: 1}).items()
        )

    def _injuries(self, harm: Harm, places: Chances[Location], critical: bool) -> Chances[int]:
        # Many places and critical effects come to the same figures, which are then worked through only once.
        blows, alike = self._blows_of(harm), dict[object, Location]()
        distinct = mapped(places, lambda place: alike.setdefault(blows.figures_at(place), place))
        ways = gathered(
            ((effect.for_damage_only, blows.exposure_at(place, effect)), chance * further)
            for place, chance in distinct.items()
            for effect, further in self._effects(harm, place, critical).items()
        )
        self.spend(len(ways) * len(totals(dice.parse(harm.damage.amount))))
        return gathered(
            (injury, chance * further)
            for way, chance in ways.items()
            for injury, further in blows.injuries(*way).items()
        )

    def _blows_of(self, harm: Harm) -> _Blows:
        if harm not in self._blows:
            self._blows[harm] = _Blows(self.target, harm, self._play.settings.table_set)
        return self._blows[harm]
