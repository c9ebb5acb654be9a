"""Odds as rolling comes to them: the real attack, made once for every way that its dice can fall."""

from collections import Counter
from functools import cache
from itertools import product

from rules.core.engine.play import Play
from rules.core.model.characters import Asker
from rules.core.model.findings import Figure
from rules.core.probability import dice
from rules.gurps.basics.success import THREE_DICE


def figures(scene, text):
    found = {}
    for each in scene.odds(text).lines:
        if isinstance(each, Figure):
            found.setdefault(each.label, []).append(each.value)
    return found


def figure(scene, text, label):
    return next(values[0] for name, values in figures(scene, text).items() if label in name)


def _fallen(expression, faces):
    return dice.roll(expression, lambda _: next(faces))


@cache
def _falls(expression, by_total):
    """Each way that it can fall, with its chance. Where only the total is read, one way stands for all with that."""
    sides = []
    dice.roll(expression, lambda size: sides.append(size) or 1)
    every = [_fallen(expression, iter(faces)) for faces in product(*(range(1, size + 1) for size in sides))]
    alike = {}
    for roll in every:
        alike.setdefault(roll.total if by_total else roll.faces, []).append(roll)
    return [(rolls[0], len(rolls) / len(every)) for rolls in alike.values()]


class _Following(Play):
    """Rolls as `path` says, and after that the first way each time. It notes the paths that it did not take."""

    def follow(self, path, is_settled):
        self.path, self.is_settled, self.rolled, self.chance, self.others = [*path], is_settled, 0, 1.0, []

    def roll(self, expression):
        falls = _falls(expression, by_total=expression is THREE_DICE)
        if self.is_settled(self):
            return falls[0][0]
        if self.rolled == len(self.path):
            self.others += [[*self.path, way] for way in range(1, len(falls))]
            self.path.append(0)
        roll, chance = falls[self.path[self.rolled]]
        self.rolled, self.chance = self.rolled + 1, self.chance * chance
        return roll


def enumerated(scene, text, measure, is_settled=lambda _: False):
    """The exact mean of each thing measured. Once `is_settled`, no further roll can change any of them."""
    means, paths, plan, covered = Counter(), [[]], scene.plan(text), 0
    while paths:
        play = _Following(scene.system, scene.game, None, Asker(is_gm=True), None)
        play.follow(paths.pop(), is_settled)
        scene.system.attack.perform(play, scene["Ann"], plan)
        means.update({label: value * play.chance for label, value in measure(play).items()})
        paths, covered = paths + play.others, covered + play.chance
    assert abs(covered - 1) < 1e-9
    return means
