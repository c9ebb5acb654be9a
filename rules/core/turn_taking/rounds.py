"""A fight: starting it, taking or passing several turns at once, settling it after every change, and ending it."""

from collections.abc import Iterator, Sequence

from rules.core.base.refusal import Refusal
from rules.core.base.text import duration, listed
from rules.core.engine.play import AnyPlay
from rules.core.engine.report_draft import IN_FULL
from rules.core.engine.system import AnyVerb
from rules.core.model.declarations import Attack, Declaration
from rules.core.model.fight import TurnOrder
from rules.core.model.report import Step
from rules.core.turn_taking import acting, answering, orders, stages, turns
from rules.core.turn_taking.turn_order import TurnMover, end_wave, waves_of


def start(play: AnyPlay, order: TurnOrder, period: int) -> None:
    if play.fight.order:
        raise Refusal("A fight is running already.", "/turn next", "/turn end")
    if not play.still_fighting:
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


def act_together(play: AnyPlay, deeds: Sequence[tuple[int, AnyVerb, Declaration]]) -> None:
    """Several characters on one card, each in its turn. Any that the rules stop is passed over, unless all are."""
    left = [deed for deed in deeds if not play.out_of_fight(deed[0])] or list(deeds[:1])
    if len(left) == 1:
        acting.act(play, *left[0])
        return
    folded, acted, mover = len(left) > IN_FULL, [], TurnMover(play)
    refused: list[tuple[int, Refusal]] = []
    while left:
        actor, verb, declaration = left.pop(_first_up(play, left) or 0)
        try:
            with play.attempt(), play.subsection(folded=folded):
                acting.act(play, actor, verb, declaration)
            acted.append(play[actor].name)
        except Refusal as refusal:
            refused.append((actor, refusal))
        # The turn moves on for the rest of them, but never into another round.
        if left and _first_up(play, left) is None:
            while (play.fight.up or play.fight.waves) and mover.step():
                pass
    if not acted:
        raise refused[0][1]
    play.say(*_passed_over(play, refused))
    play.section.narration = deeds[0][2].narration
    deed = "attack" if isinstance(deeds[0][2], Attack) else "act"
    play.section.headline = f"{listed(acted, most=4)} {deed}{'s' if len(acted) == 1 else ''}"


def _passed_over(play: AnyPlay, refused: Sequence[tuple[int, Refusal]]) -> Iterator[Step]:
    """One line for all of a player's characters that the same thing stopped."""
    alike: dict[tuple[str, int | None], list[int]] = {}
    for actor, refusal in refused:
        alike.setdefault((refusal.reason, play[actor].player), []).append(actor)
    for (reason, _), actors in alike.items():
        names = listed((play[each].name for each in actors), most=4)
        yield Step(label=f"{names} {'do' if actors[1:] else 'does'} not", working=reason, reveals=actors[0])


def _first_up(play: AnyPlay, deeds: Sequence[tuple[int, AnyVerb, Declaration]]) -> int | None:
    """The place among these of the first whose character's turn has begun."""
    begun = play.fight.begun
    return next((nth for nth, deed in enumerate(deeds) if deed[0] in begun), None) if begun else None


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
    play.fight = play.fight.ended()
    for character in list(play.characters.values()):
        kinds = [(marker, play.system.marker_kind(marker.name)) for marker in character.markers]
        lasting = [marker for marker, kind in kinds if not (marker.turns or marker.until or (kind and kind.fleeting))]
        play.put(character.replace(markers=lasting, orders=character.orders.replace(next=None)))
        play.system.fight_ends(play, character.id)
    play.report.show(*play.in_sight)
    play.record()


def settle(play: AnyPlay) -> None:
    """Does all that now needs nobody, until someone must be waited for. It follows every change."""
    play.record_effects()
    play.report.is_settling = True
    mover = TurnMover(play)
    with play.budget.enforced(False):
        while orders.answer_for_the_absent(play) or stages.run_those_ready(play) or (play.fight.order and mover.step()):
            pass
    play.report.offers = [offer for offer in play.report.offers if not offer.for_all or answering.alike(play, offer)]
    if play.postponed:
        play.report.afterwards.append(Step(working="More orders and default answers follow on another card"))
    sides = _sides_still_fighting(play) if play.fight.order else []
    if play.fight.order and len(sides) < 2 <= len(_sides_still_fighting(play.trial(play.before))):
        play.report.needs_gm = True
        label = f"Only one side still stands: {sides[0]}" if sides else "Nobody still stands"
        play.report.afterwards.append(Step(label=label, key=True, command="/turn end"))


def _sides_still_fighting(play: AnyPlay) -> list[str]:
    return list(dict.fromkeys(each.team for each in play.still_fighting))
