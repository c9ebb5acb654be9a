"""Playing a fight out from where it stands, with everyone on auto, to see how it ends."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from rules.core.base import limits
from rules.core.base.budget import Budget
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.engine.kept import Kept
from rules.core.engine.play import AnyPlay, Play, Reader
from rules.core.engine.report_draft import ReportDraft
from rules.core.engine.system import AnySystem
from rules.core.model.characters import AnyCharacter, Asker, Range
from rules.core.model.fight import AutoProgress, TurnOrder
from rules.core.model.game import AnyGame
from rules.core.model.markers import FLED, HIDDEN
from rules.core.model.standing_orders import ASK_ME, Absence, Auto, StandingOrders
from rules.core.probability.dice import Dice
from rules.core.tactics.situation import Situation
from rules.core.turn_taking import orders as standing_orders
from rules.core.turn_taking import rounds

_STANDARD_ERRORS = 1.96


class Ending(NamedTuple):
    winner: str | None
    """A side, or None for a draw."""
    rounds: int
    fallen: frozenset[int]
    dead: frozenset[int]


def set_up(play: AnyPlay, far: float | None = None) -> AnyGame:
    """The game as each fight of a forecast begins. `far` is the range between any two who have none."""
    trial = play.trial()
    for each in play.characters.values():
        trial.unmark(each.id, HIDDEN)
        trial.put(_on_auto(trial[each.id]))
    fighting = trial.fighters
    limits.FORECAST_CHARACTERS.check(len(fighting))
    if len(sides := {each.team for each in fighting}) < 2:
        only = f"Only {listed(sides)} can fight" if sides else "Nobody can fight"
        raise Refusal(f"{only}, and a forecast needs two sides.", "/sheet add", "/sheet edit side:Raiders")
    coming_round = [each for each in trial.with_turns.values() if (out := trial.out_of_fight(each.id)) and out.turns]
    for each in (*fighting, *coming_round):
        _give_ranges(trial, each.id, far)
    trial.fight = trial.fight.replace(order=trial.fight.order or TurnOrder.SIDES, auto=AutoProgress()).enlivened()
    return trial.game()


def _on_auto(character: AnyCharacter) -> AnyCharacter:
    """It keeps its steering and its standing answers."""
    old = character.orders
    answers = {name: labels for name, labels in old.answers.items() if labels != (ASK_ME,)}
    auto = (old.auto or Auto()).replace(only_at_deadline=False)
    given = StandingOrders(answers=answers, auto=auto, next=old.next)
    return character.replace(player=None, side=character.team, orders=given, absence=Absence())


def _give_ranges(play: AnyPlay, character: int, far: float | None) -> None:
    """So that each keeps a range to go by after others have moved."""
    actor, unit = play[character], play.system.ground.unit
    assert actor.orders.auto
    if far is not None:
        actor = actor.replace(orders=actor.orders.replace(auto=actor.orders.auto.replace(range=far)))
    situation = Situation(play, actor)
    supposed = {each.id: situation.range_to_state(each).get("range") for each in situation.all_foes}
    if situation.lacks_a_range and not play.out_of_fight(character):
        raise Refusal(
            f"There is no way to tell how far {actor.name} is from its foes. Give a range, or put everyone on a map.",
            "/gm forecast range:20",
            "/map place",
        )
    ranges = {foe: Range(length=length, unit=unit) for foe, length in supposed.items() if length is not None}
    known = (length for each in situation.all_foes if (length := situation.range_to(each)) is not None)
    orders = actor.orders.replace(auto=situation.orders.replace(range=min(known, default=None)))
    play.put(actor.replace(orders=orders, condition=actor.condition.replace(ranges=ranges | actor.condition.ranges)))


class Fights:
    """Plays one game out, any number of times. What its characters have weighed is kept from each to the next."""

    def __init__(self, system: AnySystem, game: AnyGame, read: Reader) -> None:
        self._system, self._game, self._read = system, game, read
        self._kept = Kept()

    def play_out(self, dice: Dice, watch: Callable[[AnyPlay], None] = lambda _: None) -> Ending:
        """`watch` is called after each round, or part of one."""
        play: AnyPlay = Play(self._system, self._game, dice, Asker(), self._read)
        play.kept, first = self._kept, max(1, play.fight.round)
        while len(sides := play.sides_still_fighting) > 1 and not play.fight.paused:
            play.report, play.budget, play.postponed = ReportDraft(), Budget(), False
            play.fight = play.fight.with_auto(rests=False)
            before = play.fight, play.last_id
            for prompt in list(play.prompts.values()):
                standing_orders.take_default(play, prompt)
            rounds.move_on(play)
            watch(play)
            if (play.fight, play.last_id) == before and not play.report.events:
                break  # It waits for someone whom auto cannot play.
        down = {each: marker for each in play.characters if (marker := play.out_of_fight(each)) and marker.name != FLED}
        dead = (each for each in down if any(self._is_death(marker.name) for marker in play[each].markers))
        is_between_rounds = play.fight.auto.rests or play.fight.paused
        taken = max(1, play.fight.round - first + (not is_between_rounds))
        if not sides:  # The last of the winners may fall as its next turn starts.
            falls = [each.character for event in play.report.events for each in event.effects if each.fell]
            sides = [play[each].team for each in falls[-1:]]
        return Ending(sides[0] if len(sides) == 1 else None, taken, frozenset(down), frozenset(dead))

    def _is_death(self, marker: str) -> bool:
        kind = self._system.marker_kind(marker)
        return kind is not None and kind.is_death


class Share(NamedTuple):
    """How often something happened, with a margin that holds the true chance nineteen times in twenty."""

    value: float
    margin: float

    @classmethod
    def of(cls, happened: Iterable[bool]) -> "Share":
        """The margin reaches the further end of Wilson's interval, which holds at 0% and 100% too."""
        outcomes = list(happened)
        count, square = len(outcomes), _STANDARD_ERRORS**2
        share = sum(outcomes) / count
        centre = (share + square / (2 * count)) / (1 + square / count)
        half = _STANDARD_ERRORS * sqrt(share * (1 - share) / count + square / (4 * count**2)) / (1 + square / count)
        return cls(share, half + abs(centre - share))


class Forecast(NamedTuple):
    fights: int
    wins: Mapping[str | None, Share]
    """By side, the likeliest first. A draw is None, and is there only if there was one."""
    rounds: tuple[int, int, int]
    """The rounds by which a tenth, half and nine tenths of the fights were over."""
    fates: Mapping[str, tuple[Share, Share | None]]
    """For each player's character, its chance to fall and, where the rules tell it apart, to die."""


def summed_up(play: AnyPlay, endings: Sequence[Ending]) -> Forecast:
    fighting = [
        each for each in play.characters.values() if play.system.takes_turns(each) and not play.out_of_fight(each.id)
    ]
    outcomes = dict.fromkeys([*(each.team for each in fighting), *(each.winner for each in endings)])
    wins = {side: Share.of(each.winner == side for each in endings) for side in outcomes}
    lengths = sorted(each.rounds for each in endings)
    least, middle, most = (lengths[(len(lengths) - 1) * tenths // 10] for tenths in (1, 5, 9))
    can_die = any(kind.is_death for kind in play.system.markers)
    fates = {
        own.name: (
            Share.of(own.id in each.fallen for each in endings),
            Share.of(own.id in each.dead for each in endings) if can_die else None,
        )
        for own in fighting
        if own.player
    }
    likeliest_first = dict(sorted(wins.items(), key=lambda pair: (pair[0] is None, -pair[1].value)))
    return Forecast(len(endings), likeliest_first, (least, middle, most), fates)
