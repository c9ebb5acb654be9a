"""Game words in their everyday senses: `I face the orc`, `don't go for the head`, `I run 4 yards and fire`.

Each is made an unknown word, so that it is never taken for the game's term without the player seeing that.
"""

from collections.abc import Collection
from functools import cache
from itertools import pairwise

from bot.parsing.sentences import everyday
from bot.parsing.sentences.patterns import Patterns
from bot.parsing.sentences.pieces import Kind, Piece, Sentence
from bot.parsing.sentences.verb_forms import forms_of
from bot.parsing.tokens import word_at
from rules.core.language.english import FLIMSY_THINGS, SOLID_THINGS
from rules.core.language.vocabulary import Phrase

_ALSO_VERBS = frozenset(
    ("face", "head", "eye", "eyes", "arm", "arms", "hand", "hands", "elbow", "knee", "knees", "tail")
)
_ALSO_NOUNS = frozenset(("deck", "boots", "sock", "socks", "bit", "pin", "roll", "pitch", "ram"))
_THEM = ("him", "her", "it", "them", "to", "in", "into", "at")
_BEFORE_A_VERB = frozenset(("", ",", ".", ";", "!", "i", "ill", "we", "he", "she", "they", "and", "then", "will"))
_AFTER_A_VERB = frozenset(("the", "toward", "towards", "him", "them", "over", "straight", "off", "back", "up", "down"))
_REFUSING = frozenset(("dont", "not", "never", "wont", "doesnt", "didnt"))
_GO = forms_of("go")
_GOING = forms_of("move run advance walk step sprint dash retreat jog crawl back")
_HANDLING = forms_of("keep raise lift turn steady hold plant set use brace rest cock")
WITHHOLDING = forms_of("hold stop")
_IDLE = forms_of(everyday.IDLE_VERBS)
_ALONG = frozenset(("up", "forward", "forwards", "back", "in", "closer", "about", "another", "ahead", "left", "right"))


def mark_in_an_attack(sentence: Sentence, actor: str | None, weapons: Collection[str], *, names_someone: bool) -> None:
    _mark_what_is_withheld(sentence)
    for piece in sentence.pieces:
        if piece.kind is not Kind.PHRASE:
            continue
        if _is_a_location(piece) and (refusing := _refusal_of(sentence, piece)):
            _unknown(refusing, piece)
        elif (
            (
                _is_a_location(piece)
                and (_is_a_verb(sentence, piece, actor) or _is_the_actors_own(sentence, piece, weapons))
            )
            or ("range" in piece.readings[0].numbers and _is_a_distance_moved(sentence, piece, actor))
            or _is_a_noun(sentence, piece)
            or (not names_someone and _is_a_thing_aimed_at(sentence, piece))
        ):
            _unknown(piece)


def _mark_what_is_withheld(sentence: Sentence) -> None:
    """`hold my fire`, `stop attacking`, `stop kneeling`."""
    said = [each for each in sentence.pieces if not each.is_a(everyday.ARTICLE)]
    for verb, deed in pairwise(said):
        word = deed.text.lower()
        is_a_deed = word in ("fire", "attack", "shot") or (word.endswith("ing") and deed.kind is Kind.PHRASE)
        if verb.text.lower() in WITHHOLDING and verb.is_a(everyday.DOES) and is_a_deed:
            _unknown(verb)


def is_no_attack(sentence: Sentence) -> bool:
    """`I give my sword to Bo`, `I keep my eyes on the orc` and `sorry` have no word that makes them one."""
    verbs = [each for each in sentence.pieces if each.is_a(everyday.DOES) and not each.says_something]
    for piece in sentence.pieces:
        is_a_noun = word_at(sentence.tokens, piece.start - 1) == "a"
        if piece in verbs and not is_a_noun and not _is_idle(sentence, piece):
            return False
        is_a_fact = piece.says_something and not (_is_a_location(piece) or piece.text.lower().startswith("my "))
        if is_a_fact or piece.kind is Kind.SIGNED or piece.text.lower() == "shot":
            return False
    is_talk = all(each.is_a(everyday.FILLER, everyday.ME) or each.kind is Kind.PAUSE for each in sentence.pieces)
    return bool(verbs) or is_talk


def _is_idle(sentence: Sentence, verb: Piece) -> bool:
    """`take him down` and `pull the trigger` are not."""
    words = [each.text for each in sentence.tokens[verb.start : verb.end]]
    return words[0] in _IDLE and words[-1] not in ("down", "out", "trigger") and "down" not in words


def mark_in_an_action(sentence: Sentence) -> None:
    """A door is something to take cover behind, but not in `open the door` or `go through the door`."""
    _mark_what_is_withheld(sentence)
    for verb, article, thing in zip(sentence.pieces, sentence.pieces[1:], sentence.pieces[2:], strict=False):
        is_handled = article.is_a(everyday.ARTICLE) and (verb.is_a(everyday.DOES) or _is_a_thing(sentence, verb))
        is_gone_to = word_at(sentence.tokens, verb.start - 1) in _GO and thing.text.lower() == "door"
        is_a_way = is_gone_to or verb.text.lower() == "through"
        if (is_handled or is_a_way) and _is_a_thing(sentence, thing):
            _unknown(thing, *([verb] if _is_a_thing(sentence, verb) else []))


