"""GURPS, fourth edition."""

from rules.core.system import System
from rules.gurps import defence, stat_lines, status, success, turn, verbs
from rules.gurps.hits import Hits
from rules.gurps.markers import MARKERS
from rules.gurps.settings import PRESETS
from rules.gurps.sheet import Condition, Sheet, Weapon

SYSTEM = System(
    name="GURPS",
    presets=PRESETS,
    sheet=Sheet,
    weapon=Weapon,
    condition=Condition,
    question=Hits,
    sheet_line=stat_lines.SHEET,
    weapon_line=stat_lines.WEAPON,
    markers=MARKERS,
    attack=verbs.ATTACK,
    actions=verbs.ACTIONS,
    describe_sheet=status.describe_sheet,
    describe_weapon=status.describe_weapon,
    status=status.status,
    levels=status.levels,
    check=success.check,
    gauges=status.gauges,
    answer=defence.defend,
    turn_starts=turn.turn_starts,
    turn_ends=turn.turn_ends,
)
