"""Signed numbers and their labels: `-2 smoke`, `darkness -3`, `-2 for cover`, `vitals (-3)`."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import dropwhile, takewhile

from bot.parsing.names import nearest
from bot.parsing.sentences import everyday, misspelling
from bot.parsing.sentences.patterns import Patterns
from bot.parsing.sentences.pieces import Kind, Piece, Sentence
from bot.parsing.tokens import tokenise
from rules.core.base.refusal import NotApplied, Refusal, Unclear
from rules.core.base.text import signed
from rules.core.language.vocabulary import Phrase, Topic, Vocabulary
from rules.core.model.declarations import UNLABELLED, TypedModifier

_LONGEST_LABEL = 4
_NOT_TO_HIT = ("dr", "hp", "shots")


def take_modifiers(sentence: Sentence, names: Sequence[str], weapons: Collection[str]) -> list[TypedModifier]:
    """Reads each signed number, and takes it and the words of its label out of the sentence."""
    modifiers = []
    for number in [piece for piece in sentence.pieces if piece.kind is Kind.SIGNED]:
        _check_sign(sentence, number)
        after, before = _words_after(sentence, number, names), _words_before(sentence, number, names)
        after, before = after or _phrase_as_label(sentence, number, 1), before or _phrase_as_label(sentence, number, -1)
        beyond = sentence.neighbour(after[-1], 1) if after else None
        # In `darkness -3 smoke -2`, the smoke belongs to the second number.
        words = before if before and (not after or (beyond and beyond.kind is Kind.SIGNED)) else after
        modifiers.append(_labelled(sentence, number, words) if words else _by_a_neighbour(sentence, number, weapons))
        sentence.pieces = [piece for piece in sentence.pieces if piece is not number and piece not in words]
    return modifiers


def _check_sign(sentence: Sentence, number: Piece) -> None:
    before, after = sentence.neighbour(number, -1), sentence.neighbour(number, 1)
    if sentence.tokens[number.start].hyphened and before and before.kind is Kind.NAME and not before.is_level:
        raise Refusal(
            f"Nobody and nothing is called “{sentence.between(before, number)}”. For a modifier, leave a space.",
            f"{before.text} {number.value}",
        )
    if dice := re.match(r"(?i)d\d*\b", sentence.text[sentence.tokens[number.end - 1].end :]):
        raise Refusal(f"“{number.text}{dice[0]}” is dice, and a modifier must be a number. Roll them first.")
    if after and after.kind is Kind.UNKNOWN and sentence.patterns.at(sentence.tokens, number.end - 1):
        raise Refusal(f"“{sentence.between(number, after)}” has a sign, so it reads as a modifier. Leave the sign out.")


def _could_label(sentence: Sentence, piece: Piece, names: Sequence[str]) -> bool:
    """Whether a piece could be part of a label: it means nothing else here, and is not a misspelt name."""
    if piece.kind is Kind.NAME:
        # The `smoke` of `M4 at Thug, -2 smoke` is not the Smoke Grenade.
        named = {other.names for other in sentence.pieces if other.kind is Kind.NAME}
        return not piece.exact and len(named) > 2
    if piece.kind is Kind.PHRASE:
        return piece.is_a(everyday.FILLER, everyday.DOES) and not piece.says_something
    token = sentence.tokens[piece.start]
    if (
        piece.kind is not Kind.UNKNOWN
        or piece.is_plain_english
        or not token.is_word
        or token.text in everyday.NEGATIONS
    ):
        return False
    return not nearest(piece.text, (name for name in names if abs(len(name) - len(piece.text)) < 2), least=80)


def _past_links(pieces: Iterable[Piece]) -> list[Piece]:
    return list(
        dropwhile(lambda piece: piece.is_a(everyday.LINK, everyday.ARTICLE, everyday.ME_FOR_ONE_PHRASE), pieces)
    )


def _label_among(sentence: Sentence, pieces: Iterable[Piece], names: Sequence[str]) -> list[Piece]:
    """The pieces at the start of these that make a label.

    Filler may begin one, as in `-2 poor light`, but not end it.
    """
    words = list(takewhile(lambda piece: _could_label(sentence, piece, names), _past_links(pieces)[:_LONGEST_LABEL]))
    while words and words[-1].kind is Kind.PHRASE:
        words.pop()
    return words


def _words_after(sentence: Sentence, number: Piece, names: Sequence[str]) -> list[Piece]:
    following = sentence.neighbour(number, 1)
    start = following if following and following.text == "(" else number
    words = _label_among(sentence, sentence.run(start, 1), names)
    if words and (ends := _topic_labels(sentence.verb.vocabulary).at(sentence.tokens, words[0].start)):
        # The `fire` of `+2 for rapid fire` is a word of the label, although it is a phrase too.
        words += [each for each in sentence.run(words[-1], 1) if each.end <= max(ends)]
    beyond = sentence.neighbour(words[-1], 1) if words else None
    if beyond and any(reading.phrase.everyday for reading in beyond.readings):
        raise Refusal(
            f"Is “{beyond.text}” part of the label in “{sentence.between(number, beyond)}”? "
            "If so, leave it out; if not, put a comma before it."
        )
    return words


def _words_before(sentence: Sentence, number: Piece, names: Sequence[str]) -> list[Piece]:
    return _label_among(sentence, sentence.run(_bracket(sentence, number) or number, -1), names)[::-1]


def _phrase_as_label(sentence: Sentence, number: Piece, step: int) -> list[Piece]:
    """A phrase that may be a label is one if it and the number end a clause together, and do not open the sentence."""
    near, far = _past_links(sentence.run(number, step))[:1], sentence.run(number, -step)
    if not (near and near[0].readings and near[0].readings[0].phrase.or_a_label):
        return []
    ends_the_clause = not (sentence.run(near[0], 1) if step > 0 else far)
    return near if ends_the_clause and sentence.pieces[0] is not near[0] else []


def _bracket(sentence: Sentence, number: Piece) -> Piece | None:
    before = sentence.neighbour(number, -1)
    return before if before and before.text == "(" else None


def _labelled(sentence: Sentence, number: Piece, words: Sequence[Piece]) -> TypedModifier:
    label = sentence.between(words[0], words[-1])
    if label.lower() in _NOT_TO_HIT:
        raise NotApplied(f"A signed number is a modifier to hit, and cannot change {label}.", "-2 situation")
    if len(words) == 1 and not _topic_called(sentence, label):
        for meant in misspelling.near(label, _words_beside_a_sign(sentence.verb.vocabulary))[:1]:
            choices = {meant.capitalize(): meant, "A modifier to hit": f'situation "{label}"'}
            raise Unclear(f"Does “{label}” mean {meant}?", choices=choices, instead_of=label, likely=meant.capitalize())
    return TypedModifier(label=label, value=number.value, topic=_topic_called(sentence, label))


@cache
def _words_beside_a_sign(vocabulary: Vocabulary) -> list[str]:
    """Those that make a signed number something other than a modifier to hit: `damage`, `defence`."""
    signed = [f"{{{name}}}" for name, slot in vocabulary.slots.items() if slot.signed]
    patterns = (phrase.pattern for phrase in vocabulary.phrases if any(each in phrase.pattern for each in signed))
    words = (word for each in patterns for word in re.findall(r"(?<![{\w])[a-z]{6,}(?![}\w])", each))
    return list(dict.fromkeys(words))


def _topic_called(sentence: Sentence, label: str) -> str | None:
    tokens = tokenise(label)
    readings = _topic_labels(sentence.verb.vocabulary).at(tokens, 0).get(len(tokens))
    return readings[0].phrase.topic if readings else None


@cache
def _topic_labels(vocabulary: Vocabulary) -> Patterns:
    return Patterns((Phrase(topic.labels, topic=topic.name) for topic in vocabulary.topics), {})


def _by_a_neighbour(sentence: Sentence, number: Piece, weapons: Collection[str]) -> TypedModifier:
    """The modifier for a number with no label. It may give the value of a phrase or weapon beside it: `vitals (-3)`."""
    after, bracket = sentence.run(number, 1), _bracket(sentence, number)
    linked, unlabelled = _past_links(after), TypedModifier(label=UNLABELLED, value=number.value)
    for piece in [*linked[:1], *_past_links(sentence.run(bracket or number, -1))[:1]]:
        if piece not in linked and any(name in weapons for name in piece.names):
            return unlabelled.replace(beside="weapon")
        topic = _topic_of(sentence, piece, number.value)
        if topic is None:
            continue
        outright = (piece in linked and piece is not after[0]) or _topic_called(sentence, piece.text)
        measured = bool(piece.readings[0].numbers)
        if outright or not (topic.loose or measured):
            return TypedModifier(label=piece.text, value=number.value, topic=topic.name)
        if not (measured and piece in linked):
            return unlabelled.replace(beside=topic.name, unsure=measured and not bracket)
    return unlabelled


def _topic_of(sentence: Sentence, piece: Piece, value: int) -> Topic | None:
    named = {reading.phrase.topic for reading in piece.readings}
    return next(
        (topic for topic in sentence.verb.vocabulary.topics if topic.name in named and topic.sign * value >= 0),
        None,
    )


def stray_sign(number: Piece) -> Refusal:
    return Refusal(f"This action has no roll for {signed(number.value)} to modify.")
