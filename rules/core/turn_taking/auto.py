"""Characters that fight by themselves: taking their turns, and keeping them from running away with a game."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.combat.actions import RANGES_ARE_FORGOTTEN
from rules.core.combat.attacks import foes_of
from rules.core.combat.ground import measured
from rules.core.combat.watching import deciding_on
from rules.core.engine.play import AnyPlay
from rules.core.engine.reporting import newly_up
from rules.core.engine.system import Option
from rules.core.model.characters import AnyCharacter, Asker, Range
from rules.core.model.fight import AutoProgress
from rules.core.model.markers import HIDDEN
from rules.core.model.report import AUTO, Step
from rules.core.tactics.ranking import HOPELESS, ranked
from rules.core.tactics.situation import Situation
from rules.core.turn_taking import acting, turns
from rules.core.turn_taking.postponing import refused_if_it_can_never_fit

MOST_ROUNDS = 200
"""With nobody acting in person."""
_MOST_HOPELESS_ROUNDS = 3
_MOST_DEEDS = 6
"""In one turn, for systems that allow several."""


def those_due(play: AnyPlay) -> Callable[[int], bool]:
    """A test of whether a character is to take its turn now. It is good for one pass over those who are up."""
    idle: set[Hashable] = set()

    def is_due(character: int) -> bool:
        if not play.acts_by_itself(play[character]) or play.fight.auto.rests or is_watched(play, character):
            return False
        if idle and _likeness(play, play[character]) in idle:
            return False
        if not (is_able := can_choose(play, character)):
            idle.add(_likeness(play, play[character]))
        return is_able

    return is_due


def is_watched(play: AnyPlay, character: int) -> bool:
    """Someone is being asked whether to interrupt it. At a deadline, there is no time left to wait for that."""
    return play.acts_by_itself(play[character]) and bool(deciding_on(play, character))


def _likeness(play: AnyPlay, character: AnyCharacter) -> Hashable:
    """Those who share this have the same foes and the same need of a range, so a crowd is looked at once."""
    is_told = character.orders.auto is not None and character.orders.auto.range is not None
    return character.team, character.square is None, is_told, play.system.tactics.needs_a_range(character)


def _without_a_range(play: AnyPlay, characters: Iterable[AnyCharacter]) -> list[AnyCharacter]:
    alike: dict[Hashable, list[AnyCharacter]] = {}
    for each in characters:
        alike.setdefault(_likeness(play, each), []).append(each)
    with play.budget.enforced(False):
        return [each for group in alike.values() if Situation(play, group[0]).lacks_a_range for each in group]


def can_choose(play: AnyPlay, character: int) -> bool:
    """With no foe in sight it is waited for like anyone else, so that a fight that is won stands still."""
    situation = Situation(play, play[character])
    return bool(situation.all_foes) and not situation.lacks_a_range


def obstacles(play: AnyPlay, characters: Sequence[AnyCharacter]) -> Iterator[Step]:
    """What keeps auto from playing these."""
    if hidden := [each.name for each in characters if each.has(HIDDEN)]:
        yield Step(working=f"Auto does not play {listed(hidden)} while Hidden")
    if lost := [each.name for each in _without_a_range(play, characters)]:
        working = "Auto waits until it knows a range: from the map, from anyone’s attack, or from you"
        yield Step(
            working=working, command=f"/orders description:20 {play.system.ground.unit} as:{', '.join(lost[:6])}"
        )


def call_the_idle(play: AnyPlay) -> None:
    """Pings for those on auto whom it cannot play, if they are newly up or have just lost their range."""
    if not play.fight.up:
        return
    automatic = [play[each] for each in play.fight.awaited if play.acts_by_itself(play[each])]
    if idle := _without_a_range(play, automatic):
        before, new = play.trial(play.before), {*newly_up(play)}
        waiting = [before[each.id] for each in idle if each.id in before.characters and each.id not in new]
        called = {each.id for each in _without_a_range(before, waiting)}
        idle = [each for each in idle if each.id not in called]
    has_nobody_to_fight = not play.before.fight.order and len(play.sides_still_fighting) < 2
    play.report.called |= dict.fromkeys(each.id for each in (automatic if has_nobody_to_fight else idle))
    play.report.afterwards += obstacles(play, idle)


def take_turn(play: AnyPlay, character: int) -> None:
    """It stops short where it must wait for an answer, and is called again after that."""
    if play[character].is_on_auto:
        play.fight = play.fight.with_auto(has_acted=True)
    for _ in range(_MOST_DEEDS):
        if character not in play.fight.awaited or play.holding_up(character) or is_watched(play, character):
            return
        if not play.is_able(character):
            break
        try:
            with refused_if_it_can_never_fit(play):
                _do_the_best(play, character)
        except Refusal:
            break
    if character in play.fight.awaited and not play.holding_up(character):
        turns.end_with_no_deed(play, character)


def _do_the_best(play: AnyPlay, character: int) -> None:
    situation = Situation(play, play[character])
    for option in ranked(situation) if situation.foes else ():
        with suppress(Refusal), play.attempt():
            _carry_out(play, situation, option)
            return
    raise Refusal("There is nothing that it can do.")


def _carry_out(play: AnyPlay, situation: Situation, option: Option) -> None:
    actor = situation.actor
    with play.asked_by(Asker(actor.player)), play.subsection(afterwards=True):
        play.section.by_order, play.section.typed = True, option.words
        why = Step(label=AUTO, working=option.why)
        if acting.act(play, actor.id, option.verb, option.declaration):
            play.section.steps.insert(0, why)
        else:  # The headline is about what stopped it, such as another's Wait.
            play.report.afterwards += [Step(label=f"{actor.name} starts to act", key=True, about=(actor.id,)), why]
        keep_track_of_ranges(play, situation, option)
    if option.worth > HOPELESS:
        play.fight = play.fight.with_auto(has_hope=True)


def keep_track_of_ranges(play: AnyPlay, situation: Situation, option: Option) -> None:
    """Off a map, a move makes the game forget ranges, and there is nobody to give them again."""
    actor, unit = situation.actor, play.system.ground.unit
    if actor.square or option.foe is None:
        return
    if option.closes:
        before = {each.id: far for each in situation.all_foes if (far := situation.range_to(each)) is not None}
        after = {foe: max(1, far - option.closes) for foe, far in before.items()}
        play.set(actor.id, ranges={foe: Range(length=far, unit=unit) for foe, far in after.items()})
        now = f"{play[option.foe].name} is now taken to be {measured(play, after[option.foe])} off"
        play.section.footnotes = [now if each == RANGES_ARE_FORGOTTEN else each for each in play.section.footnotes]
    far, orders = situation.range_to(play[option.foe]), play[actor.id].orders
    if far is not None and orders.auto and orders.auto.range != (left := max(1, far - option.closes)):
        play.put(play[actor.id].replace(orders=orders.replace(auto=orders.auto.replace(range=left))))


def play_the_gms_side(play: AnyPlay, turn: int) -> None:
    """Those of the GM's that are up, and any that follow before a player's character does."""
    fight = play.fight
    own = [each for each in fight.awaited if not play.is_played(play[each])]
    if fight.turn != turn or not own:
        raise Refusal("That turn is over.", "/status")
    later = takewhile(lambda wave: not any(play.is_played(play[each]) for each in wave), fight.waves)
    is_only_the_gms = not any(play.is_played(play[each]) for each in fight.up)
    lent = [*own, *(each for wave in later for each in wave if is_only_the_gms)]
    play_one_turn(play, lent)


def play_one_turn(play: AnyPlay, characters: Sequence[int]) -> None:
    """Auto takes the next turn of each in this round."""
    if not foes_of(play, first := play[characters[0]]):
        raise Refusal(f"{first.name} has no foe in sight.", "/turn done", "/turn end")
    if without_a_range := _without_a_range(play, (play[each] for each in characters)):
        lost = without_a_range[0]
        raise Refusal(
            f"There is no way to tell how far {lost.name} is from its foes. Make one attack with a range first.",
            "/attack",
            "/map place",
            f"/orders description:auto, 20 {play.system.ground.unit} as:{lost.name}",
        )
    play.fight = play.fight.enlivened().with_auto(lent=[*play.fight.auto.lent, *characters])
    play.section.headline = f"The bot plays {listed(play[each].name for each in characters)}"


def let_it_go_on(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    """After an undo or a pause, for the GM or for a player who is waited for."""
    is_theirs = play.asker.is_gm or any(each.id in play.fight.up or play.prompts_for(each.id) for each in characters)
    if is_theirs and (play.fight.paused or play.fight.auto.waits):
        play.fight = play.fight.enlivened()


def begin_the_round(play: AnyPlay) -> None:
    play.fight = play.fight.with_auto(rests=False)
    play.section.headline = f"Round {play.fight.round}"


def wait_after_an_undo(play: AnyPlay) -> None:
    automatic = [play[each].name for each in play.fight.up if play.acts_by_itself(play[each])]
    if automatic or any(play[each.character].is_on_auto for each in play.prompts.values()):
        play.fight = play.fight.with_auto(waits=True, lent=())
    if automatic:
        command = f"/orders description:auto as:{automatic[0]}"
        play.say(Step(working=f"Auto waits for {listed(automatic)}. To let it go on", command=command))


def after_a_round(play: AnyPlay) -> tuple[AutoProgress, str | None]:
    """How the next round begins, and the reason if the fight is to pause.

    If someone acted in person, the count of rounds starts again. If nobody did, the fight goes on only if auto acted
    and either no player's character still stands, or one lost its turn and so gave its player no chance to act.
    """
    ended = play.fight.auto
    if play.fight.lively:
        is_all_auto = all(each.is_on_auto and not play.is_played(each) for each in play.fighters)
        return AutoProgress(rests=ended.has_acted and is_all_auto), None
    hopeless = 0 if ended.has_hope else ended.hopeless_rounds + 1
    if ended.has_acted and (hopeless == _MOST_HOPELESS_ROUNDS or ended.rounds == MOST_ROUNDS):
        return AutoProgress(), "It seems that nobody can win"
    going_on = AutoProgress(rounds=ended.rounds + 1, hopeless_rounds=hopeless)
    if ended.has_acted and not any(map(play.is_played, play.still_fighting)):
        return going_on.replace(rests=True), None
    if ended.has_acted and ended.is_excused:
        return going_on, None
    return AutoProgress(), "Nobody acted for a whole round"
