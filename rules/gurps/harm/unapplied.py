"""Saying on the card what is not applied, where it may matter."""

from rules.core.base.text import listed
from rules.core.model.report import Step
from rules.gurps.basics.tolerance import tolerances_in
from rules.gurps.basics.traits import TRAITS, Occasion
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play


def name_unapplied(play: Play, character: Fighter, *occasions: Occasion) -> None:
    sheet = character.sheet
    traits = [name for name in sheet.traits if TRAITS[name].named_when in occasions]
    if Occasion.WOUNDED in occasions and sheet.injury_tolerance:
        unknown = tolerances_in(sheet.injury_tolerance).unknown
        traits += [f"Injury Tolerance ({unknown})"] if unknown else []
    if traits:
        step = Step(label="Not applied", working=f"{character.name}’s {listed(traits)}", reveals=character.id)
        if step not in play.section.steps:
            play.say(step)


def left_to_the_gm(effect: str) -> Step:
    return Step(label="For the GM to apply", working=effect)
