"""What is common to all that a figure spends actions on: paying for it, and being seen doing it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.core.base.text import counted
from rules.core.engine.system import PlanT, Verb
from rules.core.model.declarations import Declaration
from rules.core.model.events import Result
from rules.core.model.markers import GONE_TO_GROUND, SHAKEN
from rules.flying_lead import actions, activation, overwatch
from rules.flying_lead.action_phrases import ANY_DEED
from rules.flying_lead.activation import ACTIONS_TO_RECOVER_IF_SHAKEN, MOST_DICE, counts_actions
from rules.flying_lead.declarations import Acting, Attack, ChangePosture, Move, Other, Recover, Repair, SetOverwatch
from rules.flying_lead.figures import Figure, Play

ActingT = TypeVar("ActingT", bound=Acting)


@dataclass(frozen=True)
class Costed(Generic[PlanT]):
    declared: Acting
    deed: PlanT
    cost: int
    dice: int | None
    """How many dice to activate with before the deed, or None if no activation is rolled."""


def cost_of(play: Play, actor: Figure, declared: Declaration) -> int:
    """How many actions a deed takes."""
    match declared:
        case Attack(aimed=True) | SetOverwatch():
            return 2
        case Move() if actions.crawls_away(actor, declared):
            return 0
        case ChangePosture() if actions.drops_after_a_move(actor, declared):
            return 0
        case Recover() if actor.has(SHAKEN):
            return ACTIONS_TO_RECOVER_IF_SHAKEN
        case Repair():
            return play.settings.repair
        case Other():
            return declared.actions
    return 1


def costing(verb: Verb[Play, Figure, ActingT, PlanT]) -> Verb[Play, Figure, ActingT, Costed[PlanT]]:
    """The verb at a cost in actions, with `activate 2` and `in view of Ann` among its phrases."""

    def plan(play: Play, actor: Figure, declared: ActingT) -> Costed[PlanT]:
        deed, cost = verb.plan(play, actor, declared), cost_of(play, actor, declared)
        return Costed(declared, deed, cost, _dice(play, actor, declared, cost))

    def perform(play: Play, actor: Figure, costed: Costed[PlanT]) -> None:
        if _pay(play, actor, costed):
            verb.perform(play, play[actor.id], costed.deed)
            overwatch.provoke(play, actor.id, costed.declared)
        play.section.turn_goes_on = activation.can_act(play[actor.id]) and not play.out_of_fight(actor.id)

    return Verb(
        verb.example,
        verb.meaning,
        verb.declaration,
        verb.vocabulary | ANY_DEED,
        plan,
        perform,
        verb.is_free,
        verb.stages,
    )


def _dice(play: Play, actor: Figure, declared: Acting, cost: int) -> int | None:
    """How many dice to activate with before the deed, or None if no activation is rolled.

    The number is the player's choice. A recovery or a standing order that gives none rolls the fewest that could pay.
    """
    counting, dice = counts_actions(play, actor), declared.dice
    unrolled = actor.condition.actions is None if counting else actor.condition.activated < cost
    if dice is None and not cost:
        return None
    if dice is None and unrolled and (isinstance(declared, Recover) or (counting and play.section.by_order)):
        dice = MOST_DICE if actor.has(SHAKEN) else max(1, min(cost, MOST_DICE))
    if dice:
        activation.require_can_activate(play, actor, dice)
        if dice < cost:
            play.forbid(f"That takes {counted(cost, 'action')}, and each die wins one at most.", f"activate {cost}")
    elif counting:
        activation.require_actions(play, actor, cost)
    return dice


def _pay(play: Play, actor: Figure, costed: Costed[PlanT]) -> bool:
    if costed.dice or counts_actions(play, actor):
        play.report.show(actor.id)
    if costed.dice and (won := activation.activate(play, actor, [actor], costed.dice)) < costed.cost:
        pinned = actor.marker(GONE_TO_GROUND, SHAKEN)
        short = f"wins {counted(won, 'action')}, and that takes {costed.cost}" if won else "fails to activate"
        play.section.conclude(
            Result.PREVENTED, f"{actor.name} is still {pinned.name}" if pinned else f"{actor.name} {short}"
        )
        return False
    activation.spend(play, actor.id, costed.cost)
    return True
