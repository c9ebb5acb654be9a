"""Giving standing orders, and showing them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.combat.ground import measured
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter, Asker
from rules.core.model.fight import Fight
from rules.core.model.report import Step
from rules.core.model.standing_orders import ASK_ME, Auto, StandingOrders, Temper
from rules.core.turn_taking import acting, auto


def give(play: AnyPlay, given: Sequence[tuple[AnyCharacter, StandingOrders]]) -> None:
    for character, orders in given:
        _give(play, character, orders)
    play.section.headline = "Standing orders"
    play.say(*describe(play, [play[character.id] for character, _ in given]))


def _give(play: AnyPlay, character: AnyCharacter, orders: StandingOrders) -> None:
    """Each new action is tried as things stand, leaving aside whose turn it is and what would pass by then."""
    for text in _new_actions(character.orders, orders):
        try:
            _try(play, character, text)
        except Refusal:
            _try(play, character.replace(markers=()), text)
    if orders.next and orders.next != character.orders.next and not play.fight.order:
        raise Refusal("No fight is running, so there is no next turn to wait for. Just do it.", "/attack", "/act")
    _require_that_they_can_run(play, character, orders)
    is_its_players = character.player is not None and character.player == play.asker.seat
    play.put(
        character.replace(orders=orders.replace(given=play.new_id() if is_its_players else character.orders.given))
    )
    acting.note_presence(play, character.id, is_a_deed=False)


def _new_actions(old: StandingOrders, new: StandingOrders) -> set[str]:
    return {text for text in (new.at_deadline, new.next) if text is not None} - {old.at_deadline, old.next}


def _require_that_they_can_run(play: AnyPlay, character: AnyCharacter, orders: StandingOrders) -> None:
    old, out = character.orders, play.out_of_fight(character.id)
    if out and not out.turns and _new_actions(old, orders):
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
    give(play, [(character, old.replace(answers=old.answers | {reaction.name: tuple(preferred)}))])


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
    play.section.footnotes += [each for each in declaration.doubts if each not in play.section.footnotes]


def describe(play: AnyPlay, characters: Sequence[AnyCharacter]) -> Iterator[Step]:
    """Those with the same orders share their lines."""
    alike: dict[tuple[Step, ...], list[AnyCharacter]] = {}
    for each in characters:
        alike.setdefault(tuple(_lines(play, each)), []).append(each)
    for lines, group in alike.items():
        yield Step(label=listed(each.name for each in group), key=True)
        yield from lines
        yield from auto.obstacles(play, group) if group[0].orders.auto else ()


def _lines(play: AnyPlay, character: AnyCharacter) -> list[Step]:
    orders, reacting, is_asked = character.orders, [], character.player and not character.is_on_auto
    for reaction in play.system.reactions:
        unordered = ASK_ME if is_asked and reaction.asks_players else reaction.unordered
        ordered = orders.answers.get(reaction.name, ())
        reacting.append(Step(label=reaction.name, working=", or else ".join(ordered) or unordered))
    return [
        *reacting,
        _for_its_turns(play, character),
        *([Step(label="Next turn", working=orders.next)] if orders.next else []),
    ]


def _for_its_turns(play: AnyPlay, character: AnyCharacter) -> Step:
    orders = character.orders
    working = ", ".join(_steering(play, orders.auto)) if orders.auto else orders.at_deadline or play.system.safest[0]
    return Step(label="Each turn" if character.is_on_auto else "At a deadline", working=working)


def _steering(play: AnyPlay, orders: Auto) -> Iterator[str]:
    yield "auto"
    if orders.temper is not Temper.STEADY:
        yield orders.temper
    if orders.target in play.visible:
        yield f"target {play[orders.target].name}"
    if orders.holds_position:
        yield "hold this position"
    if orders.flees_below:
        yield f"flee below {orders.flees_below:.0%}" if orders.flees_below < 1 else "flee if hurt"
    if orders.range is not None:
        yield f"supposing {measured(play, orders.range)}"
