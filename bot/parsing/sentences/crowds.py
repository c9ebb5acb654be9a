"""Several characters in one description, each with facts of its own: `grenade at spot, Ann 3 yd, Bo 4 yd prone`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from bot.parsing.sentences import everyday
from bot.parsing.sentences.patterns import Reading
from bot.parsing.sentences.pieces import Kind, Piece, Sentence
from rules.core.language.vocabulary import Who

_AIMED_AT = frozenset(("at", "@", "on", "onto", "into", "to"))


def has_crowd_phrase(sentence: Sentence) -> bool:
    return any(reading.phrase.crowd for piece in sentence.pieces for reading in piece.readings)


def introduced_by(sentence: Sentence, phrase: Piece, *, past_commas: bool) -> Iterator[Piece]:
    """The list of names that follows a phrase."""
    joints = ("and", ",") if past_commas else ("and",)
    for nth, piece in enumerate(sentence.pieces[sentence.pieces.index(phrase) + 1 :]):
        if piece.kind is Kind.NAME:
            yield piece
        elif not (piece.is_a(everyday.ARTICLE) or (nth and piece.text.lower() in joints)):
            return


def target_among(sentence: Sentence, named: Sequence[Piece]) -> Piece | None:
    """The first of the named characters that follows `at`, or a word like it."""
    for piece in named:
        before = [token.text for token in sentence.tokens[max(0, piece.start - 2) : piece.start] if token.text != "the"]
        if before and before[-1] in _AIMED_AT:
            return piece
    return None


def phrases_about(sentence: Sentence, name: Piece) -> Iterator[tuple[Piece, Reading]]:
    """The phrases that are about one named character alone.

    They follow the name, or the list of names that it is in, as far as the next name or pause. One more may come just
    before the name, as in `prone Thug` or `3 yd from Thug`.
    """
    before = sentence.run(name, -1)
    linked = bool(before) and before[0].text.lower() in ("from", "on", "of")
    for piece in before[linked : linked + 1]:
        if (
            (reading := _of_one(sentence, piece))
            and (linked or not reading.numbers)
            and not _follows_a_name(sentence, piece)
        ):
            yield piece, reading

    following = sentence.neighbour(name, 1)
    after = sentence.run(following if following and following.text == "(" else name, 1)
    while after[1:] and after[0].text.lower() == "and" and after[1].kind is Kind.NAME:
        after = after[2:]
    for piece in takewhile(lambda each: each.kind is not Kind.NAME and not each.is_a(everyday.ME), after):
        if reading := _of_one(sentence, piece):
            yield piece, reading


def _of_one(sentence: Sentence, piece: Piece) -> Reading | None:
    for reading in piece.readings:
        fields = facts_of(reading).keys()
        if fields and fields <= sentence.verb.vocabulary.each and reading.phrase.about is not Who.ATTACKER:
            return reading
    return None


def _follows_a_name(sentence: Sentence, piece: Piece) -> bool:
    return any(other.kind is Kind.NAME for other in sentence.run(piece, -1))


def facts_of(reading: Reading) -> Mapping[str, object]:
    return {**reading.phrase.sets, **reading.numbers}
