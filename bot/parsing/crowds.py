"""Several characters in one description, each with facts of its own: `grenade at spot, Ann 3 yd, Bo 4 yd prone`."""

from collections.abc import Iterator, Mapping, Sequence

from bot.parsing import everyday
from bot.parsing.patterns import Reading
from bot.parsing.pieces import Kind, Piece, Sentence
from rules.core.vocabulary import Who

_AIMED_AT = frozenset(("at", "@", "on", "onto", "into", "to"))


def is_called_for(sentence: Sentence) -> bool:
    return any(reading.phrase.crowd for piece in sentence.pieces for reading in piece.readings)


def target_among(sentence: Sentence, named: Sequence[Piece]) -> Piece | None:
    """The first that follows `at`."""
    for piece in named:
        before = [token.text for token in sentence.tokens[max(0, piece.start - 2) : piece.start] if token.text != "the"]
        if before and before[-1] in _AIMED_AT:
            return piece
    return None


def said_of(sentence: Sentence, name: Piece) -> Iterator[tuple[Piece, Reading]]:
    """The phrases from a name to the next name or pause that can be about that character alone."""
    following = sentence.neighbour(name, 1)
    for piece in sentence.run(following if following and following.text == "(" else name, 1):
        if piece.kind is Kind.NAME or piece.is_a(everyday.ME, everyday.BRIEFLY_ME):
            return
        for reading in piece.readings:
            fields = facts_of(reading).keys()
            if fields and fields <= sentence.verb.vocabulary.each and reading.phrase.about is not Who.ATTACKER:
                yield piece, reading
                break


def facts_of(reading: Reading) -> Mapping[str, object]:
    return {**reading.phrase.sets, **reading.numbers}
