"""In random play in every system, each change that players may know of is in the next summary and in the log.

What changed is found by comparing the stored game before and after. What was told is read from the messages.
"""

import re
from random import Random

import pytest

from rules.systems import every_system
from tests.dealer import Dealer
from tests.stored_games import game_of
from tests.thoroughness import cases

pytestmark = pytest.mark.usefixtures("blank_maps")
GAMES = cases(quick=1, thorough=2)
"""In each system."""
STEPS = cases(quick=10, thorough=40)
UNDER_WAY = ("gm> /map new size:8x8", 'gm> /map place name:all square:"A1, B2, D7, H7, H8"', "gm> /turn start")
ENOUGH = 4
"""Changes. A quiet game goes on until it has had so many."""
NOT_FOR_THIS = ("secret:true", "npc-numbers", "/summary", "/forget-me", "wait 6m", "deadline:5m")
"""What players may not know, and what would move the hourly summaries off the end of each step."""


def told_of(name, phrases):
    """What is said after each list of names that has this one."""
    parts = (phrase.partition(": ") for phrase in phrases)
    return "; ".join(what for names, _, what in parts if name in re.split(", | and ", names))


def total(verb, told):
    amounts = re.findall(rf"{verb} ((?:[\d,]+ \w+(?:, | and )?)+)", told)
    return sum(int(number.replace(",", "")) for each in amounts for number in re.findall(r"\d[\d,]*(?= )", each))


def assert_tells(system, before, after, phrases):
    """Returns how many changes there were to tell."""
    changes = 0
    for name in {*before, *after}:
        was, now, told = before.get(name), after.get(name), told_of(name, phrases)
        if (now or was).has("Hidden"):
            continue
        expected = []
        if not was or not now:
            expected.append("joined" if now else "left")
        elif was.has("Hidden"):
            expected.append("came into sight")
        else:
            had, has = ({marker.title for marker in each.markers} for each in (was, now))
            expected += had ^ has
            if was.square != now.square:
                expected.append(str(now.square or "off the map"))
            old, new = (system.reserves(each) for each in (was, now))
            if old != new:
                changes += 1
                lost = sum(each.lost for each in new.values()) - sum(old[unit].lost for unit in new if unit in old)
                assert total("lost", told) - total("regained", told) == lost, (name, told)
                expected += ["in full" for unit in new if unit in old and old[unit].most != new[unit].most]
        assert not [fact for fact in expected if fact not in told], (name, told)
        changes += len(expected)
    return changes


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("system", every_system(), ids=lambda system: system.name)
async def test_every_change_in_sight_is_in_the_next_summary_and_in_the_log(stage, system, seed):
    dealer, changes = Dealer(system, Random(seed)), 0
    await stage.play("\n".join([*dealer.setting_up(), *UNDER_WAY, 'gm> /summary schedule when:"every 1h"', "wait 1h"]))

    async def state():
        [(entry,)] = await stage.server.database.read("SELECT max(entry) FROM log")
        return {each.name: each for each in (await game_of(stage)).characters}, entry

    for step in range(10 * STEPS):
        if step >= STEPS and changes >= ENOUGH:
            break
        line = dealer.any(dealer.playing(), dealer.playing(), dealer.playing(), dealer.pressing(stage.server))
        if any(words in line for words in NOT_FOR_THIS):
            continue
        print(line)
        before, last_entry = await state()
        shown = [*await stage.play(line), *await stage.play("wait 1h")]
        after, _ = await state()
        summaries = "\n".join(each.text for each in shown if each.text.startswith("The story so far"))
        changes += assert_tells(system, before, after, summaries.splitlines())

        log = (await stage.private("ann> /log")).splitlines()
        new = [each for each in log if int(each.partition(" ")[0].removeprefix("#")) > last_entry]
        # An entry that adds or removes one character says so in its headline.
        phrases = re.sub(r" (joins|leaves the game)", ": joined or left", " · ".join(new)).split(" · ")
        assert_tells(system, before, after, phrases)
    assert changes >= ENOUGH, "the game was too quiet to show anything"
