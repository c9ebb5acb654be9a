"""The one message that shows how a fight stands. Everyone sees it, so it has only what everyone may know."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from bot.cards import buttons
from bot.cards.markdown import bold, dotted, quoted, small, text
from bot.cards.messages import Message, pages
from bot.cards.seating import Seating
from bot.cards.summaries import waits, where_it_stands
from rules.core.engine import statuses
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.play import AnyPlay
from rules.core.engine.statuses import status_line
from rules.core.model.characters import AnyCharacter
from rules.core.model.fight import TurnOrder
from rules.core.model.report import Health
from rules.core.turn_taking.turn_order import waves_of
from storage.timers import Timer

FOOTER = "Live status"
_BAR, _MOST_WAITS, _MOST_LISTED, _MOST_FACTS, _KEPT_BACK = 5, 3, 30, 8, 100
_FILLED_WHEN = {Health.UNHURT: _BAR, Health.HURT: 3, Health.REELING: 1, Health.DOWN: 0}


def message(play: AnyPlay, timers: Iterable[Timer], seating: Seating, game_id: int, legend: Sequence[str]) -> Message:
    """`legend` goes with the map."""
    fight = play.fight
    head = (
        where_it_stands(play, waits(play, timers, seating)[:_MOST_WAITS])
        if fight.order
        else [bold("The fight is over")]
    )
    order = _in_order(play)
    first, *others = pages([*head, *_lines(play, order[:_MOST_LISTED]), *legend], _KEPT_BACK)
    more = "the rest are in /status" if others or order[_MOST_LISTED:] else ""
    return Message(
        content=f"{first}\n{small(dotted(FOOTER, more))}", buttons=(buttons.take_turn(game_id),) if fight.order else ()
    )


def _in_order(play: AnyPlay) -> list[AnyCharacter]:
    """As the round has them. In a crowd, the players' characters and those who are up come first."""
    fight, present = play.fight, play.with_turns
    waves = waves_of(play, fight.order or TurnOrder.SIDES)
    order = [present[each] for wave in waves for each in wave]
    if order[_MOST_LISTED:]:
        order.sort(key=lambda each: (not each.player, each.id not in fight.up))
    return order


def _lines(play: AnyPlay, order: Sequence[AnyCharacter]) -> Iterator[str]:
    side, has_headings = "", play.fight.order in (None, TurnOrder.SIDES)
    for each in order:
        if has_headings and each.team != side:
            yield bold(side := each.team)
        state = status_line(play, each.id)
        glance = state.glance[:-1] if each.square else state.glance  # The map has its square.
        facts = glance if has_hidden_numbers(play, each) else _briefly(play, each, state.facts[0])
        turn = "◀ up" if each.id in play.fight.up else ""
        name = f"{_bar(play, each)} {bold(each.name)}"
        yield from quoted([f"{name} {dotted(*map(text, facts[:_MOST_FACTS]))} {turn}".rstrip()])


def _briefly(play: AnyPlay, character: AnyCharacter, first_fact: str) -> Sequence[str]:
    markers = sorted(character.markers, key=play.system.marker_rank)
    return [first_fact, *(each.title for each in markers), *(["away"] if character.absence.away else [])]


def _bar(play: AnyPlay, character: AnyCharacter) -> str:
    """It is full only for the unhurt. With hidden numbers it shows no more than the word for its health does."""
    health = statuses.health(play, character.id)
    filled, left = _FILLED_WHEN[health], play.system.share_left(character)
    if left is not None and left != 1 and health is not Health.DOWN and not has_hidden_numbers(play, character):
        filled = max(0, min(_BAR - 1, ceil(_BAR * left)))
    return "█" * filled + "░" * (_BAR - filled)
