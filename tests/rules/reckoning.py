"""Odds as the real resolver comes to them: over every run of dice, or over many seeded ones."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from rules.core.model.findings import Figure
from rules.core.turn_taking import acting


def figures(scene, text):
    found = {}
    for each in scene.odds(text).lines:
        if isinstance(each, Figure):
            found.setdefault(each.label, []).append(each.value)
    return found


def figure(scene, text, label):
    return next(values[0] for name, values in figures(scene, text).items() if label in name)


def _resolved(scene, declaration, die):
    play = scene.play(die)
    acting.act(play, scene["Ann"].id, scene.system.attack, declaration)
    return play


def enumerated(scene, text, measure):
    """The exact mean of each thing measured."""
    means, waiting, declaration = Counter(), [([], 1.0)], scene.read(text)
    while waiting:
        (faces, chance), rolled = waiting.pop(), []

        def die(sides, faces=faces, rolled=rolled):
            rolled.append(sides)
            return faces[len(rolled) - 1] if len(rolled) <= len(faces) else 1

        measured = measure(_resolved(scene, declaration, die))
        for sides in rolled[len(faces) :]:
            chance /= sides
            waiting += [([*faces, face], chance) for face in range(2, sides + 1)]
            faces = [*faces, 1]
        means.update({label: value * chance for label, value in measured.items()})
    return means


def sampled(scene, text, measure, runs):
    """Each mean, give or take four standard errors."""
    random, declaration = Random(7), scene.read(text)
    rows = [measure(_resolved(scene, declaration, lambda sides: random.randint(1, sides))) for _ in range(runs)]
    means = {}
    for label in rows[0]:
        mean = sum(row[label] for row in rows) / runs
        variance = sum((row[label] - mean) ** 2 for row in rows) / runs
        means[label] = pytest.approx(mean, abs=4 * sqrt(variance / runs) + 3 / runs)
    return means
