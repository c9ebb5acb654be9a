"""Any system's report as a card, outcome first, and as the Details behind it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.cards import abridging, buttons
from bot.cards.markdown import bold, code, dotted, italic, mention, quoted, small, text, until
from bot.cards.messages import MOST_PAGES, Message, leaf, paged, pages
from bot.cards.seating import Seating
from rules.core.base.text import counted, figure, listed
from rules.core.model.prompts import Ask
from rules.core.model.report import Report, StatusLine, Step
from rules.core.probability.dice import Roll
from storage.log import Entry

_DICE_ON_A_CARD = 40
_DETAILS_FOOTER = 150
_MOST_PINGED, _MOST_ASKED = 30, 8
_LONGEST_QUESTION = 700


class Posting(NamedTuple):
    game_id: int
    entry: int
    seating: Seating = Seating()
    now: int = 0
    played: Collection[int] = ()
    """The players' characters, which a crowded card keeps."""


def card(report: Report, posting: Posting) -> list[Message]:
    """The first question or call rides on the card. Any others follow, each with its own ping and buttons."""
    game_id, entry = posting.game_id, posting.entry
    assumed = "Assumed: " + "; ".join(report.assumed) if report.assumed else ""
    footer = small(dotted(text(assumed), *map(text, report.footnotes), f"#{entry}"))
    steps = (*report.steps, *report.afterwards)
    lines, is_abridged = _body(report, posting.played)
    has_more = (
        report.typed
        or report.numbers_hidden
        or report.public_notice
        or any(step.details or step.roll for step in steps)
    )
    more = [*(buttons.offered(game_id, offer) for offer in report.offers)]
    more += [buttons.Details(game=game_id, entry=entry).button("Details")] if has_more or is_abridged else []
    calling = summonses(report, posting)
    first, others = next(iter(calling), None), calling[1:]
    # One piece, so that a mention cannot end up on another page than its ping and buttons.
    messages = paged([*lines, f"{first.content}\n{footer}" if first else footer], more)
    if first:
        messages[-1] = first.replace(content=messages[-1].content, buttons=(*first.buttons, *more))
    return [*messages, *(each.replace(content=f"{each.content}\n{small(f'#{entry}')}") for each in others)]


def summonses(report: Report, posting: Posting) -> list[Message]:
    """Each question, and then whose turn it has become. Of a crowd of questions, all but the first share a message."""
    deadline = [until(posting.now + report.period)] if report.period else []
    time_left = [f"You have {each}." for each in deadline]
    singly = report.asks if len(report.asks) <= _MOST_ASKED else report.asks[:1]
    messages = [
        _calling(posting.seating.called([ask.player]), _question(ask), *time_left).replace(
            buttons=tuple(buttons.answers(posting.game_id, ask)), ticket=ask.ticket
        )
        for ask in singly
    ]
    if others := report.asks[len(singly) :]:
        waiting = f"{counted(len(others), 'more question')} wait. After one answer, Same for all gives it to the rest."
        together = _calling(posting.seating.called(ask.player for ask in others), waiting, *time_left)
        messages.append(together.replace(buttons=(buttons.my_questions(posting.game_id),)))
    if call := report.call:
        up = f"{text(listed(call.names))} {'is' if len(call.names) == 1 else 'are'} up"
        up = ", ".join([up, *deadline]) if call.names else "over to the GM"
        messages.append(_calling(posting.seating.called(call.players), dotted(bold(f"Round {call.round}"), up)))
    # Each person is notified once, by the first message that names them.
    return [
        message.replace(
            pings=[seat for seat in message.pings if not any(seat in each.pings for each in messages[:nth])]
        )
        for nth, message in enumerate(messages)
    ]


def _question(ask: Ask) -> str:
    """It must share one message with its pings and buttons. Its answer's card shows every modifier."""
    return text(ask.text if len(ask.text) <= _LONGEST_QUESTION else f"{ask.text[:_LONGEST_QUESTION]}…")


def _calling(seats: Sequence[int], *words: str) -> Message:
    pings = tuple(seats[:_MOST_PINGED])
    return Message(content=" ".join([*map(mention, pings), *words]), pings=pings)


