"""GURPS, fourth edition."""

from operator import attrgetter

from rules.core.engine.system import Ground, System
from rules.gurps import answers, ready_made, tool_verbs, verbs
from rules.gurps.actions import waiting
from rules.gurps.basics import light, success
from rules.gurps.basics.markers import MARKERS
from rules.gurps.basics.settings import PRESETS
from rules.gurps.basics.traits import OBJECT
from rules.gurps.checks import contests, names, rolling, tables
from rules.gurps.defence import ways
from rules.gurps.magic import spellbook
from rules.gurps.model import hands, stat_lines
from rules.gurps.model.fighter import CombatState
from rules.gurps.model.play import Question
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.target_numbers import ATTRIBUTES, MODIFIABLE_ROLLS
from rules.gurps.model.weapon import Weapon
from rules.gurps.odds import attack_odds
from rules.gurps.printed import blocks
from rules.gurps.tactics import TACTICS
from rules.gurps.tools import lighting
from rules.gurps.turns import ability, interruptions, turn_rolls
from rules.gurps.views import gauges, sheets, status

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
    other_markers_effect=hands.effect_of_crippling,
    attack=verbs.ATTACK,
    actions=verbs.ACTIONS,
    initiative=attrgetter("basic_speed", "dx"),
    safest=("all-out defense", "wait"),
    health=status.health,
    reserves=status.reserves,
    ground=Ground("yd", ability.yards_in_a_move, light.SOURCES),
    odds=attack_odds.findings,
    alternatives=attack_odds.alternatives,
    ready_made=ready_made.SCENE,
    tactics=TACTICS,
    reactions=(ways.REACTION,),
    modifiable_rolls=MODIFIABLE_ROLLS,
    can_act=ability.can_act,
    takes_turns=ability.takes_turns,
    goes_ahead=interruptions.goes_ahead,
    comes_into_view=interruptions.comes_into_view,
    set_off=waiting.set_off_by_button,
    fight_ends=turn_rolls.fight_ends,
    tools=tool_verbs.TOOLS,
    describe_scene=lighting.describe_scene,
    describe_sheet=sheets.describe_sheet,
    describe_weapon=sheets.describe_weapon,
    status=status.status,
    levels=names.levels,
    unlisted_checks=names.UNLISTED,
    tables=tables.TABLES,
    roll_check=rolling.roll_check,
    contest=contests.contest,
    attributes=ATTRIBUTES,
    door=Sheet(hp=23, dr=1, traits={OBJECT: 1}),
    spellbook=spellbook.SPELLBOOK,
    check_in=answers.check_in,
    read_block=blocks.read,
    check=success.check,
    check_examples=("vs 12 +2", "Stealth-2", "Per-based Traps", "fright check -2", "reaction +2", "hit location"),
    gauges=gauges.gauges,
    answer=answers.answer,
    takes_answer=answers.takes_answer,
    turn_starts=turn_rolls.turn_starts,
    turn_ends=turn_rolls.turn_ends,
)
