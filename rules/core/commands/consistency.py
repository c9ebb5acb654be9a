"""Checking that a game from a file can be played. Each fault is a ValueError, or a Refusal that names a limit."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, NoReturn

from rules.core.base import limits
from rules.core.base.budget import OverBudget
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.commands import roster
from rules.core.engine.play import AnyPlay, Play
from rules.core.engine.statuses import status_line
from rules.core.engine.system import AnySystem
from rules.core.model.characters import Asker
from rules.core.model.fight import Fight
from rules.core.model.game import AnyGame
from rules.core.model.prompts import MOST_CHOICES, Prompt
from rules.core.turn_taking import answering, stages

_LONGEST_KEY = 20
"""As much as a button's id has room for."""
_MOST_UNFINISHED = 2 * limits.CHARACTERS.most
"""A character has one at a time, unless the GM forces another."""


def check_playable(system: AnySystem, game: AnyGame, seats: Collection[int]) -> None:
    for character in game.characters:
        limits.NAME.check(len(character.name))
        roster.tidy(character.name)
        limits.WEAPONS.check(len(character.sheet.weapons))
    for prompt in game.prompts:
        check_prompt(system, prompt)
    check_stages(system, game.fight)
    _check_references(game, seats)
    try:
        _try_out(Play(system, game, lambda sides: (sides + 1) // 2, Asker(is_gm=True), _no_orders))
    except Exception as error:
        raise ValueError("the rules cannot use it") from error


def check_prompt(system: AnySystem, prompt: Prompt[Any]) -> None:
    ask = prompt.ask
    keys = {choice.key for choice in ask.choices}
    if not (
        ask.default in keys
        and len(keys) == len(ask.choices) <= MOST_CHOICES
        and all(len(key) <= _LONGEST_KEY for key in keys)
        and (prompt.question is None or all(system.takes_answer(prompt.question, key) for key in keys))
        and all(0 < len(str(choice)) <= limits.NAME.most for choice in ask.choices)
    ):
        raise ValueError("a question cannot be asked or answered")


def check_stages(system: AnySystem, fight: Fight) -> None:
    if not len({deed.id for deed in fight.unfinished}) == len(fight.unfinished) <= _MOST_UNFINISHED:
        raise ValueError("its unfinished deeds are too many, or share an id")
    for stage in (stage for deed in fight.unfinished for stage in deed.stages):
        if stage.kind not in system.stages:
            raise ValueError("a stage is not one of this system's")
        system.read_stage(stage)


def _check_references(game: AnyGame, seats: Collection[int]) -> None:
    fight, present = game.fight, {each.id for each in game.characters}
    in_order = [*fight.up, *(each for wave in fight.waves for each in wave)]
    tickets = [each.ask.ticket for each in game.prompts]
    given = [*present, *tickets, *(each.id for each in game.prompts), *(each.id for each in fight.unfinished)]
    squares = [each.square for placed in (game.characters, game.board.lamps, game.board.doors) for each in placed]
    if not (
        {*in_order, *(each.character for each in game.prompts)} <= present
        and len(set(in_order)) == len(in_order)
        and len(set(tickets)) == len({each.id for each in game.prompts}) == len(tickets)
        and {each.player for each in game.characters} <= {*seats, None}
        and len({name_key(each.name) for each in game.characters}) == len(present) == len(game.characters)
        and all(0 < number <= game.last_id for number in given)
        and 0 <= game.last_id < 2**31
        and all(0 < seat <= limits.NUMBER.most for seat in seats)
        and all(map(game.board.holds, filter(None, squares)))
        and 0 < fight.period < 2**31
    ):
        raise ValueError("it refers to what it does not have")


def _try_out(play: AnyPlay) -> None:
    """Shows every character, and tries each answer and each stage for as long as one budget lasts."""
    for character in play.characters.values():
        status_line(play, character.id)
        play.system.describe_sheet(character.sheet)
        for weapon in character.sheet.weapons:
            play.system.describe_weapon(character, weapon)
    with suppress(OverBudget):
        for prompt in play.prompts.values():
            for choice in prompt.ask.choices:
                with suppress(Refusal):
                    answering.answer(play.trial(), prompt, choice)
        for deed in play.fight.unfinished:
            alone = play.trial()
            alone.fight = play.fight.replace(unfinished=[deed.replace(waits_for=())])
            while stages.run_those_ready(alone):
                pass


def _no_orders(*_: object) -> NoReturn:
    raise Refusal("No orders are read in a trial.")
