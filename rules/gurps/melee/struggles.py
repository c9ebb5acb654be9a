"""Attacks that are contests, with no roll to hit and no defence: feints, and what follows a grapple."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import ClassVar, TypeAlias

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, signed
from rules.core.combat.attacks import merge_modifiers
from rules.core.model.events import Result
from rules.core.model.markers import PRONE
from rules.core.model.modifiers import Modifier, Tally
from rules.core.probability.chances import Chances, mapped
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.commitment import commit_to
from rules.gurps.attacks.unarmed import GRAPPLERS_BONUS_FROM, bare_handed, steps_reached
from rules.gurps.basics.contests import Contender, Contest, contest_chances, roll_contest
from rules.gurps.basics.damage import Damage, DamageType
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.markers import GRAPPLED, PINNED, STUNNED
from rules.gurps.basics.skills import SHIELD, SUMO, UNARMED_SKILLS, WRESTLING
from rules.gurps.harm.hit_placement import Landing
from rules.gurps.harm.injury import suffer
from rules.gurps.harm.unapplied import left_to_the_gm
from rules.gurps.harm.wounding import strike
from rules.gurps.melee import blows, options
from rules.gurps.melee.body_blows import GRAPPLING_SKILLS, NO_DAMAGE
from rules.gurps.model.declarations import Attack, Maneuver, Technique
from rules.gurps.model.fighter import Edge, Fighter, Grip
from rules.gurps.model.hands import has_off_hand, has_weapon_hand
from rules.gurps.model.holds import grip_of
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import attribute_number, best_of_dx_and
from rules.gurps.model.weapon import Weapon

BOTH_HANDS, PINNING, STUNNED_HOLDER, CHOKING_WITH_ONE_HAND = 5, 5, -4, -5
_NECK = Location(Part.NECK)
_OF_BLOWS = {
    "deceptive": "deceptive", "telegraphic": "telegraphic", "strong": "strong", "mighty": "mighty blows",
    "chinks": "chinks", "at_weapon": "a weapon", "extra_damage": "damage", "all_out_damage": "damage",
    "defence": "a defence", "no_defence": "no defence", "aimed": "aim", "shots": "shots", "pop_up": "pop-up",
}  # fmt: skip


@dataclass(frozen=True)
class Struggle(ABC):
    attack: Attack
    target: Fighter
    weapon: Weapon
    mine: Tally
    theirs: Tally

    is_ranged: ClassVar[bool] = False
    aim: ClassVar[str]
    """What it is for, as the odds name it."""

    def gain(self, contest: Contest) -> int:
        """By how much it has worked. It has not, unless this is above 0."""
        return contest.lead

    @abstractmethod
    def _settle(self, play: Play, actor: Fighter, gain: int) -> str:
        """Applies the result, and returns the headline."""

    def perform(self, play: Play, actor: Fighter) -> None:
        commit_to(play, actor, self.weapon, self.attack, self.attack.range)
        gain = self.gain(roll_contest(play, Contender(actor.id, self.mine), Contender(self.target.id, self.theirs)))
        play.section.conclude(Result.SUCCEEDED if gain > 0 else Result.FAILED, self._settle(play, actor, gain))
        play.report.show(self.target.id, actor.id)

    def gains(self) -> Chances[int]:
        return mapped(contest_chances(self.mine, self.theirs), self.gain)


class Feint(Struggle):
    aim = "The feint works"

    def gain(self, contest: Contest) -> int:
        if not contest.mine.success:
            return 0
        return contest.lead if contest.theirs.success else contest.mine.margin

    def _settle(self, play: Play, actor: Fighter, gain: int) -> str:
        play.section.subtitle = self.weapon.item
        if gain <= 0:
            return f"{self.target.name} is not taken in by {actor.name}’s feint"
        play.set(actor.id, feint=Edge(against=self.target.id, size=gain, is_new=True))
        return f"{actor.name} feints, and {self.target.name} will defend at {signed(-gain)}"


class BreakFree(Struggle):
    aim = "It breaks free"

    def _settle(self, play: Play, actor: Fighter, gain: int) -> str:
        if gain <= 0:
            return f"{actor.name} cannot break free of {self.target.name}"
        play.unmark(actor.id, GRAPPLED, PINNED, by=self.target.id)
        return f"{actor.name} breaks free of {self.target.name}"


class Takedown(Struggle):
    aim = "The takedown works"

    def _settle(self, play: Play, actor: Fighter, gain: int) -> str:
        """The loser falls, and loses any hold that it had on the winner."""
        if not gain:
            return f"{actor.name} cannot take {self.target.name} down"
        winner, loser = (actor, self.target) if gain > 0 else (self.target, actor)
        play.mark(loser.id, PRONE)
        play.unmark(winner.id, GRAPPLED, by=loser.id)
        return f"{actor.name} takes {loser.name} down" if gain > 0 else f"{actor.name} tries a takedown, and falls"


class Pin(Struggle):
    aim = "The pin is won in this turn"

    def gain(self, contest: Contest) -> int:
        return contest.regular_lead

    def _settle(self, play: Play, actor: Fighter, gain: int) -> str:
        if gain > 0:
            play.mark(self.target.id, PINNED, by=actor.id)
            return f"{actor.name} pins {self.target.name}"
        return (
            f"{self.target.name} fights off the pin" if gain else f"{actor.name} has not pinned {self.target.name} yet"
        )


class Choke(Struggle):
    aim = "The choke hurts"

    @staticmethod
    def harm(gain: int) -> Harm:
        return Harm(damage=Damage(str(gain), DamageType.CRUSHING), pushes=False)

    def _settle(self, play: Play, actor: Fighter, gain: int) -> str:
        if gain <= 0:
            return f"{self.target.name} withstands {actor.name}’s choke"
        wound = strike(play, play[self.target.id], self.harm(gain), Landing(_NECK))
        suffer(play, self.target.id, [wound])
        if wound.injury:
            play.say(left_to_the_gm("suffocation, while the hold lasts (B370, B436)"))
        return f"{actor.name} chokes {self.target.name}"


def plan_feint(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> Feint:
    _require_nothing_unused(attack)
    if target.sheet.is_inanimate or play.out_of_fight(target.id):
        play.forbid(f"{target.name} makes no defence, so a feint would gain nothing.")
    blows.require_reach(play, actor, target, weapon, attack)
    known = [
        *options.for_the_striker(actor, target, weapon, attack),
        *to_hit.for_darkness(play, actor, target, attack, attack.range or 1),
    ]
    mine = to_hit.tallied(weapon, attack, known)
    mine = to_hit.capped(mine, options.MOST_ON_THE_MOVE) if options.is_on_the_move(attack) else mine
    theirs = best_of_dx_and(target, (SHIELD, *UNARMED_SKILLS))
    for each in target.sheet.weapons:
        if each.is_melee and each.skill > theirs.base:
            theirs = theirs.replace(label=each.item, base=each.skill)
    return Feint(attack, target, weapon, mine, theirs)


def plan_in_a_hold(play: Play, actor: Fighter, target: Fighter, attack: Attack) -> Struggle:
    """Breaking free, a takedown, a pin or a choke."""
    assert attack.technique
    _require_nothing_unused(attack)
    if attack.maneuver is not Maneuver.ATTACK and not attack.among.has_others:
        raise Refusal(f"{attack.maneuver} adds nothing to this contest. Leave it out.")
    if attack.technique is not Technique.BREAK_FREE and (
        attack.to or attack.steps or attack.maneuver is Maneuver.MOVE_AND_ATTACK
    ):
        raise Refusal(f"Moving would end {actor.name}’s hold. Leave the step out.")
    kind, mine, theirs = _IN_A_HOLD[attack.technique](play, actor, target, attack)
    mine = mine.replace(modifiers=merge_modifiers(mine.modifiers, attack.modifiers))
    return kind(attack, target, bare_handed(attack.technique.capitalize(), 0, NO_DAMAGE), mine, theirs)


def _require_nothing_unused(attack: Attack) -> None:
    """Among several attacks, such words are for the others."""
    unused = dict.fromkeys(word for field, word in _OF_BLOWS.items() if getattr(attack, field))
    if unused and not attack.among.has_others:
        raise Refusal(f"This is a contest, with no roll to hit and no defence. Leave out {listed(unused)}.")


def _strength(fighter: Fighter, skills: Iterable[str], *situation: Modifier) -> Tally:
    """ST, with the better of what these skills add."""
    bonus, skill = max((steps_reached(fighter.sheet, each, GRAPPLERS_BONUS_FROM), each) for each in skills)
    return attribute_number(fighter, "ST", Modifier(label=skill, value=bonus), *situation)


def _hold_on(play: Play, holder: Fighter, victim: Fighter, part: Part | None = None) -> Grip:
    """A Grappled marker from the GM counts as anyone's hold, with both hands, wherever it is needed."""
    grip = grip_of(play, holder)
    if not grip or grip.target != victim.id:
        grip = Grip(target=victim.id, part=part or Part.TORSO)
        if not any(marker.name == GRAPPLED and not marker.by for marker in victim.markers):
            play.forbid(f"{holder.name} has not grappled {victim.name}.", f"grapple {victim.name}’s {grip.part}")
    if part and grip.part is not part:
        held = f"That needs a hold on the {part}, and {holder.name} has {victim.name}’s {grip.part}."
        play.forbid(held, f"grapple {victim.name}’s {part}")
    return grip


