"""What to offer for a description that was refused: a proposal, a question, or to record it as typed."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.parsing.interpreting.attempts import SLIGHT_DOUBT, Attempt, Attempts, Unread
from bot.parsing.interpreting.guesses import Guesser
from bot.parsing.interpreting.wordings import RECORDING, Command, Wording
from rules.core.base.refusal import NotApplied, Question, Refusal, Unclear, Unmeasured
from rules.core.base.text import fold, name_key
from rules.core.combat.attacks import last_target
from rules.core.combat.ground import A_SQUARE
from rules.core.commands.previews import Preview
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.tactics.situation import Situation

MOST_SUGGESTIONS = 24
_MOST_OTHERS, _MOST_ASSUMED, _MOST_FOES_TO_GO_FOR = 4, 3, 3
_UNSURE = Refusal("I am not sure of that.")
_NO_RULE = Refusal("I find no action in that which has a rule here.")


class Suggestion(NamedTuple):
    label: str
    wording: Wording
    preview: Preview | None
    """None if it leads to another question."""


class Outcome(Enum):
    PROPOSAL = auto()
    """The first choice is likely enough to be shown in place of the refusal."""
    QUESTION = auto()
    NO_RULE = auto()
    """The first choice, if there is one, is to record it as typed."""
    REFUSAL = auto()


class Suggestions(NamedTuple):
    refusal: Refusal
    outcome: Outcome = Outcome.REFUSAL
    choices: Sequence[Suggestion] = ()
    asked_of: Wording | None = None
    """The reading that a question or a refusal is about, if it is not just what was typed."""

    @property
    def is_for_a_ruling(self) -> bool:
        may_record = any(each.wording.deed == RECORDING for each in self.choices)
        return self.outcome is Outcome.NO_RULE or (may_record and self.outcome is Outcome.REFUSAL)


def suggestions_for(play: AnyPlay, actor: AnyCharacter, command: Command, typed: str) -> Suggestions:
    """Nothing is rolled or changed, and it uses only what the asker may know."""
    return _Suggester(Attempts(play, actor), command, typed).suggestions()


def sure_command(play: AnyPlay, actor: AnyCharacter, typed: str) -> Command | None:
    """Which command the words are for, if they leave nothing to ask. The rules may yet refuse it."""
    attempts = Attempts(play, actor)
    for command in (Command.ACT, Command.ATTACK):
        result = attempts.of(Wording(command, typed)).result
        if not isinstance(result, Unread):
            return None if isinstance(result, Question | NotApplied) else command
    return None


class _Suggester:
    def __init__(self, attempts: Attempts, command: Command, typed: str) -> None:
        self.attempts, self.command, self.typed = attempts, command, typed

    def suggestions(self) -> Suggestions:
        as_typed = self.attempts.of(Wording(self.command, self.typed))
        if as_typed.leads_on and (offer := self._from(as_typed, self._near_guesses())):
            return offer
        refusal = as_typed.result
        assert isinstance(refusal, Refusal)
        if not (as_typed.leads_on or isinstance(refusal, Unread)):
            return self._ruled_out(refusal, self._near_guesses())
        guessed = self.attempts.of_guesses(self.command, self.typed)
        if not guessed or (guessed[0].weight <= 0 and self.command is Command.ACT):
            return self._recording(_NO_RULE if guessed else refusal, [*guessed, *self._other_actions()])
        for nth, attempt in enumerate(guessed):
            others = guessed[nth + 1 :]
            if attempt.leads_on and (offer := self._from(attempt, others)):
                return offer
            is_near = others and others[0].leads_on and others[0].weight >= attempt.weight - SLIGHT_DOUBT
            if isinstance(attempt.result, NotApplied) or not (attempt.leads_on or is_near):
                assert isinstance(attempt.result, Refusal)
                return self._ruled_out(attempt.result, others, attempt.wording)
        return self._recording(refusal, self._other_actions())

    def _from(self, best: Attempt, others: Sequence[Attempt]) -> Suggestions | None:
        """A proposal or a question. None if it is a question to which the rules allow no answer."""
        result, besides = best.result, self._choices(others)[:_MOST_OTHERS]
        if best.wording.deed != self.typed or best.is_bare:
            besides += self._record_it() if self.command is Command.ACT or best.is_bare else []
        if isinstance(result, Preview):
            proposal = Suggestion(best.wording.deed, best.wording, result)
            return Suggestions(_UNSURE, Outcome.PROPOSAL, _distinct(besides, [proposal]))
        assert isinstance(result, Question)
        if isinstance(result, Unmeasured) and result.what == A_SQUARE:
            result = self._with_squares(result, best.wording)
        answers = self._answers(best, result)
        if isinstance(result, Unclear) and not answers:
            return None
        # With words left out, one of them may have been meant for a name. So the last target is not presumed.
        likely = result.likely if best.wording.left_out else self._likely(result)
        is_likely = (
            isinstance(result, Unclear) and answers[0].preview and (answers[0].label == likely or not answers[1:])
        )
        outcome = Outcome.PROPOSAL if is_likely else Outcome.QUESTION
        return Suggestions(result, outcome, _distinct(besides, answers), best.wording)

    def _with_squares(self, question: Unmeasured, wording: Wording) -> Unmeasured:
        """With places that one move reaches as its choices, to save reading a square off the map."""
        situation = Situation(self.attempts.play, self.attempts.actor, is_for_a_player=True)
        named = [each for each in situation.all_foes if fold(each.name) in fold(wording.deed)]
        foes = [] if "cover" in name_key(wording.deed) else (named or situation.foes)[:_MOST_FOES_TO_GO_FOR]
        choices: dict[str, str] = {}
        for move in situation.places_to_go(foes):
            square = vars(move.declaration).get("to")
            if square and question.words.format(square) not in choices.values():
                choices[f"{square}: {move.why}"] = question.words.format(square)
        return Unmeasured(
            question.reason, *question.examples, what=question.what, words=question.words, choices=choices
        )

    def _likely(self, question: Question) -> str:
        target = last_target(self.attempts.play, self.attempts.actor)
        guesses = (question.likely, target.name if target else "")
        return next((each for each in guesses if each in question.choices), "")

    def _answers(self, asking: Attempt, question: Question) -> list[Suggestion]:
        """Those that the rules allow, the likeliest first."""
        likely, answers = self._likely(question), []
        for label in sorted(question.choices, key=lambda each: each != likely)[:MOST_SUGGESTIONS]:
            tried = self._assuming(self.attempts.of(asking.wording.settled(question, label)))
            if tried.leads_on and tried.wording != asking.wording:
                answers.append(_suggestion(label, tried))
        return answers

    def _assuming(self, attempt: Attempt) -> Attempt:
        """With the likely answer to each question that has one."""
        for _ in range(_MOST_ASSUMED):
            if isinstance(attempt.result, Unclear) and (likely := self._likely(attempt.result)):
                attempt = self.attempts.of(attempt.wording.settled(attempt.result, likely))
        return attempt

    def _choices(self, attempts: Iterable[Attempt]) -> list[Suggestion]:
        settled = map(self._assuming, attempts)
        return _distinct(
            Suggestion(each.wording.deed, each.wording, each.result)
            for each in settled
            if isinstance(each.result, Preview)
        )

    def _ruled_out(self, refusal: Refusal, others: Sequence[Attempt], guess: Wording | None = None) -> Suggestions:
        """The rules' own refusal, with any other way to take the words."""
        if isinstance(refusal, NotApplied):
            return self._recording(refusal, others)
        recording = self._record_it() if guess and self.command is Command.ACT else []
        return Suggestions(refusal, Outcome.REFUSAL, [*self._choices(others)[:_MOST_OTHERS], *recording], guess)

    def _near_guesses(self) -> list[Attempt]:
        """For words that were read, but perhaps wrongly: only the guesses that are nearly as good as the best."""
        guessed = self.attempts.of_guesses(self.command, self.typed, most_doubt=SLIGHT_DOUBT)
        return [each for each in guessed if each.doubt or each.weight >= guessed[0].weight - SLIGHT_DOUBT]

    def _recording(self, refusal: Refusal, others: Iterable[Attempt]) -> Suggestions:
        recording = self._record_it()
        return Suggestions(refusal, Outcome.NO_RULE, [*recording, *self._choices(others)] if recording else [])

    def _record_it(self) -> list[Suggestion]:
        tried = self.attempts.of(Wording(Command.ACT, RECORDING, self.typed))
        return [_suggestion("Record it", tried)] if tried.leads_on else []

    def _other_actions(self) -> Iterator[Attempt]:
        """For words that name no action: those that can be taken with the weapon or the character that they do name."""
        scene = self.attempts.scene
        named = [each for each in Guesser(self.typed, scene.system.attack, scene).terms if each.is_a_name]
        for verb in (each for each in scene.system.actions if each.name):
            fields = verb.declaration.model_fields
            fitting = [each.words for each in named if ("target" if each.is_a_character else "weapon") in fields]
            if fitting and self.command is Command.ACT:
                yield self.attempts.of(Wording(Command.ACT, " ".join([verb.name, *fitting]), self.typed))


def _distinct(choices: Iterable[Suggestion], after: Sequence[Suggestion] = ()) -> list[Suggestion]:
    found = list(after)
    for each in choices:
        if not (each.preview and any(other.preview and each.preview.is_like(other.preview) for other in found)):
            found.append(each)
    return found


def _suggestion(label: str, tried: Attempt) -> Suggestion:
    return Suggestion(label, tried.wording, tried.result if isinstance(tried.result, Preview) else None)
