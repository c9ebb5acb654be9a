"""The little of two fighters' states that the odds of one against the other are judged by."""

from typing import NamedTuple

from rules.core.combat.gunfire import Aim
from rules.core.model.markers import JAMMED, Marker
from rules.gurps.basics.markers import COVER, SHOCK
from rules.gurps.model.fighter import CombatState, Fighter, HeldSpell, hp_of, is_reeling


class Outline(NamedTuple):
    markers: tuple[Marker, ...]
    aim: tuple[str, int] | None
    """Its weapon and seconds, if it is at this foe."""
    held_spell: HeldSpell | None
    foes_markers: tuple[Marker, ...]
    foes_injury: int
    """Rounded to 0, half its HP, or all but a sixth."""

    @classmethod
    def of(cls, attacker: Fighter, foe: Fighter) -> "Outline":
        aim, most = attacker.condition.aim, foe.sheet.max_hp
        injury = most // 2 if 3 * hp_of(foe) < 2 * most else 0
        if is_reeling(foe):
            injury = most - max(1, most // 6)
        return cls(
            tuple(each for each in attacker.markers if each.name not in (SHOCK, COVER)),
            (aim.weapon, aim.seconds) if aim and aim.target == foe.id else None,
            attacker.condition.held_spell,
            tuple(each for each in foe.markers if each.name not in (SHOCK, JAMMED)),
            injury,
        )

    def applied(self, attacker: Fighter, foe: Fighter) -> tuple[Fighter, Fighter]:
        """Its weapons are all full and in hand, so whoever weighs an attack must see to that."""
        own = CombatState(
            ranges=attacker.condition.ranges,
            aim=Aim(weapon=self.aim[0], target=foe.id, seconds=self.aim[1]) if self.aim else None,
            held_spell=self.held_spell,
            in_hand=tuple(attacker.sheet.items),
        )
        theirs = CombatState(ranges=foe.condition.ranges, injury=self.foes_injury)
        return attacker.replace(markers=self.markers, condition=own), foe.replace(
            markers=self.foes_markers, condition=theirs
        )
