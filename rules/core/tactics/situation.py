"""A character's view of the fight, with the means for a system to make its options from."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median_low

from rules.core.base.budget import Work
from rules.core.combat import ground
from rules.core.combat.attacks import foes_of, range_between
from rules.core.engine.kept import Prospect
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import Option
from rules.core.grid.squares import Square
from rules.core.model.characters import AnyCharacter
from rules.core.model.report import Health
from rules.core.model.standing_orders import Auto, Temper
from rules.core.tactics import routes
from rules.core.tactics.prospects import as_known, prospect_of

BEST_ODDS = "the best odds"
_FOES_WEIGHED = 3
_UNSTEERED = Auto()
_LEFT_WHEN = {Health.UNHURT: 1, Health.HURT: 0.6, Health.REELING: 0.3, Health.DOWN: 0}
_WORTH_OF_FLIGHT = 100


class Situation:
    def __init__(self, play: AnyPlay, actor: AnyCharacter, *, is_for_a_player: bool = False) -> None:
        """With `is_for_a_player` an option is a whole turn where it can be. Auto takes one step at a time."""
        play.budget.spend(Work.CHARACTER_LOOKED_AT, 3 * len(play.characters))
        self.play, self.actor, self.is_for_a_player = play, actor, is_for_a_player
        self.orders = actor.orders.auto or _UNSTEERED
        self.all_foes = foes_of(play, actor)
        self._ranges: dict[int, float | None] = {}

    @property
    def is_cautious(self) -> bool:
        return self.orders.temper is Temper.CAUTIOUS

    @property
    def is_reckless(self) -> bool:
        return self.orders.temper is Temper.RECKLESS

    @cached_property
    def foes(self) -> list[AnyCharacter]:
        """The few that are worth weighing: the nearest that it can see, and first any that it is at already.

        Each is as the character knows it.
        """
        last, aim = self.actor.condition.last_attack, getattr(self.actor.condition, "aim", None)
        engaged = {last and last.target, aim and aim.target}
        nearest = sorted(self.all_foes, key=lambda each: (self.range_to(each) or 0, each.id not in engaged))
        seen = sorted(nearest[: 3 * _FOES_WEIGHED], key=lambda each: not self.sees(each))[:_FOES_WEIGHED]
        ordered = [each for each in self.all_foes if each.id == self.orders.target]
        few = [*ordered, *(each for each in seen if each.id != self.orders.target)]
        return [as_known(self.play, self.actor, each) for each in few]

    def sees(self, foe: AnyCharacter) -> bool:
        return not (self.actor.square and foe.square) or ground.sees(self.play, self.actor.square, foe.square)

    def range_to(self, foe: AnyCharacter) -> float | None:
        """As it is known, or else as the character supposes it, or else as its side has it."""
        if foe.id not in self._ranges:
            known = range_between(self.play, self.actor, foe)
            supposed = self._supposed_range if self.orders.range is None else self.orders.range
            self._ranges[foe.id] = self.play.system.ground.length_of(known) if known else supposed
        return self._ranges[foe.id]

    @property
    def lacks_a_range(self) -> bool:
        """Whether it would have to guess how far off its foes are."""
        is_unknown = bool(self.all_foes) and all(self.range_to(each) is None for each in self.all_foes)
        return is_unknown and self.play.system.tactics.needs_a_range(self.actor)

    @cached_property
    def _supposed_range(self) -> float | None:
        side = self.actor.team
        known = [
            self.play.system.ground.length_of(far)
            for each in self.play.in_sight.values()
            for other, far in each.condition.ranges.items()
            if other in self.play.characters and (each.team == side) != (self.play[other].team == side)
        ]
        return median_low(known) if known else None

    def range_to_state(self, foe: AnyCharacter) -> dict[str, float]:
        """As a fact for an attack. There is none if the rules will know it, or if it cannot be told."""
        far = None if range_between(self.play, self.actor, foe) else self.range_to(foe)
        return {} if far is None else {"range": far}

    def prospect(self, foe: AnyCharacter, **facts: object) -> Prospect | None:
        return prospect_of(self.play, self.actor, foe, facts)

    def attack(self, foe: AnyCharacter, words: str, worth: float, why: str = BEST_ODDS, **facts: object) -> Option:
        verb, far = self.play.system.attack, facts.get("range")
        words += f", {ground.measured(self.play, far)}" if isinstance(far, float | int) else ""
        return Option(words, verb, verb.declaration(target=foe.id, **facts), worth, why, foe.id)

    def action(
        self, name: str, words: str, worth: float, why: str, foe: AnyCharacter | None = None, **facts: object
    ) -> Option:
        """`name` is how the action's example begins."""
        verb = next(each for each in self.play.system.actions if each.example.startswith(name))
        return Option(words, verb, verb.declaration(**facts), worth, why, foe.id if foe else None)

    @property
    def move(self) -> float:
        return self.play.system.ground.move(self.actor)

    def square_towards(self, foe: AnyCharacter, near: float, most: float | None = None) -> Square | None:
        if self.orders.holds_position or not (self.actor.square and foe.square):
            return None
        return routes.towards(self.play, self.actor, foe.square, self.move if most is None else most, near)

    def closing_in(self, foe: AnyCharacter, near: float, worth: float) -> Iterator[Option]:
        """A move to within `near` of a foe, for an attack of this worth, which each turn on the way lessens."""
        far = self.range_to(foe)
        if far is None or self.orders.holds_position or self.move <= 0:
            return
        worth /= 2 + max(0, far - near) // self.move
        why = f"to get at {foe.name}" if self.sees(foe) else f"to get sight of {foe.name}"
        here = self.actor.square
        if here and foe.square and (door := routes.door_in_the_way(self.play, here, foe.square)):
            yield self.action("open door", f"open door at {door}", worth, why, foe, at=door)
        elif square := self.square_towards(foe, near):
            yield self.action("move", f"move to {square}", worth, why, foe, to=square)
        elif not here and far > near:
            option = self.action("move", f"move towards {foe.name}", worth, why, foe, target=foe.id)
            yield option._replace(closes=min(self.move, far - near))

    def moving_into_cover(self, worth: float) -> Iterator[Option]:
        foe = self.foes[0].square if self.foes and self.actor.square and not self.orders.holds_position else None
        if foe and (square := routes.into_cover(self.play, self.actor, foe, self.move)):
            yield self.action("move", f"move to {square}", worth, "there is cover there", to=square)

    def places_to_go(self, foes: Sequence[AnyCharacter]) -> Iterator[Option]:
        """For a player to choose among: towards each of these foes, away from the first, and into cover."""
        for foe in foes:
            yield from self.closing_in(foe, near=1, worth=0)
        if foes:
            yield from self.backing_off(foes[0], 0, f"away from {foes[0].name}")
        yield from self.moving_into_cover(worth=0)

    def flight(self) -> Iterator[Option]:
        """On a map it runs first, until it is out of sight or at the edge."""
        if self.orders.flees_below is None or not self.foes or self._share_left() >= self.orders.flees_below:
            return
        here, foe, why = self.actor.square, self.foes[0], "too badly hurt to stay"
        if here and foe.square and not routes.has_got_away(self.play, here, foe.square):
            yield from self.backing_off(foe, _WORTH_OF_FLIGHT, why)
        yield self.action("flee", "flee", _WORTH_OF_FLIGHT, why)

    def backing_off(self, foe: AnyCharacter, worth: float, why: str) -> Iterator[Option]:
        if (
            self.actor.square
            and foe.square
            and (square := routes.away_from(self.play, self.actor, foe.square, self.move))
        ):
            yield self.action("move", f"move to {square}", worth, why, to=square)

    def _share_left(self) -> float:
        left = self.play.system.share_left(self.actor)
        return _LEFT_WHEN[self.play.system.health(self.actor)] if left is None else left
