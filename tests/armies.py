"""Fights for characters on auto: set pieces, and random ones in every system."""

from dataclasses import replace
from random import Random

from bot.forecasting.worker import seeded
from bot.parsing.sentences.deeds import DeedReader
from rules.core.commands import forecast
from rules.core.grid.board import Terrain
from rules.core.model.fight import TurnOrder
from rules.core.model.standing_orders import Auto, Temper
from rules.core.tactics.situation import Situation
from tests.scenes import M4, Scene

SWORD = "skill 14, sw+1 cut or thr+2 imp, reach 1"
PISTOL = "skill 12, 2d+2 pi, Acc 2, range 160/1800, RoF 3, shots 8(3), Bulk -2, Rcl 2, Malf 16"
BOW = "skill 14, thr+2 imp, Acc 2, range x15/x20, shots 1(2)"
GURPS = [
    ("ST 12, DX 12, HT 11, DR 2", {"Sword": SWORD}),
    ("ST 11, DX 12, HT 11, torso DR 5", {"M4": M4}),
    ("ST 10, DX 11", {"Pistol": PISTOL, "Knife": "skill 12, sw-2 cut or thr imp, reach C,1"}),
    ("ST 11, DX 13", {"Bow": BOW}),
    ("ST 18, DX 11, HT 12, DR 3, Extra Attack 1, Unliving", {"Claws": "skill 13, thr cut, reach C"}),
    ("ST 13, DX 12, Shield 14, DB 2, DR 4", {"Spear": "skill 16, thr+3 imp, reach 1-2"}),
    ("ST 10", {}),
]
KITS = {
    **dict.fromkeys(("gurps", "gurps-book", "gurps-spread"), GURPS),
    "flying-lead": [
        ("Q4 C2", {"Rifle": "+2, range long"}),
        ("Q3 C3, armour 1", {"SMG": "+1, range medium", "Pistol": "+1, range short"}),
        ("Q5 C1", {"Pistol": "+1, range short"}),
    ],
    "katzbalger": [
        ("L 6, HP 12", {"Rifle": "assault rifle, 2d6, RoF 10"}),
        ("L 8, HP 14, armour 1", {"Pistol": "pistol, 1d8", "Sword": "melee, 1d10"}),
        ("L 9, HP 16", {"Sword": "melee, 2d6"}),
    ],
    "40k": [
        ("BS 3, T 3, save 5+, models 8", {"Lasgun": "S 3, range 24"}),
        ("BS 4, T 4, save 3+, models 4", {"Bolter": "S 4, AP 5, range 24", "Melta": "S 8, AP 1, range 12, models 1"}),
    ],
    "flames": [
        ("veteran infantry, models 5", {"Rifles": "shots 1, AP 2, firepower 6+, range 16"}),
        ("veteran tank, armour 6", {"Gun": "shots 2, AP 10, firepower 3+, range 32"}),
    ],
    "m42": [
        ("BS 4, Ev 4, T 4, models 5", {"Rifle": "S 4, pen 1, range 24"}),
        ("vehicle, BS 4, Ev 3, T 6, armour 3", {"Cannon": "S 7, pen 4, shots 2, range 36"}),
    ],
}
MIRRORS = {
    "gurps-book": ([GURPS[each] for each in (0, 1, 2, 5)], 15),
    "flying-lead": ([KITS["flying-lead"][each] for each in (0, 0, 1, 2)], 30),
}


def two_sides(preset, reds, blues, system=None):
    scene = Scene(preset, system)
    for side, kits in (("Red", reds), ("Blue", blues)):
        for number, (stats, weapons) in enumerate(kits, 1):
            scene.add(f"{side} {number}", stats, side=side, **weapons)
    return scene


def fights_of(scene, far=None, order=None):
    play = scene.play(None)
    play.fight = play.fight.replace(order=order or play.fight.order)
    return forecast.Fights(scene.system, forecast.set_up(play, far), DeedReader())


def four_against_six():
    return two_sides("gurps-book", [GURPS[each] for each in (0, 1, 3, 5)], [GURPS[each] for each in (0, 0, 0, 2, 2, 2)])


def random_fight(seed):
    """Up to three a side, in any system and order, steered in any way, and on a map one time in three."""
    pick = Random(seed)
    preset = pick.choice(sorted(KITS))
    scene = two_sides(preset, *(pick.choices(KITS[preset], k=pick.randint(1, 3)) for _ in range(2)))
    if pick.random() < 1 / 3:
        scene.map("16x12", 1 if preset.startswith("gurps") else 3)
        for kind, where in ((Terrain.WALL, "H3-H9"), (Terrain.HARD_COVER, "D5-D7"), (Terrain.SOFT_COVER, "L2-M5")):
            if pick.random() < 0.6:
                scene.lay(kind, where)
        columns = {"Red": "ABC", "Blue": "NOP"}
        scene.place(**{each.name: f"{pick.choice(columns[each.side])}{each.id * 2}" for each in scene.game.characters})

    def steer(play):
        for each in list(play.characters.values()):
            auto = Auto(
                temper=pick.choice(list(Temper)),
                holds_position=pick.random() < 0.1,
                flees_below=pick.choice([None, None, 0.5]),
                target=pick.choice([None, None, *play.characters]),
            )
            play.put(each.replace(orders=each.orders.replace(auto=auto)))

    return scene.change(steer), pick.choice([2, 10, 30]), pick.choice(list(TurnOrder))


def with_a_simple_side(system, side):
    """That side attacks the nearest foe with its first weapon, and otherwise does only what it must to go on so."""

    def simply(situation: Situation):
        actor, foe = situation.actor, situation.foes[0]
        weapon = actor.sheet.weapons[0]
        is_a_blow = getattr(weapon, "is_melee", False)
        far = {} if is_a_blow else situation.range_to_state(foe)
        shots = {"shots": min(3, weapon.rate.shots)} if getattr(weapon, "magazine", None) else {}
        for facts in (shots, {}):
            yield situation.attack(foe, "attack", 1, weapon=weapon.name, **far, **facts)
        needful = (each for each in system.tactics.options(situation) if each.verb is not system.attack)
        for each in needful:
            if each.words.startswith(("reload", "clear", "move", "recover", "repair", "stand", "ready")):
                yield each._replace(worth=min(0.5, each.worth))
        if system.name == "Flying Lead":
            yield situation.action("activate", "activate", 2, "", dice=3 if actor.has("Shaken") else 2)
            yield situation.action("recover", "recover", 0.6, "")
            yield situation.action("repair", "repair", 0.1, "", weapon=weapon.name)

    def options(situation):
        return simply(situation) if situation.actor.team == side else system.tactics.options(situation)

    return replace(system, tactics=replace(system.tactics, options=options))


def wins_against_the_simple(preset, kits, far, fights):
    """How many of so many mirrored fights auto wins, going first in half of them."""
    won = 0
    for simple, clever in (("Red", "Blue"), ("Blue", "Red")):
        system = with_a_simple_side(Scene(preset).system, simple)
        played = fights_of(two_sides(preset, kits, kits, system), far)
        won += sum(played.play_out(seeded(f"{simple} {seed}")).winner == clever for seed in range(fights // 2))
    return won
