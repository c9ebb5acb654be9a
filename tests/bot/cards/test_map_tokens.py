from bot.cards.pictures import map_tokens
from tests.scenes import Scene


def test_every_token_has_a_label_of_its_own_in_latin_letters():
    labels = {"Ann": "An", "Anders": "And", "Thug 1": "T1", "Troll 1": "Tr1", "Иван": "Iv", "Ørn": "Or", "李雷": "1"}
    scene = Scene("gurps").map("9x9")
    for name in labels:
        scene.add(name, "HP 9").place(**{name: "A1"})
    assert {each.name: each.label for each in map_tokens.tokens(scene.play(None), for_everyone=True)} == labels
