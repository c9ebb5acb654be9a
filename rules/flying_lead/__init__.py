"""Flying Lead, with results that build up: Gone to Ground, Shaken, and only then out of the fight."""

from rules.core.engine.system import Ground, System
from rules.flying_lead import activation, figures, odds, overwatch, quality, ready_made, tactics, verbs
from rules.flying_lead.declarations import Sighting
from rules.flying_lead.markers import MARKERS
from rules.flying_lead.rolls import ROLLS
from rules.flying_lead.settings import PRESETS

SYSTEM = System(
    name="Flying Lead",
    presets=PRESETS,
    sheet=figures.Sheet,
    weapon=figures.Weapon,
    condition=figures.CombatState,
    question=Sighting,
    sheet_line=figures.SHEET,
    weapon_line=figures.WEAPON,
    markers=MARKERS,
    modifiable_rolls=ROLLS,
    attack=verbs.ATTACK,
    actions=verbs.ACTIONS,
    describe_sheet=figures.describe_sheet,
    describe_weapon=figures.describe_weapon,
    status=figures.status,
    levels=figures.levels,
    initiative=figures.initiative,
    safest=("recover", "wait"),
    health=figures.health,
    reserves=lambda _: {},
    ground=Ground(
        "cm", figures.centimetres_in_a_move, other_units={each.value: far for each, far in figures.CENTIMETRES.items()}
    ),
    odds=odds.findings,
    alternatives=odds.alternatives,
    ready_made=ready_made.SCENE,
    tactics=tactics.TACTICS,
    check=quality.check,
    check_examples=("Quality", "3d6 vs Q", "vs 4 +1"),
    reactions=(overwatch.REACTION,),
    answer=overwatch.answer,
    takes_answer=lambda _, key: key in (overwatch.FIRE.key, overwatch.HOLD.key),
    tools=verbs.TOOLS,
    turn_rule="In a fight, activate first. Each success is an action, and your last one ends your turn.",
    commands=activation.commands,
    can_act=activation.can_act,
    turn_starts=activation.turn_starts,
    turn_ends=activation.turn_ends,
    fight_ends=activation.turn_ends,
)
