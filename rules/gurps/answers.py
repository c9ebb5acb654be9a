"""Carrying on from each kind of question."""

from collections.abc import Sequence

from rules.core.engine.report_draft import IN_FULL
from rules.core.model.checks import Check
from rules.core.model.events import Deed, Result
from rules.core.model.modifiers import Modifier
from rules.gurps.basics.damage import DamageType
from rules.gurps.defence import blocking_spells
from rules.gurps.defence.ways import BEST, Defence
from rules.gurps.harm import hit_resolution, untyped
from rules.gurps.model.asked_checks import ROLL, AskedCheck
from rules.gurps.model.pending_hits import Blast, Hits, SeveralBlows, Untyped
from rules.gurps.model.play import Play, Question
from rules.gurps.ranged import explosions
from rules.gurps.tools import asking


def takes_answer(question: Question, key: str) -> bool:
    if isinstance(question, Untyped):
        return any(key == choice.key for choice in untyped.TYPES)
    if isinstance(question, AskedCheck):
        return key == ROLL
    return key in tuple(Defence) or key.startswith(blocking_spells.KEY_BEGINS)


def check_in(question: Question) -> Check | None:
    return question.check if isinstance(question, AskedCheck) else None


def answer(play: Play, character: int, question: Question, choice: str, modifiers: Sequence[Modifier]) -> None:
    match question:
        case Hits():
            hit_resolution.resolve_hits(
                play, character, question.replace(defence=(*question.defence, *modifiers)), choice
            )
        case Blast():
            explosions.resolve_blast(play, character, question.replace(defence=(*question.defence, *modifiers)), choice)
        case SeveralBlows():
            _meet_each_blow(play, character, question, choice, modifiers)
        case Untyped():
            _apply_the_type(play, question, DamageType(choice))
        case AskedCheck():
            asking.answer(play, character, question.replace(modifiers=(*question.modifiers, *modifiers)))


def _meet_each_blow(
    play: Play, character: int, several: SeveralBlows, choice: str, modifiers: Sequence[Modifier]
) -> None:
    """The answer is for the first blow, and each later one meets the best defence left. A modifier counts for all."""
    landed, in_round = 0, play.section.round
    for nth, blow in enumerate(several.blows):
        with play.subsection(folded=len(several.blows) > IN_FULL):
            play.report.begin(Deed.ANSWER, character)
            play.section.round = in_round
            answer(play, character, blow, BEST if nth and choice != Defence.NONE else choice, modifiers)
            play.record()
            landed += play.section.result in (Result.HIT, Result.SUCCEEDED)
    name, attacks = play[character].name, f"{several.blows[0].attacker}’s {len(several.blows)} attacks"
    play.section.headline = f"{name} is hit by {landed} of {attacks}" if landed else f"{name} fends off {attacks}"
    play.section.omit_from_summary = True


def _apply_the_type(play: Play, question: Untyped, kind: DamageType) -> None:
    untyped.keep_the_type(play, question.weapon, kind)
    for landed in question.landed:
        target, hits = landed.target, landed.hits
        if target in play.characters:
            play.report.involve(target)
            harm = hits.harm.replace(damage=untyped.with_type(hits.harm.damage, kind))
            hit_resolution.land(play, target, hits.replace(harm=harm), landed.totals)
            play.report.show(target)
    play.section.headline = play.section.headline or f"{question.weapon} does {kind}"
    play.section.footnotes.append(f"{question.weapon} does {kind} from now on")
