"""The game's terms in a piece of prose, each with how likely it is to be meant as one."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from bot.parsing.interpreting.clauses import Clause
from bot.parsing.sentences import everyday
from bot.parsing.sentences.patterns import Patterns
from bot.parsing.sentences.pieces import Kind, Piece, Sentence
from bot.parsing.sentences.scene import Scene
from bot.parsing.tokens import word_at
from rules.core.base.text import figure, name_key
from rules.core.language.vocabulary import Phrase, Vocabulary


class Belief(IntEnum):
    """A term is kept if this is positive. Its size is what it costs to suppose otherwise."""

    NO = -7
    UNLIKELY = -3
    PERHAPS_NOT = -1
    PERHAPS = 1
    LIKELY = 2
    PLAIN = 4
    NAMED = 5
    AIMED_AT = 6


class Term(NamedTuple):
    start: int
    end: int
    """The tokens that it stands for."""
    words: str
    belief: Belief
    is_key: bool = False
    """It says which action this is."""
    is_a_name: bool = False
    """A character's or a weapon's."""
    is_a_character: bool = False
    is_a_sign: bool = False
    """It is something that a Wait can watch for."""
    is_a_guess: bool = False

    def overlaps(self, other: "Term") -> bool:
        return self.start < other.end and other.start < self.end


_TOWARDS = frozenset(("at", "for", "to", "in", "into", "on", "through", "across", "towards", "toward", "vs", ":"))
_POSSESSIVES = frozenset(("the", "his", "her", "its", "their", "a", "that", "'s"))
_COMMON_ADJECTIVES = frozenset(("large", "small", "light", "heavy", "long", "short", "great", "old", "big", "black"))
_SAYING_WHO = (everyday.ME, everyday.ME_FOR_ONE_PHRASE, everyday.THEM, everyday.TARGET, everyday.IS)
_LONGEST_LABEL = 3


@cache
def guessing_patterns(vocabulary: Vocabulary) -> Patterns:
    return Patterns((Phrase(words, example=plain) for words, plain in vocabulary.guesses.items()), vocabulary.slots)


class Weigher:
    def __init__(self, sentence: Sentence, scene: Scene) -> None:
        self.sentence, self.tokens, self.actor = sentence, sentence.tokens, scene.actor
        self.characters = {each.name: each for each in scene.characters}
        self.is_an_attack = sentence.verb is scene.system.attack

    def terms(self, clause: Clause) -> list[Term]:
        stated = list(self._stated(clause))
        guessed = list(self._guessed(clause, stated))
        outdone = {each for each in stated for guess in guessed if guess.belief > 0 and guess.overlaps(each)}
        terms = sorted([*(each for each in stated if each not in outdone), *guessed])
        denied, subject = clause.denied(self.sentence), clause.subject
        if subject and self._is_another(subject):
            return [each._replace(belief=min(each.belief, Belief.PERHAPS_NOT)) for each in terms]
        return [each._replace(belief=Belief.NO) if denied and each.start >= denied[0].start else each for each in terms]

    def is_prose(self, clause: Clause) -> bool:
        return any(each.kind is Kind.UNKNOWN or (each.names and not self._is_a_name(each)) for each in clause.pieces)

    def is_the_actor(self, piece: Piece) -> bool:
        """Or, at the start, a group that it is one of."""
        is_among = self.actor is not None and self.actor.name in piece.names
        return is_among and (not piece.names[1:] or piece.start < 3)

    def _stated(self, clause: Clause) -> Iterator[Term]:
        is_prose, labels = self.is_prose(clause), list[Piece]()
        for piece in clause.pieces:
            if piece.kind is Kind.SIGNED:
                labels = self._label_of(piece, clause)
                yield self._modifier(piece, labels, clause)
            elif piece in labels:
                continue
            elif piece.kind is Kind.NAME and self._is_a_name(piece) and not self.is_the_actor(piece):
                yield self._name(piece)
            elif piece.says_something:
                yield self._phrase(piece, clause, is_prose=is_prose)
            elif piece.is_a(everyday.A_KIND_OF_WEAPON):
                yield Term(piece.start, piece.end, piece.text, Belief.PLAIN, is_a_name=True)

    def _word_before(self, piece: Piece) -> str:
        """Past any article or possessive."""
        at = piece.start - 1
        return word_at(self.tokens, at - (word_at(self.tokens, at) in _POSSESSIVES))

    def _is_a_name(self, piece: Piece) -> bool:
        """In prose, the start of a name is more likely to be a word of its own: `long`, for a Longbow."""
        if piece.kind is not Kind.NAME or piece.exact:
            return piece.kind is Kind.NAME
        last = name_key(piece.text)[-1]
        words = {word for name in piece.names for word in name_key(name)}
        return bool({last, last.removesuffix("s")} & words) and piece.text not in _COMMON_ADJECTIVES

    def _is_another(self, piece: Piece) -> bool:
        return self._is_a_name(piece) and piece.names[0] in self.characters and not self.is_the_actor(piece)

    def _name(self, piece: Piece) -> Term:
        name = piece.text if piece.names[1:] else piece.names[0]
        if not self._is_another(piece):
            return Term(piece.start, piece.end, name, Belief.PLAIN, is_a_name=True)
        teams = {self.characters[each].team for each in piece.names if each in self.characters}
        belief = Belief.AIMED_AT if self._word_before(piece) in _TOWARDS else Belief.NAMED
        if self.is_an_attack and self.actor and teams == {self.actor.team}:
            # `the colt` is the Colt Python rather than a friend called Bob Colt.
            if weapons := [each for each in piece.names if each not in self.characters]:
                return Term(piece.start, piece.end, name if weapons[1:] else weapons[0], Belief.PLAIN, is_a_name=True)
            belief = Belief.UNLIKELY
        is_described = word_at(self.tokens, piece.end) in ("is", "was")
        words = f"at {name}" if self.is_an_attack and not is_described else name
        return Term(piece.start, piece.end, words, belief, is_a_name=True, is_a_character=True)

    def _phrase(self, piece: Piece, clause: Clause, *, is_prose: bool) -> Term:
        phrase, before = piece.readings[0].phrase, self.sentence.run(piece, -1)
        who = list(takewhile(lambda each: each.is_a(*_SAYING_WHO), before))[::-1] if phrase.about else []
        words = " ".join([*(each.text for each in who), piece.text])
        if phrase.topic == "location" and word_at(self.tokens, piece.start - 1) == "'s":
            words = f"'s {words}"
        is_specific = phrase.key or phrase.topic or piece.readings[0].numbers
        is_plain = not phrase.or_a_label and (is_specific or any(map(self._is_another, clause.pieces)))
        belief = Belief.PLAIN if is_plain else Belief.LIKELY
        if is_prose or (phrase.key and self._has_an_object(piece)):
            belief = self._in_prose(piece, clause)
        if not (phrase.sets or phrase.key or phrase.topic or piece.readings[0].numbers):
            belief = Belief.NO if is_prose else Belief.PERHAPS
        is_key = any(each.phrase.key for each in piece.readings)
        return Term(piece.start, piece.end, words, belief, is_key=is_key, is_a_sign=bool(phrase.adds_to))

    def _in_prose(self, piece: Piece, clause: Clause) -> Belief:
        phrase, is_one_word = piece.readings[0].phrase, piece.end - piece.start == 1
        if piece.readings[0].numbers:
            return Belief.PERHAPS_NOT if is_one_word else Belief.PLAIN
        if phrase.topic == "location" and word_at(self.tokens, piece.start - 1) == "'s":
            return Belief.PLAIN if self._is_aimed_at(piece, clause) else Belief.UNLIKELY
        if phrase.topic == "location":
            return Belief.LIKELY if self._is_aimed_at(piece, clause) else Belief.PERHAPS_NOT
        # `the deck` is no punch, and `rolling vs 8` no throw.
        if is_one_word and (word_at(self.tokens, piece.start - 1) == "the" or word_at(self.tokens, piece.end) == "vs"):
            return Belief.PERHAPS_NOT
        if phrase.key:
            is_of_something_else = self._has_an_object(piece) or self._is_an_adjective(piece)
            return Belief.PERHAPS_NOT if is_one_word and is_of_something_else else Belief.PLAIN
        is_a_circumstance = phrase.adds_to or (phrase.about and phrase.topic not in ("maneuver", "aim"))
        if is_a_circumstance and self.is_an_attack and "maneuver" not in phrase.sets:
            return Belief.PERHAPS_NOT
        return Belief.PERHAPS if is_one_word and self._has_an_object(piece) else Belief.LIKELY

    def _has_an_object(self, piece: Piece) -> bool:
        """One that this verb has no use for: `drop the portcullis`, `drop my pistol`."""
        after = [each for each in self.sentence.run(piece, 1) if not self._is_another(each)][:2]
        if len(after) < 2 or not after[0].is_a(everyday.ARTICLE):
            return False
        has_no_place = after[1].names and "weapon" not in self.sentence.verb.declaration.model_fields
        return after[1].kind is Kind.UNKNOWN or bool(has_no_place)

    def _is_an_adjective(self, piece: Piece) -> bool:
        """`a healing potion`."""
        before, after = self.sentence.neighbour(piece, -1), self.sentence.neighbour(piece, 1)
        return bool(before and after and before.is_a(everyday.ARTICLE) and after.kind is Kind.UNKNOWN)

    def _is_aimed_at(self, piece: Piece, clause: Clause) -> bool:
        """`at his neck`, `the orc's ugly head` and `leg shot` are. `wipes his face` and `over his shoulder` are not."""
        earlier = clause.pieces[: clause.pieces.index(piece)]
        for other in reversed(earlier[-4:]):
            if other.names or other.text.lower() in _TOWARDS:
                return not other.names or self._is_another(other)
            if other.text.lower() in _POSSESSIVES and other.text != "'s":
                return word_at(self.tokens, other.start - 1) in _TOWARDS
        return not earlier

    def _label_of(self, number: Piece, clause: Clause) -> list[Piece]:
        """The `for the rain` of `-2 for the rain`. A phrase that has a modifier of its own is not one."""
        after = clause.pieces[clause.pieces.index(number) + 1 :]
        links = list(takewhile(lambda each: each.is_a(everyday.LINK, everyday.ARTICLE), after))
        words = takewhile(
            lambda each: (
                each.kind is Kind.UNKNOWN
                or (links[1:] and each.says_something and not any(reading.phrase.topic for reading in each.readings))
            ),
            after[len(links) :][:_LONGEST_LABEL],
        )
        return [each for each in words if self.tokens[each.start].is_word]

    def _modifier(self, number: Piece, label: Sequence[Piece], clause: Clause) -> Term:
        before = self.sentence.run(number, -1)[:1]
        named = [each for each in (*label, *before) if each.kind is Kind.UNKNOWN and self.tokens[each.start].is_word]
        words = f"{number.value:+} {named[0].text if named else 'situation'}" if label or named else f"{number.value:+}"
        belief = Belief.LIKELY if label else Belief.PERHAPS
        if not label and word_at(self.tokens, number.start - 1) == "(":
            belief = Belief.PERHAPS_NOT
        if clause.is_a_sum or (self.tokens[number.start].glued and word_at(self.tokens, number.start - 1) != "("):
            belief = Belief.UNLIKELY
        return Term(number.start, label[-1].end if label else number.end, words, belief)

    def _guessed(self, clause: Clause, stated: Sequence[Term]) -> Iterator[Term]:
        """A guess at words that are a term already is only an alternative, unless it takes in more of them."""
        patterns, reached = guessing_patterns(self.sentence.verb.vocabulary), 0
        for at in range(clause.pieces[0].start, clause.pieces[-1].end):
            found = patterns.at(self.tokens, at) if at >= reached else {}
            if not found:
                continue
            end = max(found)
            plain, numbers = found[end][0].phrase.example, found[end][0].numbers
            words = plain.format(**{name: figure(float(value)) for name, value in numbers.items()})
            is_key = not self.is_an_attack
            guess = Term(at, end, words, Belief.LIKELY, is_key=is_key, is_a_sign=is_key, is_a_guess=True)
            under = [each for each in stated if each.overlaps(guess)]
            if any(each.is_plain_english and each.start <= at < each.end for each in clause.pieces):
                continue
            is_in_a_name = any(each.names and each.start < end and at < each.end for each in clause.pieces)
            if (is_in_a_name and under) or any(each.start < at or each.end > end for each in under):
                continue
            if words and numbers and (1 in numbers.values() or not self._could_count(at, end, clause)):
                continue
            is_an_alternative = any((each.start, each.end) == (at, end) and each.belief > 0 for each in under)
            reached = end
            yield guess._replace(belief=Belief.PERHAPS_NOT) if is_an_alternative else guess

    def _could_count(self, start: int, end: int, clause: Clause) -> bool:
        """The 5 of `give him 5 from the Uzi` could. That of `Turn 5` or `Acc 5` could not."""
        is_labelled = any(each.end == start and each.kind is Kind.UNKNOWN for each in clause.pieces)
        is_a_heading = is_labelled and self.sentence.text[self.tokens[start - 1].start].isupper()
        return not (clause.is_a_sum or is_a_heading) and word_at(self.tokens, end).isalpha()
