"""Firing a shot: the opposed roll, and what comes of it."""

from typing import NamedTuple

from rules.core.base.text import figure, listed
from rules.core.combat import ground
from rules.core.combat.attacks import moved, remember
from rules.core.engine.hidden_parts import privately_if_hidden
from rules.core.model.events import Result
from rules.core.model.markers import GONE_TO_GROUND, HIDDEN, JAMMED, OUT_OF_ACTION, SHAKEN
from rules.core.model.modifiers import Modifier, total
from rules.core.model.report import Step
from rules.core.probability.dice import Pool, Roll
from rules.flying_lead import activation, ladder
from rules.flying_lead.concentration import helpers_named
from rules.flying_lead.declarations import Cover
from rules.flying_lead.figures import CENTIMETRES, Figure, Play, Stick
from rules.flying_lead.ladder import Rung, Win
from rules.flying_lead.markers import KILLED
from rules.flying_lead.quality import roll_morale, roll_quality
from rules.flying_lead.shot import Shot

DIE = Pool(1, 6)
MISFIRE = 1
LEAST_TOTAL = 1
"""The least that the target's total counts as. Any win over a total of 0 would otherwise be a quadruple."""

_MARKS = {
    Rung.GOES_TO_GROUND: GONE_TO_GROUND,
    Rung.MUST_CRAWL: SHAKEN,
    Rung.MAY_CRAWL: SHAKEN,
    Rung.SHAKEN: SHAKEN,
    Rung.OUT_OF_ACTION: OUT_OF_ACTION,
    Rung.KILLED: KILLED,
}


class Opposed(NamedTuple):
    attack: int
    defence: int
    win: Win


def opposed(shot: Shot, firers_die: int, targets_die: int) -> Opposed:
    attack, defence = firers_die + total(shot.firer_adds), max(LEAST_TOTAL, targets_die + total(shot.target_adds))
    return Opposed(attack, defence, ladder.win(attack, defence, hard_cover=shot.cover is Cover.HARD))


def fire(play: Play, actor: Figure, shot: Shot) -> None:
    target = shot.target
    remember(play, actor.id, shot.attack.replace(band=None, range=None), shot.distance)
    play.section.subtitle = f"{shot.weapon.name}, band {shot.band}"
    if not _may_choose(play, actor, shot.harder_to_choose_by):
        play.section.conclude(Result.PREVENTED, f"{actor.name} loses the shot at {target.name}")
        return
    for helper in helpers_named(play, actor, shot.attack):
        activation.spend(play, helper.id, 1)
        play.report.show(helper.id)
    play.set(target.id, just_moved=False)
    play.section.conclude(Result.MISSED, f"{actor.name} misses {target.name}")
    roll = play.roll(DIE)
    if roll.total == MISFIRE:
        _misfire(play, actor, shot, roll)
        return

    opposing = play.roll(DIE)
    attack, defence, win = opposed(shot, roll.total, opposing.total)
    is_the_targets = actor.player and shot.firer_adds_targets_numbers
    play.say(
        _total(actor, roll, shot.firer_adds, attack).replace(reveals=target.id if is_the_targets else actor.id),
        _total(target, opposing, shot.target_adds, defence),
    )
    against = f"{figure(attack)} against {defence}"
    revealed = target.id if actor.player else actor.id
    if win is Win.NONE:
        why = "hard cover ignores a win by 1" if attack > defence else "no effect"
        play.say(Step(label=against, key=True, outcome=why, reveals=revealed, redacted=why.capitalize()))
        return

    state = shot.targets_state
    result = ladder.result(win, state)
    told = f"{target.name} {result.in_full}"
    by = f"{win.name.lower()}, and already {state}" if state else win.name.lower()
    play.say(Step(label=against, key=True, outcome=by, note=told, reveals=revealed, redacted=told))
    _suffer(play, actor, target, result, gory=roll.faces == (6,))


def _may_choose(play: Play, actor: Figure, harder_by: int | None) -> bool:
    if harder_by is None:
        return True
    passed, step = roll_quality(play, actor, "Choosing a farther target", 1, harder_by)
    play.say(step.replace(outcome="passed" if passed else "failed, so no shot"))
    return bool(passed)


def _misfire(play: Play, actor: Figure, shot: Shot, roll: Roll) -> None:
    """A natural 1 misses, and a second 1 jams the weapon."""
    play.say(Step(label=actor.name, roll=roll, outcome="a natural 1 always misses"))
    again = play.roll(DIE)
    if again.total != MISFIRE:
        play.say(Step(label="Jam on a 1", roll=again, outcome="no jam"))
        return
    play.say(Step(label="Jam on a 1", roll=again, outcome="Jammed", command="/act description:repair"))
    play.mark(actor.id, JAMMED, weapon=shot.weapon.name)
    play.section.conclude(Result.JAMMED, f"{actor.name}’s {shot.weapon.name} jams")


def _total(roller: Figure, roll: Roll, adds: tuple[Modifier, ...], counts_as: int) -> Step:
    rolled = roll.total + total(adds)
    outcome = f"counts as {counts_as}" if counts_as != rolled else ""
    return Step(label=roller.name, roll=roll, added=adds, result=figure(rolled), outcome=outcome, reveals=roller.id)


def _suffer(play: Play, actor: Figure, target: Figure, result: Rung, *, gory: bool) -> None:
    play.report.show(target.id)
    if result is Rung.TESTS_MORALE:
        does = roll_morale(play, target)
    else:
        play.mark(target.id, _MARKS[result])
        does = result.briefly
        play.section.states_the_fall = True
        play.set(target.id, activated=0, has_crawled=result is Rung.SHAKEN)
    if result in (Rung.MUST_CRAWL, Rung.MAY_CRAWL) and target.square:
        if not play.acts_by_itself(target):
            advice = f"{target.name}’s crawl is free, and need not wait"
            play.say(Step(working=advice, command="/act description:crawl to D7"))
    elif result is Rung.MUST_CRAWL:
        moved(play, target.id)
    if result is Rung.KILLED and gory:
        does = "dies a Gory Death"
        _test_morale_of_friends(play, target)
    play.section.conclude(Result.HIT, f"{target.name} {does} under {actor.name}’s fire")


def _test_morale_of_friends(play: Play, victim: Figure) -> None:
    """After a Gory Death, friends within a long stick test morale.

    On a map, those who can see the victim roll at once. Without one, the card reminds the table.
    """
    if not victim.square:
        reminder = f"friends of {victim.name} within a long stick must test morale"
        play.say(Step(label="Gory Death", key=True, working=reminder, command="/act description:morale"))
        return
    near = ground.around(play, victim.square, CENTIMETRES[Stick.LONG])
    friends = [each for each in near if each.team == victim.team and not play.out_of_fight(each.id)]
    seen = (
        f"seen by {listed(each.name for each in friends if not each.has(HIDDEN)) or 'no friend in sight'}, by the map"
    )
    play.say(Step(label="Gory Death", key=True, working=seen))
    for friend in friends:
        with privately_if_hidden(play, friend.id) as is_private:
            does = roll_morale(play, friend, f"{friend.name}’s morale")
            if is_private:
                play.section.headline = f"{friend.name} sees a Gory Death, tests morale and {does}"
