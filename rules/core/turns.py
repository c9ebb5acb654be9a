"""Taking a turn, and answering a prompt. Each attack or action counts as its character's turn."""

from collections.abc import Sequence

from rules.core.actions import Wait
from rules.core.declarations import Declaration, Lasting
from rules.core.play import AnyPlay
from rules.core.prompts import Choice, Prompt
from rules.core.refusal import Refusal
from rules.core.report import Modifier, Step
from rules.core.system import AnyVerb
from rules.core.text import counted
from rules.core.values import Value


def act(play: AnyPlay, actor: int, verb: AnyVerb, declaration: Declaration) -> None:
    play.forced = declaration.force
    play.narration = declaration.narration
    name = play[actor].name
    out = play.out_of_fight(actor)
    if out and out.turns and not isinstance(declaration, Wait):
        play.forbid(f"{name} is {out}, and can only wait.", "/act description:wait")
    elif out and not out.turns:
        play.forbid(f"{name} is {out.name} and cannot act, until the GM clears that marker.")
    if waiting := play.waiting_on(actor):
        answers = (f"/answer choice:{choice.label}" for choice in waiting[0].ask.choices)
        play.forbid(f"{name} has a question to answer first. {waiting[0].ask.text}", *answers)

    plan = verb.plan(play, play[actor], declaration)
    if not verb.takes_turn:
        verb.perform(play, play[actor], plan)
        return

    wanted = declaration.turns if isinstance(declaration, Lasting) else 1
    taken = 1
    while _take_turn(play, actor, verb, plan) and taken < wanted:
        try:
            plan = verb.plan(play, play[actor], declaration)
        except Refusal:
            break  # Nothing is left to do, as when the weapon is full.
        taken += 1
    if taken > 1:
        play.footnotes.append(counted(taken, "turn"))


def _take_turn(play: AnyPlay, actor: int, verb: AnyVerb, plan: object) -> bool:
    timed = [marker for marker in play[actor].markers if marker.turns]
    play.release(actor)
    acted = play.system.turn_starts(play, actor)
    if acted:
        verb.perform(play, play[actor], plan)
    play.system.turn_ends(play, actor)

    # A marker gained in this very turn keeps its whole length.
    running = [marker for marker in play[actor].markers if marker in timed]
    if running:
        markers = [
            marker.replace(turns=(marker.turns or 0) - 1) if marker in running else marker
            for marker in play[actor].markers
            if marker not in running or marker.turns != 1
        ]
        play.put(play[actor].replace(markers=markers))
        play.say(*(Step(label=f"{marker.title} ends") for marker in running if marker.turns == 1))
    if play[actor].markers or running:
        play.show(actor)
    return acted


def answer(play: AnyPlay, prompt: Prompt[Value], choice: Choice, modifiers: Sequence[Modifier] = ()) -> None:
    assert play.system.answer, "A system that asks must take answers"
    del play.prompts[prompt.id]
    play.system.answer(play, prompt.character, prompt.question, choice.key, modifiers)


def use_tool(play: AnyPlay, tool: AnyVerb, declaration: Declaration) -> None:
    """A GM's tool is nobody's turn."""
    play.narration = declaration.narration
    tool.perform(play, None, tool.plan(play, None, declaration))
