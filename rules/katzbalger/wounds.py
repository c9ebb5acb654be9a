"""Hits: where each lands, and what it takes off."""

from collections import Counter
from collections.abc import Sequence

from rules.core.base.text import counted, figure, how_often, listed
from rules.core.engine.hidden_parts import privately_if_hidden
from rules.core.model.events import Result
from rules.core.model.markers import HIDDEN, OUT_OF_ACTION
from rules.core.model.modifiers import Modifier, total
from rules.core.model.prompts import Choice
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.core.probability.dice import Pool
from rules.katzbalger import bodies
from rules.katzbalger.bodies import Body, Spot, Table, Takes
from rules.katzbalger.markers import DAMAGED
from rules.katzbalger.sheet import Fighter, Hits, Play, hp_of, structure_of
from rules.katzbalger.to_hit import weapon_in_hand

NOBODY = Choice(key="nobody", label="Nobody", aliases=("no one", "none", "empty"))
_MOST_LISTED, _MOST_OFFERED = 6, 14


def injury_from(rolled: int, percent: int, armour: int, multiplier: float) -> int:
    """One hit's injury: the range's percentage of the roll, less armour, times the location's multiplier.

    Each step rounds down.
    """
    return int(max(0, rolled * percent // 100 - armour) * multiplier)


def suffer(play: Play, target: int, hits: Hits, places: Table) -> None:
    victim, steps, lost, struck = play[target], [], Counter[Takes](), Counter[str]()
    for _ in range(hits.count):
        roll = play.roll(Pool(1, max(places))) if len(places) > 1 else None
        spot = bodies.look_up(places, roll.total if roll else 1)
        step, amount = _land(play, victim, hits, spot)
        lost[spot.takes] += amount
        struck[spot.name] += 1
        location_roll = [Step(label=f"Location on d{max(places)}", roll=roll, outcome=spot.name)] if roll else []
        steps.append(step.replace(details=(*location_roll, *step.details)))
    play.say(*_wound_lines(steps, struck, lost, target, _with_markers(hits)))

    condition = victim.condition
    play.set(target, injury=condition.injury + lost[Takes.HP], wrecked=condition.wrecked + lost[Takes.STRUCTURE])
    mark_if_out_of_action(play, target)
    play.report.show(target)
    if lost[Takes.OCCUPANT]:
        _reach_occupant(play, victim, hits.replace(count=lost[Takes.OCCUPANT]))
    play.section.conclude(Result.HIT, f"{hits.attacker} hits {victim.name}{how_often(hits.count)}")


def _land(play: Play, victim: Fighter, hits: Hits, spot: Spot) -> tuple[Step, int]:
    """One hit's line for the card, and its injury. A hit on an occupant gives 1, so that those hits are counted."""
    step = Step(label=spot.name, reveals=victim.id, redacted=f"Hit: {spot.name.lower()}")
    if spot.takes is Takes.OCCUPANT:
        return step.replace(outcome="goes on to whoever is inside"), 1
    if spot.takes is Takes.WEAPON:
        # Every hit of one attack finds the weapon that was in hand as it began.
        weapon = weapon_in_hand(victim)
        if weapon is None:
            return step.replace(outcome="none is left to damage"), 0
        already = play[victim.id].has_on(weapon, DAMAGED)
        play.mark(victim.id, DAMAGED, weapon=weapon.name)
        return step.replace(outcome=f"{weapon.name} is {'hit again' if already else 'Damaged'}"), 0

    roll, armour = play.roll(dice.parse(hits.damage)), victim.sheet.armour
    damage = roll.total + total(hits.added)
    injury = injury_from(damage, hits.percent, armour, spot.multiplier)
    working = figure(damage) + (f" at {hits.percent}%" if hits.percent < 100 else "")
    working = f"({working} − armour {armour})" if armour else working
    if injury and spot.marker:
        play.mark(victim.id, spot.marker)
    return step.replace(
        working=f"{working} × {figure(spot.multiplier)}",
        result=str(injury),
        outcome="off structure" if spot.takes is Takes.STRUCTURE else (injury and spot.marker) or "",
        note=_with_markers(hits),
        details=(Step(label=f"Damage {hits.damage}", roll=roll, added=hits.added),),
    ), injury


def _with_markers(hits: Hits) -> str:
    """The attacker's markers that add to damage. They have no figures, since the attacker's may be hidden."""
    return f"with {listed(each.label for each in hits.added)}" if hits.added else ""


def _wound_lines(
    steps: Sequence[Step], struck: Counter[str], lost: Counter[Takes], target: int, note: str
) -> Sequence[Step]:
    if len(steps) <= _MOST_LISTED:
        return steps
    where = ", ".join(f"{place.lower()} {count}" for place, count in struck.items())
    structure = f"and {lost[Takes.STRUCTURE]} off structure" if lost[Takes.STRUCTURE] else ""
    label = counted(len(steps), "hit")
    result = str(lost[Takes.HP])
    summary = Step(label=label, working=where, result=result, outcome=structure, note=note, reveals=target)
    return [summary.replace(details=steps)]


def mark_if_out_of_action(play: Play, character: int) -> None:
    fighter = play[character]
    wrecked = fighter.sheet.body.has_structure and not structure_of(fighter)
    if (wrecked or not hp_of(fighter)) and not fighter.has(OUT_OF_ACTION):
        play.mark(character, OUT_OF_ACTION)
        play.set(character, aim=None)


def _reach_occupant(play: Play, vehicle: Fighter, hits: Hits) -> None:
    people = [each for each in play.characters.values() if each.sheet.body is Body.HUMAN]
    for each in people:
        if vehicle.sheet.carries(each.name):
            with privately_if_hidden(play, each.id):
                play.say(Step(label=f"{each.name} is inside", key=True))
                suffer(play, each.id, hits, bodies.HUMAN)
            return
    people = [each for each in people if not each.has(HIDDEN)]
    people.sort(key=lambda each: each.team != vehicle.team)
    choices = [Choice(key=str(each.id), label=each.name) for each in people if not play.out_of_fight(each.id)]
    question = f"Who in {vehicle.name} takes {counted(hits.count, 'hit')}?"
    play.ask(vehicle.id, question, [NOBODY, *choices[:_MOST_OFFERED]], hits, for_gm=True)


def answer(play: Play, vehicle: int, hits: Hits, choice: str, _: Sequence[Modifier]) -> None:
    if choice != NOBODY.key and int(choice) in play.characters:
        suffer(play, int(choice), hits, bodies.HUMAN)
    else:
        play.section.conclude(Result.MISSED, f"Nobody in {play[vehicle].name} is hit")
