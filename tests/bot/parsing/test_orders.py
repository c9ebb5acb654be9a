import pytest

from bot.parsing import orders
from bot.parsing.sentences.scene import Scene
from rules.core.base.refusal import Refusal
from rules.core.model.standing_orders import Auto, StandingOrders
from rules.systems import system_of


def read(typed):
    return orders.read(typed, StandingOrders(), Scene(system_of("gurps"), ()))


@pytest.mark.parametrize(
    ("typed", "labels"),
    [("Always dodge", ("Dodge",)), ("Parry Or Else Dodge", ("Parry", "Dodge")), ("Defense: always block", ("Block",))],
)
def test_capitals_make_no_difference_to_a_standing_answer(typed, labels):
    assert read(typed).answers == {"Defence": labels}


@pytest.mark.parametrize(
    "typed", ["next: aim, next: reload", "parry, defence: dodge", "defence: parry, defense: dodge"]
)
def test_two_orders_for_the_same_thing_are_refused(typed):
    with pytest.raises(Refusal, match="two orders"):
        read(typed)


@pytest.mark.parametrize("typed", ["auto, cautious, reckless", "auto, hold position, advance"])
def test_auto_is_not_steered_two_ways_at_once(typed):
    with pytest.raises(Refusal, match="disagree"):
        read(typed)


def test_an_answer_can_be_cleared_by_its_own_name_along_with_auto():
    given = StandingOrders(answers={"Defence": ("Dodge",)}, auto=Auto())
    assert orders.read("clear dodge and auto", given, Scene(system_of("gurps"), ())) == StandingOrders()
