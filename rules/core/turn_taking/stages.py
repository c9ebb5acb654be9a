"""Running the stages of a deed, each once the questions before it are answered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.engine.play import AnyPlay
from rules.core.engine.report_draft import Section
from rules.core.model.characters import Asker
from rules.core.model.markers import HIDDEN, Marker
from rules.core.model.report import Step
from rules.core.model.unfinished import Answer, Unfinished
from rules.core.turn_taking import turns
from rules.core.turn_taking.postponing import postponed_if_over_budget, refused_if_it_can_never_fit


def finish(play: AnyPlay, actor: int, since: int, ends_turn: Sequence[Marker] | None = None) -> None:
    """Goes on from a verb's `perform`, before which `play.last_id` was `since`.

    The stages that it left run now, on the same card, until one must wait. With `ends_turn`, the actor's turn ends
    after the last, and those markers run down. A deed with no stages is over at once, even if it has asked something.
    """
    section = play.section
    if not section.stages:
        if ends_turn is not None:
            turns.end_turn(play, actor, ends_turn)
        return
    deed = Unfinished(
        waits_for=_opened(play, since),
        id=play.new_id(),
        actor=actor,
        deed=section.deed,
        stages=tuple(stage.saved() for stage in section.stages),
        about=tuple(section.involved),
        answers=section.answers,
        ends_turn=None if ends_turn is None else tuple(turns.still_on(play, actor, ends_turn)),
        by_gm=play.asker.is_gm,
        by_order=section.by_order,
        forced=section.forced,
        secret=play.is_secret,
    )
    section.stages, section.answers = [], {}
    play.record()
    play.fight = play.fight.with_unfinished(deed.id, deed)
    while (ready := _if_ready(play, deed.id)) and not play.postponed:
        _run_next(play, ready, afterwards=False)


def run_those_ready(play: AnyPlay) -> bool:
    """A stage of each deed that no longer waits. Says whether there were any."""
    found = False
    for number in [deed.id for deed in play.fight.unfinished]:
        if (deed := _if_ready(play, number)) and not play.postponed:
            _run_next(play, deed, afterwards=True)
            found = True
    return found


def take_answer(play: AnyPlay, prompt: int, character: int, answer: Answer) -> None:
    """Keeps it for the stage that asked."""
    for deed in play.fight.unfinished:
        if prompt in deed.waits_for and character in deed.answers:
            play.fight = play.fight.with_unfinished(deed.id, deed.replace(answers=deed.answers | {character: answer}))


def wait_for_what_follows(play: AnyPlay, awaited: int, since: int) -> None:
    """Whatever waits for a question or a deed also waits for the questions and deeds that come of it."""
    for deed in play.fight.unfinished:
        if awaited in deed.waits_for and (opened := _opened(play, since)):
            play.fight = play.fight.with_unfinished(deed.id, deed.replace(waits_for=(*deed.waits_for, *opened)))


@contextmanager
def sparing_renewed_markers(play: AnyPlay) -> Iterator[None]:
    """A marker that the block puts on again no longer runs down when its bearer's unfinished deed ends the turn."""
    timed = {deed.id: _markers_to_run_down(play, deed) for deed in play.fight.unfinished if deed.ends_turn}
    yield
    for deed in play.fight.unfinished:
        if deed.ends_turn and timed.get(deed.id):
            rest = deed.replace(ends_turn=turns.still_on(play, deed.actor, timed[deed.id]))
            play.fight = play.fight.with_unfinished(deed.id, rest)


def _markers_to_run_down(play: AnyPlay, deed: Unfinished) -> list[Marker]:
    """The actor's own, of which a deed that has been stored has only copies."""
    markers = play[deed.actor].markers if deed.actor in play.characters else ()
    return [marker for marker in markers if marker in (deed.ends_turn or ())]


def _opened(play: AnyPlay, since: int) -> tuple[int, ...]:
    return tuple(each for each in (*play.prompts, *(deed.id for deed in play.fight.unfinished)) if each > since)


