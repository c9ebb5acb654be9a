"""All that a fighter can sensibly do with its turn."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.core.combat.gunfire import aim_taken
from rules.core.engine.kept import Prospect
from rules.core.engine.system import Option
from rules.core.tactics.situation import Situation
from rules.gurps.attacks import held_spells
from rules.gurps.basics.markers import COVER, GRAPPLED, LOW_POSTURES, PINNED, Posture
from rules.gurps.basics.spell_figures import SpellClass
from rules.gurps.basics.traits import MAGERY
from rules.gurps.model.declarations import Maneuver, Technique
from rules.gurps.model.fighter import Fighter, fp_of, half_rounded_up, loaded, muscle_of
from rules.gurps.model.hands import is_at_hand, is_disarmed_of, why_unusable
from rules.gurps.model.spell import Spell
from rules.gurps.model.weapon import Weapon
from rules.gurps.ranged.gunnery import FULL_AIM
from rules.gurps.tactics.attacks import Way, finer_ways, option_of, plain_ways, worth_of
from rules.gurps.turns.ability import STEP

_MOST_WEAPONS = 4
_WORTH_STAYING_FOR = 0.02
_SHARE_AFTER_A_TURN = 0.42
"""What an attack is worth if a turn must go before it. It is under half, since that turn may be spoilt."""
_MOST_ENERGY = 3


class _Weighed(NamedTuple):
    way: Way
    weapon: Weapon | None
    is_a_blow: bool
    reach: float
    prospect: Prospect
    worth: float


def needs_a_range(fighter: Fighter) -> bool:
    return any(not each.is_melee for each in _weapons(fighter))


def options(situation: Situation) -> Iterator[Option]:
    actor: Fighter = situation.actor
    weapons = _weapons(actor)
    has_a_blade = any(
        each.is_melee and not why_unusable(actor, each) and not actor.sheet.spell_behind(each) for each in weapons
    )
    armed = [*weapons, *([] if has_a_blade else [None])]
    weighed = [each for foe in situation.foes for weapon in armed for each in _weigh(situation, foe, weapon)]
    weighed.sort(key=lambda each: (each.way.foe.id != situation.orders.target, -each.worth))
    ready, unready = list[_Weighed](), list[_Weighed]()
    for each in weighed:
        (ready if _can_attack_now(situation, each) else unready).append(each)
    for each in ready:
        yield option_of(situation, each.way, each.prospect, is_a_blow=each.is_a_blow)
    if ready:
        yield from _refinements(situation, ready[0])
    # Only what would beat the best attack of this turn is worth preparing for.
    to_beat = ready[0].worth if ready else 0
    if ready and ready[0].is_a_blow and to_beat > _WORTH_STAYING_FOR:  # It does not turn its back on a foe in reach.
        unready = [each for each in unready if not each.is_a_blow or each.way.foe.id == ready[0].way.foe.id]
    for each in [each for each in unready if each.worth > to_beat][:_MOST_WEAPONS]:
        yield from _preparations(situation, each)
    yield from _looking_after_itself(situation, weighed[0] if weighed else None, to_beat)


def _weapons(fighter: Fighter) -> list[Weapon]:
    """Those in hand come first."""
    sheet = fighter.sheet
    fit = [
        each
        for each in sheet.weapons
        if not (each.damage.explosive or each.damage.is_special or each.cone or each.area or each.is_a_shield)
        if each.is_melee or not each.is_thrown or sheet.spell_behind(each)
    ]
    if fit[_MOST_WEAPONS:]:
        fit.sort(key=lambda each: (each.stowed, each.is_natural and not sheet.spell_behind(each), -each.skill))
    return fit[:_MOST_WEAPONS]


def _reach(situation: Situation, weapon: Weapon | None) -> float:
    if weapon is None or weapon.is_melee:
        return max(1, weapon.reach.most if weapon and weapon.reach else 1)
    reach = weapon.range_for(muscle_of(situation.actor))
    return reach.maximum if reach else float("inf")


def _weigh(situation: Situation, foe: Fighter, weapon: Weapon | None) -> Iterator[_Weighed]:
    """As it would be once the weapon was ready and the foe in reach."""
    is_a_blow, far, reach = weapon is None or weapon.is_melee, situation.range_to(foe), _reach(situation, weapon)
    if far is None and not is_a_blow:
        return
    supposed = {"range": reach} if is_a_blow or (far or 0) > reach else {}
    for plain in plain_ways(situation.actor, foe, weapon):
        way = plain if is_a_blow else plain._replace(facts=plain.facts | situation.range_to_state(foe))
        if prospect := situation.prospect(foe, force=True, **way.facts | supposed):
            yield _Weighed(way, weapon, is_a_blow, reach, prospect, worth_of(foe, prospect))


def _is_ready(situation: Situation, weapon: Weapon | None) -> bool:
    actor = situation.actor
    if weapon is None:
        return True
    is_cast = not actor.sheet.spell_behind(weapon) or held_spells.is_held(actor, weapon)
    is_loaded = weapon.is_melee or (loaded(actor, weapon) != 0 and not actor.is_jammed(weapon))
    return is_cast and is_loaded and is_at_hand(actor, weapon, situation.play.settings.hands)


def _can_attack_now(situation: Situation, weighed: _Weighed) -> bool:
    """Off a map, a blow takes its own step."""
    foe, is_mapped = weighed.way.foe, situation.actor.square and weighed.way.foe.square
    reach = (
        max(weighed.reach, situation.play.board.scale)
        if is_mapped
        else weighed.reach + (STEP if weighed.is_a_blow else 0)
    )
    return _is_ready(situation, weighed.weapon) and situation.sees(foe) and (situation.range_to(foe) or 0) <= reach


def _refinements(situation: Situation, best: _Weighed) -> Iterator[Option]:
    way, foe, actor = best.way, best.way.foe, situation.actor
    supposed = {"range": best.reach} if best.is_a_blow else {}
    for finer in finer_ways(situation, way, best.prospect.needs or 0, is_a_blow=best.is_a_blow):
        if prospect := situation.prospect(foe, **finer.facts | supposed):
            yield option_of(situation, finer, prospect, is_a_blow=best.is_a_blow)
    held = aim_taken(actor, way.facts.get("weapon"), foe.id)
    is_pressed = (situation.range_to(situation.foes[0]) or 0) <= 2 * STEP
    if not best.weapon or best.is_a_blow or situation.is_reckless or is_pressed or held >= FULL_AIM:
        return
    if prospect := situation.prospect(foe, aimed=True, seconds=held + 1, **way.facts):
        worth = worth_of(foe, prospect) * (0.6 if situation.is_cautious else _SHARE_AFTER_A_TURN)
        words, facts = f"aim {best.weapon.name} at {foe.name}", {"target": foe.id, "weapon": best.weapon.name}
        yield situation.action("aim", words, worth, "for a surer shot", foe, **facts)


def _preparations(situation: Situation, weighed: _Weighed) -> Iterator[Option]:
    actor, weapon, foe = situation.actor, weighed.weapon, weighed.way.foe
    worth = weighed.worth * _SHARE_AFTER_A_TURN
    if weapon is None or _is_ready(situation, weapon):
        yield from _approaches(situation, weighed)
    elif spell := actor.sheet.spell_behind(weapon):
        if spell.is_of(SpellClass.MISSILE) and not actor.condition.held_spell:
            yield from _casting_a_missile(situation, spell, foe, worth)
    elif not is_at_hand(actor, weapon, situation.play.settings.hands):
        if is_disarmed_of(actor, weapon) or not why_unusable(actor, weapon):
            yield situation.action(
                "ready", f"ready {weapon.item}", worth, "it is the better weapon", foe, weapon=weapon.name
            )
    elif actor.is_jammed(weapon):
        yield situation.action(
            "clear jam", f"clear jam, {weapon.name}", worth, "it has jammed", foe, weapon=weapon.name
        )
    elif weapon.magazine:
        begun = actor.condition.reloading
        left = weapon.magazine.reload_turns - (begun.turns if begun and begun.weapon == weapon.name else 0)
        worth = weighed.worth / (1.4 + min(left, weapon.magazine.reload_turns / 2) if left > 1 else 2)
        yield situation.action("reload", f"reload {weapon.name}", worth, "it is empty", foe, weapon=weapon.name)


def _approaches(situation: Situation, weighed: _Weighed) -> Iterator[Option]:
    """A step or, for the reckless, an all-out rush, either of which ends in a blow. Otherwise a plain move."""
    way, foe, reach = weighed.way, weighed.way.foe, weighed.reach
    rushes: list[tuple[int, str, dict[str, Any]]] = [(STEP, "step", {})] if weighed.is_a_blow else []
    if weighed.is_a_blow and situation.is_reckless:
        rushes.append(
            (half_rounded_up(int(situation.move)), "all-out, move", {"maneuver": Maneuver.ALL_OUT, "runs": True})
        )
    for most, words, facts in rushes:
        square = situation.square_towards(foe, reach, most)
        if (
            square
            and foe.square
            and situation.play.board.distance(square, foe.square) <= max(reach, situation.play.board.scale)
        ):
            yield option_of(
                situation, way.also(f"{words} to {square}", to=square, **facts), weighed.prospect, is_a_blow=True
            )
    yield from situation.closing_in(foe, reach, weighed.worth)


def _looking_after_itself(situation: Situation, best: _Weighed | None, now: float) -> Iterator[Option]:
    """`now` is the worth of its best attack as things stand."""
    actor: Fighter = situation.actor
    if actor.has(GRAPPLED, PINNED):
        yield situation.action("break free", "break free", 0.05, "it is held", technique=Technique.BREAK_FREE)
    if best and best.is_a_blow and actor.has(*LOW_POSTURES) and not situation.orders.holds_position:
        why = "it fights and moves badly from the ground"
        yield situation.action("go prone", "stand up", 1.1 * best.worth + 0.001, why, posture=Posture.STANDING)
    is_under_fire = any(needs_a_range(each) for each in situation.foes)
    if is_under_fire and best and not (best.is_a_blow or actor.has(COVER) or situation.is_reckless):
        worth = now * (2 if situation.is_cautious else 0.5)
        yield from situation.moving_into_cover(worth)
        if not actor.square:
            yield situation.action("take cover", "take cover", worth, "it is under fire", cover=True)
    yield situation.action("all-out defense", "all-out defense", 0, "it can hurt nobody")


def _casting_a_missile(situation: Situation, spell: Spell, foe: Fighter, worth: float) -> Iterator[Option]:
    """With as many doses of energy as its Magery allows in a turn, the spell takes, and half its FP pay for."""
    actor, cost = situation.actor, spell.energy
    dose = cost.dose if cost else 1
    doses = min(_MOST_ENERGY, actor.sheet.level_of(MAGERY), (fp_of(actor) - 1) // (2 * dose))
    if cost and cost.most is not None and not cost.magery:
        doses = min(doses, cost.most // dose)
    doses = max(1, doses)
    if dose * doses < fp_of(actor):
        energy = None if cost and cost.is_fixed else dose * doses
        words = f"cast {spell.name}, {energy} energy" if energy else f"cast {spell.name}"
        yield situation.action(
            "cast", words, worth * doses, "to have it to throw", foe, spell=spell.name, energy=energy
        )
