"""Carrying out a script's lines on the simulated server, as Discord's client would."""

import logging
import re
from pathlib import Path
from typing import Any

import simcord
from discord import AppCommandOptionType as OptionType
from discord import AppCommandType, app_commands

from bot.cards.buttons import MY_QUESTIONS
from bot.cards.echoes import BEFORE_ECHO
from bot.cards.markdown import text
from bot.cogs.options import LIMITS
from bot.offline.errors import BadScript, BotFault
from bot.offline.script import (
    Choose,
    Command,
    Fill,
    GoTo,
    Line,
    LoadDice,
    MembersStep,
    Press,
    Restart,
    Say,
    UseOnMessage,
    Wait,
)
from bot.offline.server import Server
from bot.offline.transcript import Shown, buttons_of, menu_of
from rules.core.base.text import listed, name_key

_LONGEST_MESSAGE = 2_000
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


class _Unsent(Exception):
    """Discord's client would stop this before the bot saw it."""


async def run(server: Server, line: Line, folder: Path) -> list[Shown] | None:
    """The messages that a line brings about, or None for a line that only sets the scene."""
    await server.pass_time(1)
    unsent, boxes = [], dict(server.open_boxes)
    try:
        acts = await _carry_out(server, line, folder)
        if misfit := server.dice.misfit:
            server.dice.misfit = None
            raise BadScript(misfit)
    except BadScript as error:
        raise error.on_line(line.number) from None
    except _Unsent as error:
        assert isinstance(line.step, MembersStep)
        acts, unsent = True, [Shown(line.step.member, str(error), text(str(error)))]
    await server.remember()
    if not acts:
        return None
    opened = [_box(member, each) for member, each in server.open_boxes.items() if each is not boxes.get(member)]
    shown = [*server.transcript.take(), *unsent, *opened]
    server.labels_seen.update(label for message in shown for label in message.buttons)
    return shown


def check(server: Server, line: Line) -> None:
    if server.errors.buffer:
        first = server.errors.buffer[0].getMessage()
        server.errors.flush()
        raise BotFault(f"Line {line.number}: the bot met an internal error. {first}")


async def _carry_out(server: Server, line: Line, folder: Path) -> bool:
    match line.step:
        case LoadDice(faces):
            server.dice.load(faces)
            return False
        case GoTo(channel):
            await server.go_to(channel)
            return False
        case Wait(seconds):
            await server.pass_time(seconds)
        case Restart():
            await server.restart()
        case step:
            await _do_as_a_member(server, step, folder)
    return True


async def _do_as_a_member(server: Server, step: MembersStep, folder: Path) -> None:
    match step:
        case Command():
            await _send(server, step, folder)
        case Press():
            await _press(server, step)
        case Choose():
            await _choose(server, step)
        case Fill():
            await _fill(server, step)
        case Say() if len(step.text) > _LONGEST_MESSAGE:
            raise _Unsent(f"Discord would not send a message of more than {_LONGEST_MESSAGE:,} characters.")
        case Say():
            await server.member(step.member).send(server.channel, step.text)
        case UseOnMessage():
            await _use_on_a_message(server, step)


def _field_of(result: simcord.InteractionResult) -> dict[str, Any]:
    assert result.modal
    field: dict[str, Any] = result.modal["components"][0]["component"]
    return field


def _box(member: str, result: simcord.InteractionResult) -> Shown:
    assert result.modal
    words = f"{result.modal['title']} · {result.modal['components'][0]['label']}"
    return Shown(member, words, text(words), box=_field_of(result).get("value") or "")


async def _fill(server: Server, fill: Fill) -> None:
    if fill.member not in server.open_boxes:
        raise BadScript(f"{fill.member} has no box open.")
    field = _field_of(server.open_boxes[fill.member])
    words = fill.text or field.get("value") or ""
    if not 0 < len(words) <= field["max_length"]:
        raise _Unsent(f"Discord would not send this. The box takes from 1 to {field['max_length']:,} characters.")
    box = server.open_boxes.pop(fill.member)
    _note_the_answer(
        server, fill.member, await server.member(fill.member).submit_modal(box, {field["custom_id"]: words})
    )


async def _choose(server: Server, choice: Choose) -> None:
    member = server.member(choice.member)
    for message in reversed(server.env.backend.messages[server.channel.id].values()):
        offered = list(menu_of(message)) if message.visible_to(member.id) else []
        # A target's label has its range after its name.
        for menu, option in sorted(offered, key=lambda each: name_key(each[1]["label"]) != name_key(choice.label)):
            if name_key(choice.label) in (name_key(option["label"]), name_key(re.split("[,:]", option["label"])[0])):
                shown = simcord.ResponseMessage(server.env, message)
                _note_the_answer(server, choice.member, await member.select(shown, [option["value"]], custom_id=menu))
                return
    raise BadScript(f"{choice.member} has been shown no menu with {choice.label} in it.")