def _is_with_both_hands(holder: Fighter, grip: Grip) -> bool:
    return not grip.one_handed and has_weapon_hand(holder) and has_off_hand(holder)


_Sides: TypeAlias = tuple[type[Struggle], Tally, Tally]


def _breaking_free(play: Play, actor: Fighter, holder: Fighter, _: Attack) -> _Sides:
    grip = _hold_on(play, holder, actor)
    is_pinning = any(each.name == PINNED and each.by in (None, holder.id) for each in actor.markers)
    advantages = (
        Modifier(label="both hands", value=BOTH_HANDS if _is_with_both_hands(holder, grip) else 0),
        Modifier(label="pin", value=PINNING if is_pinning else 0),
        Modifier(label="stunned", value=STUNNED_HOLDER if holder.has(STUNNED) else 0),
    )
    return BreakFree, _strength(actor, (WRESTLING, SUMO)), _strength(holder, (WRESTLING, SUMO), *advantages)


def _taking_down(play: Play, actor: Fighter, target: Fighter, _: Attack) -> _Sides:
    _hold_on(play, actor, target)
    if target.has(PRONE):
        play.forbid(f"{target.name} is down already.", f"pin {target.name}")
    mine, theirs = (
        max(_strength(each, (WRESTLING, SUMO)), best_of_dx_and(each, GRAPPLING_SKILLS), key=attrgetter("total"))
        for each in (actor, target)
    )
    return Takedown, mine, theirs


def _pinning(play: Play, actor: Fighter, target: Fighter, _: Attack) -> _Sides:
    _hold_on(play, actor, target, Part.TORSO)
    if target.has(PINNED):
        play.forbid(f"{target.name} is Pinned already.")
    if not target.has(PRONE):
        play.forbid(f"Only a foe that is down can be pinned, and {target.name} is not.", f"takedown {target.name}")
    return Pin, _strength(actor, [WRESTLING]), _strength(target, [WRESTLING])


def _choking(play: Play, actor: Fighter, target: Fighter, attack: Attack) -> _Sides:
    one_handed = not _is_with_both_hands(actor, _hold_on(play, actor, target, Part.NECK)) or attack.one_handed
    mine = _strength(actor, [WRESTLING], Modifier(label="one hand", value=CHOKING_WITH_ONE_HAND if one_handed else 0))
    return Choke, mine, max(_strength(target, [WRESTLING]), attribute_number(target, "HT"), key=attrgetter("total"))


_IN_A_HOLD = {
    Technique.BREAK_FREE: _breaking_free,
    Technique.TAKEDOWN: _taking_down,
    Technique.PIN: _pinning,
    Technique.CHOKE: _choking,
}
IN_A_HOLD = tuple(_IN_A_HOLD)
