"""Which deeds set off a Wait, where on an enemy's way, and what then becomes of the deed."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, cast

from pydantic import JsonValue

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.combat import ground
from rules.core.combat.actions import Going, Move, TakingCover, Wait
from rules.core.combat.watching import watchers_of, why_not
from rules.core.engine.hidden_parts import privately_if_hidden
from rules.core.engine.stage import Stage
from rules.core.engine.system import AnyVerb
from rules.core.grid.squares import Square
from rules.core.model.characters import Asker
from rules.core.model.declarations import Declaration
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.model.unfinished import Answer
from rules.core.turn_taking.holding import Hold
from rules.gurps.basics.markers import WAITING
from rules.gurps.model.action_declarations import Stepping, Trigger, WaitFor
from rules.gurps.model.declarations import Attack, Maneuver
from rules.gurps.model.fighter import Fighter, Watch
from rules.gurps.model.play import Play
from rules.gurps.turns.ability import can_act
from rules.gurps.turns.attack import Several
from rules.gurps.turns.one_attack import OnePlan
from rules.gurps.turns.parts import stated_in
from rules.gurps.turns.turn_rolls import finds_the_strength
from rules.gurps.turns.waits import respond, response_of, watch_of

_LEFT_OUT_OF_A_DUMP = ("undefended", "mode_bonus", "point_first")
"""An `Attack` does not store these, but they change how it is made."""


class Doing(NamedTuple):
    """What a watcher sees an enemy do."""

    enemy: Fighter
    path: Sequence[Square | None]
    """Each square that it is on, starting with the one that it leaves."""
    moves: bool = False
    was_unseen: bool = False
    attacks: bool = False
    at: Sequence[int] = ()
    closes: bool = False
    """With no map: it is coming up to those that it is `at`."""


def _is_set_off(play: Play, watcher: Fighter, watch: Watch, doing: Doing, nth: int) -> bool:
    """With the enemy on this square of its path."""
    start, square, eye = doing.path[0], doing.path[nth], watcher.square
    is_there = nth == len(doing.path) - 1
    appears, closes = doing.was_unseen, doing.closes and watcher.id in doing.at
    if eye and square:
        reach = max((each.reach.most for each in watcher.sheet.weapons if each.reach), default=1)
        appears = (appears or not (start and ground.sees(play, eye, start))) and ground.sees(play, eye, square)
        was_far = doing.was_unseen or not start or play.board.distance(eye, start) > 1
        closes = (
            was_far
            and (nth > 0 or doing.was_unseen)
            and play.board.distance(eye, square) <= max(reach, play.board.scale)
        )
    happening = {
        Trigger.ATTACKS: doing.attacks and is_there,
        Trigger.ATTACKS_IT: doing.attacks and is_there and watcher.id in doing.at,
        Trigger.MOVES: doing.moves,
        Trigger.APPEARS: appears,
        Trigger.CLOSES: closes,
        Trigger.ENTERS: square in watch.squares and (nth > 0 or doing.was_unseen),
    }
    return any(happening[trigger] for trigger in watch.triggers)


def _is_close(watcher: Fighter, doing: Doing) -> bool:
    return doing.closes and watcher.id in doing.at and not (watcher.square and doing.enemy.square)


def _moment_for(play: Play, watcher: Fighter, watch: Watch, doing: Doing) -> int | None:
    """The first place on the path at which the Wait is set off and can be carried out. If none, the card says why."""

    def attempt(square: Square | None, trial: Play) -> None:
        trial.put(doing.enemy.replace(square=square))
        trial.unmark(watcher.id, HIDDEN)
        trial.asker = Asker(watcher.player)
        response_of(trial, trial[watcher.id], watch, doing.enemy.id, is_close=_is_close(watcher, doing))

    reason = None
    for nth, square in enumerate(doing.path):
        if _is_set_off(play, watcher, watch, doing, nth):
            reason = why_not(play, partial(attempt, square))
            if reason is None:
                return nth
    if reason:
        with privately_if_hidden(play, watcher.id):
            label = f"{watcher.name}’s Wait does not go off"
            play.say(Step(label=label, working=reason, reveals=watcher.id, redacted=label))
    return None


def _go_off(play: Play, doing: Doing) -> list[Fighter]:
    """Carries out the Waits that are set off soonest, with the enemy stopped at that place. Returns their makers."""
    enemy, moments = doing.enemy, dict[int, int]()
    for watcher in watchers_of(play, enemy.id, WAITING):
        watch = watch_of(watcher)
        if (
            watch
            and can_act(watcher)
            and watch.foe in (None, enemy.id)
            and (nth := _moment_for(play, watcher, watch, doing)) is not None
        ):
            moments[watcher.id] = nth
    if not moments:
        return []
    soonest, acted = min(moments.values()), list[Fighter]()
    play.put(enemy.replace(square=doing.path[soonest]))
    for watcher in (play[each] for each, nth in moments.items() if nth == soonest):
        watch, here = watch_of(watcher), doing._replace(enemy=play[enemy.id], path=[play[enemy.id].square])
        if watch and not play.out_of_fight(enemy.id) and (not acted or _can_still(play, watcher, watch, here)):
            respond(play, watcher, watch, enemy.id, is_close=_is_close(watcher, doing))
            acted.append(watcher)
    return acted


def _can_still(play: Play, watcher: Fighter, watch: Watch, doing: Doing) -> bool:
    """Another's Wait may have knocked the enemy out of its reach."""
    is_close = _is_close(watcher, doing)
    return not why_not(play, lambda trial: response_of(trial, watcher, watch, doing.enemy.id, is_close=is_close))


