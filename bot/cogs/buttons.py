"""Button presses, each handled from its id and the stored game."""

import discord
from discord.ext import commands

from bot.cards import buttons, notices, overviews
from bot.cards.messages import Message
from bot.cards.reports import details, own_questions
from bot.client import Interaction
from bot.cogs.combat import make_attack
from bot.cogs.information import log_page
from bot.delivery.reply import Reply
from bot.failures import Request, explain
from bot.table import Table
from rules.core import orders, turns
from rules.core.characters import AnyCharacter
from rules.core.fight import ASK_ME
from rules.core.refusal import Refusal
from rules.core.report import Offer
from rules.core.secrets import seen_by
from storage import erasure, log

_GONE = "That button belongs to a game that has been deleted."


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        try:
            await _press(interaction, *str(dict(interaction.data or {}).get("custom_id")).split(":"))
        except Exception as error:
            await explain(interaction, error)


async def _press(interaction: Interaction, kind: str, game: str, *ids: str) -> None:
    bot, reply, pressed = interaction.client, Reply.to(interaction), interaction.message
    typed = notices.typed_in(pressed.content) if pressed else ""
    if kind in (buttons.ANSWER, buttons.SAME, buttons.ALWAYS, buttons.QUEUE):
        await bot.change(interaction, lambda table: _change(_of(table, game), typed, kind, *ids))
    elif kind == buttons.ATTACK and pressed:
        Request.of(interaction).typed = typed
        await bot.change(
            interaction,
            lambda table: make_attack(table, typed, [_theirs(_of(table, game), int(ids[0]))]),
            once_for=pressed.id,
        )
    elif kind == buttons.DELETE:
        await _delete(interaction, int(game))
    elif kind == buttons.KEEP:
        await reply.instead(notices.notice("The game stays."))
    elif kind in (buttons.SHEET, buttons.PAGE):
        [page] = await bot.look(interaction, lambda table: table.addressed(_view(_of(table, game), kind, *ids)))
        await reply.instead(page)
    else:
        await bot.show(interaction, lambda table: _view(_of(table, game), kind, *ids))


async def _delete(interaction: Interaction, game_id: int) -> None:
    bot, reply = interaction.client, Reply.to(interaction)
    await bot.referee.withdraw(await bot.admit(interaction), game_id)
    reply.is_stored = True
    await reply.instead(notices.notice("Deleted."))
    await reply.in_passing([notices.notice(f"{interaction.user.display_name} deleted this channel’s game.")])
    await erasure.purge(bot.database, game_id)


def _of(table: Table, game: str) -> Table:
    if table.stored.id != int(game):
        raise Refusal(_GONE)
    return table


def _view(table: Table, kind: str, *ids: str) -> list[Message]:
    match kind, [int(each) for each in ids]:
        case buttons.OLDER, [than, about]:
            return log_page(table, about=about or None, before=than)
        case buttons.SHEET, [character, page]:
            return [overviews.sheet(table.play, _seen(table, character), table.seating, table.stored.id, page)]
        case buttons.ASKED, []:
            return own_questions([each.ask for each in table.prompts(None)], table.stored.id)
        case buttons.PAGE, [entry, page]:
            return [_details(table, entry, page)]
    return [_details(table, int(ids[0]), 1)]


def _change(table: Table, typed: str, kind: str, *ids: str) -> None:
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


def _details(table: Table, number: int, page: int) -> Message:
    entry = next(log.entries(table.database, table.stored, after=number - 1, before=number + 1), None)
    if entry is None:
        raise Refusal("That entry is newer than the backup which this game was restored from.")
    report = seen_by(entry.report, table.play.asker, entry.seat)
    if report is None:
        raise Refusal("That is secret.")
    return details(entry._replace(report=report), table.stored.id, page)
