"""Acting and answering. While no fight is running, each attack or action is a whole turn of its own."""

from collections.abc import Sequence

from rules.core.base.budget import OverBudget, Work
from rules.core.base.refusal import OutOfTurn, Refusal
from rules.core.base.text import counted, listed, name_key
from rules.core.base.values import Value
from rules.core.combat.actions import Wait
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnyVerb
from rules.core.model.declarations import Attack, Declaration, Lasting
from rules.core.model.events import Deed
from rules.core.model.fight import Absence
from rules.core.model.markers import HIDDEN, Marker
from rules.core.model.prompts import Choice, Prompt
from rules.core.model.report import Modifier, Offer, Step

IN_FULL = 3
"""With more deeds than this on a card, their working goes behind Details."""


def act(play: AnyPlay, actor: int, verb: AnyVerb, declaration: Declaration) -> None:
    play.budget.spend(Work.DEED)
    play.section.forced, play.section.narration = declaration.force, declaration.narration
    play.report.begin(Deed.ATTACK if isinstance(declaration, Attack) else Deed.ACTION, actor, *declaration.named)
    _require_able(play, actor, declaration)
    # The Hidden have no place in the order, where it would give them away.
    in_order = play.fight.order and not play[actor].has(HIDDEN)
    takes_turn = not verb.is_free(play[actor], declaration)
    if takes_turn and in_order and actor not in play.fight.up:
        _require_turn(play, actor)
    plan = verb.plan(play, play[actor], declaration)
    if isinstance(declaration, Attack) and not play.section.secret:
        play.unmark(actor, HIDDEN)

    if takes_turn and not in_order:
        _take_whole_turns(play, actor, verb, declaration, plan)
        if play.fight.order and actor in play.in_sight:  # Having shown itself, it has had this round's turn.
            play.fight = play.fight.with_done(actor)
    elif takes_turn and actor in play.fight.up:
        timed = timed_markers(play, actor)
        verb.perform(play, play[actor], plan)
        if not play.section.turn_goes_on:
            end_turn(play, actor, timed)
        if isinstance(declaration, Lasting) and declaration.turns > 1:
            play.section.footnotes.append("In a fight it goes one turn at a time")
    else:
        verb.perform(play, play[actor], plan)
    play.record()


def _require_able(play: AnyPlay, actor: int, declaration: Declaration) -> None:
    name, out = play[actor].name, play.out_of_fight(actor)
    if out and out.turns and not isinstance(declaration, Wait):
        play.forbid(f"{name} is {out}, and can only wait.", "/act description:wait")
    elif out and not out.turns:
        play.forbid(f"{name} is {out.name} and cannot act, until the GM clears that marker.")
    if waiting := play.waiting_on(actor):
        answers = (f"/answer choice:{choice.label}" for choice in waiting[0].ask.choices)
        play.forbid(f"{name} has a question to answer first. {waiting[0].ask.text}", *answers)


def _require_turn(play: AnyPlay, actor: int) -> None:
    up = [play[each].name for each in play.fight.up]
    had = "has no turn left this round" if actor in play.fight.done else "is not up yet"
    now = f"It is the turn of {listed(up)}." if up else "The fight is paused until the GM uses /turn next."
    try:
        play.forbid(f"{play[actor].name} {had}. {now}")
    except Refusal as refusal:
        raise OutOfTurn(refusal.reason, actor) from None


def _take_whole_turns(play: AnyPlay, actor: int, verb: AnyVerb, declaration: Declaration, plan: object) -> None:
    wanted, taken = declaration.turns if isinstance(declaration, Lasting) else 1, 0
    while taken < wanted:
        timed, able = timed_markers(play, actor), start_turn(play, actor)
        if able:
            verb.perform(play, play[actor], plan)
        end_turn(play, actor, timed)
        if not play.fight.order:
            play.system.wave_ends(play)
        taken += 1
        if not able or taken == wanted:
            break
        try:
            plan = verb.plan(play, play[actor], declaration)
        except Refusal:
            break  # Nothing is left to do, as when the weapon is full.
    if taken > 1:
        play.section.footnotes.append(counted(taken, "turn"))