def _is_a_thing(sentence: Sentence, piece: Piece) -> bool:
    is_key = any(each.phrase.key for each in piece.readings)
    return is_key and piece.end in _things().at(sentence.tokens, piece.start)


@cache
def _things() -> Patterns:
    return Patterns([Phrase(f"{SOLID_THINGS}|{FLIMSY_THINGS}")], {})


def _unknown(*pieces: Piece) -> None:
    for piece in pieces:
        piece.kind, piece.readings, piece.is_plain_english = Kind.UNKNOWN, (), True


def _is_a_location(piece: Piece) -> bool:
    return piece.readings[0].phrase.topic == "location" and bool(piece.readings[0].phrase.sets)


def _is_a_verb(sentence: Sentence, piece: Piece, actor: str | None) -> bool:
    before = sentence.neighbour(piece, -1)
    has_a_subject = word_at(sentence.tokens, piece.start - 1) in _BEFORE_A_VERB or (before and before.names == (actor,))
    after = sentence.neighbour(piece, 1)
    has_an_object = word_at(sentence.tokens, piece.end) in _AFTER_A_VERB or (
        after and after.names and before and before.kind is not Kind.PAUSE  # `face Orc`, alone, is a terse order.
    )
    return piece.text.lower() in _ALSO_VERBS and bool(has_a_subject and has_an_object)


def _is_the_actors_own(sentence: Sentence, piece: Piece, weapons: Collection[str]) -> bool:
    """`keeps a cool head`, `plants his feet`, `the knife in his hand`."""
    earlier = sentence.run(piece, -1)[:3]
    before = [each.text.lower() for each in earlier]
    if piece.text.lower() in ("hand", "hands", "fist") and before[:2] in (["his", "in"], ["her", "in"]) and earlier[2:]:
        return earlier[2].is_a(everyday.A_WEAPON, everyday.A_KIND_OF_WEAPON) or any(
            each in weapons for each in earlier[2].names
        )
    return any(owner in ("a", "his", "her", "their") and verb in _HANDLING for owner, verb in pairwise(before))


def _is_a_noun(sentence: Sentence, piece: Piece) -> bool:
    """`the slippery deck`, `boots slipping` and `a bit`, as against `deck him` and `boots the orc`."""
    if piece.text.lower() not in _ALSO_NOUNS or not piece.readings[0].phrase.sets:
        return False
    after = next((each for each in sentence.run(piece, 1) if not each.is_a(everyday.ARTICLE)), None)
    has_an_object = after and (after.names or after.is_a(everyday.A_KIND_OF_WEAPON) or after.text.lower() in _THEM)
    return not has_an_object and any(each.is_a(everyday.ARTICLE) for each in sentence.run(piece, -1)[:3])


def _refusal_of(sentence: Sentence, piece: Piece) -> Piece | None:
    """The `don't aim` of `don't aim for the head`, which would be a phrase of its own."""
    links = ("for", "at", "the", "his", "her", "its")
    before = next((each for each in sentence.run(piece, -1) if each.text.lower() not in links), None)
    if before is None or word_at(sentence.tokens, before.end) not in links[:2]:
        return None
    return before if sentence.tokens[before.start].text in _REFUSING else None


def _is_a_distance_moved(sentence: Sentence, piece: Piece, actor: str | None) -> bool:
    """One that ends in `away` is a range whatever comes before it, and so is one after `the thug is running`."""
    tokens, at = sentence.tokens, piece.start - 1
    if not tokens[piece.start].is_number and "range" in piece.text.lower():
        return False
    while word_at(tokens, at) in _ALONG:
        at -= 1
    is_anothers = any(
        each.is_a(everyday.IS, everyday.THEM, everyday.TARGET) or (each.names and each.names != (actor,))
        for each in sentence.run(piece, -1)[:2]
    )
    return (
        word_at(tokens, at) in _GOING and not is_anothers and tokens[piece.end - 1].text not in ("away", "off", "out")
    )


def _is_a_thing_aimed_at(sentence: Sentence, piece: Piece) -> bool:
    """With no target named, `shoot the light` must not become a shot at the only foe."""
    verb, article = (word_at(sentence.tokens, piece.start - back) for back in (2, 1))
    is_filler = piece.is_a(everyday.FILLER, everyday.DOES) or piece.text.lower() == "barrel"
    is_an_object = article in ("the", "that") and verb in ("at", "shoot", "shoots", "attack", "attacks", "hit")
    return is_an_object and is_filler and not piece.says_something and not sentence.run(piece, 1)[:1]
