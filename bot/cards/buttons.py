"""Buttons carry only ids, as `kind:game:…`, so that they work after any restart."""

from discord import ButtonStyle

from bot.cards.messages import Button, Message
from rules.core.prompts import Ask
from rules.core.report import Offer

ANSWER, DETAILS, PAGE, DELETE, KEEP = "answer", "details", "page", "delete", "keep"
SAME, ALWAYS, QUEUE, OLDER, SHEET, ATTACK = "same", "always", "queue", "older", "sheet", "attack"
ASKED = "asked"


def answers(game_id: int, ask: Ask) -> list[Button]:
    return [
        Button(
            label=str(choice),
            id=f"{ANSWER}:{game_id}:{ask.ticket}:{choice.key}",
            style=(ButtonStyle.primary if choice.key == ask.default else ButtonStyle.secondary).value,
        )
        for choice in ask.choices
    ]


def without_answers(message: Message) -> Message:
    return message.replace(buttons=[button for button in message.buttons if not button.id.startswith(ANSWER)])


def my_questions(game_id: int) -> Button:
    return Button(label="My questions", id=f"{ASKED}:{game_id}", style=ButtonStyle.primary.value)


def details(game_id: int, entry: int) -> Button:
    return Button(label="Details", id=f"{DETAILS}:{game_id}:{entry}")


def page(kind: str, game_id: int, subject: int, label: str, number: int) -> Button:
    return Button(label=label, id=f"{kind}:{game_id}:{subject}:{number}")


def delete_or_keep(game_id: int) -> list[Button]:
    return [
        Button(label="Delete", id=f"{DELETE}:{game_id}", style=ButtonStyle.danger.value),
        Button(label="Cancel", id=f"{KEEP}:{game_id}"),
    ]


def offered(game_id: int, offer: Offer) -> Button:
    if offer.for_all:
        return Button(label="Same for all", id=f"{SAME}:{game_id}:{offer.character}:{offer.choice}:{offer.up_to}")
    return Button(label="Always do this", id=f"{ALWAYS}:{game_id}:{offer.character}:{offer.choice}")


def queue(game_id: int, character: int) -> Button:
    return Button(label="Queue it", id=f"{QUEUE}:{game_id}:{character}", style=ButtonStyle.primary.value)


def older(game_id: int, than: int, about: int | None) -> Button:
    return Button(label="Older", id=f"{OLDER}:{game_id}:{than}:{about or 0}")


def attack(game_id: int, character: int) -> Button:
    return Button(label="Attack", id=f"{ATTACK}:{game_id}:{character}", style=ButtonStyle.danger.value)
