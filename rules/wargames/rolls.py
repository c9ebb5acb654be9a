"""How the GM's own markers change a chain. Its lines show the number needed, so +1 to a roll shows as −1."""

from typing import TypeVar

from rules.core.base.text import signed
from rules.core.engine.system import ModifiableRoll
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import ALL_ROLLS, CHECKS
from rules.core.model.modifiers import Modifier
from rules.wargames.units import Unit

ModifierT = TypeVar("ModifierT", bound=Modifier)

SAVE_ROLL = ModifiableRoll("save", ("saving throw", "Sv", "defence"))
LEADERSHIP_ROLL = ModifiableRoll("leadership", ("Ld", "morale", CHECKS, "tests"))


def off_the_number(modifier: ModifierT, roll: str) -> ModifierT:
    """A modifier to a roll, as a change to the number needed: `Blessed +1` becomes `Blessed (+1 to hit) −1`."""
    return modifier.replace(label=f"{modifier.label} ({signed(modifier.value)} {roll})", value=-modifier.value)


def from_markers(roller: Unit, roll: ModifiableRoll) -> list[Modifier]:
    """What a unit's markers do to the number that it needs for this roll."""
    return [off_the_number(each, roll.name) for each in marker_modifiers(roller, roll.name, ALL_ROLLS)]
