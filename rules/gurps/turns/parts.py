"""The parts of a sentence of several attacks, each filled in with what the others say for it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from rules.core.base.refusal import Refusal
from rules.core.combat.attacks import target_of
from rules.gurps.basics.markers import MOVED_AND_ATTACKED
from rules.gurps.model.declarations import Attack, Caught, Maneuver
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play

OF_THE_TURN = (
    "maneuver",
    "strong",
    "all_out",
    "all_out_damage",
    "to",
    "steps",
    "more_to_come",
    "own_posture",
    "apart",
)
_OF_ONE_TARGET = Attack.OF_TARGET - {"crowd", "at_weapon"} | {"band", "point_blank"}
_DEFAULTS = {name: field.default for name, field in Attack.model_fields.items()}


def parts_of(play: Play, actor: Fighter, declared: Attack) -> list[Attack]:
    """A part with no target or weapon has that of the part before it, or else of the part after."""
    parts = _one_manoeuvre(actor, [declared, *declared.further])
    for part in parts:
        if parts[1:] and part.target:
            target_of(play, actor, part.target)  # One that `again` repeats may have gone.
    forwards = list(accumulate(parts, _filled_from))
    return list(accumulate(reversed(forwards), _filled_from_the_next))[::-1]


def _filled_from_the_next(following: Attack, part: Attack) -> Attack:
    """A weapon that is drawn for the following attack is not yet in hand."""
    return _filled_from(following.replace(weapon=None) if following.fast_draw else following, part)


def _filled_from(neighbour: Attack, part: Attack) -> Attack:
    if not part.named:
        part = part.replace(target=neighbour.target, crowd=neighbour.crowd)
    if part.named == neighbour.named:
        part = part.replace(**stated_in(neighbour, _OF_ONE_TARGET) | stated_in(part, _OF_ONE_TARGET))
    # `shoot Ann and stab Bo` are not with one weapon, nor are `kick Ann and cut Bo`.
    differs = (part.shooting and neighbour.mode) or (part.mode and (neighbour.shooting or neighbour.unarmed))
    if part.uses_a_weapon and not (part.weapon or part.unarmed or differs):
        part = part.replace(weapon=neighbour.weapon, unarmed=neighbour.unarmed)
    return part


def stated_in(attack: Attack | Caught, fields: Iterable[str]) -> dict[str, object]:
    """Those of these fields that differ from an attack's defaults."""
    return {field: value for field in fields if (value := getattr(attack, field)) != _DEFAULTS[field]}


def _one_manoeuvre(actor: Fighter, parts: Sequence[Attack]) -> list[Attack]:
    """Whatever one part says of the manoeuvre holds for all, as does what an earlier command in this turn said."""
    shared: dict[str, object] = {}
    for stated in (stated_in(part, OF_THE_TURN) for part in parts):
        if any(shared.get(field, value) != value for field, value in stated.items()):
            raise Refusal("All the attacks of a turn are one manoeuvre. Name it once.")
        shared |= stated
    if any(part.runs for part in parts):
        shared.setdefault("maneuver", Maneuver.MOVE_AND_ATTACK)
    if shared.get("strong") and shared.get("all_out"):
        raise Refusal(f"An All-Out Attack has one option, so it cannot be both strong and {shared['all_out']}.")
    if actor.condition.attacks_left and (last := actor.condition.last_attack):
        earlier = stated_in(last, ("maneuver", "strong", "all_out"))
        earlier |= {"maneuver": Maneuver.MOVE_AND_ATTACK} if actor.has(MOVED_AND_ATTACKED) else {}
        if any(
            earlier.get(field) != value
            for field, value in shared.items()
            if field not in ("more_to_come", "own_posture")
        ):
            raise Refusal(
                f"{actor.name}’s manoeuvre and step were settled by its first attack in this turn. Leave them out."
            )
        shared |= earlier
    return [part.replace(further=(), runs=False, **shared) if parts[1:] or shared else part for part in parts]
