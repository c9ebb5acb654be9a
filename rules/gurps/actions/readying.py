"""The Ready manoeuvre, and Fast-Draw."""

from typing import NamedTuple

from rules.core.base.refusal import Refusal
from rules.core.model.modifiers import Tally
from rules.gurps.actions import manoeuvres
from rules.gurps.attacks.fast_draw import fast_draw_of, fast_draw_of_ammunition, roll_fast_draw
from rules.gurps.basics.markers import DISARMED
from rules.gurps.model.action_declarations import Ready
from rules.gurps.model.fighter import Fighter, loaded
from rules.gurps.model.hands import holding_all_but, holding_also, is_disarmed_of, why_unusable
from rules.gurps.model.play import Play
from rules.gurps.model.weapon import Weapon
from rules.gurps.turns.ability import require_a_manoeuvre


class Readying(NamedTuple):
    declared: Ready
    weapon: Weapon | None
    fast_draw: Tally | None


def plan(play: Play, actor: Fighter, declared: Ready) -> Readying:
    require_a_manoeuvre(play, actor)
    weapon = _weapon(actor, declared)
    if weapon and not declared.ammunition:
        _require_readiable(play, actor, weapon, declared)
    fast_draw = fast_draw_of(actor, weapon) if weapon and not declared.putting_away else None
    if declared.ammunition:
        # It saves one turn of a reload, and so is for the first.
        is_under_way = weapon and actor.condition.reloading and actor.condition.reloading.weapon == weapon.name
        fast_draw = None if is_under_way else fast_draw_of_ammunition(actor)
        if declared.fast and is_under_way:
            raise Refusal("Fast-Draw saves only the first turn of a reload.", "reload")
    if declared.fast and not fast_draw:
        raise Refusal(
            f"{actor.name} has no Fast-Draw skill for that. Name the weapon, or take a turn to ready it.", "ready"
        )
    return Readying(declared, weapon, fast_draw)


def _weapon(actor: Fighter, declared: Ready) -> Weapon | None:
    """With none named: for an arrow, the bow that needs loading, and otherwise whatever has been dropped."""
    weapons = actor.sheet.called(declared.weapon)
    if declared.ammunition:
        bows = [each for each in weapons if each.is_ranged and each.is_muscle_powered and not each.is_thrown] or weapons
        return next((each for each in bows if each.magazine and loaded(actor, each) != each.magazine.capacity), None)
    if declared.weapon:
        return weapons[0]
    held = actor.condition.in_hand or () if declared.putting_away else ()
    return next((each for each in weapons if each.item in held or is_disarmed_of(actor, each)), None)


def _require_readiable(play: Play, actor: Fighter, weapon: Weapon, declared: Ready) -> None:
    if weapon.is_natural:
        raise Refusal(f"{actor.name}’s {weapon.name} is always ready.")
    if not (declared.putting_away or is_disarmed_of(actor, weapon)) and (reason := why_unusable(actor, weapon)):
        play.forbid(reason)


def ready(play: Play, actor: Fighter, planned: Readying) -> None:
    declared, weapon, fast_draw = planned
    play.set(actor.id, aim=None)
    play.report.show(actor.id)
    if declared.ammunition and weapon:
        manoeuvres.reload(play, actor, weapon)
    elif weapon and declared.putting_away:
        play.set(actor.id, in_hand=holding_all_but(actor, weapon))
        play.section.headline = f"{actor.name} puts away the {weapon.item}"
    elif weapon:
        play.unmark(actor.id, DISARMED, weapon=weapon.item)
        play.set(actor.id, in_hand=holding_also(actor, weapon))
        play.section.headline = f"{actor.name} readies the {weapon.item}"
    else:
        play.section.headline = f"{actor.name} {'readies a shot' if declared.ammunition else 'takes a Ready'}"
    if fast_draw and roll_fast_draw(play, actor, fast_draw):
        play.section.turn_goes_on = True
        if play.section.by_order:
            play.report.called[actor.id] = None
