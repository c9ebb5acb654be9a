"""Turning what was typed into the attacks of one turn, and checking that the turn allows so many."""

from collections.abc import Sequence

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, listed
from rules.gurps.attacks.weapon_choice import weapon_for
from rules.gurps.basics.traits import EXTRA_ATTACK
from rules.gurps.model.declarations import MOST_ATTACKS, Attack, Caught
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play
from rules.gurps.turns.one_attack import as_meant, catches_several
from rules.gurps.turns.parts import stated_in
from rules.gurps.turns.second_blows import with_second_blows
from rules.gurps.turns.spraying_fire import is_spraying, sprayed

_NO_AIM = {"aimed": None, "seconds": None, "pointing": False, "maybe_aimed": False}


def attacks_in(play: Play, actor: Fighter, parts: Sequence[Attack]) -> list[Attack]:
    allowed = actor.condition.attacks_left or 1 + actor.sheet.level_of(EXTRA_ATTACK)
    attacks = [each for part in parts for each in _one_for_each_blow(play, actor, as_meant(play, actor, part))]
    if len(attacks) > MOST_ATTACKS:
        raise Refusal(f"That is past the limit of {MOST_ATTACKS} attacks in a turn.")
    if is_spraying(play, actor, attacks, allowed):
        attacks, used = sprayed(play, actor, attacks), 1
    else:
        attacks, gained = with_second_blows(play, actor, attacks, allowed)
        used = len(attacks) - gained
        if used > allowed:
            _refuse_so_many(play, actor, parts, attacks, allowed + gained)
    if parts[0].more_to_come and used >= allowed:
        play.forbid(f"{actor.name} has no attack left after that, so there is no more to come. It takes Extra Attack.")
    if attacks[1:] or actor.condition.attacks_left:
        attacks = [
            _in_its_place(each, is_later=bool(nth or actor.condition.attacks_left)) for nth, each in enumerate(attacks)
        ]
    if parts[0].more_to_come:
        attacks[0] = attacks[0].replace(among=attacks[0].among.replace(attacks_left=max(1, allowed - used)))
    return attacks


def _one_for_each_blow(play: Play, actor: Fighter, part: Attack) -> list[Attack]:
    """`claw Ann and Bo` is one attack on each, and `stab Ann twice` is two on her."""
    if not (part.crowd or part.times or (part.shots or 1) > 1):
        return [part]
    weapon = weapon_for(play.trial(), actor, part) if part.uses_a_weapon else None
    if part.at_spot or (weapon and catches_several(weapon, part)):
        return [part.replace(times=None)] * (part.times or 1)
    is_a_shot = weapon is not None and weapon.is_ranged and not (weapon.is_melee and not part.thrown)
    if is_a_shot and part.crowd and part.shots and not part.apiece:
        first, second = (play[each].name for each in (*part.named, actor.id)[:2])
        raise Refusal(
            "That gives two targets or more. Keep one, give each its shots, or spray them all.",
            f"3 shots at {first}, 2 shots at {second}",
            "suppress",
        )
    times = part.times or (1 if is_a_shot else part.shots or 1)
    one = part.replace(crowd=(), times=None, shots=part.shots if is_a_shot else None)
    at_each = [one] if part.target or not part.crowd else []
    for caught in part.crowd:
        said = stated_in(caught, Caught.model_fields.keys() & Attack.model_fields.keys())
        at_each.append(one.replace(target=caught.character, **said))
    return [each for each in at_each for _ in range(min(times, MOST_ATTACKS + 1))]


def _refuse_so_many(play: Play, actor: Fighter, parts: Sequence[Attack], attacks: Sequence[Attack], most: int) -> None:
    """A list of targets may be a slip, or meant for a group to share out, so the GM cannot force that."""
    has = f"{actor.name} has {counted(most, 'attack')} in this turn"
    if parts[0].crowd and not parts[1:]:
        named = listed(play[each].name for each in parts[0].named)
        raise Refusal(f"That gives two targets or more: {named}. Keep one, since {has}.", "rapid strike", "suppress")
    play.forbid(
        f"That is {len(attacks)} attacks, and {has}. More take an option, or Extra Attack.",
        "all-out double",
        "rapid strike",
        "dual-weapon attack",
        unless={"All-Out Attack (Double)": "all-out double", "Rapid Strike": "rapid strike"},
    )


def _in_its_place(attack: Attack, *, is_later: bool) -> Attack:
    """Any move, and any aim, go with the first."""
    among = attack.among.replace(has_others=True, is_later=is_later)
    return attack.replace(among=among, **({"to": None, "steps": False, **_NO_AIM} if is_later else {}))
