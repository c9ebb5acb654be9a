"""Active defence: what a target may do about hits, and asking its player."""

from enum import StrEnum

from rules.core.markers import PRONE
from rules.core.prompts import Choice
from rules.core.report import Modifier, Step, Tally
from rules.core.text import counted, figure
from rules.gurps.hits import Hits, Play
from rules.gurps.injury import suffer
from rules.gurps.markers import ALL_OUT_ATTACK, STUNNED, SURPRISED, Posture, posture_of
from rules.gurps.sheet import Fighter, hp_of
from rules.gurps.success import Outcome, roll_against


class Defence(StrEnum):
    DODGE = "dodge"
    DODGE_AND_DROP = "drop"
    NONE = "none"


_CHOICES = {
    Defence.DODGE: ("Dodge", "duck"),
    Defence.DODGE_AND_DROP: (
        "Dodge and drop",
        "drop",
        "dive",
        "dodge drop",
        "drop and dodge",
        "hit the dirt",
    ),
    Defence.NONE: ("No defence", "no defense", "none", "no", "no dodge", "take it", "take the hit"),
}
POSTURE = {Posture.KNEELING: -2, Posture.SITTING: -2, Posture.LYING: -3}


def hits_dodged(outcome: Outcome, hits: int) -> int:
    """One, and another for each point of margin. A critical success avoids them all."""
    if not outcome.success:
        return 0
    return hits if outcome.critical else min(hits, 1 + outcome.margin)


def face(play: Play, target: int, hits: Hits) -> None:
    """Asks a player how they defend. The GM's characters dodge where they stand."""
    defender = play[target]
    if defender.player is None or _why_defenceless(play, defender, hits):
        defend(play, target, hits, Defence.DODGE)
        return
    choices = [_choice(defence, tally.total) for defence, tally in _defences(defender, hits).items()]
    play.headline = f"{hits.attacker} is on target: {defender.name} must defend"
    question = f"How does {defender.name} defend against {counted(hits.count, 'hit')} from {hits.attacker}?"
    play.ask(target, question, [*choices, _choice(Defence.NONE, None)], hits)


def _choice(defence: Defence, number: int | None) -> Choice:
    label, *aliases = _CHOICES[defence]
    return Choice(key=defence.value, label=label, number=number, aliases=tuple(aliases))


def defend(play: Play, target: int, hits: Hits, choice: str) -> None:
    """Finishes an attack, against the target as it is now."""
    defender, dodged = play[target], 0
    if reason := _why_defenceless(play, defender, hits):
        play.say(Step(label="No defence", working=reason))
    elif choice == Defence.NONE:
        play.say(Step(label=f"{defender.name} does not defend"))
    else:
        dodged = _dodge(play, defender, hits, Defence(choice))

    landed = hits.count - dodged
    if landed:
        times = {1: "", 2: " twice"}.get(landed, f" {landed} times")
        play.headline = f"{hits.attacker} {'critically ' if hits.critical else ''}hits {defender.name}{times}"
        suffer(play, target, hits.replace(count=landed))
    else:
        play.headline = f"{defender.name} dodges {hits.attacker}’s attack"
    play.show(target)


def _why_defenceless(play: Play, defender: Fighter, hits: Hits) -> str | None:
    if hits.critical:
        return "a critical hit allows none"
    if marker := play.out_of_fight(defender.id) or defender.marker(SURPRISED, ALL_OUT_ATTACK):
        return f"{defender.name} is marked {marker.name}"
    return "as the attack states" if hits.no_defence else None


def _defences(defender: Fighter, hits: Hits) -> dict[Defence, Tally]:
    dodge, posture = defender.sheet.basic_dodge, hits.posture or posture_of(defender)
    reeling = hp_of(defender) * 3 < defender.sheet.max_hp
    modifiers = (
        Modifier(label="under ⅓ HP", value=-(dodge // 2) if reeling else 0),
        Modifier(label="stunned", value=-4 if defender.has(STUNNED) else 0),
        Modifier(label=posture.lower(), value=POSTURE.get(posture, 0)),
        Modifier(label="as stated", value=hits.defence),
    )
    standing = Tally(label="Dodge", base=dodge, modifiers=tuple(each for each in modifiers if each.value))
    if Posture.LYING in (posture, posture_of(defender)):
        return {Defence.DODGE: standing}
    dropping = standing.replace(modifiers=(*standing.modifiers, Modifier(label="drop", value=3)))
    return {Defence.DODGE: standing, Defence.DODGE_AND_DROP: dropping}


def _dodge(play: Play, defender: Fighter, hits: Hits, choice: Defence) -> int:
    defences = _defences(defender, hits)
    if choice not in defences:
        play.say(Step(label=f"{defender.name} is Prone by now, so cannot drop"))
        choice = Defence.DODGE
    tally = defences[choice]
    roll, outcome = roll_against(play, tally)
    dodged = hits_dodged(outcome, hits.count)
    play.say(
        Step(
            label=f"{defender.name} dodges on {figure(tally.total)}",
            tally=tally if tally.modifiers else None,
            roll=roll,
            outcome=str(outcome) if outcome.success else "fails",
            note=f"avoids {dodged} of {hits.count}" if dodged and hits.count > 1 else "",
            reveals=defender.id,
        )
    )
    if choice is Defence.DODGE_AND_DROP:
        play.mark(defender.id, PRONE)
    if defender.condition.aim:
        play.set(defender.id, aim=None)
        play.say(Step(label=f"Defending spoils {defender.name}’s aim"))
    return dodged
