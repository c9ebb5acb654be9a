"""Button presses, each handled from its id and the stored game."""

import discord
from discord.ext import commands

from bot.cards import buttons, notices, overviews
from bot.cards.messages import Message
from bot.cards.reports import details
from bot.client import TYPED, Interaction
from bot.cogs.combat import make_attack
from bot.cogs.information import show_log
from bot.reply import Reply
from bot.table import Table
from rules.core import orders, turns
from rules.core.characters import AnyCharacter
from rules.core.fight import ASK_ME
from rules.core.refusal import Refusal
from rules.core.report import Offer
from rules.core.secrets import seen_by
from storage import log

_GONE = "That button belongs to a game that has been deleted."


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        try:
            await _press(interaction, *str(dict(interaction.data or {}).get("custom_id")).split(":"))
        except Exception as error:
            await interaction.client.explain(interaction, error)


async def _press(interaction: Interaction, kind: str, game: str, *ids: str) -> None:
    bot, reply = interaction.client, Reply.to(interaction)
    if kind in (buttons.ANSWER, buttons.SAME, buttons.ALWAYS, buttons.QUEUE):
        async with bot.change(interaction) as table:
            _change(_of(table, game), interaction, kind, *ids)
    elif kind == buttons.ATTACK and interaction.message:
        interaction.extras[TYPED] = typed = notices.typed_in(interaction.message.content)
        async with bot.change(interaction, once_for=interaction.message.id) as table:
            make_attack(table, typed, [_theirs(_of(table, game), int(ids[0]))])
    elif kind == buttons.DELETE:
        await bot.referee.delete(bot.admit(interaction), int(game))
        await reply.instead(notices.notice("Deleted."))
        await reply.in_passing([notices.notice(f"{interaction.user.display_name} deleted this channel’s game.")])
    elif kind == buttons.KEEP:
        await reply.instead(notices.notice("The game stays."))
    elif kind == buttons.OLDER:
        table = _of(await bot.look(interaction), game)
        await show_log(interaction, table, about=int(ids[1]) or None, before=int(ids[0]))
    elif kind == buttons.SHEET:
        table = _of(await bot.look(interaction), game)
        page = overviews.sheet(table.play, _seen(table, int(ids[0])), table.seating, table.stored.id, int(ids[1]))
        await reply.instead(page.addressed(table.user_ids))
    elif kind == buttons.PAGE:
        await reply.instead(await _details(interaction, game, int(ids[0]), int(ids[1])))
    else:
        await reply.privately([await _details(interaction, game, int(ids[0]), 1)])


def _of(table: Table, game: str) -> Table:
    if table.stored.id != int(game):
        raise Refusal(_GONE)
    return table


def _change(table: Table, interaction: Interaction, kind: str, *ids: str) -> None:
    play = table.play
    match kind, ids:
        case buttons.ANSWER, (ticket, key):
            prompt = next((prompt for prompt in play.prompts.values() if prompt.ask.ticket == int(ticket)), None)
            if prompt is None:
                raise Refusal("That question has been answered already, or taken back.", "/status")
            _theirs(table, prompt.character)
            if prompt.ask.for_gm:
                table.require_gm("answer that")
            turns.answer_in_person(play, prompt, next(each for each in prompt.ask.choices if each.key == key))
        case buttons.SAME, (character, key, up_to):
            turns.answer_all(play, Offer(character=_theirs(table, int(character)).id, choice=key, up_to=int(up_to)))
        case buttons.ALWAYS, (character, key):
            whose, label = _theirs(table, int(character)), next(c.label for c in play.system.orderable if c.key == key)
            play.secret = True
            preferred = dict.fromkeys([label, *(each for each in whose.orders.defence if each != ASK_ME)])
            orders.give(play, whose, whose.orders.replace(defence=list(preferred)))
        case buttons.QUEUE, (character,):
            whose, play.secret = _theirs(table, int(character)), True
            typed = notices.typed_in(interaction.message.content if interaction.message else "")
            orders.give(play, whose, whose.orders.replace(next=typed))


def _seen(table: Table, character: int) -> AnyCharacter:
    found = table.play.visible.get(character)
    if found is None:
        raise Refusal("That character is no longer here.")
    return found


def _theirs(table: Table, character: int) -> AnyCharacter:
    found = _seen(table, character)
    if not table.play.asker.controls(found):
        raise Refusal(f"That is for {found.name}’s player, or the GM.")
    return table.require_control(found)


async def _details(interaction: Interaction, game: str, number: int, page: int) -> Message:
    table = _of(await interaction.client.look(interaction), game)
    entries = await log.entries(interaction.client.database, table.stored, after=number - 1, before=number + 1)
    if not entries:
        raise Refusal("That entry is newer than the backup which this game was restored from.")
    [entry] = entries
    report = seen_by(entry.report, table.play.asker, entry.seat)
    if report is None:
        raise Refusal("That is secret.")
    return details(entry._replace(report=report), table.stored.id, page).addressed(table.user_ids)
