"""What each viewer may see of a report. Cards, Details, the log and summaries all start from here."""

from collections.abc import Collection, Iterable, Iterator

from rules.core.model.characters import Asker
from rules.core.model.events import Audience, Effect, Event
from rules.core.model.markers import Marker
from rules.core.model.report import Report, StatusLine, Step

ANYONE = Asker()


def seen_by(report: Report, viewer: Asker, author: int | None = None) -> Report | None:
    """None if this viewer gets no card for it."""
    if viewer.is_gm:
        return report
    seen, events = _without_parts_for_others(report, viewer), events_seen_by(report, viewer)
    seen = seen if events == seen.events else seen.replace(events=events)
    if report.secret and not (viewer.seat and viewer.seat == author):
        return _redacted(public) if (public := _public_part(seen)) else None
    return _redacted(seen)


def confided_to(report: Report, viewer: Asker) -> Report | None:
    """Only the parts that this viewer may see and the channel may not. None if there are none."""
    if report.confided_to is None:
        return None
    theirs = report if viewer.is_gm else _redacted(_without_parts_for_others(report, viewer))
    steps = tuple(_with_an_audience((*theirs.steps, *theirs.afterwards)))
    lines = tuple(each for each in theirs.status_lines if each.audience is not None)
    return Report(headline="Out of sight", steps=steps, status_lines=lines) if steps or lines else None


def events_seen_by(report: Report, viewer: Asker) -> tuple[Event, ...]:
    """Of a deed that is not theirs to know of, a viewer learns only how it changed the characters in sight."""
    if viewer.is_gm:
        return report.events
    hidden_numbers, seen = {*report.numbers_hidden}, []
    for event in report.events:
        effects = tuple(
            _without_figures(each) if each.character in hidden_numbers else each
            for each in event.effects
            if _includes(each.audience, viewer)
        )
        if _includes(event.audience, viewer):
            seen.append(event if effects == event.effects else event.replace(effects=effects))
        elif effects:
            seen.append(Event(effects=effects, round=event.round, followed=event.followed))
    return tuple(seen)


def _includes(audience: Audience, viewer: Asker) -> bool:
    return audience is None or viewer.seat in audience


def _with_an_audience(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield from _with_an_audience(step.details) if step.audience is None else [step]


def _without_parts_for_others(report: Report, viewer: Asker) -> Report:
    def kept(steps: Iterable[Step]) -> list[Step]:
        theirs = (step for step in steps if _includes(step.audience, viewer))
        return [step.replace(details=kept(step.details)) if step.details else step for step in theirs]

    if report.confided_to is None:
        return report
    lines = [each for each in report.status_lines if _includes(each.audience, viewer)]
    return report.replace(steps=kept(report.steps), afterwards=kept(report.afterwards), status_lines=lines)


def _public_part(report: Report) -> Report | None:
    """Of a secret, all that shows is what it asks of players or does to them, and how the turn moves on."""
    hurt = tuple(each for each in report.status_lines if each.character in report.felt_by)
    if not (report.public_notice or hurt or report.afterwards or report.asks or report.call):
        return None
    headline = report.public_notice or (
        "Something happens out of sight" if not report.afterwards and (hurt or report.asks) else "The fight moves on"
    )
    kept = {
        "public_notice", "afterwards", "events", "asks", "call", "period", "round", "numbers_hidden", "gm_only_working"
    }  # fmt: skip
    return Report(
        headline=headline,
        status_lines=hurt,
        about=tuple(each.character for each in hurt),
        **{name: value for name, value in report if name in kept},
    )


def _without_figures(effect: Effect) -> Effect:
    return effect.replace(
        losses={unit: 1 if loss > 0 else -1 for unit, loss in effect.losses.items()},
        maxima={},
        gained=list(filter(None, map(Marker.without_figures, effect.gained))),
        cleared=list(filter(None, map(Marker.without_figures, effect.cleared))),
        is_redacted=True,
    )


def _redacted(report: Report) -> Report:
    """Without the numbers of the GM's characters, where the game hides those."""
    if not (report.numbers_hidden or report.gm_only_working):
        return report
    own = {each.actor for each in report.events if not each.followed}
    only_followed = {each.actor for each in report.events} - own
    actors = [each for each in report.actors if each not in only_followed]
    theirs = any(each in report.numbers_hidden for each in actors)
    asks = [
        ask if ask.player else ask.replace(choices=[choice.replace(number=None, note="") for choice in ask.choices])
        for ask in report.asks
    ]
    return report.replace(
        subtitle="" if theirs else report.subtitle,
        typed="" if theirs or not actors else report.typed,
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
        Step(label=step.redacted, key=step.key and bool(step.about), about=step.about, audience=step.audience)
        if step.reveals in numbers_hidden
        else step.replace(details=())
        for step in steps
        if step.redacted or step.reveals not in numbers_hidden
    ]


def at_a_glance(status: StatusLine) -> StatusLine:
    return status.replace(facts=status.glance)
