"""GURPS, fourth edition."""

from operator import attrgetter

from rules.core.system import Ground, Reaction, System
from rules.gurps import (
    actions,
    answers,
    defence,
    light,
    odds,
    stat_lines,
    status,
    success,
    tool_verbs,
    tools,
    turn,
    verbs,
)
from rules.gurps.markers import MARKERS
from rules.gurps.play import Question
from rules.gurps.settings import PRESETS
from rules.gurps.sheet import Condition, Sheet, Weapon

SYSTEM = System(
    name="GURPS",
    presets=PRESETS,
    sheet=Sheet,
    weapon=Weapon,
    condition=Condition,
    question=Question,
    sheet_line=stat_lines.SHEET,
    weapon_line=stat_lines.WEAPON,
    markers=MARKERS,
    attack=verbs.ATTACK,
    actions=verbs.ACTIONS,
    initiative=attrgetter("basic_speed", "dx"),
    safest=("all-out defense", "wait"),
    health=status.health,
    ground=Ground("yd", actions.yards_in_a_move, light.SOURCES),
    odds=odds.findings,
    alternatives=odds.alternatives,
    reaction=Reaction("Defence", defence.STANDING_ORDERS, "the best that needs no drop or retreat", asks_players=True),
    can_act=turn.can_act,
    fight_ends=turn.fight_ends,
    tools=tool_verbs.TOOLS,
    describe_scene=tools.describe_scene,
    describe_sheet=status.describe_sheet,
    describe_weapon=status.describe_weapon,
    status=status.status,
    levels=status.levels,
    check=success.check,
    check_examples=("vs 12 +2", "Stealth-2"),
    gauges=status.gauges,
    answer=answers.answer,
    takes_answer=answers.takes_answer,
    turn_starts=turn.turn_starts,
    turn_ends=turn.turn_ends,
)
