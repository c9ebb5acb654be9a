import pytest

from bot.cards import buttons

RELEASED = {
    "answer:7:12:dodge": buttons.Answer(game=7, ticket=12, choice="dodge"),
    "same:7:3:drop:40": buttons.SameForAll(game=7, character=3, choice="drop", up_to=40),
    "always:7:3:drop": buttons.AlwaysDoThis(game=7, character=3, choice="drop"),
    "asked:7": buttons.MyQuestions(game=7),
    "queue:7:3": buttons.Queue(game=7, character=3),
    "attack:7:3": buttons.Attack(game=7, character=3),
    "details:7:41": buttons.Details(game=7, entry=41),
    "page:7:41:2": buttons.DetailsPage(game=7, entry=41, page=2),
    "sheet:7:3:2": buttons.SheetPage(game=7, character=3, page=2),
    "older:7:41:0": buttons.OlderLog(game=7, before=41, about=0),
    "delete:7": buttons.Delete(game=7),
    "keep:7": buttons.Keep(game=7),
}


@pytest.mark.parametrize(("custom_id", "press"), RELEASED.items())
def test_a_released_id_is_read_and_written_as_it_always_was(custom_id, press):
    assert (buttons.read(custom_id), press.button("Label").id) == (press, custom_id)
