"""The options that give a second blow. Each adds that blow, if the sentence has not named it."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from rules.gurps.model.declarations import ALONE, AllOut, Among, Attack, Maneuver, Technique
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play
from rules.gurps.turns.parts import OF_THE_TURN, stated_in

_KEPT_BY_A_FEINT = (
    *OF_THE_TURN, "target", "weapon", "unarmed", "off_hand", "fast_draw", "range", "point_blank", "modifiers",
    "lights", "dark", "from_light",
)  # fmt: skip


def with_second_blows(play: Play, actor: Fighter, attacks: list[Attack], allowed: int) -> tuple[list[Attack], int]:
    """Also returns how many attacks the options add to those `allowed`."""
    gained, all_out = 0, None if actor.condition.attacks_left else attacks[0].all_out
    if any(each.rapid for each in attacks):
        _require_one_pair(play, actor, gained)
        attacks, gained = _rapid_strike(play, attacks, allowed), gained + 1
    if any(each.dual for each in attacks):
        _require_one_pair(play, actor, gained)
        attacks, gained = _dual_weapon(attacks), gained + 1
    if all_out is AllOut.DOUBLE:
        attacks, gained = _all_out_double(play, attacks, allowed, gained), gained + 1
    if all_out is AllOut.FEINT:
        attacks, gained = _all_out_feint(attacks), gained + 1
    return attacks, gained


def _require_one_pair(play: Play, actor: Fighter, so_far: int) -> None:
    last = actor.condition.last_attack if actor.condition.attacks_left else None
    if so_far or (last and any(each.rapid or each.dual for each in (last, *last.further))):
        play.forbid("A turn has only one Rapid Strike or dual-weapon attack.")


def _pair_among(attacks: Sequence[Attack], has_the_option: Callable[[Attack], bool]) -> tuple[int, int]:
    """The places of the first two that name an option, or else of the one that does and its neighbour."""
    first, *others = (nth for nth, each in enumerate(attacks) if has_the_option(each))
    if others:
        return first, others[0]
    return (first, first + 1) if attacks[first + 1 :] else (first - 1, first)


def _rapid_strike(play: Play, attacks: list[Attack], allowed: int) -> list[Attack]:
    """`claw Ann and rapid strike Bo` is three blows, where `rapid strike Ann and Bo` is two."""
    if attacks[0].maneuver is Maneuver.MOVE_AND_ATTACK:
        play.forbid("There is no Rapid Strike on a Move and Attack.")
    if len(attacks) <= allowed and not any(each.rapid for each in attacks[:-1]):
        attacks = [*attacks, attacks[-1]]
    pair, flurry = _pair_among(attacks, attrgetter("rapid")), any(each.flurry for each in attacks)
    return [each.replace(rapid=nth in pair, flurry=flurry and nth in pair) for nth, each in enumerate(attacks)]


def _dual_weapon(attacks: list[Attack]) -> list[Attack]:
    """The second is with the off hand, unless just one of the two says that it is."""
    attacks = attacks if attacks[1:] else attacks * 2
    first, second = _pair_among(attacks, attrgetter("dual"))
    one, other = attacks[first], attacks[second]
    among = Among(faces_both=one.target == other.target)
    if one.off_hand == other.off_hand:
        one, other = one.replace(off_hand=False), other.replace(off_hand=False)
    attacks = [each.replace(dual=False) for each in attacks]
    attacks[first] = one.replace(dual=True, among=among)
    attacks[second] = other.replace(dual=True, among=among.replace(second_hand=not one.off_hand))
    return attacks


def _all_out_double(play: Play, attacks: list[Attack], allowed: int, gained: int) -> list[Attack]:
    targets, named = {each.target for each in attacks}, len(attacks) - gained
    if len(targets) == named <= allowed:
        return [*attacks, attacks[-1].replace(rapid=False, dual=False, among=ALONE)]
    if len(targets) == len(attacks):
        play.forbid("The two blows of an All-Out Attack (Double) are at one foe.", "rapid strike")
    return attacks


def _all_out_feint(attacks: list[Attack]) -> list[Attack]:
    if all(each.technique is not Technique.FEINT for each in attacks):
        feint = stated_in(attacks[0], _KEPT_BY_A_FEINT) | {"technique": Technique.FEINT}
        return [Attack.model_validate(feint), *attacks]
    return attacks if attacks[1:] else [*attacks, attacks[0].replace(technique=None)]
