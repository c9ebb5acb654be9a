"""Scripted dice, which exist only offline."""

from collections import deque
from collections.abc import Iterable
from random import Random

from rules.core.base.refusal import Refusal


class ScriptedDice:
    """The faces that a script gives, and after those a seeded generator's."""

    def __init__(self, seed: int | None = None) -> None:
        self.faces: deque[int] = deque()
        self.misfit: str | None = None
        self._generator = Random(seed)

    def load(self, faces: Iterable[int]) -> None:
        self.faces = deque(faces)

    def __call__(self, sides: int) -> int:
        if not self.faces:
            return self._generator.randint(1, sides)
        face = self.faces.popleft()
        if face > sides:
            self.misfit = f"the dice line gives a {face} for a die with {sides} sides."
            raise Refusal(self.misfit)
        return face
