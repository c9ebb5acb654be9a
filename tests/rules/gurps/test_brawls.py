"""Seeded fights of deeds chosen at random. Whatever is typed, the game stays whole and can be stored."""

import re
from contextlib import suppress
from random import Random

import pytest

from bot.cards.reports import card
from bot.cards.seating import Posting
from bot.offline.dice import ScriptedDice
from bot.parsing import markers
from rules.core.base.refusal import Refusal
from rules.core.commands import gm
from rules.core.commands.consistency import check_playable
from rules.core.model.fight import TurnOrder
from storage.patches import as_json
from tests.scenes import Scene
from tests.thoroughness import cases

CAST = {
    "Ann": "ST 14, DX 14, HP 40, Shield 14, DB 2, Acrobatics 13, Wrestling 15, Fast-Draw 12, Extra Attack 1",
    "Bo": "ST 9, HP 25, FP 3, Karate 14, DR 4*, Vulnerability (fire x2)",
    "Troll": "ST 20, HP 60, Extra Attack 2, Regeneration (Very Fast), No Brain, Peripheral Vision",
    "Ooze": "ST 0, HP 30, Diffuse, No Head, FP 0",
    "Cart": "machine, HP 30, Dodge 7",
}
WEAPONS = {
    "Sword": "skill 17, sw cut or thr imp, reach 1, parry 0U",
    "Fangs": "skill 15, 1d imp, reach C, follow-up 1d fat resist HT",
    "Gun": "skill 16, 1d untyped, range 99, RoF 9, shots 20, HT-2 aff",
    "Breath": "skill 15, 2d burn, range 8, cone 3",
    "Maul": "skill 14, 3d cr dkb, reach 1-2, two-handed, stowed",
}
ATTACKS = [
    "sword at X", "bite X and cut Y", "maul at X's leg", "maul at X's right arm", "rapid strike X with my sword",
    "again", "all-out double, sword at X", "all-out feint, sword at X", "dual-weapon attack at X with sword and fangs",
    "kick X", "feint at X with my sword", "grab X", "grab X's neck", "takedown", "pin", "choke", "break free",
    "slam X", "shove X", "disarm X with my sword", "gun, 2 shots at X, 2 shots at Y, 3 yd", "breath at X and Y, 2 yd",
    "sword at X, more to come", "move to S, sword at X", "fast-draw my maul and smash X",
    "sword at X, mighty blows, from behind",
]  # fmt: skip
ACTIONS = [
    "wait: if anyone moves or attacks, maul him", "wait: if X attacks me, rapid strike with my sword", "move",
    "move to S", "cover S with my gun", "wait: if anyone comes within reach, grab him", "wait: if it rains, shove X",
    "wait", "let go", "wait until after X", "all-out defense double", "step back and evaluate X", "ready maul",
    "stand up", "step to S and ready",
]  # fmt: skip
TOOLS = ["X falls 2 yd", "X collides with Y at speed 4", "trigger X", "trigger X at Y", "2 fat to X"]
MARKERS = ["Surprised", "Total Surprise", "Hidden", "Grappled", "Blessed +1 all rolls"]


def brawl(seed, deeds):
    """Returns how many of the deeds the rules allowed."""
    random, done = Random(seed), 0
    scene = Scene(random.choice(["gurps", "gurps-spread", "gurps-book"]), hands=random.choice(["loose", "strict"]))
    for nth, (name, stats) in enumerate(CAST.items()):
        scene.add(name, stats, player=nth + 1 if nth < 2 else None, **WEAPONS)
    scene.seeded = ScriptedDice(seed)
    if seed % 2:
        scene.map("5x4", wall="C1").place(Ann="B2", Bo="B3", Troll="C2", Ooze="C3", Cart="D3")
    if seed % 3:
        scene.fight(random.choice(list(TurnOrder)), None)
    for _ in range(deeds):
        with suppress(Refusal):
            one_deed(scene, random)
            done += 1
            card(scene.report, Posting(1, 1))
            stored = scene.system.game.model_validate_json(as_json(scene.game))
            assert as_json(stored) == as_json(scene.game)
            scene.game = stored
    check_playable(scene.system, scene.game, [1, 2])
    return done


def one_deed(scene, random):
    def filled(texts):
        x, y = random.sample(sorted(CAST), 2)
        words = {"X": x, "Y": y, "S": random.choice("ABCDE") + random.choice("1234")}
        return re.sub(r"\b[XYS]\b", lambda found: words[found[0]], random.choice(texts))

    actor, luck = random.choice(scene.up or sorted(CAST)), random.random()
    if scene.game.prompts and luck < 0.6:
        scene.answer(random.choice(scene.game.prompts[0].ask.choices).label, None)
    elif luck < 0.65:
        scene.attack(filled(ATTACKS), None, actor)
    elif luck < 0.88:
        scene.act(filled(ACTIONS), None, actor)
    elif luck < 0.91:
        scene.change(
            lambda play: gm.mark(play, [scene[actor]], markers.read(random.choice(MARKERS), scene.system, None)), None
        )
    elif luck < 0.94:
        scene.do(filled(TOOLS), None)
    elif luck < 0.97:
        scene.odds(filled(ATTACKS), actor)
    elif scene.game.fight.order:
        scene.deadline(None)


@pytest.mark.parametrize("seed", range(cases(quick=4, thorough=40)))
def test_a_brawl_meets_no_error(seed):
    assert brawl(seed, 100) > 10
