"""Standing orders, deadlines and absence: what characters do when their players are not there."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.base.values import Value
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter, Asker
from rules.core.model.fight import ASK_ME, Absence, Fight, StandingOrders
from rules.core.model.markers import HIDDEN
from rules.core.model.prompts import Prompt
from rules.core.model.report import Step
from rules.core.turn_taking import acting, answering, turns
from rules.core.turn_taking.postponing import now_or_later, within_budget

MISSED_UNTIL_AWAY = 2


def give(play: AnyPlay, character: AnyCharacter, orders: StandingOrders) -> None:
    """Each new action is tried as things stand, leaving aside whose turn it is and what would pass by then."""
    for text in {orders.at_deadline, orders.next} - {None, character.orders.at_deadline, character.orders.next}:
        try:
            _try(play, character, str(text))
        except Refusal:
            _try(play, character.replace(markers=()), str(text))
    if orders.next and orders.next != character.orders.next and not play.fight.order:
        raise Refusal("No fight is running, so there is no next turn to wait for. Just do it.", "/attack", "/act")
    _require_that_they_can_run(play, character, orders)
    is_its_players = character.player is not None and character.player == play.asker.seat
    play.put(
        character.replace(orders=orders.replace(given=play.new_id() if is_its_players else character.orders.given))
    )
    acting.attend(play, character.id, is_a_deed=False)
    play.section.headline = "Standing orders"
    play.say(*describe(play, play[character.id]))


def _require_that_they_can_run(play: AnyPlay, character: AnyCharacter, orders: StandingOrders) -> None:
    old, out = character.orders, play.out_of_fight(character.id)
    if out and not out.turns and {orders.next, orders.at_deadline} - {None, old.next, old.at_deadline}:
        raise Refusal(f"{character.name} is {out.name}, and has no turns until the GM clears that marker.")
    for reaction in play.system.reactions:
        labels = orders.answers.get(reaction.name, ())
        reasons = [reaction.why_never(character, each.key) for each in reaction.choices if each.label in labels]
        if labels != old.answers.get(reaction.name) and reasons and all(reasons):
            others = (each.label.lower() for each in reaction.choices if not reaction.why_never(character, each.key))
            raise Refusal(str(reasons[0]), *islice(others, 3))


def always_answer(play: AnyPlay, character: AnyCharacter, choice: str) -> None:
    """Puts the choice with this key first among its standing answers."""
    reaction, old = play.system.reaction_with(choice), character.orders
    assert reaction, "Only an answer that can be ordered is offered"
    label = next(each.label for each in reaction.choices if each.key == choice)
    preferred = dict.fromkeys([label, *(each for each in old.answers.get(reaction.name, ()) if each != ASK_ME)])
    give(play, character, old.replace(answers=old.answers | {reaction.name: tuple(preferred)}))


def _try(play: AnyPlay, character: AnyCharacter, order: str) -> None:
    play.budget.spend(Work.DEED)
    trial = play.trial()
    trial.put(character)
    trial.fight, trial.asker = Fight(), Asker(seat=character.player)
    verb, declaration = trial.read(order, character, trial)
    if declaration.force and character.player is not None:
        raise Refusal("An order to a player’s character cannot be forced.")
    trial.section.forced = declaration.force
    verb.plan(trial, character, declaration)


def describe(play: AnyPlay, character: AnyCharacter) -> list[Step]:
    orders, reacting = character.orders, []
    for reaction in play.system.reactions:
        unordered = ASK_ME if character.player and reaction.asks_players else reaction.unordered
        ordered = orders.answers.get(reaction.name, ())
        reacting.append(Step(label=reaction.name, working=", or else ".join(ordered) or unordered))
    return [
        Step(label=character.name, key=True),
        *reacting,
        Step(label="At a deadline", working=orders.at_deadline or play.system.safest[0]),
        *([Step(label="Next turn", working=orders.next)] if orders.next else []),
    ]


def carry_out_next(play: AnyPlay, character: int) -> None:
    """A queued action was its player's choice, so it keeps the fight alive. If it fails, the turn is still theirs."""
    with now_or_later(play):
        queued = play[character].orders
        play.put(play[character].replace(orders=queued.replace(next=None)))
        if _follow(play, character, queued.next, "as queued"):
            play.fight = play.fight.enlivened()
        else:
            play.report.called[character] = None


def act_for_the_away(play: AnyPlay, character: int) -> None:
    with now_or_later(play):
        play.report.afterwards.append(Step(label=f"{play[character].name} is away"))
        _stand_in(play, character)


