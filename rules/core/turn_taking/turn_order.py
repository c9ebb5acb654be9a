"""Moving a fight on: who comes when, and all that happens by itself until someone must be waited for."""

from collections.abc import Callable
from itertools import takewhile

from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.events import Deed
from rules.core.model.fight import TurnOrder
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.turn_taking import auto, orders, turns


class TurnMover:
    """Each step deals with all who need the same thing, so a round's work grows only as its characters do."""

    def __init__(self, play: AnyPlay) -> None:
        self._play = play
        self._hidden_with_orders: list[int] = []
        self._hidden_at_last_update: frozenset[int] | None = None
        """Once a fight is moving on, only the Hidden coming or going can change who is in the order."""

    def step(self) -> bool:
        """Does the next thing that needs nobody, if there is one."""
        play = self._play
        if (hidden := play.characters.bearing(HIDDEN)) != self._hidden_at_last_update:
            self._hidden_at_last_update = hidden
            _update_turn_order(play)
            queued = (each for each in sorted(hidden) if play[each].orders.next)
            self._hidden_with_orders = sorted(queued, key=lambda each: _rank(play, each), reverse=True)
        begun, is_due = set(play.fight.begun), auto.those_due(play)
        for fallen in [each for each in play.fight.up if each in begun and play.out_of_fight(each)]:
            play.fight = play.fight.with_done(fallen)
        return (
            _for_each_up(play, lambda each: each.id not in begun, turns.begin_turn)
            or _for_each_up(play, lambda each: not play.system.can_act(each), turns.end_with_no_deed)
            or _for_each_up(play, lambda each: _can_be_ordered(play, each) and each.orders.next, orders.carry_out_next)
            or _for_each_up(play, lambda each: _can_be_ordered(play, each) and is_due(each.id), orders.act_by_itself)
            or _act_for_the_absent(play)
            or (not play.fight.up and _advance(play, self._hidden_with_orders))
        )


def _for_each_up(play: AnyPlay, needs: Callable[[AnyCharacter], object], do: Callable[[AnyPlay, int], None]) -> bool:
    """Passes over those with a question to answer, or in the middle of a deed. Says whether any needed it."""
    found = False
    for character in play.fight.awaited:
        if needs(play[character]) and character in play.fight.up and not play.holding_up(character):
            do(play, character)
            found = True
    return found


def _can_be_ordered(play: AnyPlay, character: AnyCharacter) -> bool:
    """It may have been felled or stunned by an order that was carried out just before its own."""
    return not play.postponed and play.is_able(character.id)


def _act_for_the_absent(play: AnyPlay) -> bool:
    """Only once all who are up are away, so that someone who is back can still act while their friends do."""
    if play.fight.paused or not all(play[each].absence.away for each in play.fight.awaited):
        return False
    return _for_each_up(
        play, lambda each: _can_be_ordered(play, each) and not auto.is_watched(play, each.id), orders.act_for_the_away
    )


def _update_turn_order(play: AnyPlay) -> None:
    """Lets leavers go and newcomers in. One whose place in the round has passed waits for the next."""
    fight, present, begun = play.fight, play.with_turns, set(play.fight.begun)
    staying = {each for each in fight.up if each in present and not (each in begun and play.out_of_fight(each))}
    up = [each for each in fight.up if each in staying]
    waves = [kept for wave in fight.waves if (kept := [each for each in wave if each in present])]
    done = [*fight.done, *(each for each in fight.up if each not in staying)]
    known = {*up, *done, *(each for wave in waves for each in wave)}
    newcomers = [each for each in present.values() if each.id not in known and fight.round]
    if fight.order is TurnOrder.INITIATIVE:
        latest = next((each for each in (*up, *reversed(done)) if each in present), None)
        later = [each.id for each in newcomers if latest and _rank(play, each.id) <= _rank(play, latest)]
        if later:
            waves = sorted([*waves, *([each] for each in later)], key=lambda wave: _rank(play, wave[0]), reverse=True)
        done += [each.id for each in newcomers if each.id not in later]
    else:
        sides = {play[wave[0]].team: wave for wave in reversed([up, *waves]) if wave}
        for newcomer in newcomers:
            (up if fight.order is TurnOrder.FREE else sides.get(newcomer.team, done)).append(newcomer.id)
    play.fight = fight.replace(up=up, begun=[each for each in fight.begun if each in staying], waves=waves, done=done)


def end_wave(play: AnyPlay) -> None:
    with play.subsection(afterwards=True):
        play.section.deed = Deed.TURN
        play.system.wave_ends(play)
        play.record()


def _advance(play: AnyPlay, queued: list[int]) -> bool:
    end_wave(play)
    if not play.fight.waves:
        _let_the_hidden_act(play, queued)
    fight = play.fight
    assert fight.order
    if not fight.waves:
        if fight.paused:
            return False
        progress, pause = auto.after_a_round(play)
        waves = waves_of(play, fight.order)
        fight = fight.replace(
            round=fight.round + 1, waves=waves, done=(), lively=False, paused=bool(pause), auto=progress
        )
        if pause:
            _say_that_it_is_paused(play, pause)
    play.fight = fight.with_next_wave(turn=play.new_id())
    if play.fight.up:
        _let_the_hidden_act(play, queued)
    return True


def _say_that_it_is_paused(play: AnyPlay, reason: str) -> None:
    if play.fighters:
        working, command = f"{reason}. Acting takes it up again, as does", "/turn next"
    else:
        working, command = "Nobody is left to act", "/turn end"
    play.report.needs_gm = True
    play.report.afterwards.append(Step(label="The fight is paused", key=True, working=working, command=command))


def _let_the_hidden_act(play: AnyPlay, queued: list[int]) -> None:
    """The Hidden have no turns, so a queued order runs where one would begin, or else as the round ends.

    `queued` is those that have such an order, quickest first. Any whose moment has come is taken off it.
    """
    if not queued:
        return
    first = play[play.fight.up[0]] if play.fight.up else None
    if play.fight.order is TurnOrder.SIDES and first:
        due = [each for each in queued if play[each].team == first.team]
    elif play.fight.order is TurnOrder.SIDES:
        sides_in_sight = {each.team for each in play.in_sight.values()}
        due = [each for each in queued if play[each].team not in sides_in_sight]
    elif play.fight.order is TurnOrder.INITIATIVE and first:
        due = list(takewhile(lambda each: _rank(play, each) >= _rank(play, first.id), queued))
    else:
        due = list(queued)
    for hidden in due:
        queued.remove(hidden)
        if play[hidden].orders.next and _can_be_ordered(play, play[hidden]) and not play.holding_up(hidden):
            orders.carry_out_next(play, hidden)


def _rank(play: AnyPlay, character: int) -> tuple[float, ...]:
    return play.system.initiative(play[character].sheet)


def waves_of(play: AnyPlay, order: TurnOrder) -> list[list[int]]:
    """A whole round, for those who are in sight now."""
    present: list[AnyCharacter] = list(play.with_turns.values())
    if order is TurnOrder.FREE:
        return [[each.id for each in present]]
    if order is TurnOrder.INITIATIVE:
        # Those who are level keep the order in which they were added.
        return [[each] for each in sorted(play.with_turns, key=lambda each: _rank(play, each), reverse=True)]
    sides: dict[str, list[int]] = {each.team: [] for each in sorted(present, key=lambda each: each.player is None)}
    for each in present:
        sides[each.team].append(each.id)
    return list(sides.values())
