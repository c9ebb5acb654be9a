"""A way to take what was typed, as a command and a plain description."""

import re
from enum import StrEnum
from textwrap import shorten
from typing import NamedTuple

from bot.parsing.sentences.deeds import Grammar, as_action, as_attack
from rules.core.base import limits
from rules.core.base.refusal import Question
from rules.core.base.text import plain

RECORDING = "other"
"""In every system, the action that only spends the turn."""
_ROOM_FOR_ANSWERS = 20


class Command(StrEnum):
    ATTACK = "attack"
    ACT = "act"

    @property
    def grammar(self) -> Grammar:
        return as_attack if self is Command.ATTACK else as_action


class Wording(NamedTuple):
    """One way to take what was typed."""

    command: Command
    deed: str
    story: str = ""
    """All that was typed, if some of it is not in `deed`."""
    left_out: str = ""

    @property
    def text(self) -> str:
        """A description that says all of that."""
        room = limits.DESCRIPTION.most - len(self.deed) - len(', ""') - _ROOM_FOR_ANSWERS
        told = shorten(plain(self.story).replace('"', "'"), room, placeholder="…") if room > 1 else ""
        return f'{self.deed} "{told}"' if told else self.deed

    def settled(self, question: Question, label: str) -> "Wording":
        """With one of a question's choices in it. Story is left alone."""
        text, words = self.deed, question.choices[label]
        if not question.instead_of:
            return self._replace(deed=f"{text.rstrip(' .,')}, {words}")
        pattern = rf'"[^"]*"|(?<![^\W\d_])({re.escape(plain(question.instead_of))})(?!\w)'
        found = next((each for each in re.finditer(pattern, plain(text)) if each[1]), None)
        settled = text[: found.start()] + words + text[found.end() :] if found else text
        return self._replace(deed=re.sub(r"(?:\s*,){2,}", ",", settled).strip(" ,"))
