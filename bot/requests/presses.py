"""What the buttons on a fight's cards do to the game."""

from collections.abc import Sequence
from functools import singledispatch

from bot.cards import buttons
from bot.refereeing.table import Table
from bot.requests import ready_made
from rules.core.base.refusal import Refusal
from rules.core.base.seconds import DAY
from rules.core.base.values import Value
from rules.core.model.fight import TurnOrder
from rules.core.model.prompts import Prompt
from rules.core.model.report import AnswerAgain, TriggerButton
from rules.core.turn_taking import answering, auto, giving_orders, rounds


def change(table: Table, press: buttons.Press) -> None:
    table.require_game(press.game)
    _pressed(press, table)


@singledispatch
def _pressed(press: buttons.Press, table: Table) -> None:
    raise TypeError(f"{press.kind} changes nothing")


# Running a fight


@_pressed.register
def _set_the_scene(_: buttons.SetScene, table: Table) -> None:
    ready_made.set_up(table)


@_pressed.register
def _take_a_hero(press: buttons.TakeHero, table: Table) -> None:
    ready_made.take(table, press.character)


@_pressed.register
def _start_the_fight(_: buttons.StartFight, table: Table) -> None:
    table.require_gm("start a fight")
    rounds.start(table.play, TurnOrder.SIDES, DAY)


@_pressed.register
def _play_the_gms_side(press: buttons.PlayMySide, table: Table) -> None:
    table.require_gm("play its side")
    auto.play_the_gms_side(table.play, press.turn)


@_pressed.register
def _end_the_fight(press: buttons.EndFight, table: Table) -> None:
    table.require_gm("end a fight")
    play = table.play
    if play.fight.order and play.fight.turn != press.turn and play.sides_still_fighting[1:]:
        raise Refusal("Two sides are fighting again. To end it all the same, type the command.", "/turn end")
    rounds.end(play)


@_pressed.register
def _set_off_a_wait(press: buttons.SetOff, table: Table) -> None:
    table.require_gm("set off a wait")
    assert table.play.system.set_off, "Only a system that has waits offers this"
    table.play.system.set_off(
        table.play, TriggerButton(character=table.seen_by_id(press.character).id, watch=press.watch)
    )


# Answering


@_pressed.register
def _answer_one(press: buttons.Answer, table: Table) -> None:
    _answer(table, [each for each in table.play.prompts.values() if each.ask.ticket == press.ticket], press.choice)


@_pressed.register
def _answer_the_next(press: buttons.AnswerNext, table: Table) -> None:
    waiting = sorted(table.play.prompts_for(press.character), key=lambda each: each.ask.ticket)
    _answer(table, [each for each in waiting if each.ask.ticket <= press.up_to], press.choice)


@_pressed.register
def _answer_all(press: buttons.AnswerAll | buttons.SameForAll, table: Table) -> None:
    offer = AnswerAgain(character=table.controlled_by_id(press.character).id, choice=press.choice, up_to=press.up_to)
    answering.answer_all(table.play, offer, only_its_own=isinstance(press, buttons.AnswerAll))


@_pressed.register
def _always_answer(press: buttons.AlwaysDoThis, table: Table) -> None:
    whose = table.controlled_by_id(press.character)
    table.begin_giving_orders()
    giving_orders.always_answer(table.play, whose, press.choice)


@_pressed.register
def _answer_own(press: buttons.AnswerOwn, table: Table) -> None:
    """A GM with none of their own answers for all who have not."""
    play = table.play
    waiting = [each for each in play.prompts.values() if press.first <= each.ask.ticket <= press.last]
    own = {each.id for each in table.own}
    theirs = [each for each in waiting if each.character in own] or (waiting if table.me.is_gm else [])
    if waiting and not theirs:
        raise Refusal("Those questions are for others. Any that was for you has been answered already.", "/status")
    if theirs[1:]:
        answering.answer_each(play, theirs, press.choice)
    else:
        _answer(table, theirs, press.choice)


def _answer(table: Table, oldest_first: Sequence[Prompt[Value]], key: str) -> None:
    """Gives the choice with this key to the first of these questions that takes it."""
    if not oldest_first:
        raise Refusal("That question has been answered already, or taken back.", "/status")
    whose = table.controlled_by_id(oldest_first[0].character)
    for prompt in oldest_first:
        for choice in (each for each in prompt.ask.choices if each.key == key):
            if prompt.ask.for_gm:
                table.require_gm("answer that")
            answering.answer_in_person(table.play, prompt, choice)
            return
    labels = (f"/answer choice:{each.label}" for each in oldest_first[0].ask.choices)
    raise Refusal(f"None of {whose.name}’s questions that are left takes that answer.", *labels)
