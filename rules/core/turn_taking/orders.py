"""Standing orders and deadlines: what characters do when their players are not there."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.base.values import Value
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnyVerb
from rules.core.model.characters import Asker
from rules.core.model.declarations import Declaration
from rules.core.model.markers import HIDDEN
from rules.core.model.prompts import Prompt
from rules.core.model.report import Step
from rules.core.model.standing_orders import ASK_ME
from rules.core.turn_taking import absence, acting, answering, auto, turns
from rules.core.turn_taking.postponing import postponed_if_over_budget, refused_if_it_can_never_fit


def carry_out_next(play: AnyPlay, character: int) -> None:
    """A queued action was its player's choice, so it keeps the fight alive. If it fails, the turn is still theirs."""
    with postponed_if_over_budget(play):
        queued = play[character].orders
        play.put(play[character].replace(orders=queued.replace(next=None)))
        if _follow(play, character, queued.next, "as queued"):
            play.fight = play.fight.enlivened()
        else:
            play.report.called[character] = None


def act_for_the_away(play: AnyPlay, character: int) -> None:
    with postponed_if_over_budget(play):
        play.report.afterwards.append(Step(label=f"{play[character].name} is away"))
        _stand_in(play, character)


def act_by_itself(play: AnyPlay, character: int) -> None:
    with postponed_if_over_budget(play):
        auto.take_turn(play, character)


def _stand_in(play: AnyPlay, character: int) -> None:
    if play[character].orders.auto and not play[character].orders.at_deadline and auto.can_choose(play, character):
        auto.take_turn(play, character)
        return
    if play[character].orders.auto:
        play.report.afterwards += auto.obstacles(play, [play[character]])
    _follow(play, character, play[character].orders.at_deadline, "by standing order")
    _do_the_safest(play, character)


def _do(play: AnyPlay, character: int, text: str, note: str = "") -> None:
    """An order can know and do no more than that character's player could."""
    with play.asked_by(Asker(play[character].player)), play.subsection(afterwards=True, note=note):
        play.section.omit_from_summary, play.section.by_order = not note, True
        acting.act(play, character, *_read(play, character, text))


def _read(play: AnyPlay, character: int, text: str) -> tuple[AnyVerb, Declaration]:
    """It could be read when it was given, so only a name can have gone. The order's own words stay private."""
    try:
        return play.read(text, play[character], play)
    except Refusal:
        raise Refusal("Someone or something that it names is no longer there.") from None


def _follow(play: AnyPlay, character: int, order: str | None, note: str) -> bool:
    """Does as ordered or, if that is no longer possible, says why not."""
    if order is None:
        return False
    try:
        with refused_if_it_can_never_fit(play):
            _do(play, character, order, note)
    except Refusal as refusal:
        label = f"{play[character].name}’s order cannot be followed"
        step = Step(label=label, key=True, working=refusal.reason, reveals=character, redacted=label)
        _add_afterwards(play, character, step)
        return False
    return True


def _add_afterwards(play: AnyPlay, character: int, step: Step) -> None:
    """Privately, if the character is Hidden."""
    with play.subsection(afterwards=True):
        play.report.involve(character)
        play.say(step)


def _do_the_safest(play: AnyPlay, character: int) -> None:
    """With whatever is left of its turn."""
    for text in play.system.safest:
        if character in play.fight.awaited:
            with suppress(Refusal), play.attempt():
                _do(play, character, text)
    if character in play.fight.awaited:
        turns.end_with_no_deed(play, character)


def answer_for_the_absent(play: AnyPlay) -> bool:
    """Answers the questions that it is no use waiting for. Says whether there were any."""
    found = False
    for prompt in list(play.prompts.values()):
        is_absent = (
            play[prompt.character].absence.away or play.out_of_fight(prompt.character) or _answers_itself(play, prompt)
        )
        if is_absent and not (prompt.ask.for_gm or play.postponed):
            take_default(play, prompt)
            found = True
    return found


def _answers_itself(play: AnyPlay, prompt: Prompt[Value]) -> bool:
    asked = play[prompt.character]
    wants_to_be_asked = (ASK_ME,) in asked.orders.answers.values() or play.can_wait(prompt)
    return asked.is_on_auto and not (wants_to_be_asked or play.fight.auto.waits)


def take_default(play: AnyPlay, prompt: Prompt[Value]) -> None:
    """A question that cannot be answered at all is dropped, so that the game goes on."""
    ordered = play[prompt.character].ordered_choice(prompt.ask.choices)
    choice = ordered or next(each for each in prompt.ask.choices if each.key == prompt.ask.default)
    with postponed_if_over_budget(play):
        try:
            with refused_if_it_can_never_fit(play), play.subsection(afterwards=True, note="by default"):
                answering.answer(play, prompt, choice)
        except Refusal as refusal:
            del play.prompts[prompt.id]
            play.report.needs_gm |= not play[prompt.character].has(HIDDEN)
            label = f"The question for {play[prompt.character].name} is dropped"
            working = f"{refusal.reason} The GM decides what came of it"
            _add_afterwards(play, prompt.character, Step(label=label, key=True, working=working, command="/gm set"))


def time_runs_out(play: AnyPlay, tickets: Collection[int], up: Sequence[int]) -> None:
    """Questions take their defaults, and those whose turn it is follow their orders, as far as the budget goes."""
    late = [prompt for prompt in play.prompts.values() if prompt.ask.ticket in tickets]
    absent = list(dict.fromkeys([*(prompt.character for prompt in late if not prompt.ask.for_gm), *up]))
    seen = [each for each in absent if not play[each].has(HIDDEN)]
    play.section.secret = bool(absent) and not seen and not any(prompt.ask.for_gm for prompt in late)
    play.section.headline = f"Time is up for {listed(play[each].name for each in seen or absent) or 'the GM'}"
    unfinished: set[int | None] = set()
    with play.budget.enforced(False):
        for prompt in late:
            if not play.postponed:
                take_default(play, prompt)
            if play.postponed:
                unfinished.add(play[prompt.character].player)
        for character in up:
            if not play.postponed:
                _take_late_turn(play, character)
            if play.postponed:
                unfinished.add(play[character].player)
    # A deadline that takes several changes to carry out is missed once, in the last of them.
    holding_up = [*(prompt.character for prompt in late if not (prompt.ask.for_gm or play.can_wait(prompt))), *up]
    for player in dict.fromkeys(play[each].player for each in holding_up if not play[each].absence.away):
        if player not in unfinished:
            absence.miss_a_deadline(play, player)


def _take_late_turn(play: AnyPlay, character: int) -> None:
    if character not in play.fight.begun:
        turns.begin_turn(play, character)
    if character in play.fight.awaited and play.is_able(character) and not play.holding_up(character):
        with postponed_if_over_budget(play):
            _stand_in(play, character)
