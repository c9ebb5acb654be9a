"""Answering questions, one at a time or all alike."""

from collections import Counter
from collections.abc import Sequence

from rules.core.base.budget import OverBudget, Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import counted
from rules.core.base.values import Value
from rules.core.engine.play import AnyPlay
from rules.core.engine.report_draft import IN_FULL
from rules.core.model.events import Deed, Result
from rules.core.model.modifiers import Modifier
from rules.core.model.prompts import Choice, Prompt
from rules.core.model.report import AnswerAgain, Step
from rules.core.model.unfinished import Answer
from rules.core.turn_taking import stages
from rules.core.turn_taking.acting import note_presence


def answer(play: AnyPlay, prompt: Prompt[Value], choice: Choice, modifiers: Sequence[Modifier] = ()) -> None:
    play.budget.spend(Work.DEED)
    del play.prompts[prompt.id]
    play.report.begin(Deed.ANSWER, prompt.character)
    play.section.round = prompt.round
    play.report.gm_only_working |= prompt.ask.secret
    since = play.last_id
    if prompt.question is None:
        stages.take_answer(play, prompt.id, prompt.character, Answer(choice=choice.key, modifiers=tuple(modifiers)))
        play.section.headline = f"{play[prompt.character].name} chooses {choice.label}"
        play.section.subtitle, play.section.omit_from_summary = ", ".join(map(str, modifiers)), True
    else:
        assert play.system.answer, "A system that asks must take answers"
        with stages.sparing_renewed_markers(play):
            play.system.answer(play, prompt.character, prompt.question, choice.key, modifiers)
        stages.finish(play, prompt.character, since)
        stages.wait_for_what_follows(play, prompt.id, since)
    play.record()


def answer_in_person(play: AnyPlay, prompt: Prompt[Value], choice: Choice, modifiers: Sequence[Modifier] = ()) -> None:
    """Answers, and offers to save its player the next press."""
    answer(play, prompt, choice, modifiers)
    note_presence(play, prompt.character)
    offer = AnswerAgain(character=prompt.character, choice=choice.key, up_to=play.before.last_id)
    if alike(play, offer):
        play.report.offers.append(offer.replace(for_all=True))
    if play.system.reaction_with(choice.key):
        play.report.offers.append(offer)


def answer_each(play: AnyPlay, prompts: Sequence[Prompt[Value]], key: str) -> None:
    """Several characters' questions, which all take the choice with this key, on one card."""
    for prompt, choice in ((each, choice) for each in prompts for choice in each.ask.choices if choice.key == key):
        with play.subsection(folded=len(prompts) > IN_FULL):
            answer(play, prompt, choice)
        play.section.headline = f"{choice.label}, for {counted(len(prompts), 'character')}"
    note_presence(play, prompts[0].character)


def alike(play: AnyPlay, offer: AnswerAgain) -> list[tuple[Prompt[Value], Choice]]:
    """The same player's other questions that were open then, and can take the same answer."""
    player = play[offer.character].player
    askees = (player, None) if play.asker.is_gm else (player,)  # A ruling about a player's character is the GM's.
    return [
        (prompt, choice)
        for prompt in play.prompts.values()
        for choice in prompt.ask.choices
        if prompt.ask.player in (askees if prompt.character == offer.character else (player,))
        if prompt.ask.ticket <= offer.up_to and choice.key == offer.choice
    ]


def answer_all(play: AnyPlay, offer: AnswerAgain, *, only_its_own: bool = False) -> None:
    """As many as one budget allows. The offer is made again for any that are left.

    With `only_its_own`, it is for the offer's character and not for the player's others.
    """
    waiting, answered = alike(play, offer), 0
    if only_its_own:
        waiting = [(prompt, choice) for prompt, choice in waiting if prompt.character == offer.character]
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
    note_presence(play, offer.character)
    label = waiting[0][1].label
    if only_its_own:
        play.section.headline = _how_a_volley_ended(play, offer.character, label, answered)
        play.report.offers += [offer] if play.system.reaction_with(offer.choice) else []
    else:
        play.section.headline = f"{label}, for {counted(answered, 'more question')}"


def _how_a_volley_ended(play: AnyPlay, character: int, answer: str, answered: int) -> str:
    """A defender's answers have no target, unlike those of one who fires out of turn."""
    name, results = play[character].name, Counter(event.result for event in play.report.events if not event.targets)
    if results[Result.HIT] + results[Result.DEFENDED] != answered:
        return f"{name}: {answer}, {counted(answered, 'time')}"
    attacks = counted(answered, "attack")
    return f"{name} is hit by {results[Result.HIT]} of {attacks}" if results[Result.HIT] else f"{name} avoids {attacks}"
