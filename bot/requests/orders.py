"""Standing orders, as they are typed or queued with a button."""

from bot.cards import buttons
from bot.cards.messages import Message, paged
from bot.cards.reports import line
from bot.parsing import orders as order_text
from bot.refereeing.table import Table
from bot.requests.attacking import shares_among, without_the_unnamed_hidden
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Attack
from rules.core.turn_taking import auto, giving_orders


def show(table: Table, acting: str | None) -> list[Message]:
    return paged(map(line, giving_orders.describe(table.play, table.named_or_all_own(acting))))


def give(table: Table, typed: str, acting: str | None) -> None:
    table.begin_giving_orders()
    play = table.play
    group = table.actors(acting) if acting else [table.require_control(table.usual("as", to_act_now=False))]
    queued = order_text.read(typed, group[0].orders.replace(next=None), table.scene(group[0])).next
    if queued and group[1:] and _is_an_attack(table, queued, group[0]):
        group = without_the_unnamed_hidden(table, group, acting)
    scene = table.scene()
    giving_orders.give(
        play, [(each, order_text.read(typed, each.orders, scene._replace(actor=each))) for each in group]
    )
    if order_text.asks_for_auto(typed):
        auto.let_it_go_on(play, group)


def _is_an_attack(table: Table, order: str, character: AnyCharacter) -> bool:
    return isinstance(table.read(order, character, table.play)[1], Attack)


def queue(table: Table, press: buttons.Queue | buttons.QueueForSeveral, typed: str) -> None:
    table.require_game(press.game)
    table.begin_giving_orders()
    characters = [press.character] if isinstance(press, buttons.Queue) else buttons.ids_in(press.characters)
    shares = shares_among(table, typed, [table.controlled_by_id(each) for each in characters])
    giving_orders.give(table.play, [(actor, actor.orders.replace(next=words)) for actor, words in shares])
