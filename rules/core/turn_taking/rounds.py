"""A fight: starting it, passing turns, settling it after every change, and ending it."""

from collections.abc import Sequence

from rules.core.base.refusal import Refusal
from rules.core.base.text import duration, listed
from rules.core.combat import doors
from rules.core.engine.play import AnyPlay
from rules.core.model.fight import TurnOrder
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.turn_taking import absence, answering, auto, orders, stages, turns
from rules.core.turn_taking.turn_order import TurnMover, end_wave, waves_of

_MOST_STEPS = 50_000
"""Far more than the largest fight takes to move on. No budget applies then, so a fault would otherwise hang."""


def start(play: AnyPlay, order: TurnOrder, period: int) -> None:
    if play.fight.order:
        raise Refusal("A fight is running already.", "/turn next", "/turn end")
    if not play.sides_still_fighting:
        raise Refusal("There is nobody here to fight.", "/sheet add")
    play.fight = play.fight.ended().replace(order=order, period=period, lively=True)
    play.section.headline, play.section.subtitle = "A fight begins", f"{order} order, {duration(period)} for a turn"
    waves = waves_of(play, order)
    if order is not TurnOrder.FREE:
        names = (play[wave[0]].team if order is TurnOrder.SIDES else play[wave[0]].name for wave in waves)
        play.say(Step(label="In order", working=listed(names, "then", most=20)))
    play.record()


def require_fight(play: AnyPlay) -> None:
    if not play.fight.order:
        raise Refusal("No fight is running.", "/turn start")


def pass_turns(play: AnyPlay, characters: Sequence[int]) -> None:
    """Ends these characters' turns with nothing more done, and takes a paused fight up again."""
    play.fight = play.fight.enlivened()
    for character in characters:
        with play.subsection(turn_of=character):
            if character not in play.fight.begun:
                turns.start_turn(play, character)
            turns.end_turn(play, character, turns.timed_markers(play, character))
    names = listed(play[character].name for character in characters)
    play.section.headline = f"The turn ends for {names}" if characters else "The fight goes on"


def end(play: AnyPlay) -> None:
    require_fight(play)
    end_wave(play)
    play.section.headline, play.section.subtitle = "The fight is over", f"in round {play.fight.round}"
    for character in list(play.characters.values()):
        kinds = [(marker, play.system.marker_kind(marker.name)) for marker in character.markers]
        lasting = [
            marker
            for marker, kind in kinds
            if marker.source or not (marker.turns or marker.until or (kind and kind.fleeting))
        ]
        play.put(character.replace(markers=lasting, orders=character.orders.replace(next=None)))
        play.system.fight_ends(play, character.id)
    play.report.show(*play.in_sight)
    play.record()
    play.fight = play.fight.ended()


def move_on(play: AnyPlay) -> None:
    mover = TurnMover(play)
    with play.budget.enforced(False):
        for _ in range(_MOST_STEPS):
            if not (
                stages.run_those_ready(play)
                or orders.answer_for_the_absent(play)
                or (play.fight.order and mover.step())
            ):
                return
    raise RuntimeError("The turn goes round without getting anywhere")


def settle(play: AnyPlay) -> None:
    """Does all that now needs nobody, until someone must be waited for. It follows every change."""
    play.record_effects()
    absence.keep_the_unplayed_present(play)
    doors.break_those_destroyed(play)
    move_on(play)
    doors.break_those_destroyed(play)
    auto.call_the_idle(play)
    play.report.offers = [offer for offer in play.report.offers if not offer.for_all or answering.alike(play, offer)]
    if play.postponed:
        play.report.afterwards.append(Step(working="More orders and default answers follow on another card"))
    sides = play.sides_still_fighting if play.fight.order else []
    if play.fight.order and len(sides) < 2 <= len(play.trial(play.before).sides_still_fighting):
        play.report.needs_gm = True
        label = f"Only one side still stands: {sides[0]}" if sides else "Nobody still stands"
        play.report.afterwards.append(Step(label=label, key=True, command="/turn end"))
        if lurking := [each.name for each in play.marked(HIDDEN) if not play.out_of_fight(each.id)]:
            still_there = Step(label="Hidden, and still in the fight", key=True, working=listed(lurking))
            play.report.afterwards += play.report.confide([still_there], ())
