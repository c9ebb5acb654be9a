"""What each viewer may see of a report. Cards, Details, the log and summaries all start from here."""

from collections.abc import Collection, Iterable

from rules.core.model.characters import Asker
from rules.core.model.report import Report, Standing, Step

ANYONE = Asker()


def seen_by(report: Report, viewer: Asker, author: int | None = None) -> Report | None:
    """None if for this viewer nothing happened."""
    if viewer.is_gm:
        return report
    if report.secret and not (viewer.seat and viewer.seat == author):
        return _veiled(residue) if (residue := _residue(report)) else None
    return _veiled(report)


def _residue(report: Report) -> Report | None:
    """Of a secret, all that shows is what it asks of players or does to them, and how the turn moves on."""
    hurt = tuple(each for each in report.standings if each.character in report.felt_by)
    if not (report.cover or hurt or report.afterwards or report.asks or report.call):
        return None
    headline = report.cover or (
        "Something happens out of sight" if not report.afterwards and (hurt or report.asks) else "The fight moves on"
    )
    kept = {"afterwards", "sequel", "asks", "call", "period", "round", "veiled", "discreet"}
    return Report(
        headline=headline,
        cover=report.cover,
        standings=hurt,
        about=tuple(each.character for each in hurt),
        **{name: value for name, value in report if name in kept},
    )


def _veiled(report: Report) -> Report:
    """Without the numbers of the GM's characters, where the game hides those."""
    if not (report.veiled or report.discreet):
        return report
    theirs = any(actor in report.veiled for actor in report.actors)
    asks = [
        ask if ask.player else ask.replace(choices=[choice.replace(number=None) for choice in ask.choices])
        for ask in report.asks
    ]
    return report.replace(
        subtitle="" if theirs else report.subtitle,
        typed="" if theirs or not report.actors else report.typed,
        footnotes=() if theirs else report.footnotes,
        assumed=() if theirs else report.assumed,
        steps=_veiled_steps(report.steps, report.veiled),
        afterwards=_veiled_steps(report.afterwards, report.veiled),
        standings=[at_a_glance(each) if each.character in report.veiled else each for each in report.standings],
        asks=asks,
    )


def _veiled_steps(steps: Iterable[Step], veiled: Collection[int]) -> list[Step]:
    # Working behind Details goes too: a damage roll gives away either the attacker's dice or the target's armour.
    return [
        Step(label=step.veiled) if step.reveals in veiled else step.replace(details=())
        for step in steps
        if step.veiled or step.reveals not in veiled
    ]


def at_a_glance(standing: Standing) -> Standing:
    return standing.replace(facts=standing.glance)
