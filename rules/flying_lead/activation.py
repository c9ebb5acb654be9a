"""Activation: rolling for actions, alone or as a group, and the turnover that two failures bring."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal, Unclear
from rules.core.base.text import counted, listed, name_key
from rules.core.model.events import Result
from rules.core.model.markers import GONE_TO_GROUND, SHAKEN
from rules.flying_lead.declarations import Activate
from rules.flying_lead.figures import Figure, Play
from rules.flying_lead.markers import OVERWATCH
from rules.flying_lead.quality import face_needed, roll_quality
from rules.flying_lead.rolls import ACTIVATION

MOST_DICE = 3
FAILURES_FOR_A_TURNOVER = 2
LARGEST_GROUP = 5
ACTIONS_TO_RECOVER_IF_SHAKEN = 2


def require_steady(play: Play, actor: Figure) -> None:
    if marker := actor.marker(GONE_TO_GROUND, SHAKEN):
        crawl = ["/act description:crawl to D7"] if may_crawl(actor) and actor.square else []
        play.forbid(
            f"{actor.name} is {marker.name}, and can do nothing but recover.", "/act description:recover", *crawl
        )


def may_crawl(figure: Figure) -> bool:
    return figure.has(SHAKEN) and not figure.condition.has_crawled


def counts_actions(play: Play, figure: Figure) -> bool:
    """Whether the figure's actions are being counted, which is only during its own turn of a fight."""
    return figure.id in play.fight.up


def can_act(figure: Figure) -> bool:
    """Whether the figure has yet to activate, or has actions that it can use. One action is no use to the Shaken."""
    actions = figure.condition.actions
    return actions is None or actions >= (ACTIONS_TO_RECOVER_IF_SHAKEN if figure.has(SHAKEN) else 1)


def commands(figure: Figure) -> tuple[str, ...]:
    if figure.has(GONE_TO_GROUND, SHAKEN):
        return ("/act recover",)
    return ("/act activate 2",) if figure.condition.actions is None else ("/attack", "/act")


def require_can_activate(play: Play, actor: Figure, dice: int) -> None:
    if counts_actions(play, actor) and (left := actor.condition.actions) is not None:
        play.forbid(f"{actor.name} has activated already, and has {counted(left, 'action')} left.")
    if actor.has(SHAKEN) and dice != MOST_DICE:
        play.forbid(f"{actor.name} is Shaken, so must activate with 3 dice.", "/act description:recover")


def require_actions(play: Play, figure: Figure, cost: int) -> None:
    left = figure.condition.actions
    if left is None:
        play.forbid(
            f"{figure.name} must activate first, with 1, 2 or 3 dice. Two failures end the side’s turn.",
            "/act description:activate 2",
            *([f"activate 2, {play.section.typed}"] if 0 < len(play.section.typed) < 80 else []),
            unless={f"Activate with {dice}": f"activate {dice}" for dice in (1, 2, 3)},
        )
    elif left < cost:
        play.forbid(f"That takes {counted(cost, 'action')}, and {figure.name} has {left} left.", "/turn done")


def spend(play: Play, figure: int, cost: int) -> None:
    """Takes `cost` from the figure's actions. Doing anything also takes it off Overwatch."""
    left = play[figure].condition.actions
    play.set(figure, actions=left and max(0, left - cost), activated=0, just_moved=False)
    play.unmark(figure, OVERWATCH)


def activate(play: Play, actor: Figure, figures: Sequence[Figure], dice: int) -> int:
    """Rolls against the figures' worst Quality, and returns the successes. Each is one action for every figure."""
    worst = max(figures, key=lambda each: face_needed(each, ACTIVATION))
    won, step = roll_quality(play, worst, "Activation", dice, kind=ACTIVATION)
    turnover = dice - won >= FAILURES_FOR_A_TURNOVER
    outcome = counted(won, "action") + (", and a turnover" if turnover else "")
    play.say(step.replace(outcome=outcome, redacted=f"Activation: {outcome}"))
    if counts_actions(play, actor):
        for figure in figures:
            play.set(figure.id, actions=won)
        if turnover:
            _turn_over(play, actor)
    return won


def yet_to_activate(play: Play) -> list[Figure]:
    play.budget.spend(Work.CHARACTER_LOOKED_AT, len(play.characters))
    to_come = (play.characters.get(each) for wave in (play.fight.up, *play.fight.waves) for each in wave)
    return [each for each in to_come if each and each.condition.actions is None and not play.out_of_fight(each.id)]


def _turn_over(play: Play, actor: Figure) -> None:
    """Applies a turnover: the side's figures that have not yet activated get no actions this round.

    It is an event of its own, so that the log tells it whatever the figure goes on to do.
    """
    losers = [each for each in yet_to_activate(play) if each.team == actor.team]
    for loser in losers:
        play.set(loser.id, actions=0)
    if losers:
        with play.subsection():
            play.section.headline = f"Turnover: no turn for {listed(each.name for each in losers)}"
            play.record()


