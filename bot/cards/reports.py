"""Any system's report as a card, outcome first, and as the Details behind it."""

from collections.abc import Iterable, Iterator

from bot.cards import buttons
from bot.cards.markdown import bold, code, dotted, italic, mention, quoted, small, text
from bot.cards.messages import Message, paged, pages
from rules.core.dice import Roll
from rules.core.prompts import Ask
from rules.core.report import Report, Standing, Step
from rules.core.text import figure
from storage.log import Entry

_DICE_ON_A_CARD = 40
_DETAILS_FOOTER = 150


def card(report: Report, game_id: int, entry: int) -> list[Message]:
    """The first question rides on the card. Any others follow, each with its own buttons."""
    assumed = "Assumed: " + "; ".join(report.assumed) if report.assumed else ""
    footer = small(dotted(text(assumed), *map(text, report.footnotes), f"#{entry}"))
    has_more = report.typed or any(step.details or step.roll for step in report.steps)
    more = (buttons.details(game_id, entry),) if has_more else ()
    # One piece, so that the mention cannot end up on another page than its ping and buttons.
    ending = "\n".join([*map(_question, report.asks[:1]), footer])
    messages = paged([*body(report), ending], more)
    messages += [Message(content=f"{_question(ask)}\n{small(f'#{entry}')}") for ask in report.asks[1:]]
    for at, ask in enumerate(report.asks, len(messages) - len(report.asks)):
        messages[at] = messages[at].replace(
            buttons=(*buttons.answers(game_id, ask), *messages[at].buttons),
            pings=[ask.player] if ask.player else [],
            ticket=ask.ticket,
        )
    return messages


def body(report: Report) -> list[str]:
    narration = [italic(f"“{report.narration}”")] if report.narration else []
    steps = [line(step, _DICE_ON_A_CARD) for step in report.steps]
    return [_headline(report), *quoted([*narration, *steps, *map(standing, report.standings)])]


def details(entry: Entry, game_id: int, number: int) -> Message:
    """One page of all the working, with every die."""
    report = entry.report
    lines = [_headline(report)]
    if report.typed:
        lines.append(f"Typed: {text(report.typed)}")
    every = pages([*lines, *quoted(_nested(report.steps))], kept_back=_DETAILS_FOOTER)
    number = min(number, len(every))
    footer = dotted(
        f"#{entry.number}",
        f"by {mention(entry.seat)}" if entry.seat else "",
        f"<t:{int(entry.at.timestamp())}:f>",
        f"undone by #{entry.undone_by}" if entry.undone_by else "",
        f"page {number} of {len(every)}" if len(every) > 1 else "",
    )
    turning = [
        buttons.page(label, game_id, entry.number, to)
        for label, to in (("Previous", number - 1), ("Next", number + 1))
        if 1 <= to <= len(every)
    ]
    return Message(content=f"{every[number - 1]}\n{small(footer)}", buttons=tuple(turning))


def _nested(steps: Iterable[Step], depth: int = 0) -> Iterator[str]:
    for step in steps:
        yield "\u2003" * (depth - 1) + ("↳ " if depth else "") + line(step)
        yield from _nested(step.details, depth + 1)


def _headline(report: Report) -> str:
    return dotted(bold(report.headline), text(report.subtitle))


def _question(ask: Ask) -> str:
    return f"{mention(ask.player) if ask.player else 'GM:'} {text(ask.text)}"


def standing(character: Standing) -> str:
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
    return dotted(label, tally, outcome, text(step.note), step.command and code(step.command))


def _dice(roll: Roll, most: int | None) -> str:
    if roll.faces == (roll.total,):
        return f"🎲 {bold(str(roll.total))}"
    faces = f"{len(roll.faces)} dice" if most and len(roll.faces) > most else " ".join(map(str, roll.faces))
    if not roll.summed:
        return f"🎲 {faces}"
    return f"🎲 {faces} {'=' if sum(roll.faces) == roll.total else '→'} {bold(figure(roll.total))}"
