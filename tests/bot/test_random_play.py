"""Random commands, presses and waits on the real bot, in every system, meet no internal error.

ENFILADE_RANDOM_GAMES is how many games to play in each system, for a longer search.
"""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot.offline.server import Server
from bot.offline.transcript import buttons_of
from rules.core.commands.settings import setting_values, settings_of
from rules.systems import every_system
from tests import conformance
from tests.conftest import Stage

GAMES = int(os.environ.get("ENFILADE_RANDOM_GAMES", "2"))
PLAYED_BY = {"Ann": "ann", "Bo": "bo", "Rebel": "gm", "Thug 1": "gm", "Thug 2": "gm"}
NUMBERS = (-30, -1, 0, 1, 2, 3, 7, 12, 40, 999_999)
OTHER_WEAPONS = {
    "GURPS": [
        "skill 14, sw+1 cut or thr imp, reach C,1",
        "skill 12, 4d [1d] cr ex, range x2/x3",
        "skill 13, 1d+1 pi, Acc 3, range 40/800, RoF 3x9, shots 5(2i), Rcl 1/5",
    ],
    "Katzbalger": ["SAW on bipod, 2d6, RoF 20", "SMG, 2d6, RoF 10"],
}
"""Kinds with rules of their own, which a system's example does not reach."""


def quoted(text):
    return '"' + text.replace('"', '\\"') + '"'


class Dealer:
    """Makes up lines, mostly from the examples that a system gives of its own words."""

    def __init__(self, system, random):
        self.system, self.random = system, random

    def any(self, *options):
        return self.random.choice(options)

    def perhaps(self, text, one_in=5):
        return "" if self.random.randrange(one_in) else text

    def name(self):
        return self.any(*PLAYED_BY)

    def group(self):
        return self.any(*PLAYED_BY, "thugs", "all")

    def square(self):
        return self.any(*"ABDH") + self.any(*"1278")

    def renumbered(self, example):
        words = example.split()
        return " ".join(self.perhaps(str(self.any(*NUMBERS))) or word if word.isdigit() else word for word in words)

    def phrases(self, verb):
        examples = [phrase.example for phrase in verb.vocabulary.phrases if phrase.example]
        chosen = self.random.sample(examples, min(len(examples), self.any(0, 0, 1, 1, 2, 3)))
        return "".join(f", {self.renumbered(each)}" for each in chosen)

    def stats(self, line):
        return quoted(", ".join(self.renumbered(self.any(*line.stats).example) for _ in range(self.any(1, 1, 2))))

    def weapon(self):
        return quoted(self.any(self.system.weapon_line.example, *OTHER_WEAPONS.get(self.system.name, ())))

    def attack(self, actor=None):
        target = self.any(*(name for name in PLAYED_BY if name != actor))
        distance = self.any(*(f", {far} {self.system.ground.unit}" for far in (1, 2, 8, 20)), "", "")
        return target + distance + self.phrases(self.system.attack) + self.perhaps(self.any(", +9", ", -3"))

    def deed(self, verbs):
        verb = self.any(*verbs)
        return self.renumbered(verb.example) + self.perhaps(f" at {self.name()}", 8) + self.phrases(verb)

    def by_anyone(self, command, actor, description):
        """Mostly by whoever plays the character, and sometimes forced by the GM."""
        if force := self.perhaps(", force", 3):
            return f'gm> /{command} as:"{self.perhaps("thugs") or actor}" description:{quoted(description + force)}'
        return f'{PLAYED_BY[actor]}> /{command} as:"{actor}" description:{quoted(description)}'

    def fighting(self):
        system, actor = self.system, self.name()
        orders = [f"next: {self.attack()}", f"at deadline: {self.attack()}", "next: move", "ask", "clear", "show"]
        orders += [choice.label for choice in system.orderable]
        return self.any(
            *[self.by_anyone("attack", actor, self.attack(actor)) + self.perhaps(" secret:true", 9)] * 6,
            *[self.by_anyone("act", actor, self.deed(system.actions))] * 2,
            self.by_anyone("attack", actor, "again"),
            self.by_anyone("odds", actor, self.attack(actor)),
            f'gm> /orders as:"{self.group()}" description:"{self.any(*orders)}"',
        )

    def timing(self):
        return self.any(
            f"gm> /turn start order:{self.any('sides', 'initiative', 'free')} deadline:{self.any('5m', '24h')}",
            f"gm> /turn {self.any('next', 'next', 'next', 'end')}",
            f"{self.any('ann', 'bo', 'gm')}> /turn done",
            f"{self.any('ann', 'bo', 'gm')}> /away until:{self.any('1d', '3d', 'back')}",
            f"gm> /summary {self.any('now', 'off', 'schedule when:24h')}",
            f"wait {self.any('6m', '19h', '25h')}",
            self.any("wait 25h", "restart"),
        )

    def refereeing(self):
        system, group, name = self.system, self.group(), self.name()
        marker = self.any(*(kind.name for kind in system.markers), "Hidden", "Hidden", "Wet")
        current = next(iter(system.presets.values()))
        setting = self.any(*settings_of(current))
        return self.any(
            *[f"gm> /gm undo{self.perhaps(f' to:{self.random.randrange(6, 30)}')}"] * 2,
            f'gm> /gm mark target:"{group}" marker:"{marker}"{self.perhaps(" turns:1", 2)}',
            f'gm> /gm unmark target:"{group}" marker:"{marker}"',
            f'gm> /gm set target:"{group}" changes:{self.stats(system.sheet_line)}',
            f"gm> /gm do description:{quoted(self.deed(system.tools or system.actions))}",
            f'gm> /game set setting:{setting} value:"{self.any(*setting_values(current, setting), 1, -4)}"',
            f'gm> /sheet weapon of:"{group}" name:Gun stats:{self.stats(system.weapon_line)}',
            self.any(
                f'gm> /sheet add name:"{name}" stats:"{system.sheet_line.example}"{self.perhaps(" hidden:yes", 2)}',
                f'gm> /sheet remove name:"{name}"{self.perhaps(" weapon:Gun", 2)}',
                f'gm> /sheet edit name:"{name}" {self.any("player:@ann", "player:@gm", "side:Red")}',
                "bo> /forget-me",
            ),
        )

    def mapping(self):
        kind = self.any("wall", "hard cover", "soft cover", "open", *list(self.system.ground.lights)[:1])
        return self.any(
            f"gm> /map new size:8x8 scale:{self.any(0.5, 1, 10)}",
            'gm> /map place name:all square:"A1, B2, D7, H7, H8"',
            f'gm> /map place name:"{self.name()}" square:{self.any(self.square(), self.square(), "off")}',
            f'gm> /map terrain kind:"{kind}" squares:{self.square()}{self.perhaps("-D4", 2)}',
            self.any("ann> /map show", "gm> /map show public:true", "gm> /map remove"),
        )

    def looking(self):
        asked = self.any(
            *("status", "log", "log file:true", "sheet list", "sheet export", "game show", "game export"),
            f'sheet show name:"{self.name()}"',
            f'roll expression:"{self.any(*self.system.check_examples)}"{self.perhaps(" secret:true")}',
        )
        return f"{self.any('ann', 'bo', 'gm', 'stranger')}> /{asked}"


