"""A game played straight on the rules, from typed text and with chosen dice."""

import re

from bot.cards.reports import body
from bot.offline.dice import ScriptedDice
from bot.offline.reading import rendered
from bot.parsing import answers, markers, names, squares, stat_lines
from bot.parsing.orders import read as read_orders
from bot.parsing.rolls import checks as typed_checks
from bot.parsing.sentences import descriptions
from bot.parsing.sentences.deeds import DeedReader
from bot.parsing.sentences.scene import Scene as Nameable
from rules.core.base.seconds import DAY
from rules.core.combat import doors
from rules.core.commands import checks, gm, map_editing, odds, roster
from rules.core.engine import reporting
from rules.core.engine.play import Play
from rules.core.grid.board import Board, DoorState, Terrain
from rules.core.model.characters import Asker
from rules.core.model.events import Deed
from rules.core.model.fight import TurnOrder
from rules.core.turn_taking import acting, answering, giving_orders, orders, rounds
from rules.systems import system_of

M4 = "skill 13, 4d+2 pi, Acc 4, range 750/2900, RoF 15, shots 30+1(3), Bulk -4, Rcl 2"
SHOTGUN = "skill 13, 1d+1 pi, Acc 3, range 40/800, RoF 3x9, Rcl 1/5"


class Scene:
    def __init__(self, preset, system=None, **settings):
        self.system = system or system_of(preset)
        game = self.system.new_game(preset)
        self.game = game.replace(settings=game.settings.replace(**settings))
        self.seeded = ScriptedDice(seed=1)
        self.report = None

    def __getitem__(self, name):
        return names.character(name, self.game.characters)

    def play(self, dice):
        return Play(self.system, self.game, dice, Asker(is_gm=True), DeedReader())

    def change(self, do, dice=""):
        """With dice given as digits or as a list, exactly those must be rolled. With None, any are."""
        faces = [int(face) for face in dice or () if face != " "]

        def die(sides):
            assert faces, f"more dice were rolled than {dice!r}"
            assert faces[0] <= sides
            return faces.pop(0)

        play = self.play(self.seeded if dice is None else die)
        do(play)
        rounds.settle(play)
        assert not faces, f"{len(faces)} of the dice {dice!r} were not rolled"
        self.game, self.report = play.game(), reporting.report(play)
        return self

    def add(self, name, stats, player=None, side=None, **weapons):
        changes = stat_lines.read(stats, self.system.sheet_line)
        self.change(lambda play: roster.add(play, name, changes, player, side, None))
        for weapon, line in weapons.items():
            self.arm(name, weapon, line)
        return self

    def arm(self, name, weapon, stats):
        changes = stat_lines.read(stats, self.system.weapon_line)
        return self.change(lambda play: roster.arm(play, [self[name]], weapon, changes))

    def teach(self, name, spell, stats):
        changes = stat_lines.read(stats, self.system.spellbook.line)
        return self.change(lambda play: roster.teach(play, [self[name]], spell, changes))

    def roll(self, text, dice="", by="Ann"):
        typed = typed_checks.Reader(self.play(None), [], lambda: self[by]).read(text)
        if typed.contest:
            return self.change(lambda play: checks.contest(play, typed.contest), dice)
        return self.change(lambda play: checks.make(play, typed.first.who, typed.first.check), dice)

    def check_number(self, text, by="Ann"):
        """What a check would roll against, with the game left as it is."""
        side = typed_checks.Reader(self.play(None), [], lambda: self[by]).read(text).first
        verdict = checks.roll(self.play(lambda _: 1), next(iter(side.who), None), side.check)
        return int(re.search(r"Needs (−?\d+)", verdict.steps[0].label)[1].replace("−", "-"))

    def fp_spent(self, name):
        return self[name].condition.fatigue

    def mark(self, name, marker, turns=None, modifiers=None):
        meant = markers.read(marker, self.system, turns, modifiers)
        return self.change(lambda play: gm.mark(play, [self[name]], meant))

    def set(self, name, line, dice=""):
        def do(play):
            gauges = [gauge.stat for gauge in self.system.gauges(play, self[name].id)]
            gm.set_figures(play, self[name], stat_lines.read(line, self.system.sheet_line, revising=True, first=gauges))

        return self.change(do, dice)

    def map(self, size, scale=1, **terrain):
        width, height = squares.size(size)
        self.change(lambda play: map_editing.begin(play, Board(width=width, height=height, scale=scale)))
        for typed, where in terrain.items():
            self.lay(squares.kind(typed, self.system), where)
        return self

    def lay(self, kind, where):
        if isinstance(kind, Terrain):
            return self.change(lambda play: map_editing.lay(play, kind, squares.areas(where)))
        return self.change(lambda play: map_editing.light(play, *kind, squares.each_of(where)))

    def fit_a_shut_door(self, where):
        return self.change(lambda play: doors.fit(play, DoorState.SHUT, squares.each_of(where)))

    def place(self, **where):
        placed = [self[name.replace("_", " ")] for name in where]
        return self.change(lambda play: map_editing.place(play, placed, squares.each_of(",".join(where.values()))))

    def odds(self, text, by="Ann"):
        return odds.work_out(self.play(None), self[by].id, self.read(text, by))

    def seen_by(self, name):
        return Nameable(self.system, self.game.characters, name and self[name])

    def do(self, text, dice=""):
        read = descriptions.read_one_of(text, self.system.tools, self.seen_by(None))
        return self.change(lambda play: acting.use_tool(play, *read), dice)

    def read(self, text, by="Ann"):
        return descriptions.read_attack(text, self.seen_by(by))

    def plan(self, text, by="Ann"):
        play, declaration = self.play(self.seeded), self.read(text, by)
        play.section.forced = declaration.force
        return self.system.attack.plan(play, self[by], declaration)

    def attack(self, text, dice="", by="Ann"):
        return self.change(lambda play: acting.act(play, self[by].id, self.system.attack, self.read(text, by)), dice)

    def act(self, text, dice="", by="Ann"):
        verb, declaration = descriptions.read_one_of(text, self.system.actions, self.seen_by(by))
        return self.change(lambda play: acting.act(play, self[by].id, verb, declaration), dice)

    def answer(self, choice, dice=""):
        prompt = self.game.prompts[0]
        read = answers.read(choice, prompt.ask.choices, prompt.ask.extras)
        return self.change(lambda play: answering.answer(play, prompt, *read), dice)

    def fight(self, order=TurnOrder.SIDES, dice=""):
        return self.change(lambda play: rounds.start(play, order, DAY), dice)

    def done(self, *names, dice=""):
        return self.change(lambda play: rounds.pass_turns(play, [self[name].id for name in names]), dice)

    def order(self, name, text):
        given = read_orders(text, self[name].orders, self.seen_by(name))
        return self.change(lambda play: giving_orders.give(play, [(self[name], given)]))

    def deadline(self, dice=""):
        tickets = [prompt.ask.ticket for prompt in self.game.prompts]
        return self.change(lambda play: orders.time_runs_out(play, tickets, play.fight.awaited), dice)

    @property
    def up(self):
        return [each.name for each in self.game.characters if each.id in self.game.fight.up]

    def markers(self, name):
        return {marker.title for marker in self[name].markers}

    def injury(self, name):
        return self[name].condition.injury

    @property
    def event(self):
        """The last that the command itself did, leaving aside what followed as the turn moved on."""
        return [each for each in self.report.events if not each.followed][-1]

    @property
    def result(self):
        return self.event.result

    def effect(self, name):
        """What that event did to a character. None if nothing."""
        return next((each for each in self.event.effects if each.name == name), None)

    @property
    def card(self):
        return rendered("\n".join(body(self.report)), {}).plain

    @property
    def choices(self):
        """Those of the newest question, in order, each as its key and what it would roll against."""
        return [(choice.key, choice.number) for choice in self.game.prompts[-1].ask.choices]

    def shots_by(self, name):
        """How each attack by this character came out, in the last change, whoever set it off."""
        return [each.result for each in self.report.events if (each.deed, each.actor) == (Deed.ATTACK, self[name].id)]
