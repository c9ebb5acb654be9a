"""Hits meeting their target: the defence, then each wound."""

from collections.abc import Sequence

from rules.core.base.text import counted, how_often
from rules.core.model.events import Result
from rules.core.model.report import Step
from rules.gurps.basics.contests import Contender
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.success import Outcome
from rules.gurps.defence import blocking_spells
from rules.gurps.defence.choosing import choose_or_ask
from rules.gurps.defence.rolling import attempt
from rules.gurps.defence.ways import BEST, FEVERISH
from rules.gurps.harm import close_combat, untyped
from rules.gurps.harm.hit_placement import landings
from rules.gurps.harm.injury import suffer
from rules.gurps.harm.losses import spend_effort, spend_energy
from rules.gurps.harm.riders import wounds_from
from rules.gurps.harm.unapplied import left_to_the_gm
from rules.gurps.harm.wounding import Striking, Wound
from rules.gurps.model.pending_hits import Harm, Hits, Threat
from rules.gurps.model.play import Play


def hits_avoided(outcome: Outcome, hits: int, per_shell: int = 1) -> int:
    """How many hits a defence avoids: one, and another for each point of margin. A critical success avoids them all."""
    if not outcome.success:
        return 0
    return hits if outcome.critical else min(hits, (1 + outcome.margin) * per_shell)


def offer_defence(play: Play, target: int, hits: Hits) -> None:
    name, coming = play[target].name, counted(hits.count, "shell" if hits.cone else "hit")
    question = f"How does {name} defend against {_kind_of(hits) or coming} from {hits.attacker}?"
    play.section.headline = f"{hits.attacker} is on target: {name} must defend"
    if choice := choose_or_ask(play, target, hits, question):
        resolve_hits(play, target, hits, choice)


def _kind_of(hits: Hits) -> str:
    if hits.grip or hits.rebound:
        return "a grapple" if hits.grip else "a slam"
    return f"an attack on the {hits.at_item}" if hits.at_item else "a blow" if hits.melee else ""


def defend(play: Play, target: int, threat: Threat, choice: str) -> Outcome | None:
    """Rolls the defence, and pays for any spell or extra effort in it."""
    if not choice.startswith(blocking_spells.KEY_BEGINS):
        outcome = attempt(play, target, threat, choice)
    elif spell := blocking_spells.open_to(play, play[target], threat).get(choice):
        outcome = blocking_spells.roll(play, target, threat, spell)
        spend_energy(play, target, blocking_spells.cost_of(spell), outcome)
    else:
        play.say(Step(label=f"That spell is no longer open to {play[target].name}"))
        outcome = attempt(play, target, threat, BEST)
    if outcome and FEVERISH in threat.defence:
        spend_effort(play, target, "Feverish defence")
    return outcome


def resolve_hits(play: Play, target: int, hits: Hits, choice: str) -> None:
    """Finishes an attack, against the target as it is now."""
    said_before = len(play.section.steps)
    outcome = defend(play, target, hits, choice)
    avoided = hits_avoided(outcome, hits.count, hits.per_shell) if outcome else 0
    if avoided and hits.count > 1:
        _say_how_many_it_avoids(play, said_before, avoided, hits.count)
    play.report.show(target)
    if avoided == hits.count:
        return
    hits = hits.replace(count=hits.count - avoided)
    if hits.grip or hits.rebound or hits.disarming:
        _come_to_grips(play, target, hits)
    elif hits.at_item:
        close_combat.strike_a_weapon(play, target, hits)
    elif hits.harm.damage.type is DamageType.UNTYPED:
        untyped.roll_and_ask(play, target, hits)
        play.section.conclude(Result.HIT, f"{hits.attacker} hits {play[target].name}{how_often(hits.count)}")
    else:
        land(play, target, hits)


def _say_how_many_it_avoids(play: Play, said_before: int, avoided: int, count: int) -> None:
    """On the defence's own line, unless it came with other rolls, as for keeping hold of a spell."""
    steps, note = play.section.steps, f"avoids {avoided} of {count}"
    own, *others = (nth for nth in range(said_before, len(steps)) if steps[nth].roll)
    if others:
        play.say(Step(working=f"The defence {note}"))
    else:
        steps[own] = steps[own].replace(note=note, redacted=steps[own].redacted + (" some" if avoided < count else ""))


def _come_to_grips(play: Play, target: int, hits: Hits) -> None:
    """These need the attacker, who may have fallen or left while the answer was awaited."""
    attacker = hits.by or 0
    if (
        attacker not in play.characters
        or play.out_of_fight(attacker)
        or (hits.grip and play[attacker].square != hits.origin)
    ):
        play.section.conclude(Result.PREVENTED, f"{hits.attacker} is no longer able to reach {play[target].name}")
    elif hits.grip:
        close_combat.take_hold(play, attacker, hits.grip.replace(target=target))
    elif hits.rebound:
        close_combat.collide(
            play, attacker, target, hits.harm, Harm(damage=hits.rebound, pushes=False), critical=hits.critical
        )
        play.section.conclude(Result.HIT, f"{hits.attacker} slams into {play[target].name}", critical=hits.critical)
    elif hits.disarming and hits.at_item:
        close_combat.disarm(play, Contender(attacker, hits.disarming), target, hits.at_item)


def land(play: Play, target: int, hits: Hits, totals: Sequence[int] = ()) -> None:
    """`totals` is the damage of each hit, if that has been rolled already."""
    name, harm = play[target].name, hits.harm
    does_nothing = harm.damage.is_special and not (harm.linked or harm.follow_up)
    landed = hits.count if does_nothing else sum(not each.is_a_rider for each in wound(play, target, hits, totals))
    if landed and hits.effect:
        play.say(left_to_the_gm(hits.effect))
    if hits.cone and not landed:
        play.section.conclude(Result.MISSED, f"{hits.attacker}’s pellets all pass {name} by")
        return
    times = f" with {counted(landed, 'pellet')}" if hits.cone else how_often(landed)
    does = ("critically " if hits.critical else "") + ("hits" if harm.damage.wounds else "shoves")
    play.section.conclude(Result.HIT, f"{hits.attacker} {does} {name}{times}", critical=hits.critical)


def wound(play: Play, target: int, hits: Hits, totals: Sequence[int] = ()) -> list[Wound]:
    """Places each hit and applies its wound. In a critical hit, only the first rolls on the critical table."""
    victim, rolled = play[target], iter(totals)
    striking = Striking(play, victim, hits.harm)
    wounds = [
        each
        for nth, landing in enumerate(landings(play, victim.sheet, hits))
        for each in wounds_from(striking, landing, critical=hits.critical and not nth, rolled=next(rolled, None))
    ]
    suffer(play, target, wounds, hits.origin)
    return wounds
