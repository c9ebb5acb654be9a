"""Hits meeting their target: the defence, then each wound."""

from rules.core.base.text import counted, how_often
from rules.core.model.events import Result
from rules.core.model.report import Step
from rules.gurps.basics.success import Outcome
from rules.gurps.harm import defence
from rules.gurps.harm.hit_placement import landings
from rules.gurps.harm.injury import suffer
from rules.gurps.harm.wounding import Wound, strike
from rules.gurps.model.pending_hits import Hits
from rules.gurps.model.play import Play


def hits_avoided(outcome: Outcome, hits: int, per_shell: int = 1) -> int:
    """How many hits a defence avoids: one, and another for each point of margin. A critical success avoids them all."""
    if not outcome.success:
        return 0
    return hits if outcome.critical else min(hits, (1 + outcome.margin) * per_shell)


def left_to_the_gm(effect: str) -> Step:
    return Step(label="For the GM to apply", working=effect)


def offer_defence(play: Play, target: int, hits: Hits) -> None:
    name, coming = play[target].name, counted(hits.count, "shell" if hits.cone else "hit")
    question = f"How does {name} defend against {'a blow' if hits.melee else coming} from {hits.attacker}?"
    play.section.headline = f"{hits.attacker} is on target: {name} must defend"
    if choice := defence.choose_or_ask(play, target, hits, question):
        resolve_hits(play, target, hits, choice)


def resolve_hits(play: Play, target: int, hits: Hits, choice: str) -> None:
    """Finishes an attack, against the target as it is now."""
    outcome = defence.attempt(play, target, hits, choice)
    avoided = hits_avoided(outcome, hits.count, hits.per_shell) if outcome else 0
    if avoided and hits.count > 1:
        play.section.steps[-1] = play.section.steps[-1].replace(note=f"avoids {avoided} of {hits.count}")
    play.report.show(target)
    if avoided == hits.count:
        return
    hits, name = hits.replace(count=hits.count - avoided), play[target].name
    landed = hits.count if hits.harm.damage.is_special else len(wound(play, target, hits))
    if landed and hits.effect:
        play.say(left_to_the_gm(hits.effect))
    if hits.cone and not landed:
        play.section.conclude(Result.MISSED, f"{hits.attacker}’s pellets all pass {name} by")
        return
    times = f" with {counted(landed, 'pellet')}" if hits.cone else how_often(landed)
    play.section.conclude(
        Result.HIT,
        f"{hits.attacker} {'critically ' if hits.critical else ''}hits {name}{times}",
        critical=hits.critical,
    )


def wound(play: Play, target: int, hits: Hits) -> list[Wound]:
    """Places each hit and applies its wound. In a critical hit, only the first rolls on the critical table."""
    victim = play[target]
    wounds = [
        strike(play, victim, hits.harm, landing, critical=hits.critical and not nth)
        for nth, landing in enumerate(landings(play, victim.sheet.body, hits))
    ]
    suffer(play, target, wounds)
    return wounds