def _destination(declared: Declaration) -> Square | None:
    return declared.to if isinstance(declared, Attack | Going) else None


def _moves(declared: Declaration) -> bool:
    match declared:
        case Attack():
            return bool(declared.to or declared.steps) or declared.maneuver is Maneuver.MOVE_AND_ATTACK
        case Stepping():
            return bool(declared.to or declared.steps)
        case TakingCover():
            return bool(declared.to or declared.moves)
    return isinstance(declared, Move)


def _seen(play: Play, actor: Fighter, declared: Declaration, plan: object) -> Doing:
    was, to = next((each for each in play.before.characters if each.id == actor.id), actor), _destination(declared)
    attack = cast(OnePlan | Several, plan) if isinstance(declared, Attack) else None
    return Doing(
        actor,
        path=play.board.route(actor.square, to) if actor.square and to else [actor.square],
        moves=_moves(attack.attack if attack else declared),
        was_unseen=was.has(HIDDEN),
        attacks=attack is not None,
        at=declared.named or (attack.attack.named if attack else ()),
        closes=not attack.is_ranged if attack else isinstance(declared, Move),
    )


def _kept_for_later(declared: Declaration) -> dict[str, JsonValue]:
    fields = declared.model_dump(mode="json", exclude_unset=True, exclude={"narration"})
    if isinstance(declared, Attack):
        fields |= stated_in(declared, _LEFT_OUT_OF_A_DUMP)
        if declared.further:
            fields["further"] = [_kept_for_later(each) for each in declared.further]
    return fields


def interrupts(play: Play, actor: Fighter, verb: AnyVerb, declared: Declaration, plan: object) -> bool:
    """Carries out any Waits that a deed sets off, and leaves the deed to go on afterwards if it still can."""
    if actor.has(HIDDEN) or not play.characters.bearing(WAITING):
        return False
    doing = _seen(play, actor, declared, plan)
    watchers = _go_off(play, doing)
    if watchers:
        stopped = play[actor.id].square if play[actor.id].square in doing.path else None
        fields = _kept_for_later(declared)
        play.then(Resume(verb=verb.declaration.__name__, declared=fields, start=actor.square, stopped_at=stopped))
        where = f" at {stopped}" if stopped and stopped != actor.square else ""
        names = listed((each.name for each in watchers), most=4)
        play.section.headline = f"{names} {'interrupt' if watchers[1:] else 'interrupts'} {actor.name}{where}"
        play.section.omit_from_summary = True
        play.report.show(actor.id)
    return bool(watchers)


class Resume(Stage):
    """The deed that a Wait has interrupted."""

    kind = "resume"
    verb: str
    """The name of its declaration."""
    declared: dict[str, JsonValue]
    start: Square | None = None
    stopped_at: Square | None = None

    def run(self, play: Play, actor: Fighter, answers: Mapping[int, Answer]) -> None:
        verb = next(
            (each for each in (play.system.attack, *play.system.actions) if each.declaration.__name__ == self.verb),
            None,
        )
        if verb is None:
            raise Refusal("Type it again.")
        if actor.square == self.stopped_at:  # The whole of its way counts against its Move.
            play.put(actor.replace(square=self.start))
        declared = verb.declaration.model_validate(self.declared)
        if actor.square != self.stopped_at and _destination(declared):
            raise Refusal(f"{actor.name} has been knocked out of its way.")
        plan = verb.plan(play, play[actor.id], declared)
        if not interrupts(play, play[actor.id], verb, declared, plan):
            verb.perform(play, play[actor.id], plan)


def goes_ahead(play: Play, actor: Fighter, verb: AnyVerb, declared: Declaration, plan: object) -> bool:
    if isinstance(declared, Wait | WaitFor | Hold) or verb.is_free(actor, declared):
        return True
    return finds_the_strength(play, actor) and not interrupts(play, play[actor.id], verb, declared, plan)


def comes_into_view(play: Play, before: Fighter) -> None:
    now = play[before.id]
    if play.characters.bearing(WAITING) and not (now.has(HIDDEN) or play.out_of_fight(now.id)):
        if before.has(HIDDEN) or (now.square and not before.square):
            _go_off(play, Doing(now, [now.square], was_unseen=True))
        elif now.square and now.square != before.square:
            _go_off(play, Doing(now, [before.square, now.square]))
