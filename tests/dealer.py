"""Random lines of script for any system."""

from bot.offline.transcript import buttons_of
from rules.core.commands.settings import setting_values, settings_of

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

    def setting_up(self):
        sheet = f'stats:"{self.system.sheet_line.example}"'
        return (
            f"gm> /game start system:{self.any(*self.system.presets)}",
            f"gm> /sheet add name:Ann player:@ann {sheet}",
            f"gm> /sheet add name:Bo player:@bo {sheet}",
            f"gm> /sheet add name:Rebel {sheet}",
            f"gm> /sheet add name:Thug count:2 {sheet}",
            f'gm> /sheet weapon of:"Ann, Rebel" name:Gun stats:"{self.system.weapon_line.example}"',
            f"gm> /sheet weapon of:Bo name:Gun stats:{self.weapon()}",
            f"gm> /sheet weapon of:thugs name:Gun stats:{self.weapon()}",
            f'ann> /attack description:"Bo, 2 {self.system.ground.unit}"',
        )

    def pressing(self, server):
        member = self.any("ann", "bo", "gm", "gm")
        posted = server.env.backend.messages[server.channel.id].values()
        seen = [message for message in posted if message.visible_to(server.member(member).id)]
        labels = [button["label"] for message in seen for button in buttons_of(message)]
        acting = [label for label in labels if label != "Details"]
        return f"{member}> [{self.any(*acting[-6:], 'Details')}]"

    def hitting(self):
        """An attack that is seldom refused and seldom misses."""
        actor, target = self.random.sample(list(PLAYED_BY), 2)
        actor = self.perhaps("thugs", 4) or actor
        return f'gm> /attack as:"{actor}" description:"{target}, 1 {self.system.ground.unit}, +9, force"'

    def playing(self):
        """Any line that may change the game."""
        return self.any(
            self.fighting,
            self.fighting,
            self.hitting,
            self.hitting,
            self.timing,
            self.refereeing,
            self.refereeing,
            self.mapping,
        )()
