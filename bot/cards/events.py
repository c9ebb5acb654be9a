"""Events in words, for summaries and the log."""

from collections.abc import Iterable, Iterator

from rules.core.model.events import Event

_MOST_FALLS = 4


def sentences(events: Iterable[Event]) -> Iterator[str]:
    """Each headline, with whoever it felled. One that felled nobody and hangs on a question is left out."""
    for event in events:
        fallen = [] if event.states_the_fall else [each for each in event.effects if each.fell and not each.hidden]
        if not event.omit_from_summary and (fallen or not event.asked):
            yield event.text + "".join(f"; {each.name} is now {each.fell}" for each in fallen[:_MOST_FALLS])
