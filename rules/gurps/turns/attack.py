"""The attacks of a turn: one, or several on one card."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.base.budget import Work
from rules.core.base.refusal import NotApplied, Refusal
from rules.core.base.text import counted, listed
from rules.core.combat.attacks import expand_again
from rules.core.engine.report_draft import IN_FULL
from rules.core.model.events import Deed, Result
from rules.core.model.markers import SUPPRESSED
from rules.core.model.modifiers import Tally
from rules.core.model.report import Step
from rules.gurps.attacks.commitment import to_repeat
from rules.gurps.attacks.fast_draw import fast_draw_of, roll_fast_draw
from rules.gurps.attacks.weapon_choice import weapon_for
from rules.gurps.basics.success import RollFor, resist
from rules.gurps.defence.choosing import ask_each_once
from rules.gurps.melee.options import without_restatements
from rules.gurps.model.declarations import Attack, Technique
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.hands import holding_also
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import target_number
from rules.gurps.model.weapon import Weapon
from rules.gurps.turns import one_attack
from rules.gurps.turns.one_attack import OnePlan
from rules.gurps.turns.parts import parts_of
from rules.gurps.turns.several_attacks import attacks_in


@dataclass(frozen=True)
class Several:
    plans: Sequence[OnePlan]
    """As things stand before the first. Each later one is planned again when its moment comes."""
    attacks: Sequence[Attack]
    parts: Sequence[Attack]
    """As they were typed, without the second blows that their options add."""

    @property
    def attack(self) -> Attack:
        return self.attacks[0]

    @property
    def is_ranged(self) -> bool:
        return all(each.is_ranged for each in self.plans)

    def perform(self, play: Play, actor: Fighter) -> None:
        since, results, whole = play.last_id, list[Result | None](), play.section
        for nth, attack in enumerate(self.attacks):
            with play.subsection(folded=len(self.attacks) > IN_FULL):
                play.section.forced, play.section.by_order = whole.forced, whole.by_order
                play.report.begin(Deed.ATTACK, actor.id, *attack.named)
                _make(play, play[actor.id], attack, None if nth else self.plans[0])
                play.section.assumed = [each for each in play.section.assumed if each not in whole.assumed]
                play.record()
                if attack.technique is not Technique.FEINT:
                    results.append(play.section.result)
        ask_each_once(play, since)
        self._remember(play, actor)
        self._conclude(play, actor, results, since)

    def _remember(self, play: Play, actor: Fighter) -> None:
        """For `again`, with the target and the weapon that the first part turned out to mean."""
        (first, *further), made = map(to_repeat, self.parts), self.plans[0].attack
        target, weapon = first.target if first.named else made.target, first.weapon or made.weapon
        play.set(actor.id, last_attack=first.replace(target=target, weapon=weapon, further=further, narration=""))

    def _conclude(self, play: Play, actor: Fighter, results: Sequence[Result | None], since: int) -> None:
        asked = [play[each.character].name for each in play.prompts.values() if each.id > since and not each.ask.for_gm]
        landed, made = sum(each in (Result.HIT, Result.SUCCEEDED) for each in results), counted(len(results), "attack")
        does = actor.name if len(results) == len(self.attacks) else f"{actor.name} feints, and"
        targets = listed(
            dict.fromkeys(play.public_name(each) for attack in self.attacks for each in attack.named), most=4
        )
        if not results:
            headline = f"{actor.name} makes {counted(len(self.attacks), 'feint')} at {targets}"
        elif asked:
            headline = f"{does} makes {made}: {listed(asked)} must defend"
        else:
            headline = f"{does} lands {landed or 'none'} of {made} on {targets}"
        play.section.conclude(Result.HIT if landed else Result.MISSED if results and not asked else None, headline)
        play.section.subtitle, play.section.omit_from_summary = _options_of(self.attacks), True


def _make(play: Play, actor: Fighter, attack: Attack, planned: OnePlan | None) -> None:
    """The attacks before it may have felled its target, knocked it out of reach, or emptied the gun."""
    try:
        if out := play.out_of_fight(actor.id):
            play.forbid(f"{actor.name} is {out.name}.")
        planned = planned or one_attack.plan(play, actor, attack)
    except Refusal as refusal:
        play.section.headline, play.section.omit_from_summary = f"{actor.name}’s next attack is not made", True
        play.say(Step(working=refusal.reason, reveals=actor.id))
        return
    if attack.among.wasted:
        play.section.footnotes.append(f"{counted(attack.among.wasted, 'round')} wasted on the way")
    elif attack.among.sprayed and attack.apart is None and not actor.square:
        play.section.assume("it stands beside the last target")
    since = play.last_id
    planned.perform(play, actor)
    if play.section.result is None and play.last_id > since:
        play.section.headline = f"{actor.name} is on target against {listed(map(play.public_name, attack.named))}"


def _options_of(attacks: Sequence[Attack]) -> str:
    options = (
        attacks[0].all_out and f"All-Out Attack ({attacks[0].all_out.capitalize()})",
        any(each.rapid for each in attacks) and "Rapid Strike",
        any(each.dual for each in attacks) and "Dual-Weapon Attack",
        attacks[-1].among.sprayed and "Spraying fire",
    )
    return ", ".join(each for each in options if isinstance(each, str))


def plan(play: Play, actor: Fighter, declared: Attack) -> OnePlan | Several:
    last, declared = actor.condition.last_attack, without_restatements(declared)
    if declared.again and last and last.crowd and (declared.target or declared.crowd):
        raise Refusal("The last attack was on several characters, so to change any of them, type the whole attack.")
    if any(each.one_defence for each in (declared, *declared.further)):
        raise Refusal("A modifier goes on every defence alike. The defender can add one to /answer.", "defence -2")
    if option := next((each.unsupported for each in (declared, *declared.further) if each.unsupported), None):
        raise NotApplied(
            f"{option} has no rule here. Give its modifiers yourself, and name it in quotes.",
            "-2 to hit",
            "+2 damage",
            "defence -2",
        )
    attack = expand_again(play, actor, declared)
    if declared.again and last and last.further and not declared.further:
        attack = attack.replace(further=[declared.repeating(each) for each in last.further])
    parts = parts_of(play, actor, attack)
    attacks = attacks_in(play, actor, parts)
    first = one_attack.plan(play, actor, attacks[0])
    _fast_draw_in(play, actor, [first.attack, *attacks[1:]])
    if not attacks[1:]:
        return first
    arrived = actor.replace(square=attacks[0].to or actor.square)
    play.budget.spend(Work.DEED, len(attacks))
    return Several([first, *(one_attack.plan(play, arrived, each) for each in attacks[1:])], attacks, parts)


def will_to_attack(actor: Fighter) -> Tally | None:
    """The Will roll that the Suppressed must make to attack at all."""
    return target_number(actor, RollFor.WILL) if actor.has(SUPPRESSED) and not actor.condition.attacks_left else None


def _fast_draw_in(play: Play, actor: Fighter, attacks: Sequence[Attack]) -> tuple[Weapon, Tally] | None:
    """The weapon of the first attack that says `fast-draw`, and the roll for it. Refuses without the skill."""
    attack = next((each for each in attacks if each.fast_draw), None)
    if attack is None:
        return None
    weapon = weapon_for(play, actor, attack)
    if tally := fast_draw_of(actor, weapon):
        return weapon, tally
    raise Refusal(
        f"{actor.name} has no Fast-Draw skill for the {weapon.item}.", f"/act description:ready {weapon.item}"
    )


def _draws_in_time(play: Play, actor: Fighter, weapon: Weapon, tally: Tally) -> bool:
    play.set(actor.id, in_hand=holding_also(actor, weapon))
    if roll_fast_draw(play, actor, tally):
        return True
    play.section.conclude(Result.PREVENTED, f"{actor.name} spends the turn drawing the {weapon.item}")
    return False


def perform(play: Play, actor: Fighter, planned: OnePlan | Several) -> None:
    will = will_to_attack(actor)
    if will and not resist(play, actor.id, "Suppressed: Will", will, "dares to attack").success:
        play.section.conclude(Result.PREVENTED, f"{actor.name} is too suppressed to attack")
        return
    attacks = [each.attack for each in planned.plans] if isinstance(planned, Several) else [planned.attack]
    if (fast_draw := _fast_draw_in(play, actor, attacks)) and not _draws_in_time(play, actor, *fast_draw):
        return
    planned.perform(play, play[actor.id])
    left = planned.attack.among.attacks_left
    goes_on = bool(left) and actor.id in play.fight.up and not play.out_of_fight(actor.id)
    if goes_on or actor.condition.attacks_left:
        play.set(actor.id, attacks_left=left if goes_on else None)
    if goes_on:
        play.section.turn_goes_on = True
        play.report.show(actor.id)
    elif left and not play.fight.order:
        play.section.footnotes.append("With no fight running, each command is a whole turn")
