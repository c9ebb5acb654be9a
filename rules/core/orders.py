"""Standing orders, deadlines and absence: what characters do when their players are not there."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime

from rules.core import turns
from rules.core.characters import AnyCharacter, Asker
from rules.core.fight import ASK_ME, Absence, Fight, Orders
from rules.core.markers import HIDDEN
from rules.core.play import AnyPlay
from rules.core.prompts import Prompt
from rules.core.refusal import Refusal
from rules.core.report import Step
from rules.core.text import listed
from rules.core.values import Value

MISSED_UNTIL_AWAY = 2


def give(play: AnyPlay, character: AnyCharacter, orders: Orders) -> None:
    """Each new action is tried as things stand, leaving aside whose turn it is and what would pass by then."""
    for text in {orders.at_deadline, orders.next} - {None, character.orders.at_deadline, character.orders.next}:
        try:
            _try(play, character, str(text))
        except Refusal:
            _try(play, character.replace(markers=()), str(text))
    if orders.next and orders.next != character.orders.next and not play.fight.order:
        raise Refusal("No fight is running, so there is no next turn to wait for. Just do it.", "/attack", "/act")
    play.put(character.replace(orders=orders))
    turns.attend(play, character.id, acting=False)
    play.headline = "Standing orders"
    play.say(*describe(play, play[character.id]))


def _try(play: AnyPlay, character: AnyCharacter, order: str) -> None:
    trial = play.trial(play.game().replace(fight=Fight()))
    trial.put(character)
    trial.asker = Asker(seat=character.player)
    verb, declaration = trial.read(order, character, trial)
    if declaration.force and character.player is not None:
        raise Refusal("An order to a player’s character cannot be forced.")
    trial.forced = declaration.force
    verb.plan(trial, character, declaration)


def describe(play: AnyPlay, character: AnyCharacter) -> list[Step]:
    orders, reacting = character.orders, []
    if reaction := play.system.reaction:
        unordered = ASK_ME if character.player and reaction.asks_players else reaction.unordered
        reacting = [Step(label=reaction.name, working=", or else ".join(orders.defence) or unordered)]
    return [
        Step(label=character.name, key=True),
        *reacting,
        Step(label="At a deadline", working=orders.at_deadline or play.system.safest[0]),
        *([Step(label="Next turn", working=orders.next)] if orders.next else []),
    ]


def carry_out_next(play: AnyPlay, character: int) -> None:
    """A queued action was its player's own choice, so it keeps the fight alive."""
    queued = play[character].orders
    play.put(play[character].replace(orders=queued.replace(next=None)))
    play.fight = play.fight.replace(lively=True, paused=False)
    if not _follow(play, character, queued.next, "as queued"):
        _do_the_safest(play, character)


def act_for(play: AnyPlay, character: int, why: str) -> None:
    play.afterwards.append(Step(label=f"{play[character].name} {why}"))
    _stand_in(play, character)


def _stand_in(play: AnyPlay, character: int) -> None:
    _follow(play, character, play[character].orders.at_deadline, "by standing order")
    _do_the_safest(play, character)


@contextmanager
def _on_behalf_of(play: AnyPlay, character: int) -> Iterator[None]:
    """Within it, an order can know and do no more than that character's player could."""
    asker, play.asker = play.asker, Asker(seat=play[character].player)
    try:
        yield
    finally:
        play.asker = asker


def _do(play: AnyPlay, character: int, text: str, note: str = "") -> None:
    with play.aside(play.afterwards, note=note), _on_behalf_of(play, character):
        play.untold, play.by_order = not note, True
        turns.act(play, character, *play.read(text, play[character], play))


def _follow(play: AnyPlay, character: int, order: str | None, note: str) -> bool:
    """Does as ordered or, if that is no longer possible, says why not."""
    if order is None:
        return False
    try:
        _do(play, character, order, note)
    except Refusal as refusal:
        label = f"{play[character].name}’s order cannot be followed"
        play.afterwards.append(Step(label=label, working=refusal.reason, reveals=character, veiled=label))
        return False
    return True


def _do_the_safest(play: AnyPlay, character: int) -> None:
    """With whatever is left of its turn."""
    for text in play.system.safest:
        if character in play.fight.up:
            with suppress(Refusal):
                _do(play, character, text)
    if character in play.fight.up:
        with play.aside(play.afterwards, about=character):
            turns.end_turn(play, character, turns.timed_markers(play, character))


def answer_for_the_absent(play: AnyPlay) -> bool:
    """Answers one question that is no use waiting for, if there is one."""
    for prompt in play.prompts.values():
        if not prompt.ask.for_gm and (play[prompt.character].absence.away or play.out_of_fight(prompt.character)):
            _take_default(play, prompt)
            return True
    return False


def _take_default(play: AnyPlay, prompt: Prompt[Value]) -> None:
    ordered = play[prompt.character].ordered_choice(prompt.ask.choices)
    hidden = play[prompt.character].has(HIDDEN)
    with play.aside(play.steps if hidden else play.afterwards, note="by default"):
        play.untold = hidden
        turns.answer(
            play, prompt, ordered or next(each for each in prompt.ask.choices if each.key == prompt.ask.default)
        )


def time_runs_out(play: AnyPlay, tickets: Collection[int], up: Sequence[int]) -> None:
    """Questions take their defaults, and those whose turn it is follow their orders."""
    late = [prompt for prompt in play.prompts.values() if prompt.ask.ticket in tickets]
    absent = list(dict.fromkeys([*(prompt.character for prompt in late if not prompt.ask.for_gm), *up]))
    play.headline = f"Time is up for {listed(play[character].name for character in absent) or 'the GM'}"
    for prompt in late:
        _take_default(play, prompt)
    for character in up:
        if character not in play.fight.begun:
            with play.aside(play.afterwards, about=character):
                turns.start_turn(play, character)
            play.fight = play.fight.replace(begun=(*play.fight.begun, character))
        if play.system.can_act(play[character]) and not (play.out_of_fight(character) or play.waiting_on(character)):
            _stand_in(play, character)
    for player in dict.fromkeys(play[each].player for each in absent if not play[each].absence.away):
        _miss(play, [each for each in play.characters.values() if player and each.player == player])


def _miss(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    """The GM is never marked away: with no one to run the other side, the fight pauses by itself."""
    missed = 1 + max((each.absence.missed for each in characters), default=0)
    for each in characters:
        play.put(
            each.replace(
                absence=each.absence.replace(missed=missed, away=each.absence.away or missed >= MISSED_UNTIL_AWAY)
            )
        )
    if characters and missed == MISSED_UNTIL_AWAY:
        working = "has missed two deadlines, and is away until they act"
        play.afterwards.append(Step(member=characters[0].player, working=working))


def go_away(play: AnyPlay, characters: Sequence[AnyCharacter], until: datetime | None) -> None:
    for character in characters:
        play.put(character.replace(absence=Absence(away=True, until=until)))
    play.headline = f"Nobody need wait for {listed(character.name for character in characters)}"
    play.say(Step(label="Until", at=until) if until else Step(label="Until their player acts again"))


def come_back(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    for character in characters:
        play.put(character.replace(absence=Absence()))
    play.headline = play.headline or f"{listed(character.name for character in characters)} will be waited for again"
