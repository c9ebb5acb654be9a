"""What each viewer may see of a report. Cards, Details, the log and summaries all start from here."""

from collections.abc import Collection, Iterable

from rules.core.model.characters import Asker
from rules.core.model.report import Report, StatusLine, Step

ANYONE = Asker()


def seen_by(report: Report, viewer: Asker, author: int | None = None) -> Report | None:
    """None if for this viewer nothing happened."""
    if viewer.is_gm:
        return report
    if report.secret and not (viewer.seat and viewer.seat == author):
        residue = _residue(report)
        return residue and _redacted(_without_the_hidden(residue))
    return _redacted(report if report.secret else _without_the_hidden(report))


def _without_the_hidden(report: Report) -> Report:
    if not any(effect.hidden for event in report.events for effect in event.effects):
        return report
    events = [event.replace(effects=[each for each in event.effects if not each.hidden]) for event in report.events]
    return report.replace(events=events)


def _residue(report: Report) -> Report | None:
    """Of a secret, all that shows is what it asks of players or does to them, and how the turn moves on."""
    hurt = tuple(each for each in report.status_lines if each.character in report.felt_by)
    if not (report.public_notice or hurt or report.afterwards or report.asks or report.call):
        return None
    headline = report.public_notice or (
        "Something happens out of sight" if not report.afterwards and (hurt or report.asks) else "The fight moves on"
    )
    kept = {"afterwards", "asks", "call", "period", "round", "numbers_hidden", "gm_only_working"}
    return Report(
        headline=headline,
        public_notice=report.public_notice,
        status_lines=hurt,
        events=tuple(event for event in report.events if not event.secret),
        about=tuple(each.character for each in hurt),
        **{name: value for name, value in report if name in kept},
    )


def _redacted(report: Report) -> Report:
    """Without the numbers of the GM's characters, where the game hides those."""
    if not (report.numbers_hidden or report.gm_only_working):
        return report
    theirs = any(actor in report.numbers_hidden for actor in report.actors)
    asks = [
        ask if ask.player else ask.replace(choices=[choice.replace(number=None) for choice in ask.choices])
        for ask in report.asks
    ]
    return report.replace(
        subtitle="" if theirs else report.subtitle,
        typed="" if theirs or not report.actors else report.typed,
        footnotes=() if theirs else report.footnotes,
        assumed=() if theirs else report.assumed,
        steps=_redacted_steps(report.steps, report.numbers_hidden),
        afterwards=_redacted_steps(report.afterwards, report.numbers_hidden),
        status_lines=[
            at_a_glance(each) if each.character in report.numbers_hidden else each for each in report.status_lines
        ],
        asks=asks,
    )


def _redacted_steps(steps: Iterable[Step], numbers_hidden: Collection[int]) -> list[Step]:
    # Working behind Details goes too: a damage roll gives away either the attacker's dice or the target's armour.
    return [
        Step(label=step.redacted) if step.reveals in numbers_hidden else step.replace(details=())
        for step in steps
        if step.redacted or step.reveals not in numbers_hidden
    ]


def at_a_glance(status: StatusLine) -> StatusLine:
    return status.replace(facts=status.glance)
