"""Button presses, choices from menus and boxes that are sent, each handled from its id and the stored game."""

from typing import Any

import discord
from discord.ext import commands

from bot.cards import buttons, notices
from bot.cards import sheets as sheet_cards
from bot.cards.messages import MENU, Message
from bot.cards.questions import own_questions
from bot.cards.reports import details
from bot.client import Interaction
from bot.cogs import panels, typed_words
from bot.delivery.reply import Reply
from bot.failures import explain
from bot.refereeing.table import Table
from bot.requests import presses
from bot.requests.information import help_for, log_page
from rules.core.base.refusal import Refusal
from rules.core.model.secrets import seen_by
from storage import erasure, log, status_messages


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: dict[str, Any] = dict(interaction.data or {})
        try:
            is_a_menu = data["custom_id"].startswith(MENU)
            await _press(interaction, buttons.read(data["values"][0] if is_a_menu else data["custom_id"]))
        except Exception as error:
            await explain(interaction, error)


async def _press(interaction: Interaction, press: buttons.Press) -> None:
    bot, reply = interaction.client, Reply.to(interaction)
    match press:
        case buttons.Attack() | buttons.AttackAsShown() | buttons.Queue() | buttons.QueueForSeveral():
            await typed_words.attack_or_queue(interaction, press)
        case buttons.ForWords():
            await typed_words.carry_on(interaction, press)
        case buttons.TakeTurn() | buttons.Panel():
            await panels.on_press(interaction, press)
        case buttons.Delete():
            await _delete(interaction, press.game)
        case buttons.StopForecast():
            bot.start_clock(interaction)
            is_running = bot.forecaster.stop(interaction.guild_id or 0, press.forecast)
            await (reply.acknowledge() if is_running else reply.instead(notices.notice("That forecast is over.")))
        case buttons.Keep():
            await reply.instead(notices.notice("The game stays."))
        case buttons.SheetPage() | buttons.DetailsPage():
            [page] = await bot.look(interaction, lambda table: table.addressed(_view(table, press)))
            await reply.instead(page)
        case buttons.OlderLog() | buttons.MyQuestions() | buttons.Details():
            await bot.show(interaction, lambda table: _view(table, press))
        case buttons.HelpTopic():
            await reply.instead(
                *await bot.look(interaction, lambda table: help_for(table, press.topic, bot.command_ids))
            )
        case _:
            await bot.change(interaction, lambda table: presses.change(table, press))


async def _delete(interaction: Interaction, game_id: int) -> None:
    bot, reply = interaction.client, Reply.to(interaction)
    home, status = await bot.look(
        interaction, lambda table: (table.stored.channel_id, status_messages.find(table.database, game_id))
    )
    await bot.referee.withdraw(await bot.admit(interaction), game_id)
    reply.is_stored = True
    await reply.instead(notices.notice("Deleted."))
    await reply.in_passing([notices.notice(f"{interaction.user.display_name} deleted this channel’s game.")])
    await erasure.purge(bot.database, game_id)
    if status:
        await bot.live_status.take_down(home, status)


def _view(table: Table, press: buttons.Press) -> list[Message]:
    table.require_game(press.game)
    match press:
        case buttons.OlderLog():
            return log_page(table, about=press.about or None, before=press.before)
        case buttons.SheetPage():
            return [
                sheet_cards.sheet(table.play, table.seen_by_id(press.character), table.seating, press.game, press.page)
            ]
        case buttons.MyQuestions():
            return own_questions([each.addressed for each in table.prompts(None)], press.game)
        case buttons.DetailsPage():
            return [_details(table, press.entry, press.page)]
        case buttons.Details():
            return [_details(table, press.entry, 1)]
    raise TypeError(f"{press.kind} shows nothing")


def _details(table: Table, number: int, page: int) -> Message:
    entry = next(log.entries(table.database, table.stored, after=number - 1, before=number + 1), None)
    if entry is None:
        raise Refusal("That entry is newer than the backup which this game was restored from.")
    report = seen_by(entry.report, table.play.asker, entry.seat)
    if report is None:
        raise Refusal("That is secret.")
    return details(entry._replace(report=report), table.stored.id, table.seating, page)
