"""Attacks, actions and the GM's tools. While no fight is running, each attack or action is a whole turn."""

from rules.core.base.budget import Work
from rules.core.base.refusal import OutOfTurn, Refusal
from rules.core.base.text import counted, listed
from rules.core.combat.actions import Wait
from rules.core.combat.watching import deciding_on
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnyVerb
from rules.core.model.declarations import Attack, Declaration, Lasting
from rules.core.model.events import Deed
from rules.core.model.markers import HIDDEN
from rules.core.model.standing_orders import Absence
from rules.core.turn_taking import stages, turns


def act(play: AnyPlay, actor: int, verb: AnyVerb, declaration: Declaration) -> bool:
    """Says whether the deed went ahead at once. A Wait, for one, can stop it."""
    play.budget.spend(Work.DEED)
    _begin(play, Deed.ATTACK if isinstance(declaration, Attack) else Deed.ACTION, actor, declaration)
    _require_able(play, actor, declaration)
    # The Hidden have no place in the order, where it would give them away.
    in_order = play.fight.order and not play[actor].has(HIDDEN) and play.system.takes_turns(play[actor])
    takes_turn = not verb.is_free(play[actor], declaration)
    if takes_turn and in_order and actor not in play.fight.up:
        _require_turn(play, actor)
    plan = verb.plan(play, play[actor], declaration)
    if isinstance(declaration, Attack) and not play.was_asked_to_be_secret:
        play.unmark(actor, HIDDEN)

    since = play.last_id
    if takes_turn and not in_order:
        went_ahead = _take_whole_turns(play, actor, verb, declaration, plan)
        if play.fight.order and actor in play.in_sight and play.system.takes_turns(play[actor]):
            # Having shown itself, it has had this round's turn.
            play.fight = play.fight.with_done(actor)
    elif takes_turn and actor in play.fight.up:
        timed = turns.timed_markers(play, actor)
        went_ahead = _perform(play, actor, verb, declaration, plan)
        stages.finish(play, actor, since, None if play.section.turn_goes_on else timed)
        if isinstance(declaration, Lasting) and declaration.turns > 1:
            play.section.footnotes.append("In a fight it goes one turn at a time")
    else:
        went_ahead = _perform(play, actor, verb, declaration, plan)
        stages.finish(play, actor, since)
    play.record()
    return went_ahead


def _perform(play: AnyPlay, actor: int, verb: AnyVerb, declaration: Declaration, plan: object) -> bool:
    goes_ahead = play.system.goes_ahead(play, play[actor], verb, declaration, plan)
    if goes_ahead:
        verb.perform(play, play[actor], plan)
    return goes_ahead


def _begin(play: AnyPlay, deed: Deed, actor: int | None, declaration: Declaration) -> None:
    play.section.forced, play.section.narration = declaration.force, declaration.narration
    play.section.footnotes += declaration.doubts
    play.report.begin(deed, actor, *declaration.named)


def _require_able(play: AnyPlay, actor: int, declaration: Declaration) -> None:
    name, out = play[actor].name, play.out_of_fight(actor)
    if out and out.turns and not isinstance(declaration, Wait):
        play.forbid(f"{name} is {out}, and can only wait.", "/act description:wait")
    elif out and not out.turns:
        play.forbid(f"{name} is {out.name} and cannot act, until the GM clears that marker.")
    if waiting := play.holding_up(actor):
        answers = (f"/answer choice:{choice.label}" for choice in waiting[0].ask.choices)
        play.forbid(f"{name} has a question to answer first. {waiting[0].ask.text}", *answers)
    if play.fight.is_midway(actor):
        play.forbid(f"{name} is in the middle of something, which goes on once it is answered.", "/status")
    if not (play.section.by_order or isinstance(declaration, Wait)) and (watchers := deciding_on(play, actor)):
        names = listed(map(play.public_name, watchers))
        play.forbid(f"{name} must wait for {names} to say whether to interrupt.", "/status", "/act description:wait")


def _require_turn(play: AnyPlay, actor: int) -> None:
    up = [play[each].name for each in play.fight.up]
    had = "has no turn left this round" if actor in play.fight.done else "is not up yet"
    paused = "The fight is paused until the GM uses /turn next." if play.fight.paused else ""
    now = f"It is the turn of {listed(up)}." if up else paused
    try:
        play.forbid(f"{play[actor].name} {had}. {now}".strip())
    except Refusal as refusal:
        raise OutOfTurn(refusal.reason, actor) from None


def _take_whole_turns(play: AnyPlay, actor: int, verb: AnyVerb, declaration: Declaration, plan: object) -> bool:
    """Says whether the last of them went ahead."""
    wanted = declaration.turns if isinstance(declaration, Lasting) else 1
    taken, went_ahead = 0, False
    while taken < wanted:
        since, timed, able = play.last_id, turns.timed_markers(play, actor), turns.start_turn(play, actor)
        went_ahead = able and _perform(play, actor, verb, declaration, plan)
        stages.finish(play, actor, since, timed)
        if not play.fight.order:
            play.system.wave_ends(play)
        taken += 1
        if not able or taken == wanted or play.fight.is_midway(actor):
            break
        try:
            plan = verb.plan(play, play[actor], declaration)
        except Refusal:
            break  # Nothing is left to do, as when the weapon is full.
    if taken > 1:
        play.section.footnotes.append(counted(taken, "turn"))
    return went_ahead


def use_tool(play: AnyPlay, tool: AnyVerb, declaration: Declaration) -> None:
    """A GM's tool is nobody's turn."""
    _begin(play, Deed.TOOL, None, declaration)
    tool.perform(play, None, tool.plan(play, None, declaration))
    play.record()


def note_presence(play: AnyPlay, character: int, *, is_a_deed: bool = True) -> None:
    """Notes that the asker is here: a deed keeps the fight from pausing, and this character's player is not away."""
    if is_a_deed and play.fight.order:
        play.fight = play.fight.enlivened()
    player = play[character].player
    if player == play.asker.seat or player is None:
        for each in play.characters.values():
            if each.player == player and (each.absence.missed or each.absence.away):
                play.put(each.replace(absence=Absence()))
