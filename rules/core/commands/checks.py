"""Checks for one character, for several, or for nobody."""

from collections.abc import Sequence

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, name_key
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.hidden_parts import in_parts
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.checks import Check, Contest, Verdict
from rules.core.model.events import Result
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.report import Step
from rules.core.turn_taking import answering

_RESULTS = {True: Result.SUCCEEDED, False: Result.FAILED, None: None}


def roll(play: AnyPlay, character: AnyCharacter | None, check: Check) -> Verdict:
    """Rolls, and leaves the reporting to the caller."""
    system, name = play.system, check.against
    play.budget.spend(Work.ROLL)
    if isinstance(name, int):
        tally = Tally(label="", base=name, modifiers=tuple(system.check_modifiers(character) if character else ()))
    elif name in system.tables:
        return system.tables[name](play, character, check)
    elif character and system.roll_check:
        return system.roll_check(play, character, check)
    elif character and name in system.levels(character.sheet) and not check.based_on:
        tally = system.check_number(character, name)
    else:
        raise Refusal(f"{character.name if character else 'That'} cannot roll that.", *system.check_examples)
    passed, step = system.check(play, tally.replace(modifiers=(*tally.modifiers, *check.modifiers)), check.dice)
    return Verdict(tally.label or "check", passed, step.outcome, [step])


def make(play: AnyPlay, characters: Sequence[AnyCharacter], check: Check) -> None:
    """Of several, any that is not alive or is out of the fight is passed over."""
    if len(characters) < 2:
        character = next(iter(characters), None)
        report(play, character, roll(play, character, check))
        return
    able = [each for each in characters if play.system.takes_turns(each) and not play.out_of_fight(each.id)]
    if not able:
        raise Refusal("None of those is able to roll. To roll for one all the same, name it alone.")
    play.report.set_apart({each.id for each in characters} - {each.id for each in able})
    in_parts(play, able, lambda part: _make_together(play, part, check))


def report(play: AnyPlay, character: AnyCharacter | None, verdict: Verdict) -> None:
    subject = f"{character.name}’s {verdict.subject}" if character else verdict.subject.capitalize()
    outcome = verdict.outcome
    if character and has_hidden_numbers(play, character) and verdict.passed is not None:
        outcome = "passed" if verdict.passed else "failed"  # The margin would give its number away.
    play.section.conclude(_RESULTS[verdict.passed], f"{subject}: {outcome}")
    play.say(*(step.replace(reveals=character.id if character else None) for step in verdict.steps))
    if character and (out := play.out_of_fight(character.id)):
        play.section.footnotes.append(f"{character.name} is {out.name}")


def lines_for(character: AnyCharacter, verdict: Verdict) -> list[Step]:
    """One character's part of a card that has several."""
    first, *rest = verdict.steps
    came_of_it = {True: "passes", False: "fails", None: verdict.outcome}[verdict.passed]
    named = first.replace(
        label=f"{character.name} {first.label[:1].lower()}{first.label[1:]}".strip(),
        redacted=f"{character.name}{':' if verdict.passed is None else ''} {came_of_it}",
    )
    return [step.replace(reveals=character.id, about=(character.id,)) for step in (named, *rest)]


def _make_together(play: AnyPlay, characters: Sequence[AnyCharacter], check: Check) -> None:
    verdicts: dict[str, Verdict] = {}
    refusals = []
    for character in characters:
        try:
            verdicts[character.name] = roll(play, character, check)
        except Refusal as refusal:
            refusals.append(refusal)
            play.say(cannot_try(character, refusal))
        else:
            play.say(*lines_for(character, verdicts[character.name]))
    if not verdicts and len(play.report.sections) == 1:
        raise refusals[0]
    halves = []
    for passed, of_one, of_several in ((True, "passes", "pass"), (False, "fails", "fail")):
        if names := [name for name, verdict in verdicts.items() if verdict.passed is passed]:
            halves.append(f"{listed(names, most=4)} {of_several if names[1:] else of_one}")
    subject = "Check" if isinstance(check.against, int) else check.against
    play.section.headline = f"{subject}: {'; '.join(halves)}" if halves else subject


def cannot_try(character: AnyCharacter, why: Refusal) -> Step:
    label = f"{character.name} cannot try"
    return Step(label=label, key=True, working=why.reason, reveals=character.id, redacted=label)


def contest(play: AnyPlay, between: Contest) -> None:
    if not play.system.contest:
        raise Refusal(f"{play.system.name} has no contests. Roll each side by itself.", *play.system.check_examples)
    play.report.involve(*(each.character.id for each in (between.first, *between.others) if each.character))
    play.system.contest(play, between)


def answers_a_question(play: AnyPlay, character: AnyCharacter, check: Check) -> bool:
    """A check that the GM has asked for is rolled as asked, however it is typed. Its modifiers count once."""
    for prompt in play.prompts_for(character.id):
        asked = play.system.check_in(prompt.question) if prompt.question else None
        if asked and name_key(str(asked.against)) == name_key(str(check.against)):
            added = _besides(check.modifiers, asked.modifiers)
            answering.answer_in_person(play, prompt, prompt.ask.choices[0], added)
            return True
    return False


def _besides(typed: Sequence[Modifier], asked: Sequence[Modifier]) -> list[Modifier]:
    """For each modifier that was asked for, the first typed one of the same value is taken to repeat it."""
    added = list(typed)
    for modifier in asked:
        if repeat := next((each for each in added if each.value == modifier.value), None):
            added.remove(repeat)
    return added
