"""What wounds do to a character: lost HP, crippling, shock, death and knockdown."""

from collections import defaultdict
from collections.abc import Sequence

from rules.core.base.text import counted, figure
from rules.core.model.markers import PRONE
from rules.core.model.report import Modifier, Step
from rules.gurps.basics import locations
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import BLINDED, DEAD, MORTALLY_WOUNDED, SHOCK, STUNNED, UNCONSCIOUS, shock_of
from rules.gurps.basics.success import RollFor, resist
from rules.gurps.basics.tables import Tables
from rules.gurps.basics.traits import HARD_TO_SUBDUE
from rules.gurps.harm.wounding import Wound
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Sheet, hp_of
from rules.gurps.model.target_numbers import target_number

CERTAIN_DEATH = -5
"""A character dies with no roll at this multiple of its maximum HP."""
_MOST_LISTED = 6


def hp_per_shock(max_hp: int) -> int:
    return max(1, max_hp // 10)


def shock_after(shock: int, injury: int, doubled_injury: int, max_hp: int) -> int:
    """The shock after an injury: 1 for each HP lost, up to 4, or up to 8 where some of it is doubled.

    From 20 HP up, each point of shock takes a tenth of maximum HP.
    """
    step = hp_per_shock(max_hp)
    plain = max(shock, min(4, shock + injury // step))
    return min(8, plain + 2 * (doubled_injury // step))


def death_rolls(before: int, after: int, max_hp: int) -> list[int]:
    """The multiples of maximum HP, from −1 to −4, that this loss reaches or passes."""
    return [multiple for multiple in range(-1, CERTAIN_DEATH, -1) if after <= multiple * max_hp < before]


def knockdown_modifier(wound: Wound, sheet: Sheet, tables: Tables) -> int | None:
    """The modifier to the knockdown roll that a wound calls for, or None if it calls for none."""
    part = wound.location.part
    if wound.major or (wound.injury and part is Part.SKULL and tables.any_skull_injury_knocks_down):
        return locations.KNOCKDOWN.get(part, 0)
    shocking = wound.injury >= hp_per_shock(sheet.max_hp) and not sheet.ignores(SHOCK)
    return 0 if shocking and part in (*locations.OF_THE_HEAD, Part.VITALS) else None


def suffer(play: Play, target: int, wounds: Sequence[Wound]) -> None:
    before, injury = play[target], sum(wound.injury for wound in wounds)
    play.say(*_wound_lines(wounds, target))
    if wounds and before.sheet.injury_tolerance:
        tolerance = f"Injury Tolerance ({before.sheet.injury_tolerance}) is not applied"
        play.say(Step(label=tolerance, working="the GM can correct this", command="/gm set", reveals=target))
    if not injury:
        return
    if not before.has(DEAD):
        _cripple_and_blind(play, target, wounds)
    lose_hp(play, target, injury)
    if not play.out_of_fight(target):
        _shock(play, target, wounds)
        _knockdown(play, target, wounds)
    _keep_aim(play, target)


def lose_hp(play: Play, target: int, injury: int) -> None:
    before = play[target]
    play.set(target, injury=before.condition.injury + injury, treated=False)
    if not before.has(DEAD):
        _roll_against_death(play, target, hp_of(before))


def _wound_lines(wounds: Sequence[Wound], target: int) -> list[Step]:
    """A line for each hit or, when there are many, for each location."""
    if len(wounds) <= _MOST_LISTED:
        return [wound.step for wound in wounds]
    places: dict[str, list[Wound]] = defaultdict(list)
    for wound in wounds:
        places[wound.place].append(wound)
    steps = [
        Step(
            label=place,
            working=counted(len(there), "hit"),
            result=str(sum(wound.injury for wound in there)),
            outcome="crippled" if any(wound.crippled for wound in there) else "",
            details=tuple(wound.step for wound in there),
            reveals=target,
        )
        for place, there in places.items()
    ]
    in_all = str(sum(wound.injury for wound in wounds))
    total = Step(label="In all", working=counted(len(wounds), "hit"), result=in_all, reveals=target)
    return [*steps, total] if len(steps) > 1 else steps


def _cripple_and_blind(play: Play, target: int, wounds: Sequence[Wound]) -> None:
    for wound in wounds:
        name = f"{wound.location} crippled".capitalize()
        if wound.crippled and (not (old := play[target].marker(name)) or old.turns):
            play.mark(target, name)
        elif wound.numbed and not play[target].has(name):
            play.mark(target, name, turns=max(2, 16 - play[target].sheet.ht))
        if wound.blinds and not play[target].has(BLINDED):
            play.mark(target, BLINDED)


def _roll_against_death(play: Play, target: int, hp_before: int) -> None:
    victim = play[target]
    hp, max_hp = hp_of(victim), victim.sheet.max_hp
    if hp <= CERTAIN_DEATH * max_hp:
        play.say(Step(label=f"Dead at {figure(CERTAIN_DEATH)} × HP", reveals=target))
        play.mark(target, DEAD)
        return
    for multiple in death_rolls(hp_before, hp, max_hp):
        health = target_number(victim, RollFor.DEATH)
        outcome = resist(play, target, "Death roll", health, "survives", when=f"at {figure(multiple * max_hp)} HP")
        if outcome.success:
            continue
        if outcome.margin > 2 or play[target].has(MORTALLY_WOUNDED):
            play.mark(target, DEAD)
            return
        play.mark(target, MORTALLY_WOUNDED)


def _shock(play: Play, target: int, wounds: Sequence[Wound]) -> None:
    victim = play[target]
    doubled = sum(wound.injury for wound in wounds if wound.double_shock)
    plain = sum(wound.injury for wound in wounds) - doubled
    shock = shock_after(shock_of(victim), plain, doubled, victim.sheet.max_hp)
    if shock and not victim.sheet.ignores(SHOCK):
        play.mark(target, SHOCK, level=shock, turns=1)


def _knockdown(play: Play, target: int, wounds: Sequence[Wound]) -> None:
    """Rolls against knockdown once for the whole attack, at the worst modifier of any of its wounds."""
    sheet = play[target].sheet
    calls = [
        (modifier, wound.location.part)
        for wound in wounds
        if (modifier := knockdown_modifier(wound, sheet, play.settings.table_set)) is not None
    ]
    if not calls:
        return
    worst, part = min(calls)
    health = target_number(play[target], RollFor.KNOCKDOWN, Modifier(label=str(part), value=worst))
    outcome = resist(play, target, "Knockdown", health, "holds")
    if not outcome.success:
        if outcome.margin >= 5 + sheet.level_of(HARD_TO_SUBDUE):
            play.mark(target, UNCONSCIOUS)
        elif not play[target].is_held_in(STUNNED):
            play.mark(target, STUNNED)
        play.mark(target, PRONE)


def _keep_aim(play: Play, target: int) -> None:
    victim = play[target]
    if not victim.condition.aim:
        return
    will = target_number(victim, RollFor.WILL)
    felled = play.out_of_fight(target) or victim.has(STUNNED)
    if felled or not resist(play, target, "Will", will, "keeps the aim", "loses the aim").success:
        play.set(target, aim=None)
