"""A fight's turn order: starting it, moving it on after every change, and ending it."""

from collections.abc import Sequence
from itertools import groupby

from rules.core import orders, turns
from rules.core.characters import AnyCharacter
from rules.core.declarations import Attack, Declaration
from rules.core.fight import Fight, Order
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.report import Step
from rules.core.system import AnyVerb
from rules.core.text import duration, listed


def start(play: AnyPlay, order: Order, period: int) -> None:
    if play.fight.order:
        raise Refusal("A fight is running already.", "/turn next", "/turn end")
    if not play.standing:
        raise Refusal("There is nobody here to fight.", "/sheet add")
    play.fight = Fight(order=order, period=period, lively=True)
    play.headline, play.subtitle = "A fight begins", f"{order} order, {duration(period)} for a turn"
    waves = _waves(play, order)
    if order is not Order.FREE:
        names = (play[wave[0]].team if order is Order.SIDES else play[wave[0]].name for wave in waves)
        play.say(Step(label="In order", working=listed(names, "then", most=20)))
    play.tell_story()


def require_fight(play: AnyPlay) -> None:
    if not play.fight.order:
        raise Refusal("No fight is running.", "/turn start")


def act_together(play: AnyPlay, deeds: Sequence[tuple[int, AnyVerb, Declaration]]) -> None:
    """Several characters on one card, each in its turn. Any that the rules stop is passed over, unless all are."""
    left = [deed for deed in deeds if not play.out_of_fight(deed[0])] or list(deeds[:1])
    if len(left) == 1:
        turns.act(play, *left[0])
        return
    folded, refusals, acted = len(left) > turns.IN_FULL, [], []
    while left:
        actor, verb, declaration = left.pop(next((nth for nth, deed in enumerate(left) if deed[0] in play.fight.up), 0))
        try:
            with play.aside(play.steps, folded=folded):
                turns.act(play, actor, verb, declaration)
            acted.append(play[actor].name)
        except Refusal as refusal:
            refusals.append(refusal)
            play.say(Step(label=f"{play[actor].name} does not", working=refusal.reason, reveals=actor))
        # The turn moves on for the rest of them, but never into another round.
        while left and (play.fight.up or play.fight.waves) and _step(play):
            pass
    if not acted:
        raise refusals[0]
    play.narration = deeds[0][2].narration
    deed = "attack" if isinstance(deeds[0][2], Attack) else "act"
    play.headline = f"{listed(acted, most=4)} {deed}{'s' if len(acted) == 1 else ''}"


def pass_turns(play: AnyPlay, characters: Sequence[int]) -> None:
    """Ends these characters' turns with nothing more done, and takes a paused fight up again."""
    play.fight = play.fight.replace(lively=True, paused=False)
    for character in characters:
        with play.aside(play.steps, about=character):
            if character not in play.fight.begun:
                turns.start_turn(play, character)
            turns.end_turn(play, character, turns.timed_markers(play, character))
    names = listed(play[character].name for character in characters)
    play.headline = f"The turn ends for {names}" if characters else "The fight goes on"


def end(play: AnyPlay) -> None:
    require_fight(play)
    _end_wave(play)
    play.headline, play.subtitle = "The fight is over", f"in round {play.fight.round}"
    play.fight = Fight()
    for character in list(play.characters.values()):
        kinds = [(marker, play.system.marker_kind(marker.name)) for marker in character.markers]
        lasting = [marker for marker, kind in kinds if not (marker.turns or marker.until or (kind and kind.fleeting))]
        play.put(character.replace(markers=lasting, orders=character.orders.replace(next=None)))
        play.system.fight_ends(play, character.id)
    play.show(*play.in_sight)
    play.tell_story()


def settle(play: AnyPlay) -> None:
    """Does all that now needs nobody, until someone must be waited for. It follows every change."""
    play.begin_sequel()
    while orders.answer_for_the_absent(play) or (play.fight.order and _step(play)):
        pass
    standing = _sides_standing(play) if play.fight.order else []
    if play.fight.order and len(standing) < 2 <= len(_sides_standing(play.trial(play.before))):
        play.needs_gm = True
        label = f"Only one side still stands: {standing[0]}" if standing else "Nobody still stands"
        play.afterwards.append(Step(label=label, key=True, command="/turn end"))


def _sides_standing(play: AnyPlay) -> list[str]:
    return list(dict.fromkeys(each.team for each in play.standing))