def _stand_in(play: AnyPlay, character: int) -> None:
    _follow(play, character, play[character].orders.at_deadline, "by standing order")
    _do_the_safest(play, character)


def _do(play: AnyPlay, character: int, text: str, note: str = "") -> None:
    """An order can know and do no more than that character's player could."""
    with play.asked_by(Asker(play[character].player)), play.subsection(afterwards=True, note=note):
        play.section.omit_from_summary, play.section.by_order = not note, True
        acting.act(play, character, *play.read(text, play[character], play))


def _follow(play: AnyPlay, character: int, order: str | None, note: str) -> bool:
    """Does as ordered or, if that is no longer possible, says why not."""
    if order is None:
        return False
    try:
        with within_budget(play):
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
        with play.subsection(afterwards=True, turn_of=character):
            turns.end_turn(play, character, turns.timed_markers(play, character))


def answer_for_the_absent(play: AnyPlay) -> bool:
    """Answers the questions that it is no use waiting for. Says whether there were any."""
    found = False
    for prompt in list(play.prompts.values()):
        is_absent = play[prompt.character].absence.away or play.out_of_fight(prompt.character)
        if is_absent and not (prompt.ask.for_gm or play.postponed):
            _take_default(play, prompt)
            found = True
    return found


def _take_default(play: AnyPlay, prompt: Prompt[Value]) -> None:
    """A question that cannot be answered at all is dropped, so that the game goes on."""
    ordered = play[prompt.character].ordered_choice(prompt.ask.choices)
    choice = ordered or next(each for each in prompt.ask.choices if each.key == prompt.ask.default)
    with now_or_later(play):
        try:
            with within_budget(play), play.subsection(afterwards=True, note="by default"):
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
                _take_default(play, prompt)
            if play.postponed:
                unfinished.add(play[prompt.character].player)
        for character in up:
            if not play.postponed:
                _take_late_turn(play, character)
            if play.postponed:
                unfinished.add(play[character].player)
    # A deadline that takes several changes to carry out is missed once, in the last of them.
    for player in dict.fromkeys(play[each].player for each in absent if not play[each].absence.away):
        if player and player not in unfinished and player not in play.vacant_seats:
            _miss(play, [each for each in play.characters.values() if each.player == player])


def _take_late_turn(play: AnyPlay, character: int) -> None:
    if character not in play.fight.begun:
        with play.subsection(afterwards=True, turn_of=character):
            turns.start_turn(play, character)
        play.fight = play.fight.with_begun(character)
    if play.system.can_act(play[character]) and not (play.out_of_fight(character) or play.waiting_on(character)):
        with now_or_later(play):
            _stand_in(play, character)


def _miss(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    """The GM is never marked away: with no one to run the other side, the fight pauses by itself."""
    missed = 1 + max(each.absence.missed for each in characters)
    for each in characters:
        play.put(
            each.replace(
                absence=each.absence.replace(missed=missed, away=each.absence.away or missed >= MISSED_UNTIL_AWAY)
            )
        )
    if missed == MISSED_UNTIL_AWAY:
        working = "has missed two deadlines, and is away until they act"
        play.report.afterwards.append(Step(member=characters[0].player, working=working))


def _is_played(play: AnyPlay, character: AnyCharacter) -> bool:
    return character.player is not None and character.player not in play.vacant_seats


def keep_the_unplayed_present(play: AnyPlay) -> None:
    """The GM runs a character that has no player, so it is never away, even if its last player was."""
    for each in [each for each in play.characters.values() if each.absence.away and not _is_played(play, each)]:
        play.put(each.replace(absence=Absence()))


def go_away(play: AnyPlay, characters: Sequence[AnyCharacter], until: datetime | None) -> None:
    characters = [each for each in characters if _is_played(play, each)]
    if not characters:
        raise Refusal(
            "Only a player’s character can be away. The GM’s follow their orders at each deadline.",
            "/orders description:at deadline: wait",
            "/turn end",
        )
    for character in characters:
        play.put(character.replace(absence=Absence(away=True, until=until)))
    play.section.headline = f"Nobody need wait for {listed(character.name for character in characters)}"
    play.say(Step(label="Until", at=until) if until else Step(label="Until their player acts again"))


def come_back(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    for character in characters:
        play.put(character.replace(absence=Absence()))
    play.section.headline = (
        play.section.headline or f"{listed(character.name for character in characters)} will be waited for again"
    )