async def _use_on_a_message(server: Server, use: UseOnMessage) -> None:
    known = {name_key(each.name): each.name for each in server.bot.tree.get_commands(type=AppCommandType.message)}
    if name_key(use.name) not in known:
        raise BadScript(f"there is no message command {use.name}. There is {listed(known.values())}.")
    written = [
        each for each in server.env.backend.messages[server.channel.id].values() if each.author_id in server.names
    ]
    if not written:
        raise BadScript("nobody has written a message here. Write one with: name> say …")
    member, target = server.member(use.member), simcord.ResponseMessage(server.env, written[-1])
    _note_the_answer(server, use.member, await member.context_menu(server.channel, known[name_key(use.name)], target))


async def _send(server: Server, command: Command, folder: Path) -> None:
    known = {
        each.qualified_name: each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)
    }
    if command.name not in known:
        raise BadScript(f"there is no command /{command.name}. There are {listed(known, most=99)}.")
    parameters = {parameter.display_name: parameter for parameter in known[command.name].parameters}
    options = {}
    for name, value in command.options.items():
        if name not in parameters:
            raise BadScript(f"/{command.name} has no option {name}. It has {listed(parameters) or 'none'}.")
        options[name] = await _converted(server, parameters[name], value, folder)
    try:
        result = await server.member(command.member).slash(server.channel, command.name, **options)
    except simcord.OptionError as error:
        raise _Unsent(f"Discord would not send this. {error}") from error
    _note_the_answer(server, command.member, result)


async def _converted(server: Server, parameter: app_commands.Parameter, value: str, folder: Path) -> object:
    """A value that does not convert is passed on as it is, for the simulator to refuse."""
    match parameter.type:
        case OptionType.string if parameter.max_value and len(value) > parameter.max_value:
            refusal = LIMITS[int(parameter.max_value)].refusal()
            raise _Unsent(f"{refusal.reason}\n{BEFORE_ECHO}{value}")
        case OptionType.integer if len(value) < 20 and value.removeprefix("-").isdecimal():
            return int(value)
        case OptionType.number if re.fullmatch(r"-?[0-9]{0,15}\.?[0-9]{1,15}", value):
            return float(value)
        case OptionType.boolean:
            return _BOOLEANS.get(value.lower(), value)
        case OptionType.user:
            return server.member(value.removeprefix("@").casefold())
        case OptionType.channel:
            return await server.channel_named(value.removeprefix("#").casefold())
        case OptionType.attachment:
            return _upload(folder / value)
    return next((choice.value for choice in parameter.choices if str(choice.value) == value.lower()), value)


def _upload(path: Path) -> tuple[str, bytes]:
    try:
        return path.name, path.read_bytes()
    except OSError as error:
        raise BadScript(f"{path} cannot be read: {error.strerror}.") from error


async def _press(server: Server, press: Press) -> None:
    """Where many are asked at once, an answer's button is behind My questions, so that is pressed first."""
    if await _press_if_shown(server, press):
        return
    posted = server.env.backend.messages[server.channel.id]
    earlier = {*posted}
    if await _press_if_shown(server, Press(press.member, MY_QUESTIONS)):
        opened, is_pressed = {*posted} - earlier, await _press_if_shown(server, press)
        server.dismissed |= opened
        if is_pressed:
            return
    if _without_numbers(press.label) in map(_without_numbers, server.labels_seen):
        raise _Unsent(f"There is no [{press.label}] button left for you to press.")
    raise BadScript(f"{press.member} has been shown no [{press.label}] button.")


async def _press_if_shown(server: Server, press: Press) -> bool:
    member, wanted = server.member(press.member), _without_numbers(press.label)
    for message in reversed(server.env.backend.messages[server.channel.id].values()):
        buttons = buttons_of(message) if message.visible_to(member.id) and message.id not in server.dismissed else []
        for button in sorted(buttons, key=lambda each: name_key(each["label"]) != name_key(press.label)):
            if button["label"].startswith(f"{press.label} · ") or wanted == _without_numbers(button["label"]) != []:
                pressed = simcord.ResponseMessage(server.env, message)
                _note_the_answer(server, press.member, await member.click(pressed, custom_id=button["custom_id"]))
                return True
    return False


def _without_numbers(label: str) -> list[str]:
    return [word for word in name_key(re.sub(r"\([−\d][^()]*\)$", "", label)) if not word.isdigit()]


def _note_the_answer(server: Server, member: str, result: simcord.InteractionResult) -> None:
    if result.modal:
        server.open_boxes[member] = result
    if not result.acknowledged:
        logging.getLogger(__name__).error("The bot left an interaction unanswered")
