"""Katzbalger's to-hit tables, with an attack roll and damage of our own."""

from rules.core.base.refusal import Refusal
from rules.core.engine.system import Ground, System, Verb
from rules.core.model.modifiers import Modifier, Tally, total
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.katzbalger import actions, attack, odds, phrases, ready_made, stat_lines, status, tactics, wounds
from rules.katzbalger.bodies import Body
from rules.katzbalger.declarations import Attack
from rules.katzbalger.markers import MARKERS
from rules.katzbalger.rolls import ROLLS
from rules.katzbalger.settings import PRESETS
from rules.katzbalger.sheet import CombatState, Hits, Play, Sheet, Weapon
from rules.katzbalger.vehicles import bring_the_occupant


def _check(play: Play, tally: Tally, count: int | None) -> tuple[bool, Step]:
    """Rolls a check. For `L`, the die plus the level must reach the difficulty. For `vs 15`, the die must reach 15."""
    if count not in (None, 1):
        raise Refusal(f"A check here is {play.settings.die}.", "L -2", "vs 15")
    needs = play.settings.difficulty if tally.label else tally.base
    added = (*([Modifier(label=tally.label, value=tally.base)] if tally.label else []), *tally.modifiers)
    roll = play.roll(dice.parse(play.settings.die))
    passed = roll.total + total(added) >= needs
    outcome = "passed" if passed else "failed"
    return passed, Step(label=f"Needs {needs}", key=True, roll=roll, added=added, outcome=outcome)


def _turn_ends(play: Play, character: int) -> None:
    play.set(character, targets=0, attacked=0, fired=0)


SYSTEM = System(
    name="Katzbalger",
    presets=PRESETS,
    sheet=Sheet,
    weapon=Weapon,
    condition=CombatState,
    question=Hits,
    sheet_line=stat_lines.SHEET,
    weapon_line=stat_lines.WEAPON,
    markers=MARKERS,
    modifiable_rolls=ROLLS,
    attack=Verb(
        "Marksman at Raider's chest, 100 yd, aimed 4 s", "Attacks", Attack, phrases.ATTACK, attack.plan, attack.perform
    ),
    actions=actions.ACTIONS,
    describe_sheet=stat_lines.describe_sheet,
    describe_weapon=stat_lines.describe_weapon,
    status=status.status,
    health=status.health,
    moves_with=bring_the_occupant,
    reserves=status.reserves,
    ground=Ground("yd", lambda fighter: 10 if fighter.sheet.body is Body.HUMAN else 30),
    odds=odds.findings,
    alternatives=odds.alternatives,
    ready_made=ready_made.SCENE,
    tactics=tactics.TACTICS,
    gauges=status.gauges,
    levels=lambda sheet: {"L": sheet.level, "Dodge": sheet.dodge},
    check=_check,
    check_examples=("L -2", "vs 15"),
    initiative=lambda sheet: (sheet.level,),
    safest=("wait",),
    answer=wounds.answer,
    takes_answer=lambda _, key: key == wounds.NOBODY.key or key.isdecimal(),
    turn_ends=_turn_ends,
    fight_ends=lambda play, character: play.set(character, aim=None, targets=0, attacked=0, fired=0),
)
