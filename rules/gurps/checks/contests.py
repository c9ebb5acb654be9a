"""A contest that is typed with `/roll`."""

from collections.abc import Sequence

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.engine.hidden_numbers import has_hidden_numbers, shows_numbers
from rules.core.engine.hidden_parts import privately_if_hidden, set_the_hidden_apart
from rules.core.model import checks
from rules.core.model.events import Result
from rules.core.model.modifiers import Tally
from rules.core.model.report import Step
from rules.gurps.basics.contests import Contender, Contest, roll_contest, roll_side
from rules.gurps.checks.numbers import check_number
from rules.gurps.model.play import Play

MOST_ROUNDS = 50
_ROUNDS_ON_THE_CARD = 3


def contest(play: Play, between: checks.Contest) -> None:
    me, others = _contender(play, between.first), between.others
    if any(each.character and each.character.id == me.character for each in others) and not others[1:]:
        raise Refusal("That has one character on both sides. Name the other.", "Stealth vs Guard's Per")
    if others[1:]:
        if between.until_decided:
            raise Refusal("A Regular Contest is between two.", "regular contest ST vs Orc's ST")
        _against_several(play, me, others)
        return
    them = _contender(play, others[0])
    mine, theirs = _name(play, me, "The first"), _name(play, them, "The second")
    if between.until_decided:
        lead, rounds = _until_decided(play, me, them)
        headline = (
            f"{mine if lead > 0 else theirs} wins in round {rounds}" if lead else f"Undecided after {rounds} rounds"
        )
    else:
        lead = roll_contest(play, me, them).lead
        headline = f"{mine if lead > 0 else theirs} {_wins(play, lead, me, them)}" if lead else "The contest is a tie"
    play.section.conclude(Result.SUCCEEDED if lead > 0 else Result.FAILED, headline)


def _contender(play: Play, contestant: checks.Contestant) -> Contender:
    character, check = contestant
    if character and (out := play.out_of_fight(character.id)):
        raise Refusal(f"{character.name} is {out.name}, and can take no part in a contest.")
    if character:
        try:
            return Contender(character.id, check_number(play, character, check))
        except Refusal:
            if shows_numbers(play, character):
                raise
            raise Refusal(f"Only the GM can roll that for {character.name}.", "Stealth vs Guard's Per") from None
    if isinstance(check.against, str):
        raise Refusal(f"{check.against} is no success roll, so it has no contest.", "Stealth vs Guard's Per")
    return Contender(None, Tally(label="", base=check.against).plus(*check.modifiers))


def _wins(play: Play, lead: int, *sides: Contender) -> str:
    """The margin is left out where it would tell of a hidden number."""
    is_hidden = any(each.character and has_hidden_numbers(play, play[each.character]) for each in sides)
    return "wins" if is_hidden else f"wins by {abs(lead)}"


def _name(play: Play, contender: Contender, otherwise: str) -> str:
    return play[contender.character].name if contender.character else otherwise


def _until_decided(play: Play, me: Contender, them: Contender) -> tuple[int, int]:
    """Who won, as 1 or −1, and in which round. A long one has its earlier rounds behind Details."""
    steps, lead, rounds = list[Step](), 0, 0
    with play.saying_into(steps):
        while not lead and rounds < MOST_ROUNDS:
            lead, rounds = roll_contest(play, me, them).regular_lead, rounds + 1
    if rounds > _ROUNDS_ON_THE_CARD:
        steps = [Step(working=f"{rounds - 1} rounds decide nothing", details=tuple(steps[:-2])), *steps[-2:]]
    play.say(*steps)
    return lead, rounds


def _against_several(play: Play, me: Contender, others: Sequence[checks.Contestant]) -> None:
    rivals = {
        each.id: check
        for each, check in others
        if each and each.id != me.character and play.system.takes_turns(each) and not play.out_of_fight(each.id)
    }
    play.report.set_apart({each.id for each, _ in others if each and each.id != me.character} - rivals.keys())
    shown, name = {*set_the_hidden_apart(play, list(rivals))}, _name(play, me, "The first")
    contenders = [_contender(play, checks.Contestant(play[each], check)) for each, check in rivals.items()]
    mine, by_result = roll_side(play, me), dict[str, list[str]]()
    for rival, contender in zip(rivals, contenders, strict=True):
        with privately_if_hidden(play, rival):
            lead = Contest(mine, roll_side(play, contender)).lead
            note = f"{name if lead > 0 else play[rival].name} {_wins(play, lead, me, contender)}" if lead else "a tie"
            play.say(play.section.steps.pop().replace(note=note, redacted=f"{play[rival].name}: {note}"))
        if rival in shown:
            verb = "beats" if lead > 0 else "loses to" if lead else "ties with"
            by_result.setdefault(verb, []).append(play[rival].name)
    results = "; ".join(f"{verb} {listed(names, most=4)}" for verb, names in sorted(by_result.items()))
    play.section.headline = f"{name} {results or 'has nobody to contest with'}"
