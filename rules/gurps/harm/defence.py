"""Active defences: which apply, what each needs, and who chooses."""

from enum import StrEnum
from typing import NamedTuple

from rules.core.base.text import figure
from rules.core.combat.asking import likely_reaction, reaction_of
from rules.core.combat.attacks import moved
from rules.core.engine.system import Reaction
from rules.core.model.events import Result
from rules.core.model.markers import PRONE
from rules.core.model.prompts import Choice
from rules.core.model.report import Modifier, Step, Tally
from rules.gurps.basics.markers import ALL_OUT_ATTACK, STUNNED, SURPRISED, Posture, posture_of
from rules.gurps.basics.success import Outcome, RollFor, roll_against
from rules.gurps.model.pending_hits import Blast, Hits, Threat
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter
from rules.gurps.model.target_numbers import can_roll, target_number


class Defence(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    DODGE_AND_DROP = "drop"
    DIVE = "dive"
    DODGE_AND_RETREAT = "dodge-retreat"
    PARRY_AND_RETREAT = "parry-retreat"
    BLOCK_AND_RETREAT = "block-retreat"
    NONE = "none"


class Way(NamedTuple):
    label: str
    basis: Defence
    move: str = ""
    bonus: int = 0
    aliases: tuple[str, ...] = ()


DROP, RETREAT = "drop", "retreat"
WAYS = {
    Defence.DODGE:             Way("Dodge",             Defence.DODGE, aliases=("duck",)),
    Defence.PARRY:             Way("Parry",             Defence.PARRY),
    Defence.BLOCK:             Way("Block",             Defence.BLOCK),
    Defence.DODGE_AND_DROP:    Way("Dodge and drop",    Defence.DODGE, DROP,    3, ("drop", "dive", "drop and dodge")),
    Defence.DIVE:              Way("Dive for cover",    Defence.DODGE, DROP,    3, ("drop", "dodge and drop", "yes")),
    Defence.DODGE_AND_RETREAT: Way("Dodge and retreat", Defence.DODGE, RETREAT, 3, ("retreating dodge",)),
    Defence.PARRY_AND_RETREAT: Way("Parry and retreat", Defence.PARRY, RETREAT, 1, ("retreating parry",)),
    Defence.BLOCK_AND_RETREAT: Way("Block and retreat", Defence.BLOCK, RETREAT, 1, ("retreating block",)),
}  # fmt: skip
NO_DEFENCE = Choice(
    key=Defence.NONE.value,
    label="No defence",
    aliases=("no defense", "none", "no", "no dodge", "don't defend", "take it", "take the hit"),
)


def _why_never(defender: Fighter, choice: str) -> str | None:
    basis = WAYS[Defence(choice)].basis if choice in WAYS else None
    if basis is Defence.PARRY and not can_roll(defender.sheet, RollFor.PARRY):
        return f"{defender.name} has no Parry, and no melee weapon to parry with."
    if basis is Defence.BLOCK and not can_roll(defender.sheet, RollFor.BLOCK):
        return f"{defender.name} has no Block, and no Shield skill."
    return None


REACTION = Reaction(
    "Defence",
    (*(Choice(key=each.value, label=way.label) for each, way in WAYS.items()), NO_DEFENCE),
    "the best that needs no drop or retreat",
    asks_players=True,
    why_never=_why_never,
)
VERBS = {Defence.DODGE: "dodges", Defence.PARRY: "parries", Defence.BLOCK: "blocks"}


def choose_or_ask(play: Play, target: int, threat: Hits | Blast, question: str) -> str | None:
    """The defence to take now, or None once its player has been asked."""
    choices, unasked = _offered(play, play[target], threat)
    return reaction_of(play, REACTION, target, question, choices, threat, unasked) if choices else Defence.NONE


def expected(play: Play, target: int, threat: Threat) -> tuple[Defence, Tally] | None:
    """The defence that the target will take unless its player chooses another, with its tally. None if it has none."""
    choices, unasked = _offered(play, play[target], threat)
    taken = Defence(likely_reaction(REACTION, play[target], choices, unasked)) if choices else Defence.NONE
    return None if taken is Defence.NONE else (taken, defences(play[target], threat)[taken])


def _offered(play: Play, defender: Fighter, threat: Threat) -> tuple[list[Choice], Defence]:
    """The defender's choices, and the one that the GM's characters take: the best that needs no drop or retreat."""
    open_to = {} if _why_defenceless(play, defender, threat) else defences(defender, threat)
    on_the_spot = sorted((each for each in open_to if not WAYS[each].move), key=lambda each: -open_to[each].total)
    choices = [
        Choice(key=each.value, label=WAYS[each].label, number=open_to[each].total, aliases=WAYS[each].aliases)
        for each in (*on_the_spot, *(each for each in open_to if each not in on_the_spot))
    ]
    return [*choices, NO_DEFENCE] if choices else [], on_the_spot[0] if on_the_spot else Defence.NONE


def _why_defenceless(play: Play, defender: Fighter, threat: Threat) -> str | None:
    if threat.critical:
        return "a critical hit allows none"
    if marker := play.out_of_fight(defender.id) or defender.marker(SURPRISED, ALL_OUT_ATTACK):
        return f"{defender.name} is marked {marker.name}"
    return "as the attack has it" if threat.no_defence else None


def defences(defender: Fighter, threat: Threat) -> dict[Defence, Tally]:
    posture = threat.posture or posture_of(defender)
    scores = _scores(defender, threat)
    can_drop = Posture.LYING not in (posture, posture_of(defender))
    can_retreat = not defender.has(STUNNED) and posture not in (Posture.KNEELING, Posture.SITTING)
    if isinstance(threat, Blast):
        allowed = {Defence.DODGE: not threat.explosion.yards_off, Defence.DIVE: can_drop}
    elif threat.melee:
        allowed = {each: can_retreat or not way.move for each, way in WAYS.items() if way.move != DROP}
    else:
        allowed = {Defence.DODGE: True, Defence.DODGE_AND_DROP: can_drop}
    return {
        each: scores[way.basis].plus(*threat.defence, Modifier(label=way.move, value=way.bonus))
        for each, way in WAYS.items()
        if allowed.get(each) and way.basis in scores
    }


def _scores(defender: Fighter, threat: Threat) -> dict[Defence, Tally]:
    rolls = {Defence.DODGE: RollFor.DODGE}
    if threat.melee:
        rolls[Defence.PARRY] = RollFor.PARRY
    if threat.melee and not defender.condition.blocked:
        rolls[Defence.BLOCK] = RollFor.BLOCK
    return {
        defence: target_number(defender, roll, posture=threat.posture)
        for defence, roll in rolls.items()
        if can_roll(defender.sheet, roll)
    }


def attempt(play: Play, target: int, threat: Threat, choice: str) -> Outcome | None:
    """Rolls the chosen defence, or returns None if the target makes none.

    The target may have changed since it was asked, so a choice that is no longer open gives way to a plainer one.
    """
    defender = play[target]
    if reason := _why_defenceless(play, defender, threat):
        play.say(Step(label="No defence", working=reason))
        return None
    if choice == Defence.NONE:
        if defender.player is not None:
            play.say(Step(label=f"{defender.name} does not defend"))
        return None
    open_to, wanted = defences(defender, threat), Defence(choice)
    taken = next((each for each in (wanted, WAYS[wanted].basis, Defence.DODGE) if each in open_to), None)
    if taken is not wanted:
        play.say(Step(label=f"{WAYS[wanted].label} is no longer open to {defender.name}"))
    if taken is None:
        return None

    way, tally = WAYS[taken], open_to[taken]
    roll, outcome = roll_against(play, tally)
    play.say(
        Step(
            label=f"{defender.name} {'dives' if taken is Defence.DIVE else VERBS[way.basis]} on {figure(tally.total)}",
            tally=tally if tally.modifiers else None,
            roll=roll,
            outcome=str(outcome) if outcome.success else "fails",
            reveals=target,
            redacted=f"{defender.name} {VERBS[way.basis]}"
            if outcome.success
            else f"{defender.name} fails to {way.basis}",
        )
    )
    play.section.conclude(
        Result.DEFENDED if outcome.success else Result.HIT,
        f"{defender.name} {VERBS[way.basis]} {threat.attacker}’s attack",
    )
    _apply_side_effects(play, defender, way)
    return outcome


def _apply_side_effects(play: Play, defender: Fighter, way: Way) -> None:
    if way.basis is Defence.PARRY:
        play.set(defender.id, parries=defender.condition.parries + 1)
    if way.basis is Defence.BLOCK:
        play.set(defender.id, blocked=True)
    if way.move == DROP:
        play.mark(defender.id, PRONE)
    if way.move == RETREAT:
        moved(play, defender.id)
    if defender.condition.aim:
        play.set(defender.id, aim=None)
        play.section.footnotes.append(f"Defending spoils {defender.name}’s aim")
