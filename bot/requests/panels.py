"""A member's panel for a turn: whose it is, what it offers, and what a press on it does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from zlib import crc32

from bot.cards import buttons, notices, panels
from bot.cards.messages import Message
from bot.cards.panels import Offered
from bot.cards.questions import own_questions
from bot.refereeing.table import Table
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.commands import odds
from rules.core.commands.turn_choices import Picks, TurnChoices
from rules.core.engine.system import Option
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Attack
from rules.core.model.events import Deed, Event
from rules.core.model.markers import HIDDEN
from rules.core.model.secrets import events_seen_by
from rules.core.turn_taking import acting, rounds
from storage import log

_ENTRIES_LOOKED_AT = 20


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Things have changed since then, so nothing was rolled.")


def opened(table: Table, press: buttons.Panel | None = None, preface: str = "") -> list[Message]:
    """For the character that the press names if it can still act, or else for the member's first that can."""
    play, able = table.play, table.to_act
    named = [each for each in able if press and each.id == press.character]
    if able:
        return [_panel(table, (named or able)[0], _picks(press) if press and named else Picks(), preface)]
    own = {each.id for each in table.own}
    asks = [each.addressed for each in play.prompts.values() if each.character in own and not each.ask.for_gm]
    if asks:
        questions = own_questions(asks, table.stored.id)
        return [notices.notice(preface), *questions] if preface else questions
    rounds.require_fight(play)
    if hidden := [each.name for each in table.own if each.has(HIDDEN) and each.player and play.is_able(each.id)]:
        raise Refusal(
            f"{hidden[0]} is Hidden, and so has no turn to wait for. Act whenever you like.", "/attack", "/act"
        )
    up = listed(play[each].name for each in play.fight.up)
    whose = f"It is the turn of {up}, and not yours." if up else "It is nobody’s turn just now."
    raise Refusal(" ".join(filter(None, [preface, whose])), "/status")


def _state_of(table: Table, actor: AnyCharacter) -> int:
    """Whatever the character does changes this, so no press is played twice."""
    return crc32(f"{table.play.fight.turn} {actor.model_dump_json()}".encode())


def _picks(press: buttons.Panel) -> Picks:
    return Picks(*(getattr(press, name) for name in Picks._fields))


def _panel(table: Table, actor: AnyCharacter, picks: Picks, preface: str) -> Message:
    choices, entries = TurnChoices(table.play, actor, picks), _entries_about(table, actor)
    try:
        offered, refusal = [_offered(table, actor, each) for each in _options(choices, entries)], ""
    except Refusal as why:
        offered, refusal = [], why.reason
    able = [each.id for each in table.to_act]
    following = able[(able.index(actor.id) + 1) % len(able)]
    return panels.panel(
        panels.Turn(choices, offered, list(_news(table, actor, entries)), preface, refusal),
        buttons.Panel(game=table.stored.id, state=_state_of(table, actor), character=actor.id, **picks._asdict()),
        table.play[following] if following != actor.id else None,
    )


def _entries_about(table: Table, actor: AnyCharacter) -> list[log.Entry]:
    after = max(0, table.stored.entries - 10 * _ENTRIES_LOOKED_AT)
    found = log.entries(table.database, table.stored, after=after, about=actor.id, most=_ENTRIES_LOOKED_AT)
    return [each for each in found if not each.undone_by]


def _options(choices: TurnChoices, entries: Sequence[log.Entry]) -> list[Option]:
    if choices.picks.has_a_sentence:
        return [choices.sentence()]
    own = (each.report for each in entries if each.seat == choices.play.asker.seat and not each.report.secret)
    typed = dict.fromkeys(each.typed for each in own if each.typed and each.actors[:1] == (choices.actor.id,))
    return [*choices.best, *choices.recent(each for each in typed if len(each) <= panels.LONGEST_SENTENCE)]


def _offered(table: Table, actor: AnyCharacter, option: Option) -> Offered:
    with suppress(Refusal):
        if isinstance(option.declaration, Attack):
            return Offered(option, odds.work_out(table.play, actor.id, option.declaration, with_alternatives=False))
    return Offered(option, None)


def _news(table: Table, actor: AnyCharacter, entries: Sequence[log.Entry]) -> Iterator[Event]:
    """What has been done to it since it last acted, newest first."""
    seen = (event for each in entries for event in reversed(events_seen_by(each.report, table.play.asker)))
    for event in takewhile(lambda each: each.actor != actor.id or each.deed not in (Deed.ATTACK, Deed.ACTION), seen):
        is_touched = any(each.character == actor.id and not each.presence for each in event.effects)
        if event.is_told and event.round and (is_touched or actor.id in (event.actor, *event.targets)):
            yield event


def carry_out(table: Table, press: buttons.Panel) -> Message:
    """Returns what takes the panel's place."""
    play, actor = table.play, next((each for each in table.to_act if each.id == press.character), None)
    if actor is None or press.state != _state_of(table, actor):
        raise Stale
    play.report.involve(actor.id)
    choices = TurnChoices(play, actor, _picks(press))
    if isinstance(press, buttons.PlayFromPanel):
        option = None
        with suppress(Refusal):
            options = _options(choices, _entries_about(table, actor))
            option = next((each for each in options if _offered(table, actor, each).key == press.key), None)
        if option is None:
            raise Stale
        following = choices.carry_out(option)
        return panels.played(panels.command_for(option), *(f"/attack {each}" for each in following))
    if isinstance(press, buttons.AutoFromPanel):
        choices.leave_to_auto()
    else:
        rounds.pass_turns(play, [actor.id])
    acting.note_presence(play, actor.id)
    return panels.handed_over() if isinstance(press, buttons.AutoFromPanel) else panels.played("/turn done")
