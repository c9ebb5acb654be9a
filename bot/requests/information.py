"""Pages of the log and of the help, which both commands and buttons ask for."""

from collections.abc import Mapping
from functools import partial

from bot.cards import buttons, logs
from bot.cards import help as pages
from bot.cards.markdown import with_command_mentions
from bot.cards.messages import Button, Menu, Message, paged
from bot.cards.next_steps import next_steps
from bot.parsing import names
from bot.refereeing.table import Table
from rules.core.model.report import Report
from storage import log

_OVERVIEW = "now"
_TOPICS = {_OVERVIEW: "What you can do now", **{name: topic.title for name, topic in pages.TOPICS.items()}}


def log_page(table: Table, about: int | None, before: int = 0) -> list[Message]:
    """It reads on past any entries that are secret from this member, as far as one command has time to."""
    entries = partial(log.entries, table.database, table.stored, about=about)
    shown: list[tuple[log.Entry, Report]] = []
    for entry in entries(before=before):
        if seen := list(logs.seen([entry], table.play.asker, about)):
            if len(shown) == logs.PAGE:
                return logs.page(table.stored, table.seating, shown, about, older_than=shown[-1][0].number)
            shown += seen
        before = entry.number
    return logs.page(
        table.stored, table.seating, shown, about, older_than=before if any(entries(before=before, most=1)) else 0
    )


def help_for(table: Table, topic: str | None, command_ids: Mapping[str, int]) -> list[Message]:
    play, game_id = table.play, table.stored.id
    if topic and topic != _OVERVIEW:
        lines, offers = list(pages.TOPICS[names.pick(topic, list(pages.TOPICS), "topic")].lines(play)), list[Button]()
    else:
        lines, offers = next_steps(play, table.own, table.to_act, game_id)
        lines += pages.overview(play)
    *first, last = paged((with_command_mentions(each, command_ids) for each in lines), offers)
    titles = {name: title for name, title in _TOPICS.items() if name != "spells" or play.system.spellbook}
    topics = [buttons.HelpTopic(game=game_id, topic=name).button(title) for name, title in titles.items()]
    return [*first, last.replace(menus=[Menu(choices=tuple(topics), hint="Read about…")])]
