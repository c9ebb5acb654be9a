"""The draft of a change to a GURPS game."""

from typing import TypeAlias

from rules.core.engine import play
from rules.gurps.basics.settings import Settings
from rules.gurps.model.asked_checks import AskedCheck
from rules.gurps.model.fighter import CombatState
from rules.gurps.model.pending_hits import Blast, Hits, SeveralBlows, Untyped
from rules.gurps.model.sheet import Sheet

Question: TypeAlias = Hits | Blast | AskedCheck | SeveralBlows | Untyped
Play: TypeAlias = play.Play[Sheet, CombatState, Settings, Question]
