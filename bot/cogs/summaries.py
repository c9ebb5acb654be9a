"""/summary."""

from itertools import islice

from discord import app_commands
from discord.ext import commands

from bot.cards.messages import choices
from bot.client import Interaction
from bot.cogs.handlers import changes_the_game, checks_posting
from bot.cogs.options import Words
from bot.parsing import times, zones
from bot.refereeing.table import Table
from bot.timing.timed_jobs import schedule_summary, summarise
from rules.core.base.refusal import Refusal
from rules.core.model.report import Step
from storage import games


async def _zones(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(zones.offers(typed))


class Summary(commands.GroupCog, name="summary", description="Summaries of the fight"):
    @app_commands.command(description="Post a summary at set times")
    @app_commands.describe(
        when="daily 18:00; mon,thu 9am; every 2 days at 6pm; every 6h; or cron",
        timezone="Such as London, Eastern, India or UTC+2. As before, or else UTC",
    )
    @app_commands.autocomplete(timezone=_zones)
    @checks_posting
    @changes_the_game
    def schedule(self, table: Table, when: Words, timezone: Words | None = None) -> None:
        table.require_gm("schedule summaries")
        old, now = table.stored.schedule, table.caller.at
        given = zones.read(timezone, now) if timezone else None
        schedule, named = zones.read_with_zone(times.schedule, when, now, old.zone if old else "UTC", given)
        coming = list(islice(schedule.after(now), 3))
        schedule_summary(table, coming[0])
        table.output.undoable = False
        table.output.statements.append(games.save_schedule(table.stored, schedule))
        table.play.section.headline, table.play.section.subtitle = "Summaries are scheduled", schedule.label
        table.play.say(*(Step(label="Then" if nth else "Next", at=at) for nth, at in enumerate(coming)))
        if named and named.note:
            table.play.say(Step(note=named.note))

    @app_commands.command(description="Post a summary now")
    @changes_the_game
    def now(self, table: Table) -> None:
        table.output.is_logged = False
        summarise(table, pings=table.me.is_gm, with_last_round=True)
        if not table.output.before_the_card:
            raise Refusal("Nothing has happened since the last summary, and nobody is awaited.", "/status", "/log")

    @app_commands.command(description="Stop the scheduled summaries")
    @changes_the_game
    def off(self, table: Table) -> None:
        table.require_gm("stop summaries")
        if not table.stored.schedule:
            raise Refusal("No summaries are scheduled.", "/summary schedule when:daily 18:00")
        schedule_summary(table, None)
        table.output.undoable = False
        table.output.statements.append(games.save_schedule(table.stored, None))
        table.play.section.headline = "Summaries are off"
