import pytest

from bot.cards import buttons

WORDS = {"game": 7, "request": buttons.SentAs.ACT, "origin": 99, "characters": "3-5", "secret": True}
PANEL = {"game": 7, "state": 22, "character": 3, "target": 4, "weapon": 5, "location": 6, "manoeuvre": 8, "range": 9}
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
    "next:7:3:drop:40": buttons.AnswerNext(game=7, character=3, choice="drop", up_to=40),
    "all:7:3:drop:40": buttons.AnswerAll(game=7, character=3, choice="drop", up_to=40),
    "own:7:roll:12:14": buttons.AnswerOwn(game=7, choice="roll", first=12, last=14),
    "queues:7:3-5": buttons.QueueForSeveral(game=7, characters="3-5"),
    "sent:7:act:99:3-5:True": buttons.ForWords(**WORDS),
    "choose:7:act:99:3-5:True:11:22": buttons.Choose(**WORDS, key=11, fingerprint=22),
    "edit:7:act:99:3-5:True": buttons.Edit(**WORDS),
    "refer:7:act:99:3-5:True": buttons.AskTheGM(**WORDS),
    "measure:7:act:99:3-5:True:range:11": buttons.Measure(**WORDS, what="range", key=11),
    "measured:7:act:99:3-5:True:11": buttons.Measured(**WORDS, key=11),
    "shown:7:3:22": buttons.AttackAsShown(game=7, character=3, fingerprint=22),
    "trigger:7:3:12": buttons.SetOff(game=7, character=3, watch=12),
    "turn:7": buttons.TakeTurn(game=7),
    "panel:7:22:3:4:5:6:8:9": buttons.Panel(**PANEL),
    "play:7:22:3:4:5:6:8:9:11": buttons.PlayFromPanel(**PANEL, key=11),
    "lend:7:22:3:4:5:6:8:9": buttons.AutoFromPanel(**PANEL),
    "pass:7:22:3:4:5:6:8:9": buttons.PassFromPanel(**PANEL),
    "scene:7": buttons.SetScene(game=7),
    "hero:7:3": buttons.TakeHero(game=7, character=3),
    "start:7": buttons.StartFight(game=7),
    "help:7:map": buttons.HelpTopic(game=7, topic="map"),
    "end:7:12": buttons.EndFight(game=7, turn=12),
    "auto:7:12": buttons.PlayMySide(game=7, turn=12),
    "stop:7:99": buttons.StopForecast(game=7, forecast=99),
}


@pytest.mark.parametrize(("custom_id", "press"), RELEASED.items())
def test_a_released_id_is_read_and_written_as_it_always_was(custom_id, press):
    assert (buttons.read(custom_id), press.button("Label").id) == (press, custom_id)


def test_every_kind_of_button_has_an_id_here():
    assert {press.kind for press in RELEASED.values()} == set(buttons.KINDS)
