"""Asking for a check, or rolling it for everyone at once, with what each result earns."""

from collections.abc import Sequence

from pydantic import Field

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.commands import checks
from rules.core.engine.effects import audience_of
from rules.core.engine.hidden_parts import privately_if_hidden, set_the_hidden_apart
from rules.core.model.checks import Verdict
from rules.core.model.declarations import Declaration, TypedModifier
from rules.core.model.markers import HIDDEN
from rules.core.model.prompts import Choice
from rules.core.model.report import Step
from rules.gurps.basics.markers import DEAD
from rules.gurps.basics.traits import UNFAZEABLE
from rules.gurps.checks.names import FRIGHT_CHECK, UNLISTED
from rules.gurps.checks.numbers import check_number
from rules.gurps.checks.tables import TABLES
from rules.gurps.model.asked_checks import MOST_PREPARED, ROLL, AskedCheck, Prepared
from rules.gurps.model.declarations import Caught
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play


class AskFor(Declaration):
    crowd: tuple[Caught, ...] = ()
    everyone: bool = False
    asks: bool = False
    """Without this, the GM rolls for the players too."""
    level: str | None = None
    based_on: str | None = None
    modifiers: tuple[TypedModifier, ...] = ()
    results: tuple[Prepared, ...] = Field(default=(), max_length=MOST_PREPARED)
    privately: bool = False


def ask_for(play: Play, _: None, declared: AskFor) -> None:
    """Each player gets a button. The GM's characters roll at once, and anyone who cannot try is named."""
    players = [each.id for each in play.in_sight.values() if each.player and not play.out_of_fight(each.id)]
    asked = list(dict.fromkeys([*declared.named, *(players if declared.everyone else ())]))
    if not (asked and declared.level) or UNLISTED.get(declared.level) in TABLES:
        raise Refusal("Say who rolls, and against what.", "ask Ann Stealth-2", "ask everyone Per")
    question = AskedCheck(
        level=UNLISTED.get(declared.level, declared.level),
        modifiers=tuple(typed.plain() for typed in declared.modifiers),
        based_on=declared.based_on,
        results=tuple(each.replace(text=each.text.strip('" ')) for each in declared.results),
        privately=declared.privately,
    )
    shown, refusals = set_the_hidden_apart(play, asked), []
    for character in map(play.__getitem__, asked):
        with privately_if_hidden(play, character.id):
            try:
                _ask_or_roll(play, character, question, asks=declared.asks)
            except Refusal as refusal:
                refusals.append(refusal)
                play.say(checks.cannot_try(character, refusal))
    if len(refusals) == len(asked):
        raise refusals[0]
    names = listed((play[each].name for each in shown), most=6)
    does = f"asks {names} for {question.level}" if declared.asks else f"rolls {question.level} for {names}"
    play.section.conclude(None, f"The GM {does}")
    play.section.secret |= question.privately and not (declared.asks or question.results)
    if question.results:
        play.section.typed = ""  # Details would show it to anyone.
        play.say(*play.report.confide(map(_as_prepared, question.results), ()))
        play.section.footnotes.append("What a roll earns is for its player alone, and is behind Details too")


def _ask_or_roll(play: Play, character: Fighter, question: AskedCheck, *, asks: bool) -> None:
    needs_no_roll = question.level == FRIGHT_CHECK and character.sheet.has(UNFAZEABLE)
    if asks and character.player and not (character.has(HIDDEN) or needs_no_roll):
        tally = check_number(play, character, question.check)
        roll = Choice(key=ROLL, label="Roll", number=tally.total, aliases=("yes", "ok"))
        what = f"{FRIGHT_CHECK}, {tally}" if question.level == FRIGHT_CHECK else tally
        play.ask(character.id, f"Roll for {character.name}: {what}.", [roll], question)
    else:
        verdict = checks.roll(play, character, question.check)
        _tell(play, character, question, verdict, checks.lines_for(character, verdict))


def answer(play: Play, character: int, question: AskedCheck) -> None:
    roller = play[character]
    if (out := play.out_of_fight(character)) and (roller.has(DEAD) or question.level != "HT"):
        play.section.headline = f"{roller.name} is {out.name}, and rolls no {question.level}"
        return
    try:
        verdict = checks.roll(play, roller, question.check)
    except Refusal as refusal:
        play.section.headline = f"{roller.name} can no longer roll {question.level}"
        play.say(Step(working=refusal.reason, reveals=character))
        return
    steps: list[Step] = []
    with play.saying_into(steps):
        checks.report(play, roller, verdict)
    if question.privately:
        play.section.conclude(None, f"{roller.name} rolls {question.level} in secret")
    _tell(play, roller, question, verdict, steps)
    if question.results:
        details = (Step(working=f"Only {roller.name}’s player and the GM see what it earned"),)
        play.say(Step(working="What it earned is behind Details", details=details))


def _tell(play: Play, roller: Fighter, question: AskedCheck, verdict: Verdict, steps: Sequence[Step]) -> None:
    play.say(*(play.report.confide(steps, ()) if question.privately else steps))
    earned = (Step(label=roller.name, key=True, working=f"“{each}”") for each in _earned(question.results, verdict))
    play.say(*play.report.confide(earned, audience_of([roller])))


def _earned(results: Sequence[Prepared], verdict: Verdict) -> list[str]:
    """All that it reaches, so a success by 3 has a plain success's words too."""
    succeeded = verdict.passed is not False
    reached = [
        each.text
        for each in results
        if each.success is succeeded and verdict.margin >= each.by and (verdict.critical or not each.critical)
    ]
    return reached or [each.text for each in results if each.success is None]


def _as_prepared(result: Prepared) -> Step:
    if result.success is None:
        return Step(label="Otherwise", working=f"“{result.text}”")
    when = ("critical " if result.critical else "") + ("success" if result.success else "failure")
    return Step(label=f"On a {when}" + (f" by {result.by}" if result.by else ""), working=f"“{result.text}”")
