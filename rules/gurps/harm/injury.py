"""What wounds do to a character: crippling, shock, knockdown and knockback."""

from collections import defaultdict
from collections.abc import Sequence

from rules.core.base.text import counted
from rules.core.grid.squares import Square
from rules.core.model.events import Deed
from rules.core.model.markers import PRONE
from rules.core.model.modifiers import Modifier
from rules.core.model.report import Step
from rules.gurps.basics import locations, tolerance
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import BLINDED, DEAD, SHOCK, STUNNED, UNCONSCIOUS, shock_of
from rules.gurps.basics.success import RollFor, resist
from rules.gurps.basics.tables import Tables
from rules.gurps.basics.traits import HARD_TO_SUBDUE, Occasion
from rules.gurps.harm.knockback import knock_back
from rules.gurps.harm.losses import lose_fp, lose_hp
from rules.gurps.harm.unapplied import name_unapplied
from rules.gurps.harm.wounding import Wound
from rules.gurps.model.concentration import distract
from rules.gurps.model.hands import crippled_marker, is_lame
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.target_numbers import target_number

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


def knockdown_modifier(wound: Wound, sheet: Sheet, tables: Tables) -> int | None:
    """The modifier to the knockdown roll that a wound calls for, or None if it calls for none."""
    part = tolerance.wounded_as(sheet.all_traits, wound.location.part)
    if wound.major or (wound.injury and part is Part.SKULL and tables.any_skull_injury_knocks_down):
        return locations.KNOCKDOWN.get(part, 0)
    shocking = wound.injury >= hp_per_shock(sheet.max_hp) and not sheet.ignores(SHOCK)
    return 0 if shocking and part in (*locations.OF_THE_HEAD, Part.VITALS) else None


def suffer(play: Play, target: int, wounds: Sequence[Wound], origin: Square | None = None) -> None:
    """All the wounds of one attack, which came from `origin`."""
    before, injury = play[target], sum(wound.injury for wound in wounds)
    play.say(*_wound_lines(wounds, target))
    if wounds:
        eye = [Occasion.HIT_IN_THE_EYE] if any(wound.location.part is Part.EYE for wound in wounds) else []
        name_unapplied(play, before, Occasion.WOUNDED, *eye)
    if injury:
        _be_injured(play, target, wounds, injury)
    if fatigue := sum(wound.fatigue for wound in wounds):
        lose_fp(play, target, fatigue)
    for marker in (wound.affliction for wound in wounds if wound.affliction):
        if not (play[target].has(DEAD, marker) or (marker == STUNNED and play.out_of_fight(target))):
            _afflict(play, target, marker)
            play.set(target, aim=None)
    if yards := sum(wound.knockback for wound in wounds):
        knock_back(play, target, yards, origin)


def _be_injured(play: Play, target: int, wounds: Sequence[Wound], injury: int) -> None:
    if not play[target].has(DEAD):
        _cripple_and_blind(play, target, wounds)
    lose_hp(play, target, injury)
    if not (play.out_of_fight(target) or play[target].sheet.is_inanimate):
        _shock(play, target, wounds)
        _knockdown(play, target, wounds)
    _keep_aim(play, target)
    distract(play, target)


def _wound_lines(wounds: Sequence[Wound], target: int) -> list[Step]:
    """A line for each hit or, when there are many, for each location."""
    if len(wounds) <= _MOST_LISTED:
        return [step for wound in wounds for step in wound.steps]
    places: dict[str, list[Wound]] = defaultdict(list)
    for wound in wounds:
        places[wound.place].append(wound)
    steps = [
        Step(
            label=place,
            working=counted(len(there), "hit"),
            result=str(sum(wound.injury + wound.fatigue for wound in there)),
            outcome="crippled" if any(wound.crippled for wound in there) else "",
            details=tuple(step for wound in there for step in wound.steps),
            reveals=target,
        )
        for place, there in places.items()
    ]
    in_all = str(sum(wound.injury + wound.fatigue for wound in wounds))
    total = Step(
        label="In all",
        working=counted(sum(not wound.is_a_rider for wound in wounds), "hit"),
        result=in_all,
        reveals=target,
    )
    return [*steps, total] if len(steps) > 1 else steps


def _cripple_and_blind(play: Play, target: int, wounds: Sequence[Wound]) -> None:
    for wound in wounds:
        name = crippled_marker(wound.location)
        if wound.crippled and (not (old := play[target].marker(name)) or old.turns):
            play.mark(target, name)
        elif wound.numbed and not play[target].has(name):
            play.mark(target, name, turns=max(2, 16 - play[target].sheet.ht))
        if wound.blinds and not play[target].has(BLINDED):
            play.mark(target, BLINDED)
    if is_lame(play[target]) and any(wound.crippled or wound.numbed for wound in wounds):
        play.mark(target, PRONE)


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
            _afflict(play, target, STUNNED)
        play.mark(target, PRONE)


def _afflict(play: Play, target: int, marker: str) -> None:
    play.mark(target, marker)
    if marker == STUNNED and play[target].condition.fright:
        play.set(target, fright=None)
    deeds = (each for each in play.report.sections if each.deed in (Deed.ATTACK, Deed.ACTION))
    if marker == STUNNED and (play.fight.is_midway(target) or any(each.actor == target for each in deeds)):
        play.set(target, newly_stunned=True)


def _keep_aim(play: Play, target: int) -> None:
    victim = play[target]
    if not victim.condition.aim:
        return
    will = target_number(victim, RollFor.WILL)
    felled = play.out_of_fight(target) or victim.has(STUNNED)
    if felled or not resist(play, target, "Will", will, "keeps the aim", "loses the aim").success:
        play.set(target, aim=None)
