"""Flying Lead, with results that build up: Gone to Ground, Shaken, and only then out of the fight."""

from rules.core.system import System
from rules.core.values import Value
from rules.flying_lead import figures, quality, verbs
from rules.flying_lead.markers import MARKERS
from rules.flying_lead.settings import PRESETS

SYSTEM = System(
    name="Flying Lead",
    presets=PRESETS,
    sheet=figures.Sheet,
    weapon=figures.Weapon,
    condition=figures.Condition,
    question=Value,
    sheet_line=figures.SHEET,
    weapon_line=figures.WEAPON,
    markers=MARKERS,
    attack=verbs.ATTACK,
    actions=verbs.ACTIONS,
    describe_sheet=figures.describe_sheet,
    describe_weapon=figures.describe_weapon,
    status=figures.status,
    levels=figures.levels,
    initiative=figures.initiative,
    safest=("recover", "wait"),
    health=figures.health,
    check=quality.check,
    check_examples=("Quality", "3d6 vs Q", "vs 4 +1"),
)
