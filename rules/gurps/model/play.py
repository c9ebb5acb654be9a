"""The draft of a change to a GURPS game."""

from typing import TypeAlias

from rules.core.engine import play
from rules.gurps.basics.settings import Settings
from rules.gurps.model.pending_hits import Blast, Check, Hits
from rules.gurps.model.sheet import CombatState, Sheet

Question: TypeAlias = Hits | Blast | Check
Play: TypeAlias = play.Play[Sheet, CombatState, Settings, Question]
