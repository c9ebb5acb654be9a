"""Plain descriptions that a piece of prose may mean, the likeliest first. None is ever rolled unconfirmed."""

import heapq
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bot.parsing.interpreting.clauses import Clause, clauses_of
from bot.parsing.interpreting.terms import Term, Weigher, guessing_patterns
from bot.parsing.interpreting.wordings import RECORDING
from bot.parsing.sentences import descriptions, plain_senses, second_deeds
from bot.parsing.sentences.pieces import Kind, Piece, key_patterns_of
from bot.parsing.sentences.scene import Scene
from bot.parsing.tokens import tokenise
from rules.core.engine.system import AnyVerb


class Guess(NamedTuple):
    deed: str
    left_out: str
    """The words that it takes for story."""
    terms: Sequence[Term]
    doubt: int
    """How far it is from the likeliest."""

    @property
    def weight(self) -> int:
        return sum(each.belief for each in self.terms)


def possible_actions(text: str, scene: Scene) -> list[AnyVerb]:
    tokens = tokenise(text)
    return [
        verb
        for verb in scene.system.actions
        if not verb.example.startswith(RECORDING)
        and any(each.could_be_among(tokens) for each in (key_patterns_of(verb), guessing_patterns(verb.vocabulary)))
    ]


class Guesser:
    """For one text, taken as one verb's."""

    def __init__(self, text: str, verb: AnyVerb, scene: Scene) -> None:
        self._sentence = descriptions.in_pieces(text, verb, scene)
        self._weigher = Weigher(self._sentence, scene)
        self._is_idle = verb is scene.system.attack and plain_senses.is_no_attack(self._sentence)
        self._second_deeds = second_deeds.pieces_of_them(self._sentence, scene)
        self._clauses = [(each, self._weigher.terms(each)) for each in clauses_of(self._sentence)]
        self.terms = [term for _, terms in self._clauses for term in terms]
        self.is_denied = any(each.denied(self._sentence) for each, _ in self._clauses) and all(
            each.belief < 0 for each in self.terms
        )
        """All that it has of this verb is what is not done."""

    def guesses(self, most_doubt: int) -> Iterator[Guess]:
        """Each keeps the terms that are believed, but for some of which it supposes otherwise."""
        terms = sorted(self.terms, key=lambda each: abs(each.belief))
        costs, believed = [abs(each.belief) for each in terms], {each for each in terms if each.belief > 0}
        waiting: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        while waiting and waiting[0][0] <= most_doubt:
            doubt, turned = heapq.heappop(waiting)
            supposed = {terms[each] for each in turned}
            if len(supposed - believed) < 2:
                yield self._guess(believed ^ supposed, doubt)
            # Every set is reached once: by adding the next term, or by putting it in place of the last.
            following = turned[-1] + 1 if turned else 0
            if following < len(terms):
                heapq.heappush(waiting, (doubt + costs[following], (*turned, following)))
                if turned:
                    heapq.heappush(waiting, (doubt - costs[turned[-1]] + costs[following], (*turned[:-1], following)))

    def _guess(self, chosen: Collection[Term], doubt: int) -> Guess:
        guessed = [each for each in chosen if each.is_a_guess]
        kept = [each for each in chosen if each.is_a_guess or not any(map(each.overlaps, guessed))]
        deed, left_out = "", list[str]()
        for clause, terms in self._clauses:
            own = [each for each in terms if each in kept]
            is_as_typed = own == [each for each in terms if not each.is_a_guess] and not (
                self._is_idle or self._weigher.is_prose(clause)
            )
            if own and is_as_typed:
                words = self._sentence.between(clause.pieces[0], clause.pieces[-1])
            else:
                words = _joined([each.words for each in own if each.words])
                left_out += self._left_out(clause, own)
            deed += f"{clause.joint if deed else ''}{words}" if words else ""
        return Guess(deed.removeprefix("'s "), " … ".join(left_out), kept, doubt)

    def _left_out(self, clause: Clause, kept: Sequence[Term]) -> Iterator[str]:
        """Each run of other words, unless it is mere filler."""
        run: list[Piece] = []
        for piece in (*clause.pieces, None):
            if piece and not any(each.words and each.start <= piece.start < each.end for each in kept):
                run += [] if self._weigher.is_the_actor(piece) and not run else [piece]
                continue
            if any(each.kind is not Kind.PHRASE or each.says_something or each in self._second_deeds for each in run):
                yield self._sentence.between(run[0], run[-1])
            run = []


def _joined(words: Sequence[str]) -> str:
    """A comma keeps a number from joining the name or the phrase before it."""
    text = ""
    for each in words:
        text += each if not text or each.startswith("'") else f", {each}" if re.match(r"[-+\d]", each) else f" {each}"
    return text
