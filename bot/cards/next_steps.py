"""What one member can usefully do now, which is how `/help` opens."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.cards.markdown import bold, code, text
from bot.cards.messages import Button
from rules.core.base.text import listed
from rules.core.engine.play import AnyPlay
from rules.core.engine.ready_made import HEROES
from rules.core.model.characters import AnyCharacter

_NO_FIGHT = bold("No fight is running.")


def next_steps(
    play: AnyPlay, own: Sequence[AnyCharacter], to_act: Sequence[AnyCharacter], game_id: int
) -> tuple[list[str], list[Button]]:
    asked = [each.name for each in own if any(not prompt.ask.for_gm for prompt in play.prompts_for(each.id))]
    if asked:
        words = f"{bold(f'A question waits for {listed(asked, most=3)}.')} Press the button, or use {code('/answer')}."
        return [words], [buttons.my_questions(game_id)]
    if to_act:
        up = bold(f"It is the turn of {listed((each.name for each in to_act), most=3)}.")
        return [f"{up} Press the button, or say it in your own words with {code('/attack')} or {code('/act')}."], [
            buttons.take_turn(game_id)
        ]
    if play.asker.is_gm:
        return _for_the_gm(play, game_id)
    if not own and (heroes := _heroes_left_over(play)):
        words = f"{bold('You have no character yet.')} Take one of these, or make your own with {code('/sheet add')}."
        return [words], [buttons.take_hero(game_id, each) for each in heroes]
    return [_for_a_player(play, own)], []


def _heroes_left_over(play: AnyPlay) -> list[AnyCharacter]:
    """Those of the ready-made scene that nobody has taken."""
    names = {role.name for role in play.system.ready_made.heroes} if play.system.ready_made else set()
    return [
        each
        for each in play.still_fighting
        if each.name in names and each.is_on_auto and not each.player and each.side == HEROES
    ]


def _for_the_gm(play: AnyPlay, game_id: int) -> tuple[list[str], list[Button]]:
    if not play.characters:
        words = f"{bold('This game is empty.')} Add characters with {code('/sheet add')} or {code('/sheet import')}."
        return [words], [buttons.set_the_scene(game_id)] if play.system.ready_made and not play.board.width else []
    if not play.fight.order:
        words = f"{_NO_FIGHT} {code('/gm forecast')} says who would win, and {code('/turn start')} begins one."
        return [words], [buttons.start_the_fight(game_id)]
    state = "The fight is paused." if play.fight.paused else "The fight waits for your players."
    return [f"{bold(state)} {code('/turn next')} moves it on, and {code('/gm undo')} takes back a mistake."], []


def _for_a_player(play: AnyPlay, own: Sequence[AnyCharacter]) -> str:
    if not own:
        return f"{bold('You have no character yet.')} Make one with {code('/sheet add')} or {code('/sheet import')}."
    if unarmed := [each.name for each in own if not each.sheet.weapons]:
        return f"{bold(f'{unarmed[0]} has no weapon yet.')} Give one with {code('/sheet weapon')}."
    if not play.fight.order:
        return f"{_NO_FIGHT} {text(own[0].name)} can {code('/attack')} or {code('/roll')} at any time."
    return f"{bold('It is not your turn.')} You will be pinged. To act in advance, use {code('/orders next: …')}."