def own_questions(asks: Sequence[Ask], game_id: int) -> list[Message]:
    """The oldest few of a member's questions, for them alone."""
    shown, others = asks[:MOST_PAGES], asks[MOST_PAGES:]
    messages = [Message(content=_question(ask), buttons=tuple(buttons.answers(game_id, ask))) for ask in shown]
    if others:
        more = small(f"{len(others):,} more wait")
        last = messages.pop()
        messages.append(
            last.replace(content=f"{last.content}\n{more}", buttons=(*last.buttons, buttons.my_questions(game_id)))
        )
    return messages


def body(report: Report) -> list[str]:
    return _body(report)[0]


def _body(report: Report, played: Collection[int] = ()) -> tuple[list[str], bool]:
    """And whether lines were left out."""
    narration = [italic(f"“{report.narration}”")] if report.narration else []
    steps, afterwards = ([line(step, _DICE_ON_A_CARD) for step in part] for part in (report.steps, report.afterwards))
    statuses = [status_line(each) for each in report.status_lines]
    if is_abridged := abridging.is_crowded([*steps, *afterwards, *statuses]):
        steps = abridging.of_steps(report.steps, steps, played)
        afterwards = abridging.of_steps(report.afterwards, afterwards, played)
        statuses = abridging.of_status_lines(report.status_lines, statuses, played, "behind Details")
    return [_headline(report), *quoted([*narration, *steps, *afterwards, *statuses])], is_abridged


def working(report: Report) -> list[str]:
    """All of it, with every die."""
    typed = [f"Typed: {text(report.typed)}"] if report.typed else []
    return [_headline(report), *typed, *quoted([*_nested((*report.steps, *report.afterwards))])]


def details(entry: Entry, game_id: int, number: int) -> Message:
    footer = dotted(
        f"#{entry.number}",
        f"by {mention(entry.seat)}" if entry.seat else "",
        f"<t:{int(entry.at.timestamp())}:f>",
        f"undone by #{entry.undone_by}" if entry.undone_by else "",
    )
    lines = [*working(entry.report), *quoted(map(status_line, entry.report.status_lines))]
    return leaf(
        pages(lines, _DETAILS_FOOTER),
        number,
        lambda label, to: buttons.DetailsPage(game=game_id, entry=entry.number, page=to).button(label),
        footer,
    )


def _nested(steps: Iterable[Step], depth: int = 0) -> Iterator[str]:
    for step in steps:
        yield "\u2003" * (depth - 1) + ("↳ " if depth else "") + line(step)
        yield from _nested(step.details, depth + 1)


def _headline(report: Report) -> str:
    return dotted(bold(report.headline), text(report.subtitle))


def status_line(character: StatusLine) -> str:
    return f"{bold(character.name)} {dotted(*map(text, character.facts))}"


def line(step: Step, most_dice: int | None = None) -> str:
    label = bold(step.label) if step.key else text(step.label)
    if step.member:
        label = f"{label} {mention(step.member)}".strip()
    working = [_dice(step.roll, most_dice) if step.roll else "", *(text(str(each)) for each in step.added)]
    reckoning = ", ".join(filter(None, [*working, text(step.working)]))
    if step.result:
        reckoning = f"{reckoning} → {bold(step.result)}".strip()
    outcome = ", ".join(filter(None, [reckoning, text(step.outcome)]))
    tally = text(str(step.tally)) if step.tally else ""
    when = f"<t:{int(step.at.timestamp())}:f>" if step.at else ""
    return dotted(label, when, tally, outcome, text(step.note), step.command and code(step.command))


def _dice(roll: Roll, most: int | None) -> str:
    if roll.faces == (roll.total,):
        return f"🎲 {bold(str(roll.total))}"
    faces = f"{len(roll.faces)} dice" if most and len(roll.faces) > most else " ".join(map(str, roll.faces))
    if not roll.summed:
        return f"🎲 {faces}"
    return f"🎲 {faces} {'=' if sum(roll.faces) == roll.total else '→'} {bold(figure(roll.total))}"
