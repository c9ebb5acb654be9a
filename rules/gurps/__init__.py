"""GURPS, fourth edition."""

from operator import attrgetter

from rules.core.engine.system import Ground, Reserve, System
from rules.gurps import answers, tool_verbs, verbs
from rules.gurps.actions import manoeuvres, tools
from rules.gurps.attacks import turn_rolls
from rules.gurps.basics import light, success
from rules.gurps.basics.markers import MARKERS
from rules.gurps.basics.settings import PRESETS
from rules.gurps.harm import defence, status
from rules.gurps.model import stat_lines
from rules.gurps.model.play import Question
from rules.gurps.model.sheet import CombatState, Sheet, Weapon
from rules.gurps.odds import attack_odds

SYSTEM = System(
    name="GURPS",
    presets=PRESETS,
    sheet=Sheet,
    weapon=Weapon,
    condition=CombatState,
    question=Question,
    sheet_line=stat_lines.SHEET,
    weapon_line=stat_lines.WEAPON,
    markers=MARKERS,
    attack=verbs.ATTACK,
    actions=verbs.ACTIONS,
    initiative=attrgetter("basic_speed", "dx"),
    safest=("all-out defense", "wait"),
    health=status.health,
    reserves=lambda fighter: {"HP": Reserve(fighter.condition.injury, fighter.sheet.max_hp)},
    ground=Ground("yd", manoeuvres.yards_in_a_move, light.SOURCES),
    odds=attack_odds.findings,
    alternatives=attack_odds.alternatives,
    reactions=(defence.REACTION,),
    can_act=turn_rolls.can_act,
    fight_ends=turn_rolls.fight_ends,
    tools=tool_verbs.TOOLS,
    describe_scene=tools.describe_scene,
    describe_sheet=status.describe_sheet,
    describe_weapon=status.describe_weapon,
    status=status.status,
    levels=status.levels,
    target_number=status.check_number,
    check=success.check,
    check_examples=("vs 12 +2", "Stealth-2"),
    gauges=status.gauges,
    answer=answers.answer,
    takes_answer=answers.takes_answer,
    turn_starts=turn_rolls.turn_starts,
    turn_ends=turn_rolls.turn_ends,
)
