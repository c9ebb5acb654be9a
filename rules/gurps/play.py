"""The draft of a change to a GURPS game."""

from typing import TypeAlias

from rules.core import play
from rules.gurps.hits import Blast, Check, Hits
from rules.gurps.settings import Settings
from rules.gurps.sheet import Condition, Sheet

Question: TypeAlias = Hits | Blast | Check
Play: TypeAlias = play.Play[Sheet, Condition, Settings, Question]
