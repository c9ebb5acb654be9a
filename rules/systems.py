"""The game systems that a game can be started in. Each is imported when it is first played."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from rules.core.engine.system import AnySystem


class Preset(NamedTuple):
    module: str
    """Whose `SYSTEM` has settings under this preset's name."""
    summary: str


PRESETS = {
    "gurps": Preset("gurps", "GURPS 4e with range bands and house tables"),
    "gurps-spread": Preset("gurps", "GURPS 4e with Luke Campbell's bursts, shot and hit locations"),
    "gurps-book": Preset("gurps", "GURPS 4e by the book"),
    "flying-lead": Preset("flying_lead", "Flying Lead, with going to ground and being shaken"),
    "m42": Preset("wargames.m42", "M42 shooting, with suppression"),
    "40k": Preset("wargames.forty_k", "Warhammer 40,000 shooting, fifth edition"),
    "flames": Preset("wargames.flames", "Flames of War shooting"),
    "katzbalger": Preset("katzbalger", "Katzbalger's to-hit tables"),
}


@cache
def system_of(preset: str) -> AnySystem:
    system: AnySystem = import_module(f"rules.{PRESETS[preset].module}").SYSTEM
    return system


def every_system() -> list[AnySystem]:
    return list(dict.fromkeys(map(system_of, PRESETS)))