def _step(play: AnyPlay) -> bool:
    """Does the next thing that needs nobody, if there is one."""
    _muster(play)
    fight = play.fight
    free = [character for character in fight.up if not play.waiting_on(character)]
    if beginning := [character for character in free if character not in fight.begun]:
        _begin(play, beginning[0])
    elif spent := [character for character in free if not play.system.can_act(play[character])]:
        with play.aside(play.afterwards, about=spent[0]):
            turns.end_turn(play, spent[0], turns.timed_markers(play, spent[0]))
    elif queued := [character for character in free if play[character].orders.next]:
        orders.carry_out_next(play, queued[0])
    elif fight.up and not fight.paused and all(play[character].absence.away for character in fight.up):
        # Only now, so that someone who is back can still act while their friends do.
        orders.act_for(play, fight.up[0], "is away")
    else:
        return not fight.up and _advance(play)
    return True


def _muster(play: AnyPlay) -> None:
    """Lets leavers go and newcomers in. One whose place in the round has passed waits for the next."""
    fight, present = play.fight, play.in_sight
    up = [each for each in fight.up if each in present and not (each in fight.begun and play.out_of_fight(each))]
    waves = [kept for wave in fight.waves if (kept := [each for each in wave if each in present])]
    done = [*fight.done, *(each for each in fight.up if each not in up)]
    known = {*up, *done, *(each for wave in waves for each in wave)}
    for newcomer in (each for each in present.values() if each.id not in known and fight.round):
        if fight.order is Order.INITIATIVE and up and _rank(play, newcomer.id) <= _rank(play, up[0]):
            waves = sorted([*waves, [newcomer.id]], key=lambda wave: _rank(play, wave[0]), reverse=True)
            continue
        friends = [wave for wave in (up, *waves) if wave and play[wave[0]].team == newcomer.team]
        place = up if fight.order is Order.FREE else friends[0] if friends and fight.order is Order.SIDES else done
        place.append(newcomer.id)
    play.fight = fight.replace(up=up, begun=[each for each in fight.begun if each in up], waves=waves, done=done)


def _begin(play: AnyPlay, character: int) -> None:
    """Those who cannot act are skipped, after any roll to recover."""
    play.fight = play.fight.replace(begun=(*play.fight.begun, character))
    with play.aside(play.afterwards, about=character):
        timed = turns.timed_markers(play, character)
        able = turns.start_turn(play, character)
        if able and not (play.out_of_fight(character) or play.system.can_act(play[character])):
            play.headline, able = f"{play[character].name} can do nothing in this turn", False
        if not able or play.out_of_fight(character):
            turns.end_turn(play, character, timed)
        if not able:
            play.show(character)
            play.tell_story()


def _end_wave(play: AnyPlay) -> None:
    with play.aside(play.afterwards):
        play.system.wave_ends(play)
        play.tell_story()


def _advance(play: AnyPlay) -> bool:
    _end_wave(play)
    fight = play.fight
    assert fight.order
    if not fight.waves:
        if fight.paused:
            return False
        fight = fight.replace(
            round=fight.round + 1, waves=_waves(play, fight.order), done=(), lively=False, paused=not fight.lively
        )
        if fight.paused:
            play.needs_gm = True
            resuming = "Nobody acted for a whole round. Acting takes it up again, as does"
            play.afterwards.append(Step(label="The fight is paused", key=True, working=resuming, command="/turn next"))
    up, *waves = fight.waves or [()]
    play.fight = fight.replace(turn=play.new_id(), up=up, begun=(), waves=waves)
    return True


def _rank(play: AnyPlay, character: int) -> tuple[float, ...]:
    return play.system.initiative(play[character].sheet)


def _waves(play: AnyPlay, order: Order) -> list[list[int]]:
    present: list[AnyCharacter] = list(play.in_sight.values())
    if order is Order.FREE:
        return [[each.id for each in present]]
    if order is Order.INITIATIVE:
        # Those who are level keep the order in which they were added.
        return [[each] for each in sorted(play.in_sight, key=lambda each: _rank(play, each), reverse=True)]
    teams = list(dict.fromkeys(each.team for each in sorted(present, key=lambda each: each.player is None)))
    by_team = sorted(present, key=lambda each: teams.index(each.team))
    return [[each.id for each in members] for _, members in groupby(by_team, lambda each: each.team)]
