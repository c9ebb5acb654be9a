"""Autocomplete for each kind of option. Each offers only what its member could use."""

import re
from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, TypeAlias

from discord import app_commands

from bot.cards.messages import CHOICE_LENGTH, MOST_OFFERS, choices
from bot.client import Interaction
from bot.parsing import markers as marker_names
from bot.parsing import names, roll_modifiers, squares
from bot.parsing.completion import completions, containing, examples
from bot.parsing.continuing import Continuations
from bot.parsing.interpreting.wordings import Command
from bot.parsing.orders import EXAMPLES as ORDERS
from bot.refereeing.table import Table
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import plain
from rules.core.commands.settings import setting_values, settings_of
from rules.core.engine.hidden_numbers import shows_numbers
from rules.core.model.characters import AnyCharacter
from storage import armoury

Offers: TypeAlias = Callable[[Table, str, app_commands.Namespace], Iterable[str]]
Completer: TypeAlias = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completer(offers: Offers) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        bot, options = interaction.client, interaction.namespace
        # An offer holds what is typed so far, so past the length of a choice there is none to look for.
        if len(typed) > CHOICE_LENGTH or any(len(str(value)) > limits.LIST.most for _, value in options):
            return []
        try:
            return await bot.referee.look(bot.caller(interaction), lambda table: choices(offers(table, typed, options)))
        except Refusal:
            return []

    return complete


def _description(
    table: Table, typed: str, acting_as: str | None, command: Command | None, first: list[str]
) -> list[str]:
    """With no command, it is for an order, which may be either."""
    system = table.play.system
    verbs = {Command.ATTACK: [system.attack], Command.ACT: system.actions, None: [system.attack]}[command]
    try:
        actor = table.actors(acting_as, typed)[0]
    except Refusal:
        return completions(typed, [*(each.name for each in table.characters), *first, *examples(verbs)])
    return Continuations(table.play, actor, verbs, (command or Command.ATTACK).grammar).of(typed, first)


@completer
def attack(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    tactics = table.play.system.tactics
    first = ["again", *tactics.ways_to_attack[:1], *tactics.locations[1:2], *tactics.ways_to_attack[1:4]]
    return _description(table, typed, getattr(options, "as"), Command.ATTACK, first)


@completer
def action(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    actions = [verb.example for verb in table.play.system.actions]
    return _description(table, typed, getattr(options, "as"), Command.ACT, actions) if typed else actions


@completer
def tool(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    tools = table.play.system.tools
    phrases = [each.example for each in tools]
    return (
        completions(typed, [*phrases, *(each.name for each in table.characters), *examples(tools)])
        if typed
        else phrases
    )


@completer
def check(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    """What is typed comes first, so that dice can be sent as they are. After `vs`, it offers a rival's."""
    system, acting = table.play.system, getattr(options, "as")
    own = (table.actors(acting)[:1] if acting else filter(None, [table.played])) if table.controlled else ()
    levels = [name for each in own for name in system.levels(each.sheet)]
    if rivalry := re.fullmatch(r"(?i)(.+ vs\.? )(.*)", typed):
        rivals = (f"{each.name}'s {name}" for each in table.characters for name in system.attributes)
        return [typed.strip(), *(rivalry[1] + each for each in containing(rivalry[2], rivals))]
    known = dict.fromkeys([*levels, *system.unlisted_checks.values()])
    return list(dict.fromkeys([*filter(None, [typed.strip()]), *containing(typed, known)]))


@completer
def orders(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    system = table.play.system
    if ":" in typed:
        return _description(table, typed, getattr(options, "as"), None, [verb.example for verb in system.actions])
    return containing(typed, [*(each.label.lower() for each in system.orderable), *ORDERS]) or [typed.strip()]


@completer
def answer(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    ask = table.prompts(getattr(options, "as"))[0].ask
    with_extras = (
        f"{each.label}, {extra.label}" for extra in ask.extras for each in ask.choices if each.number is not None
    )
    return containing(typed, (*(each.label for each in ask.choices), *with_extras))


@completer
def character(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    return containing(typed, (each.name for each in table.characters))


@completer
def own_character(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    return containing(typed, (each.name for each in table.controlled))


def _one_or_several(typed: str, characters: Sequence[AnyCharacter]) -> list[str]:
    """Names and groups, with the groups first if the names would crowd them out. After a comma, the next in a list."""
    listed, comma, last = typed.rpartition(",")
    singly, together = [each.name for each in characters], names.groups(characters)
    options = [*singly, *together] if len(singly) + len(together) <= MOST_OFFERS else [*together, *singly]
    return containing(typed, options) or [f"{listed}, {each}" for each in containing(last, options) if comma]


@completer
def group(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    return _one_or_several(typed, table.characters)


@completer
def own_group(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    """A group is offered only if all of it is the member's."""
    offers, mine = _one_or_several(typed, table.controlled), table.play.asker.controls
    return (
        offers
        if table.me.is_gm
        else [each for each in offers[:MOST_OFFERS] if all(map(mine, names.group(each, table.characters)))]
    )


@completer
def side(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    return containing(typed, dict.fromkeys(each.team for each in table.characters))


@completer
def weapon(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    owners = table.own_group(options.name, "name")
    held = (name for owner in owners for each in owner.sheet.weapons for name in (each.item, each.name))
    return containing(typed, dict.fromkeys(held))


@completer
def spell(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    return containing(typed, dict.fromkeys(name for each in table.controlled for name in each.sheet.spell_names))


def _borne(table: Table, bearers: Iterable[AnyCharacter]) -> list[str]:
    """Their markers, each with its modifiers if the member may see those and a choice has room for them."""
    offers = []
    for bearer in bearers:
        for each in bearer.markers:
            written = marker_names.written(each)
            offers.append(written if shows_numbers(table.play, bearer) and len(written) <= CHOICE_LENGTH else each.name)
    return list(dict.fromkeys(offers))


@completer
def marker(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    offers = dict.fromkeys([*marker_names.known(table.play.system), *_borne(table, table.characters)])
    if roll_modifiers.SIGNED_NUMBER.search(plain(typed)):
        with_a_roll = completions(typed, roll_modifiers.roll_names(table.play.system))
        return list(dict.fromkeys([*with_a_roll, *containing(typed, offers)]))
    return containing(typed, offers) or [typed.strip()]


@completer
def modifiers(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    rolls = roll_modifiers.roll_names(table.play.system)
    return completions(typed, rolls) if typed.strip() else [f"+1 {roll}" for roll in rolls]


@completer
def borne_marker(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    bearers = names.group(options.target, table.characters) if options.target else table.characters
    borne = _borne(table, bearers)
    return containing(typed, [*borne, *(["all"] if borne[1:] else [])])


@completer
def terrain(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    return containing(typed, squares.kinds(table.play.system))


@completer
def setting(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    return containing(typed, settings_of(table.play.settings))


@completer
def setting_value(table: Table, typed: str, options: app_commands.Namespace) -> list[str]:
    name = names.pick(options.setting or "", list(settings_of(table.play.settings)), "setting")
    return containing(typed, setting_values(table.play.settings, name))


@completer
def stocked(table: Table, typed: str, _: app_commands.Namespace) -> list[str]:
    """The member's own weapons, and then the armoury's."""
    held = [item for owner in table.own for item in owner.sheet.items]
    return containing(typed, dict.fromkeys([*held, *armoury.names(table.database, table.stored)]))
