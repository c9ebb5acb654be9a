"""The traits that GURPS has rules for. A row here is typed on sheets, imported, shown, and counted in rolls."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.gurps.basics.markers import SHOCK
from rules.gurps.basics.success import DEFENCES, RollFor


@dataclass(frozen=True)
class Trait:
    name: str
    meaning: str
    changes: Mapping[RollFor, int] = field(default_factory=dict)
    """What the trait adds to each kind of roll, for each of its levels."""
    most_levels: int = 1
    ignores: tuple[str, ...] = ()
    """Markers that the rules never put on a character with this trait."""
    aliases: tuple[str, ...] = ()

    @property
    def has_levels(self) -> bool:
        return self.most_levels > 1

    @property
    def example(self) -> str:
        return self.at_level(2)

    def at_level(self, level: int) -> str:
        return f"{self.name} {level}" if self.has_levels else self.name


COMBAT_REFLEXES, HARD_TO_SUBDUE, NIGHT_VISION = "Combat Reflexes", "Hard to Subdue", "Night Vision"

TRAITS = {
    trait.name: trait
    for trait in (
        Trait(COMBAT_REFLEXES, "+1 to every defence, on top of the figures that you type", dict.fromkeys(DEFENCES, 1)),
        Trait(
            "High Pain Threshold",
            "No shock, and +3 against knockdown",
            {RollFor.KNOCKDOWN: 3},
            ignores=(SHOCK,),
            aliases=("HPT",),
        ),
        Trait("Hard to Kill", "Adds to death rolls", {RollFor.DEATH: 1}, most_levels=100),
        Trait(HARD_TO_SUBDUE, "Adds to rolls to stay conscious", {RollFor.CONSCIOUSNESS: 1}, most_levels=100),
        Trait(NIGHT_VISION, "Offsets darkness, short of total darkness", most_levels=9),
    )
}
