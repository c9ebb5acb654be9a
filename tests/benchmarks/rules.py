"""How long the rules take, from typed text to a new game and its report."""

from bot.parsing import stat_lines
from rules.core.commands import roster
from rules.core.model.events import Deed, Result
from rules.core.turn_taking.groups import Part, act_together
from tests.benchmarks.timing import milliseconds
from tests.scenes import M4, Scene

GRENADE = "grenade at spot, 20 yd, " + ", ".join(f"Thug {n} {n // 3 + 1} yd" for n in range(1, 21))


def firefight(preset):
    scene = Scene(preset).add("Ann", "ST 11, DX 12", M4=M4).add("Thug", "HP 12, Dodge 8, torso DR 4")
    for number in range(10):
        scene.add(f"Guard {number}", "ST 10", M4=M4)
    return scene


def a_burst(scene):
    scene.attack("3 shots at the thug with my M4, 40 yd, aimed 2s", None)
    assert scene["Ann"].condition.spent == {"M4": 3}


def crowded_square():
    scene = Scene("gurps-spread").add("Ann", "ST 10", Gun="skill 30, 1d+1 pi, RoF 100x9").add("Ogre", "HP 9000")
    scene.arm("Ann", "Grenade", "skill 20, 8d [3d] cr ex, range 40")
    for number in range(1, 21):
        scene.add(f"Thug {number}", "ST 10")
    return scene


def all_the_pellets(scene):
    scene.seeded.load([3, 3, 3])
    scene.attack("gun at the ogre, full auto, 7 yd, no defence", None)
    assert scene.report.headline.startswith("Ann hits Ogre with 900 pellets")


def a_grenade(scene):
    scene.seeded.load([3, 3, 3])
    assert len(scene.attack(GRENADE, None).event.targets) == 20


def firing_line():
    scene = Scene("40k").add("Ann", "BS 3, models 100", Lasgun="S 3, shots 10")
    return scene.add("Horde", "T 3, save 5+, FNP 5+, models 1000")


def a_volley(scene):
    """One die in nine kills, and this is five standard deviations to either side."""
    assert 60 < scene.attack("at the horde", None)["Horde"].condition.lost < 160


def melee():
    scene = Scene("gurps-book").add("Ann", "ST 13, Extra Attack 1", Sword="skill 14, sw+1 cut, reach 1")
    scene.add("Orc", "HP 1000, Shield 14, DB 2", Axe="skill 14, sw+2 cut, reach 1")
    for number in range(10):
        scene.add(f"Guard {number}", "ST 10", M4=M4)
    return scene


def two_defended_blows(scene):
    """Both are on target, and the orc parries one and blocks the other."""
    scene.attack("cut the orc's arm and cut his leg", "333 333 333 333")
    assert scene.shots_by("Ann")[:2] == [Result.DEFENDED] * 2


def coven(size):
    scene = Scene("gurps-book")
    for name in ("Ann", *(f"Witch {number}" for number in range(1, size))):
        scene.add(name, "IQ 14, FP 20, Magery 3, Stealth 12")
    return scene.teach("Ann", "Sleep", "level 16, area, cost 4, resisted by HT")


def a_check(scene):
    assert scene.roll("Stealth-2 to slip by", "333").report.headline == "Ann’s Stealth: made by 1"


def a_casting(scene):
    scene.act("cast Sleep on Witch 1, 2 yd", "333 444")
    assert scene.markers("Witch 1") == {"Sleep"}


def a_check_for_all(scene):
    assert len(scene.roll("everyone Climbing", None).report.steps) == 500


def a_casting_by_all(scene):
    def do(play):
        read = (Part(each.id, *play.read("cast Light", each, play)) for each in scene.game.characters)
        act_together(play, list(read))

    assert sum(each.deed is Deed.ACTION for each in scene.change(do, None).report.events) == 500


def with_light(scene):
    changes = stat_lines.read("level 14, cost 1, duration 1 min", scene.system.spellbook.line)
    return scene.change(lambda play: roster.teach(play, scene.game.characters, "Light", changes))


if __name__ == "__main__":
    print("A three-shot burst:", milliseconds(firefight("gurps"), a_burst, 3000))
    print("A turn of two defended blows:", milliseconds(melee(), two_defended_blows, 3000))
    print("900 pellets, all hitting:", milliseconds(crowded_square(), all_the_pellets, 100))
    print("A grenade among 20:", milliseconds(crowded_square(), a_grenade, 100))
    print("A volley of 1,000 dice:", milliseconds(firing_line(), a_volley, 100))
    print("A check:", milliseconds(coven(12), a_check, 2000))
    print("A resisted casting:", milliseconds(coven(12), a_casting, 2000))
    print("A check for 500:", milliseconds(coven(500), a_check_for_all, 20))
    print("A casting by each of 500:", milliseconds(with_light(coven(500)), a_casting_by_all, 20))
