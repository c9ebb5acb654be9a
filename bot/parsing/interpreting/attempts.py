"""Trying wordings against the parser and the rules, with nothing rolled or changed."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.parsing.interpreting import tidying, waits
from bot.parsing.interpreting.guesses import Guess, Guesser, possible_actions
from bot.parsing.interpreting.terms import Belief
from bot.parsing.interpreting.wordings import Command, Wording
from bot.parsing.sentences import references
from bot.parsing.sentences.deeds import DeedReader
from bot.parsing.sentences.scene import Scene
from rules.core.base.refusal import NotApplied, Question, Refusal, Unclear
from rules.core.commands.previews import Preview, preview
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Conditional

SLIGHT_DOUBT, _MOST_DOUBT = 2, 9
_MOST_TRIED, _MOST_OF_A_VERB = 32, 3
_FEW_WORDS, _FAR_BEHIND = 8, 7
_FOR_THE_OTHER_COMMAND = Belief.PLAIN


class Unread(Refusal):
    """The parser's refusal, as against one by the rules."""


class Attempt(NamedTuple):
    wording: Wording
    result: Preview | Refusal
    weight: int = 0
    doubt: int = 0
    is_bare: bool = False
    """It has only names, and no word for what is done."""

    @property
    def leads_on(self) -> bool:
        """It can be done, or needs only an answer."""
        return isinstance(self.result, Preview | Question)


class Attempts:
    def __init__(self, play: AnyPlay, actor: AnyCharacter) -> None:
        self.play, self.actor, self._read = play, actor, DeedReader()
        self.scene = Scene(play.system, list(play.visible.values()), actor)

    def of(self, wording: Wording) -> Attempt:
        try:
            deed = self._read(wording.deed, self.actor, self.play, wording.command.grammar)
        except Refusal as refusal:
            is_understood = isinstance(refusal, Unclear | NotApplied)
            return Attempt(wording, refusal if is_understood else Unread(refusal.reason, *refusal.examples))
        try:
            return Attempt(wording, preview(self.play, self.actor.id, *deed))
        except Refusal as refusal:
            return Attempt(wording, refusal)

    def of_guesses(self, command: Command, typed: str, *, most_doubt: int = _MOST_DOUBT) -> list[Attempt]:
        """The best few for each verb that the words could be, with the likeliest verb's first."""
        plain = tidying.without_markup(typed)
        text = tidying.corrected(plain, self.scene)
        for mended in dict.fromkeys((text, tidying.corrected(plain, self.scene, boldly=True))):
            tried = self.of(Wording(command, mended))
            if mended != typed and tried.leads_on and (mended == text or len(mended.split()) < _FEW_WORDS):
                return [tried._replace(weight=Belief.PLAIN)]
        text, put_back = references.with_stand_ins(text, self.play, self.actor)
        found = []
        for its_command, guesses in self._guesses(command, text, most_doubt):
            cost = 0 if its_command is command else _FOR_THE_OTHER_COMMAND
            attempts = (
                self.of(Wording(its_command, put_back(each.deed), typed, each.left_out))._replace(
                    weight=each.weight - cost, doubt=each.doubt, is_bare=all(term.is_a_name for term in each.terms)
                )
                for each in islice(guesses, _MOST_TRIED)
            )
            found.append(list(_best(attempts)))
        best_first = sorted(filter(None, found), key=lambda attempts: -attempts[0].weight)
        least = best_first[0][0].weight - _FAR_BEHIND if best_first else 0
        return [each for attempts in best_first if attempts[0].weight >= least for each in attempts]

    def _guesses(self, command: Command, text: str, most_doubt: int) -> Iterator[tuple[Command, Iterable[Guess]]]:
        scene = self.scene
        for verb in (each for each in scene.system.actions if issubclass(each.declaration, Conditional)):
            yield Command.ACT, waits.guesses(text, verb, scene, most_doubt)
        for verb in possible_actions(text, scene):
            guesser = Guesser(text, verb, scene)
            if any(each.is_key and each.belief > Belief.NO for each in guesser.terms):
                first = islice(guesser.guesses(most_doubt), 4 * _MOST_TRIED)
                yield Command.ACT, (each for each in first if any(term.is_key for term in each.terms))
        guesser = Guesser(text, scene.system.attack, scene)
        believed = [each for each in guesser.terms if each.belief > 0]
        could_be_one = believed[1:] and any(each.is_a_character for each in believed)
        if not guesser.is_denied and (command is Command.ATTACK or could_be_one):
            guesses = guesser.guesses(most_doubt)
            yield Command.ATTACK, (each._replace(deed=each.deed or "attack") for each in guesses)


def _best(attempts: Iterable[Attempt]) -> Iterator[Attempt]:
    """The first that leads on and any that are nearly as likely, after what the rules had against a likelier one."""
    found: list[Attempt] = []
    is_ruled_out = False
    for attempt in attempts:
        if found and (attempt.doubt > found[0].doubt + SLIGHT_DOUBT or len(found) == _MOST_OF_A_VERB):
            break
        if attempt.is_bare and attempt.doubt and (found or is_ruled_out):
            continue
        if attempt.leads_on:
            found.append(attempt)
            yield attempt
        elif not (found or is_ruled_out or isinstance(attempt.result, Unread)):
            is_ruled_out = True
            yield attempt
