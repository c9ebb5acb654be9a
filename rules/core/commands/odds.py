"""An attack's odds, as the one who asks may see them. Nothing is rolled or changed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from rules.core.base.refusal import Refusal
from rules.core.engine.hidden_numbers import with_hidden_numbers
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnyVerb
from rules.core.model.declarations import Attack, Declaration
from rules.core.model.fight import Fight
from rules.core.model.findings import Bar, Figure, Finding
from rules.core.model.report import Step
from rules.core.probability.chances import PastBudget


class Odds(NamedTuple):
    attacker: str
    lines: Sequence[Step | Figure]
    bars: Sequence[Bar]
    charted: str
    """Whom the bars are about."""
    first: Figure | None
    alternatives: Sequence[Figure]
    """The same as the first, for each."""
    assumed: Sequence[str]
    is_cut_short: bool
    is_redacted: bool
    names: Mapping[int, str]
    """Of those whom its figures are about."""
    fingerprint: int


def work_out(play: AnyPlay, actor: int, declaration: Declaration, *, with_alternatives: bool = True) -> Odds:
    """As if it were that character's turn, with any aim that the description claims."""
    trial, plan = planned(play, actor, declaration)
    found: list[Finding] = []
    try:
        found.extend(play.system.odds(trial, trial[actor], plan))
        is_cut_short = False
    except PastBudget:
        is_cut_short = True
    hidden = _with_hidden_numbers(play)
    shown = [each for each in found if each.reveals not in hidden]
    first, bars = _first(found), [each for each in shown if isinstance(each, Bar)]
    others = _alternatives(play, actor, plan, first) if with_alternatives and first and first in shown else ()
    return Odds(
        attacker=play[actor].name,
        lines=[*trial.section.steps, *(each for each in shown if not isinstance(each, Bar))],
        bars=bars,
        charted=play[bars[0].reveals].name if bars else "",
        first=first,
        alternatives=list(others),
        assumed=[*trial.section.assumed, *trial.section.footnotes],
        is_cut_short=is_cut_short,
        is_redacted=len(shown) < len(found),
        names={each.reveals: play[each.reveals].name for each in shown if isinstance(each, Figure) and each.reveals},
        fingerprint=_fingerprint(trial, actor, found, hidden),
    )


def fingerprint(play: AnyPlay, actor: int, declaration: Declaration) -> int:
    """A number that changes if the attack's targets, weapon, modifiers or chance to succeed do.

    It goes in a button's id, so it is made only from what the asker may see.
    """
    trial, plan = planned(play, actor, declaration)
    return _fingerprint(trial, actor, play.system.odds(trial, trial[actor], plan), _with_hidden_numbers(play))


def _fingerprint(trial: AnyPlay, actor: int, findings: Iterable[Finding], hidden: Collection[int]) -> int:
    shown = [each.model_dump_json() for each in opening_lines(findings) if each.reveals not in hidden]
    return crc32(repr([sorted(trial.report.involved), shown, trial[actor].sheet.weapons]).encode())


def opening_lines(findings: Iterable[Finding]) -> Iterator[Step]:
    """Those that come before any figure, which take no work."""
    with suppress(PastBudget):
        for each in findings:
            if not isinstance(each, Step):
                return
            yield each


def _with_hidden_numbers(play: AnyPlay) -> Collection[int]:
    return () if play.asker.is_gm else with_hidden_numbers(play)


def planned(play: AnyPlay, actor: int, declaration: Declaration, verb: AnyVerb | None = None) -> tuple[AnyPlay, object]:
    """A trial with only those that the asker knows of, and the plan of an attack or of this verb in it.

    An attack's odds are as if no fight were running, and so is an attack that is out of turn.
    """
    is_in_turn = verb and (actor in play.fight.up or not isinstance(declaration, Attack))
    fight = play.fight if is_in_turn else Fight()
    now = {"settings": play.settings, "board": play.board, "characters": list(play.visible.values())}
    trial = play.trial(play.before.replace(fight=fight, **now))
    trial.section.forced, trial.section.footnotes = declaration.force, [*declaration.doubts]
    if out := trial.out_of_fight(actor):
        trial.forbid(f"{trial[actor].name} is {out.name}, and cannot {'act' if verb else 'attack'}.")
    return trial, (verb or play.system.attack).plan(trial, trial[actor], declaration)


def _first(found: Iterable[Finding]) -> Figure | None:
    return next((each for each in found if isinstance(each, Figure)), None)


def _alternatives(play: AnyPlay, actor: int, plan: object, as_typed: Figure) -> Iterator[Figure]:
    """Those that the rules allow, and that make a difference."""
    for label, declaration in play.system.alternatives(play[actor], plan).items():
        with suppress(Refusal, PastBudget):
            trial, other = planned(play, actor, declaration.replace(force=False, again=False))
            first = _first(play.system.odds(trial, trial[actor], other))
            if first and abs(first.value - as_typed.value) > 1e-9:
                yield first._replace(label=label)
