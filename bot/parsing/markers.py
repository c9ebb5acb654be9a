"""Reading a marker's name. One that the system does not know is kept as typed."""

import re

from rules.core.markers import IN_EVERY_SYSTEM, Marker
from rules.core.refusal import Refusal
from rules.core.roster import tidy
from rules.core.system import AnySystem
from rules.core.text import name_key, plain


def known(system: AnySystem) -> list[str]:
    return list(dict.fromkeys([*(kind.name for kind in system.markers), *IN_EVERY_SYSTEM]))


def proper_name(typed: str, system: AnySystem) -> str:
    spellings = {name_key(alias): kind.name for kind in system.markers for alias in kind.aliases}
    spellings |= {name_key(name): name for name in known(system)}
    return spellings.get(name_key(typed)) or tidy(typed)


def read(typed: str, system: AnySystem, turns: int | None) -> Marker:
    """As in `gone to ground`, `Shock 2` or `On fire`."""
    levelled = re.fullmatch(r"(.*?)\s*-?([0-9]+)", plain(typed).strip())
    name = proper_name(levelled[1], system) if levelled and name_key(levelled[1]) else ""
    if levelled and (kind := system.marker_kind(name)) and kind.levelled:
        if not 1 <= int(levelled[2]) <= 99:
            raise Refusal(f"{name} has a level from 1 to 99.", f"{name} 2")
        return Marker(name=name, level=int(levelled[2]), turns=turns or 1)
    name = proper_name(typed, system)
    if (kind := system.marker_kind(name)) and kind.levelled:
        raise Refusal(f"{name} needs a level.", f"{name} 2")
    return Marker(name=name, turns=turns)
