"""Going on from words that were typed: what is pressed under an offer, and what is sent from a box."""

import discord

from bot.cards import boxes, buttons, echoes
from bot.cards.boxes import Box, box_for
from bot.cards.buttons import ForWords, SentAs
from bot.client import Interaction
from bot.delivery.reply import Reply
from bot.failures import Request
from bot.refereeing.table import Table
from bot.requests import offering, orders, typed_deeds
from bot.requests.sheets import paste

_LONGEST_MEASURE = 20


def _given_back(message: discord.Message | None) -> str:
    if message is None:
        return ""
    return message.embeds[0].description or "" if message.embeds else echoes.typed_in(message.content)


async def attack_or_queue(
    interaction: Interaction, press: buttons.Attack | buttons.AttackAsShown | buttons.Queue | buttons.QueueForSeveral
) -> None:
    """With the words that the pressed message gives back. A second press on that message does nothing."""
    pressed = interaction.message
    typed = Request.of(interaction).typed = _given_back(pressed)

    def decide(table: Table) -> None:
        if isinstance(press, buttons.Attack | buttons.AttackAsShown):
            typed_deeds.attack_from_odds(table, press, typed)
        else:
            orders.queue(table, press, typed)

    await interaction.client.change(interaction, decide, once_for=pressed.id if pressed else None)


async def carry_on(interaction: Interaction, press: ForWords) -> None:
    """All that can be done with the same words counts as one thing, which is done at most once."""
    offered, reply, sent = interaction.message, Reply.to(interaction), press.sent
    is_a_box = interaction.type is discord.InteractionType.modal_submit
    filled = boxes.filled_in(dict(interaction.data or {})) if is_a_box else ""
    typed = filled if type(press) is ForWords else _given_back(offered)
    Request.of(interaction).typed, Request.of(interaction).is_secret = typed, sent.secret
    match press:
        case buttons.Edit():
            await reply.open(box_for(sent, typed))
        case buttons.Measure():
            await reply.open(
                Box(
                    buttons.Measured(**dict(sent), key=press.key),
                    "One thing is missing",
                    f"The {press.what}",
                    _LONGEST_MEASURE,
                )
            )
        case _:
            await _carry_out(interaction, press, sent, typed, filled)


async def _carry_out(interaction: Interaction, press: ForWords, sent: ForWords, typed: str, filled: str) -> None:
    def meant(table: Table) -> tuple[ForWords, str]:
        table.require_game(press.game)
        if isinstance(press, buttons.Choose):
            _, now, words, _ = offering.chosen(table, press, typed)
        elif isinstance(press, buttons.Measured):
            _, now, words, _ = offering.measured(table, press, typed, filled)
        else:
            now, words = sent, typed
        Request.of(interaction).typed = words
        table.start_again()
        return now, words

    def decide(table: Table) -> None:
        if isinstance(press, buttons.AskTheGM):
            typed_deeds.ask_the_gm(table, *meant(table))
        elif sent.request is SentAs.SHEET:
            paste(table, *meant(table))
        else:
            typed_deeds.perform(table, *meant(table))

    bot, offered = interaction.client, interaction.message
    if sent.request is SentAs.ODDS:
        await bot.show(interaction, lambda table: typed_deeds.odds(table, *meant(table)))
    else:
        is_a_question = offered is not None and isinstance(press, buttons.AskTheGM)  # The deed may follow the ruling.
        await bot.change(interaction, decide, once_for=offered.id if offered and is_a_question else sent.origin)