@dataclass(frozen=True)
class Activation:
    figures: Sequence[Figure]
    dice: int
    by_a_leader: bool = False


def plan(play: Play, actor: Figure, declared: Activate) -> Activation:
    dice = declared.dice or (MOST_DICE if actor.has(SHAKEN) else None)
    if dice is None:
        reason = "Say how many dice: 1, 2 or 3. Two failures end the side’s turn."
        raise Unclear(reason, "activate 2", choices={str(each): f"{each} dice" for each in (1, 2, 3)})
    named = [play[each] for each in dict.fromkeys(declared.group)]
    if not (declared.fireteam or any(each.id != actor.id for each in named)):
        require_can_activate(play, actor, dice)
        return Activation([actor], dice)

    fireteam = fireteam_of(play, actor)
    fresh = not (counts_actions(play, actor) and actor.condition.actions is not None)
    if fireteam and fresh and all(each in fireteam for each in named):
        ready = {each.id for each in (yet_to_activate(play) if counts_actions(play, actor) else fireteam)}
        others = named or [each for each in fireteam if each.id in ready and not each.has(SHAKEN)]
        group = Activation([actor, *(each for each in others if each.id != actor.id)], dice)
    else:
        waiting = {each.id for each in yet_to_activate(play)}
        group = Activation(named or [each for each in fireteam if each.id in waiting], dice, by_a_leader=True)
        _require_leader(play, actor, group.figures)
    for member in group.figures:
        _require_able_to_join(play, actor, member)
    return group


def fireteam_of(play: Play, figure: Figure) -> list[Figure]:
    """The members of the figure's fireteam that are still in the fight, the figure included."""
    play.budget.spend(Work.CHARACTER_LOOKED_AT, len(play.characters))
    name = name_key(figure.sheet.fireteam or "")
    friends = (each for each in play.visible.values() if each.team == figure.team and not play.out_of_fight(each.id))
    return [each for each in friends if name and name_key(each.sheet.fireteam or "") == name]


def _require_leader(play: Play, actor: Figure, group: Sequence[Figure]) -> None:
    if not group:
        raise Refusal(f"{actor.name} has no fireteam left to activate.", "activate 2")
    if not actor.sheet.leader:
        play.forbid(
            f"Only a leader or a fireteam activates a group, and no sheet makes {actor.name} their leader.",
            f"/sheet edit name:{actor.name} stats:leader",
        )
    require_steady(play, actor)
    if len(group) > LARGEST_GROUP:
        play.forbid(f"A leader activates up to {LARGEST_GROUP} figures, and that is {len(group)}.")
    if counts_actions(play, actor):
        if actor.condition.actions is None:
            play.forbid(f"An order costs an action, so {actor.name} must activate first.", "activate 2")
        require_actions(play, actor, 1)


def _require_able_to_join(play: Play, actor: Figure, member: Figure) -> None:
    if member.team != actor.team:
        raise Refusal(f"{member.name} is not on {actor.name}’s side.")
    if out := play.out_of_fight(member.id):
        raise Refusal(f"{member.name} is {out.name}.")
    if member.has(SHAKEN):
        play.forbid(f"{member.name} is Shaken, and joins no group until it recovers.", "/act description:recover")
    if counts_actions(play, actor) and member not in yet_to_activate(play):
        play.forbid(f"{member.name} has had its activation this round.")


def perform(play: Play, actor: Figure, activation: Activation) -> None:
    figures = activation.figures
    if activation.by_a_leader:
        spend(play, actor.id, 1)
    won = activate(play, actor, figures, activation.dice)
    names, one = listed((each.name for each in figures), most=LARGEST_GROUP), len(figures) == 1
    gain = f"{'has' if one else 'have'} {counted(won, 'action')}{'' if one else ' each'}"
    fail = f"{'fails' if one else 'fail'} to activate"
    play.section.conclude(Result.SUCCEEDED if won else Result.FAILED, f"{names} {gain if won else fail}")
    play.section.subtitle = f"on {actor.name}’s order" if activation.by_a_leader else ""
    play.section.omit_from_summary = bool(won)
    play.report.show(actor.id, *(each.id for each in figures))
    if not counts_actions(play, actor):
        play.section.footnotes.append("Actions are counted only in a fight")
        for each in figures:
            play.set(each.id, activated=won)
    play.section.turn_goes_on = can_act(play[actor.id])


def turn_starts(play: Play, figure: int) -> bool:
    if play[figure].condition.just_moved:
        play.set(figure, just_moved=False)
    return True


def turn_ends(play: Play, figure: int) -> None:
    if play[figure].condition.actions is not None:
        play.set(figure, actions=None)
