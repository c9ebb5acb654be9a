"""Reading a marker's name. One that the system does not know is kept as typed."""

import re

from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key, plain
from rules.core.commands.roster import tidy
from rules.core.engine.system import AnySystem
from rules.core.model.markers import IN_EVERY_SYSTEM, Marker


def known(system: AnySystem) -> list[str]:
    return list(dict.fromkeys([*(kind.name for kind in system.markers), *IN_EVERY_SYSTEM]))


def proper_name(typed: str, system: AnySystem) -> str:
    spellings = {name_key(alias): kind.name for kind in system.markers for alias in kind.aliases}
    spellings |= {name_key(name): name for name in known(system)}
    return spellings.get(name_key(typed)) or tidy(typed)


def read(typed: str, system: AnySystem, turns: int | None) -> Marker:
    """Reads a marker and any level: `gone to ground`, `Shock 2` or `On fire`."""
    numbered = re.fullmatch(r"(.*?)\s*-?([0-9]+)", plain(typed).strip())
    kind = system.marker_kind(proper_name(numbered[1], system)) if numbered and name_key(numbered[1]) else None
    if numbered and kind and kind.levelled:
        if not 1 <= int(numbered[2]) <= 99:
            raise Refusal(f"{kind.name} has a level from 1 to 99.", f"{kind.name} 2")
        return Marker(name=kind.name, level=int(numbered[2]), turns=turns or kind.lasts)
    name = proper_name(typed, system)
    if kind := system.marker_kind(name):
        return Marker(name=name, level=1 if kind.levelled else None, turns=turns or kind.lasts)
    return Marker(name=name, turns=turns)
