"""The game systems that a game can be started in."""

from rules import flying_lead, gurps, katzbalger, wargames
from rules.core.system import AnySystem

SYSTEMS: tuple[AnySystem, ...] = (
    gurps.SYSTEM,
    flying_lead.SYSTEM,
    *wargames.SYSTEMS,
    katzbalger.SYSTEM,
)

BY_PRESET = {preset: system for system in SYSTEMS for preset in system.presets}
