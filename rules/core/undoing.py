"""Going back to an earlier state of a game, or taking up one that was exported."""

from collections.abc import Sequence

from rules.core.game import AnyPatch
from rules.core.play import AnyPlay
from rules.core.report import Step
from rules.core.text import counted, listed


def undo(play: AnyPlay, entries: Sequence[tuple[int, str, AnyPatch]]) -> None:
    """Takes back log entries, given newest first with their headlines and what they overwrote."""
    for _, _, earlier in entries:
        play.settings, play.fight = earlier.settings or play.settings, earlier.fight or play.fight
        play.board = earlier.board or play.board
        for number, character in earlier.characters.items():
            play.characters.remove(number)
            if character:
                play.put(character)
                play.show(number)
        for number, prompt in earlier.prompts.items():
            play.prompts.pop(number, None)
            if prompt:
                play.ask_again(prompt)
    if play.fight.order and any(earlier.fight for _, _, earlier in entries):
        play.fight = play.fight.replace(turn=play.new_id())
    play.headline = f"The GM undoes {listed(f'#{number}' for number, _, _ in entries)}"
    play.say(*(Step(label=f"#{number}", working=headline) for number, headline, _ in entries))


def resume(play: AnyPlay) -> None:
    """Takes up an imported game. Whoever was awaited is called again."""
    for prompt in list(play.prompts.values()):
        play.ask_again(prompt)
    if play.fight.order:
        play.fight = play.fight.replace(turn=play.new_id())
    play.headline = "A game carries on here"
    play.subtitle = f"{play.system.name}, {counted(len(play.in_sight), 'character')}"
    if played := [each.name for each in play.in_sight.values() if each.player]:
        handing = f"The GM runs {listed(played)} for now"
        play.say(Step(working=f"{handing}. To hand one over", command=f"/sheet edit name:{played[0]} player:@someone"))