def start_turn(play: AnyPlay, character: int) -> bool:
    """Says whether it can go on to act."""
    play.budget.spend(Work.TURN)
    play.release(character)
    return play.system.turn_starts(play, character)


def timed_markers(play: AnyPlay, character: int) -> list[Marker]:
    return [marker for marker in play[character].markers if marker.turns]


def end_turn(play: AnyPlay, character: int, timed: Sequence[Marker]) -> None:
    """Only the markers that it had before acting run down, so one gained in this turn keeps its whole length."""
    before = play[character].markers
    play.system.turn_ends(play, character)
    running = [marker for marker in play[character].markers if marker in timed]
    if running:
        markers = [
            marker.replace(turns=(marker.turns or 0) - 1) if marker in running else marker
            for marker in play[character].markers
            if marker not in running or marker.turns != 1
        ]
        play.put(play[character].replace(markers=markers))
        ended = [marker for marker in running if marker.turns == 1]
        play.say(*(Step(label=f"{marker.title} ends", reveals=character if marker.level else None) for marker in ended))
    if before and (running or not play.out_of_fight(character) or character in play.report.actors):
        play.report.show(character)
    if character in play.fight.up:
        play.fight = play.fight.with_done(character)


def answer(play: AnyPlay, prompt: Prompt[Value], choice: Choice, modifiers: Sequence[Modifier] = ()) -> None:
    assert play.system.answer, "A system that asks must take answers"
    play.budget.spend(Work.DEED)
    del play.prompts[prompt.id]
    play.report.begin(Deed.ANSWER, prompt.character)
    play.report.gm_only_working |= prompt.ask.secret
    play.system.answer(play, prompt.character, prompt.question, choice.key, modifiers)
    play.record()


def answer_in_person(play: AnyPlay, prompt: Prompt[Value], choice: Choice, modifiers: Sequence[Modifier] = ()) -> None:
    """Answers, and offers to save its player the next press."""
    answer(play, prompt, choice, modifiers)
    attend(play, prompt.character)
    offer = Offer(character=prompt.character, choice=choice.key, up_to=play.before.last_id)
    if alike(play, offer):
        play.report.offers.append(offer.replace(for_all=True))
    if any(name_key(each.label) == name_key(choice.label) for each in play.system.orderable):
        play.report.offers.append(offer)


def alike(play: AnyPlay, offer: Offer) -> list[tuple[Prompt[Value], Choice]]:
    """The same player's other questions that were open then, and can take the same answer."""
    player = play[offer.character].player
    return [
        (prompt, choice)
        for prompt in play.prompts.values()
        for choice in prompt.ask.choices
        if prompt.ask.player == player and prompt.ask.ticket <= offer.up_to and choice.key == offer.choice
    ]


def answer_all(play: AnyPlay, offer: Offer) -> None:
    """As many as one budget allows. The offer is made again for any that are left."""
    waiting, answered = alike(play, offer), 0
    if not waiting:
        raise Refusal("None of those questions is still open.", "/status")
    try:
        for prompt, choice in waiting:
            with play.attempt(), play.subsection(folded=len(waiting) > IN_FULL):
                answer(play, prompt, choice)
            answered += 1
    except OverBudget:
        if not answered:
            raise
        play.say(Step(working=f"That is as much as one command can do. {len(waiting) - answered} still wait"))
        play.report.offers.append(offer.replace(for_all=True))
    attend(play, offer.character)
    play.section.headline = f"{waiting[0][1].label}, for {counted(answered, 'more question')}"


def use_tool(play: AnyPlay, tool: AnyVerb, declaration: Declaration) -> None:
    """A GM's tool is nobody's turn."""
    play.section.forced, play.section.narration = declaration.force, declaration.narration
    play.report.begin(Deed.TOOL, None, *declaration.named)
    tool.perform(play, None, tool.plan(play, None, declaration))
    play.record()


def attend(play: AnyPlay, character: int, *, acting: bool = True) -> None:
    """The asker has done something in person, so the fight is alive, and if this is theirs they are back."""
    if acting and play.fight.order:
        play.fight = play.fight.enlivened()
    player = play[character].player
    if player == play.asker.seat or player is None:
        for each in play.characters.values():
            if each.player == player and (each.absence.missed or each.absence.away):
                play.put(each.replace(absence=Absence()))
