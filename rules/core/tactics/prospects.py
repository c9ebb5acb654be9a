"""The odds of an attack, boiled down to what a choice needs, and kept while nothing that bears on them changes."""

from collections.abc import Hashable, Mapping
from contextlib import suppress

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.combat import ground
from rules.core.combat.attacks import range_between
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.kept import Prospect
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter, Asker
from rules.core.model.fight import Fight
from rules.core.model.findings import Bar, Figure, Measure
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.model.standing_orders import StandingOrders
from rules.core.probability.chances import PastBudget

_NO_FIGHT, _NO_ORDERS = Fight(), StandingOrders()


def prospect_of(play: AnyPlay, actor: AnyCharacter, foe: AnyCharacter, facts: Mapping[str, object]) -> Prospect | None:
    """For an attack with these facts, or None if the rules refuse it. `foe` is as the actor knows it.

    One that says `force` gives what it would do once nothing stood in its way.
    """
    if not play.system.tactics.outline:
        return _worked_out(play, actor, foe, facts)
    outline = play.system.tactics.outline(actor, foe)
    kept, between = play.kept, _between(play, actor, foe, facts)
    key = kept.number_of(actor.sheet), kept.number_of(foe.sheet), outline, between, *facts.items()
    if key not in kept.prospects:
        kept.prospects[key] = _worked_out(play, *outline.applied(actor, foe), facts)
    return kept.prospects[key]


def as_known(play: AnyPlay, actor: AnyCharacter, foe: AnyCharacter) -> AnyCharacter:
    """A player's character takes a foe whose numbers are hidden to be much like itself, and unhurt."""
    if actor.player and has_hidden_numbers(play, foe):
        return foe.replace(
            sheet=actor.sheet,
            condition=play.system.condition(ranges=foe.condition.ranges),
            markers=[each for marker in foe.markers if (each := marker.without_figures())],
        )
    return foe


def _between(play: AnyPlay, actor: AnyCharacter, foe: AnyCharacter, facts: Mapping[str, object]) -> Hashable:
    if play.board.lamps:
        return actor.square, foe.square, play.board.doors
    terrain = ground.between(play, actor.square, foe.square) if actor.square and foe.square else None
    return None if "range" in facts else range_between(play, actor, foe), terrain


def _worked_out(play: AnyPlay, actor: AnyCharacter, foe: AnyCharacter, facts: Mapping[str, object]) -> Prospect | None:
    play.budget.spend(Work.ODDS)
    trial, attack = trial_without_the_hidden(play, actor), play.system.attack.declaration(target=foe.id, **facts)
    trial.fight, trial.section.forced = _NO_FIGHT, attack.force
    trial.put(actor)
    trial.put(foe.replace(orders=_NO_ORDERS, player=None, side=foe.team))  # So it is taken to make the usual defence.
    try:
        plan = play.system.attack.plan(trial, trial[actor.id], attack)
    except Refusal:
        return None
    needs, lands, harm, fells = None, 1.0, 0.0, 0.0
    with suppress(PastBudget):
        for found in play.system.odds(trial, trial[actor.id], plan):
            match found:
                case Step(tally=tally) if tally and needs is None:
                    needs = tally.total
                case Figure(measure=Measure.LANDS | Measure.PASSES):
                    lands *= found.value
                case Figure(measure=Measure.HARM):
                    harm += found.value
                case Figure(measure=Measure.FELLS):
                    fells += found.value
                case Bar():
                    break
    return Prospect(needs, lands, harm, fells)


def trial_without_the_hidden(play: AnyPlay, actor: AnyCharacter) -> AnyPlay:
    trial = play.trial()
    trial.asker = Asker(actor.player)
    for unseen in play.characters.bearing(HIDDEN) - {actor.id}:
        trial.characters.remove(unseen)
    return trial
