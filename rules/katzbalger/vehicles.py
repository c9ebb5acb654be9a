"""A vehicle and whoever is inside it."""

from rules.core.combat.attacks import forget_ranges
from rules.core.grid.squares import Square
from rules.core.model.markers import HIDDEN
from rules.katzbalger.sheet import Play


def bring_the_occupant(play: Play, vehicle: int, start: Square | None) -> None:
    """Moves the occupant to the vehicle's square, if it was with the vehicle at `start`."""
    sheet, square = play[vehicle].sheet, play[vehicle].square
    if not sheet.occupant or square == start:
        return
    for each in [each for each in play.characters.values() if each.square == start and sheet.carries(each.name)]:
        forget_ranges(play, each.id)
        play.put(play[each.id].replace(square=square))
        if not (each.has(HIDDEN) or play[vehicle].has(HIDDEN)):
            play.section.footnotes.append(f"{each.name} is inside {play[vehicle].name}, and goes with it")
