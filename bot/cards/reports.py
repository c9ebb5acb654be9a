"""Any system's report as a card, outcome first, and as the Details behind it."""

from collections.abc import Collection, Iterable, Iterator

from bot.cards import abridging, buttons
from bot.cards.markdown import bold, code, dotted, italic, mention, quoted, small, text
from bot.cards.messages import Message, leaf, paged, pages
from bot.cards.questions import summonses
from bot.cards.seating import Posting, Seating
from rules.core.base import limits
from rules.core.base.text import MINUS, figure
from rules.core.model.events import Deed
from rules.core.model.report import Report, StatusLine, Step
from rules.core.model.retelling import by_what_changed, changes_in
from rules.core.probability.dice import Roll
from storage.log import Entry

_DICE_ON_A_CARD = 15
_DETAILS_FOOTER = 150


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
    has_acted = any(each.deed in (Deed.ATTACK, Deed.ACTION, Deed.ANSWER) for each in report.events)
    more = [buttons.take_turn(game_id)] if posting.can_go_on and has_acted and not (report.call or report.asks) else []
    more += [*posting.offers, *(buttons.offered(game_id, offer) for offer in report.offers)]
    more += [buttons.SetOff(game=game_id, **dict(each)).button("Set it off (GM)") for each in report.triggers[:1]]
    more += [buttons.Details(game=game_id, entry=entry).button("Details")] if has_more or is_abridged else []
    calling = summonses(report, posting)
    # One player's offers must not sit among the answers to a question for another.
    rides = calling and not (report.offers and report.asks)
    first, others = (calling[0], calling[1:]) if rides else (None, calling)
    # One piece, so that a mention cannot end up on another page than its ping and buttons.
    messages = paged([*lines, f"{first.content}\n{footer}" if first else footer], more)
    if first:
        messages[-1] = first.replace(content=messages[-1].content, buttons=(*first.buttons, *more))
    return [*messages, *(each.replace(content=f"{each.content}\n{small(f'#{entry}')}") for each in others)]


def body(report: Report) -> list[str]:
    return _body(report)[0]


def _body(report: Report, played: Collection[int] = ()) -> tuple[list[str], bool]:
    """And whether anything was left out."""
    steps, afterwards, statuses = _lines(report)
    if is_long := abridging.is_long([*steps, *afterwards, *statuses]):
        own, standing = abridging.joined_with_statuses(report.steps, report.status_lines, played)
        report = report.replace(
            steps=own, afterwards=list(abridging.outcomes_only(report.afterwards, report.events)), status_lines=standing
        )
        steps, afterwards, statuses = _lines(report)
    if is_long and abridging.is_crowded([*steps, *afterwards, *statuses]):
        steps = abridging.of_steps(report.steps, steps, played)
        afterwards = abridging.of_steps(report.afterwards, afterwards, played)
        statuses = abridging.of_status_lines(report.status_lines, statuses, played, "behind Details")
    return [_headline(report), *quoted([*_narration(report), *steps, *afterwards, *statuses])], is_long


def _narration(report: Report) -> list[str]:
    return [italic(f"“{report.narration}”")] if report.narration else []


def _lines(report: Report) -> tuple[list[str], list[str], list[str]]:
    steps, afterwards = ([line(step, _DICE_ON_A_CARD) for step in part] for part in (report.steps, report.afterwards))
    return steps, afterwards, [status_line(each) for each in report.status_lines]


def working(report: Report) -> list[str]:
    """All of it, with every die."""
    typed = [f"Typed: {text(report.typed)}"] if report.typed else _narration(report)
    return [_headline(report), *typed, *quoted([*_nested((*report.steps, *report.afterwards))])]


def changes(report: Report) -> list[str]:
    """All that it did to each character."""
    return [text(each) for each in by_what_changed(changes_in(report.events).values(), limits.CHARACTERS.most)]


def details(entry: Entry, game_id: int, seating: Seating, number: int) -> Message:
    footer = dotted(
        f"#{entry.number}",
        f"by {author}" if (author := seating.credit(entry.seat)) else "",
        f"<t:{int(entry.at.timestamp())}:f>",
        f"undone by #{entry.undone_by}" if entry.undone_by else "",
    )
    lines = [
        *working(entry.report),
        *quoted(map(status_line, entry.report.status_lines)),
        *map(small, changes(entry.report)),
    ]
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
    return dotted(report.headline and bold(report.headline), text(report.subtitle))


def status_line(character: StatusLine) -> str:
    return f"{bold(character.name)} {dotted(*map(text, character.facts))}"


def line(step: Step, most_dice: int | None = None) -> str:
    label = bold(step.label) if step.key else text(step.label)
    if step.member:
        label = f"{label} {mention(step.member)}".strip()
    working = [_dice(step.roll, most_dice) if step.roll else "", *(text(str(each)) for each in step.added)]
    reckoning = ", ".join(filter(None, [*working, text(step.working)]))
    if step.result:
        reckoning = f"{reckoning} → {bold(step.result)}" if reckoning else bold(step.result)
    outcome = ", ".join(filter(None, [reckoning, text(step.outcome)]))
    tally = text(str(step.tally)) if step.tally else ""
    when = f"<t:{int(step.at.timestamp())}:f>" if step.at else ""
    return dotted(label, when, tally, outcome, text(step.note), step.command and code(step.command))


def _dice(roll: Roll, most: int | None) -> str:
    if roll.faces == (roll.total,) and roll.total >= 0:
        return f"🎲 {bold(str(roll.total))}"
    dropped = set(roll.dropped)
    each = (f"~~{face}~~" if place in dropped else str(face) for place, face in enumerate(roll.faces))
    faces = f"{len(roll.faces)} dice" if most and len(roll.faces) > most else " ".join(each).replace("-", MINUS)
    if not roll.summed:
        return f"🎲 {faces}"
    return f"🎲 {faces} {'=' if sum(roll.faces) == roll.total else '→'} {bold(figure(roll.total))}"
