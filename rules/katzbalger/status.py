"""How a character stands, and the figures that a GM may set."""

from functools import partial

from rules.core.combat.gunfire import aim_held
from rules.core.engine.system import Gauge, Reserve
from rules.core.language.stats import Stat
from rules.core.model.report import Health
from rules.katzbalger.sheet import Fighter, Play, hp_of, structure_of
from rules.katzbalger.wounds import mark_if_out_of_action


def status(play: Play, fighter: Fighter) -> list[str]:
    sheet = fighter.sheet
    structure = [f"structure {structure_of(fighter)}/{sheet.max_structure}"] if sheet.body.has_structure else []
    return [f"HP {hp_of(fighter)}/{sheet.hp}", *structure, *aim_held(play, fighter)]


def health(fighter: Fighter) -> Health:
    left = min(hp_of(fighter) / fighter.sheet.hp, structure_of(fighter) / fighter.sheet.max_structure)
    return Health.UNHURT if left == 1 else Health.HURT if 3 * left >= 1 else Health.REELING


def reserves(fighter: Fighter) -> dict[str, Reserve]:
    sheet = fighter.sheet
    structure = Reserve(sheet.max_structure - structure_of(fighter), sheet.max_structure)
    return {
        "HP": Reserve(sheet.hp - hp_of(fighter), sheet.hp),
        **({"structure": structure} if sheet.body.has_structure else {}),
    }


def gauges(play: Play, character: int) -> list[Gauge]:
    fighter, sheet = play[character], play[character].sheet

    def put(loss: str, most: int, left: int) -> None:
        play.set(character, **{loss: most - left})
        mark_if_out_of_action(play, character)

    hp = Stat("current HP", ("HP", "hit points"), "HP = 5")
    structure = Stat("current structure", ("structure",), "structure = 5")
    found = [Gauge(hp, hp_of(fighter), sheet.hp, partial(put, "injury", sheet.hp), least=0)]
    if sheet.body.has_structure:
        most = sheet.max_structure
        found.append(Gauge(structure, structure_of(fighter), most, partial(put, "wrecked", most), least=0))
    return found