def _if_ready(play: AnyPlay, number: int) -> Unfinished | None:
    """The deed with this id, if its next stage can run now or it must be dropped."""
    deeds = {deed.id: deed for deed in play.fight.unfinished}
    deed = deeds.get(number)
    waits = deed and any(each in play.prompts or each in deeds for each in deed.waits_for)
    return deed if deed and (not waits or _why_it_cannot_go_on(play, deed)) else None


def _why_it_cannot_go_on(play: AnyPlay, deed: Unfinished) -> str | None:
    for each in (deed.actor, *deed.about):
        if each not in play.characters or (play[each].has(HIDDEN) and not deed.secret):
            return f"{_name_of(play, each)} is no longer there."
    out = None if deed.forced else play.out_of_fight(deed.actor)
    return f"{play[deed.actor].name} is {out.name}." if out else None


def _name_of(play: AnyPlay, character: int) -> str:
    """Even if this change has removed it."""
    known = (*play.characters.values(), *play.before.characters)
    return next((each.name for each in known if each.id == character), "Someone")


def _run_next(play: AnyPlay, deed: Unfinished, *, afterwards: bool) -> None:
    since, player = play.last_id, play[deed.actor].player if deed.actor in play.characters else None
    with (
        play.asked_by(Asker(player, deed.by_gm)),
        postponed_if_over_budget(play),
        play.subsection(afterwards=afterwards),
    ):
        play.section.secret |= deed.secret and afterwards
        if reason := _why_it_cannot_go_on(play, deed):
            _drop(play, deed, reason)
            return
        try:
            with refused_if_it_can_never_fit(play), sparing_renewed_markers(play):
                _run_stage(play, deed)
        except Refusal as refusal:
            _say_why_not(play, deed, refusal.reason)
        wait_for_what_follows(play, deed.id, since)
        _keep_the_rest(play, deed.id, play.section, since)
        play.record()


def _run_stage(play: AnyPlay, deed: Unfinished) -> None:
    play.budget.spend(Work.DEED)
    play.report.begin(deed.deed, deed.actor, *deed.about)
    play.section.forced, play.section.by_order = deed.forced, deed.by_order
    play.system.read_stage(deed.stages[0]).run(play, play[deed.actor], deed.answers)


def _keep_the_rest(play: AnyPlay, number: int, done: Section, since: int) -> None:
    """The stages that this one has left come before those that were waiting."""
    deed = next(each for each in play.fight.unfinished if each.id == number)
    stages = [*(stage.saved() for stage in done.stages), *deed.stages[1:]]
    ends_turn = None if done.turn_goes_on and deed.actor in play.fight.up else deed.ends_turn
    if stages:
        rest = deed.replace(stages=stages, waits_for=_opened(play, since), answers=done.answers, ends_turn=ends_turn)
        play.fight = play.fight.with_unfinished(number, rest)
    else:
        _close(play, deed.replace(ends_turn=ends_turn))
    done.stages, done.answers = [], {}


def _drop(play: AnyPlay, deed: Unfinished, reason: str) -> None:
    """With the questions that were asked only for its next stage."""
    _say_why_not(play, deed, reason)
    for prompt in [play.prompts[each] for each in deed.waits_for if each in play.prompts]:
        if prompt.question is None and prompt.character in deed.answers:
            del play.prompts[prompt.id]
    _close(play, deed)
    play.record()


def _say_why_not(play: AnyPlay, deed: Unfinished, reason: str) -> None:
    play.section.headline = f"{_name_of(play, deed.actor)} cannot go on"
    play.say(Step(working=reason, reveals=deed.actor))


def _close(play: AnyPlay, deed: Unfinished) -> None:
    play.fight = play.fight.with_unfinished(deed.id, None)
    if deed.ends_turn is not None and deed.actor in play.characters:
        turns.end_turn(play, deed.actor, _markers_to_run_down(play, deed))
