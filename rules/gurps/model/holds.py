"""Who has hold of whom."""

from rules.gurps.basics.locations import Part, Side
from rules.gurps.basics.markers import GRAPPLED, PINNED
from rules.gurps.model.fighter import Fighter, Grip
from rules.gurps.model.play import Play


def grip_of(play: Play, holder: Fighter) -> Grip | None:
    """The hold that a character has now."""
    grip = holder.condition.grip
    victim = play.characters.get(grip.target) if grip else None
    return grip if victim and any((each.name, each.by) == (GRAPPLED, holder.id) for each in victim.markers) else None


def holders_of(fighter: Fighter) -> list[int]:
    return [marker.by for marker in fighter.markers if marker.name == GRAPPLED and marker.by]


def holder_of_its_weapon_arm(play: Play, fighter: Fighter) -> int | None:
    for holder in holders_of(fighter):
        grip = play[holder].condition.grip if holder in play.characters else None
        if grip and grip.part in (Part.ARM, Part.HAND) and grip.side is not Side.LEFT:
            return holder
    return None


def let_go(play: Play, holder: int) -> None:
    """Ends any hold that a character has. Moving does, whether by choice or not."""
    for victim in play.characters.with_markers_naming(holder):
        kept = [each for each in play[victim].markers if each.by != holder or each.name not in (GRAPPLED, PINNED)]
        play.put(play[victim].replace(markers=kept))
