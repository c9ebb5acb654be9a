"""Taking a Wait, and the GM setting one off."""

import re
from collections.abc import Iterable
from itertools import product

from rules.core.base.limits import Limit
from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, listed, signed
from rules.core.combat.attacks import foes_of
from rules.core.combat.ground import require_placed
from rules.core.grid.squares import NOTATION, Square
from rules.core.model.declarations import Declaration
from rules.core.model.events import Deed
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step, TriggerButton
from rules.gurps.basics.markers import WAITING
from rules.gurps.basics.traits import OBJECT
from rules.gurps.model.action_declarations import Ready, Sign, Trigger, WaitFor
from rules.gurps.model.declarations import Attack, Caught, Maneuver
from rules.gurps.model.fighter import CombatState, Fighter, Watch
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Sheet
from rules.gurps.turns.ability import can_act, require_a_manoeuvre
from rules.gurps.turns.waits import names_the_hidden, respond, response_of, watch_of, watching_penalty, words_for_all

MOST_SQUARES = Limit(400, "squares in a Wait")
_EXAMPLES = ("wait: if the guard moves, shoot him", "cover the door at J5")
_NOBODY = -1
"""The id of a stand-in for whichever enemy comes."""


def plan(play: Play, actor: Fighter, declared: WaitFor) -> Watch:
    require_a_manoeuvre(play, actor)
    if not declared.response:
        raise Refusal(
            f"Say what {actor.name} will do then, after a comma.", f"wait: {declared.condition}, attack", *_EXAMPLES
        )
    signs, foe = list(declared.signs), declared.target
    if foe and play[foe].sheet.has(OBJECT):  # As in `cover the door`, where the door has a sheet.
        place, foe = play[foe].square, None
        if not any(sign.squares for sign in signs):
            signs = [Sign(trigger=Trigger.ENTERS, squares=str(place))] if place and declared.covering else []
    triggers = [sign.trigger for sign in signs]
    if declared.covering and foe and not triggers:
        triggers = [Trigger.ATTACKS, Trigger.MOVES]
    if foe and play[foe].team == actor.team:
        triggers, foe = [], None  # What a friend does, or has done to it, is for the GM to notice.
    if triggers and not foe and re.search(r"(?i)\b(he|she|it)\b", declared.condition):  # `shoot Orc if he moves`
        foe = next(iter(play.read(declared.response, actor, play)[1].named), None)
    watch = Watch(
        id=0,
        condition=declared.condition,
        response=declared.response,
        triggers=tuple(dict.fromkeys(triggers)),
        foe=foe,
        squares=tuple(_squares(play, actor, signs)),
    )
    _try_the_response(play, actor, watch)
    return watch


def _squares(play: Play, actor: Fighter, signs: Iterable[Sign]) -> list[Square]:
    found: dict[Square, None] = {}
    for sign in (each for each in signs if each.squares):
        corners = [
            Square.read(each[0]) for each in re.finditer(NOTATION, re.sub("to|through", "-", fold(sign.squares)))
        ]
        for corner in corners:
            require_placed(play, actor, corner)
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
        MOST_SQUARES.check(len(found) + len(columns) * len(rows))
        found |= dict.fromkeys(Square(*each) for each in product(columns, rows))
    return list(found)


def _try_the_response(play: Play, actor: Fighter, watch: Watch) -> None:
    """Nobody will be there to put it right, so whatever it leaves unsaid is asked for now.

    What the rules forbid at present, such as a blow at someone out of reach, may be allowed by then.
    """
    trial, foe = play.trial(), watch.foe or _NOBODY
    trial.section.forced = True
    if not watch.foe:
        square = watch.squares[0] if watch.squares else actor.square
        trial.put(
            play.system.character(id=foe, name="the enemy", sheet=Sheet(), condition=CombatState(), square=square)
        )
    declared = response_of(
        trial, actor, watch, foe, is_close=watch.triggers == (Trigger.CLOSES,) and not actor.square
    ).declaration
    goes_on = isinstance(declared, Attack) and (
        declared.runs or declared.maneuver is Maneuver.MOVE_AND_ATTACK or declared.more_to_come
    )
    if not isinstance(declared, Attack | Ready) or goes_on or declared.force:
        raise Refusal(
            "A Wait is for an attack from where you stand, a feint or a Ready, and cannot be forced later.", *_EXAMPLES
        )


def take(play: Play, actor: Fighter, watch: Watch) -> None:
    watch = watch.replace(id=play.new_id())
    play.section.secret |= play.asker.is_gm and not actor.player and names_the_hidden(play, watch)
    play.set(actor.id, watch=watch)
    play.mark(actor.id, WAITING)
    play.section.headline = f"{actor.name} takes a Wait"
    play.report.show(actor.id)
    if not watch.triggers:
        play.report.triggers += (TriggerButton(character=actor.id, watch=watch.id),)
        play.say(
            Step(working="Only the GM can tell when that happens", command=f"/gm do description:trigger {actor.name}")
        )
        return
    words = {
        Trigger.ATTACKS_IT: f"attacks {actor.name}",
        Trigger.ENTERS: f"enters {listed(map(str, watch.squares), 'or', most=6)}",
    }
    doing = listed((words.get(trigger, trigger) for trigger in watch.triggers), "or")
    play.say(
        Step(label="It goes off by itself", working=f"when {play[watch.foe].name if watch.foe else 'an enemy'} {doing}")
    )
    if penalty := watching_penalty(watch.squares):
        play.say(Step(working=f"A shot into so wide an area is at {signed(penalty)}"))


class SetOffWait(Declaration):
    crowd: tuple[Caught, ...] = ()
    """The one who waits, and then whoever it acts against."""


def set_off(play: Play, _: None, declared: SetOffWait) -> None:
    waiting = [each for each in declared.named if watch_of(play[each])]
    if not waiting or declared.named[2:]:
        examples = (f"trigger {each.name}" for each in play.marked(WAITING)[:3])
        raise Refusal("Name one character that is Waiting, and then its target if it needs one.", *examples)
    watcher, others = play[waiting[0]], [each for each in declared.named if each != waiting[0]]
    watch = watch_of(watcher)
    assert watch
    if not can_act(watcher):
        play.forbid(f"{watcher.name} cannot act.")
    enemies = [each.id for each in foes_of(play, watcher)]
    if others:
        enemy: int | None = others[0]
    elif watch.foe in play.characters:
        enemy = watch.foe
    else:
        enemy = enemies[0] if len(enemies) == 1 else None
    if enemy is None and isinstance(read := play.read(watch.response, watcher, play)[1], Attack) and not read.named:
        examples = (f"/gm do description:trigger {watcher.name} at {play[each].name}" for each in enemies[:3])
        raise Refusal(f"Say whom {watcher.name} attacks.", *examples)
    if others:
        play.unmark(others[0], HIDDEN)
    play.section.headline, play.section.omit_from_summary = f"{watcher.name}’s Wait goes off", True
    play.section.subtitle = words_for_all(play, watcher, watch)
    respond(play, watcher, watch, enemy)


def set_off_by_button(play: Play, button: TriggerButton) -> None:
    watch = watch_of(play[button.character])
    if not watch or watch.id != button.watch:
        raise Refusal("That Wait is over.", "/status")
    play.report.begin(Deed.TOOL, None, button.character)
    set_off(play, None, SetOffWait(crowd=(Caught(character=button.character),)))
    play.record()