# A seeded generator, since hypothesis's own draws favour the first of each choice, and most such lines are refused.
RANDOMS = st.randoms(use_true_random=True)


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.system, self.runner, self.opened = system, asyncio.Runner(), AsyncExitStack()
        path = Path(self.opened.enter_context(TemporaryDirectory()), "games.db")
        self.server = self.runner.run(self.opened.enter_async_context(Server.open(path, seed=1)))

    def play(self, line):
        note(line)
        return self.runner.run(Stage(self.server).play(line))

    @initialize(random=RANDOMS)
    def set_the_scene(self, random):
        self.dealer, sheet = Dealer(self.system, random), f'stats:"{self.system.sheet_line.example}"'
        for line in (
            f"gm> /game start system:{self.dealer.any(*self.system.presets)}",
            f"gm> /sheet add name:Ann player:@ann {sheet}",
            f"gm> /sheet add name:Bo player:@bo {sheet}",
            f"gm> /sheet add name:Rebel {sheet}",
            f"gm> /sheet add name:Thug count:2 {sheet}",
            f'gm> /sheet weapon of:"Ann, Rebel" name:Gun stats:"{self.system.weapon_line.example}"',
            f"gm> /sheet weapon of:Bo name:Gun stats:{self.dealer.weapon()}",
            f"gm> /sheet weapon of:thugs name:Gun stats:{self.dealer.weapon()}",
            f'ann> /attack description:"Bo, 2 {self.system.ground.unit}"',
        ):
            shown = self.play(line)[0]
            assert shown.to is None, shown.text

    @rule()
    def fight(self):
        self.play(self.dealer.fighting())
        self.press_a_button()

    @rule()
    def keep_time(self):
        self.play(self.dealer.timing())

    @rule()
    def referee(self):
        self.play(self.dealer.refereeing())

    @rule()
    def use_the_map(self):
        self.play(self.dealer.mapping())

    @rule()
    def look(self):
        self.play(self.dealer.looking())

    @rule()
    def press_a_button(self):
        member = self.dealer.any("ann", "bo", "gm", "gm")
        posted = self.server.env.backend.messages[self.server.channel.id].values()
        seen = [message for message in posted if message.visible_to(self.server.member(member).id)]
        labels = [button["label"] for message in seen for button in buttons_of(message)]
        acting = [label for label in labels if label != "Details"]
        self.play(f"{member}> [{self.dealer.any(*acting[-6:], 'Details')}]")

    def teardown(self):
        try:
            conformance.check_limits(self.server.env)
        finally:
            self.runner.run(self.opened.aclose())
            self.runner.close()


@pytest.mark.parametrize("system", every_system(), ids=lambda system: system.name)
def test_random_play_meets_no_internal_error(system):
    # The lines of a failing game are printed as a script. Shrinking it would take many minutes.
    search = settings(
        max_examples=GAMES, stateful_step_count=30, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: RandomPlay(system), settings=search)
