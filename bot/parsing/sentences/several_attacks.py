"""Cutting a description of several attacks into one for each: `claw Ann and bite Bo, all-out`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.parsing.sentences import crowds, everyday
from bot.parsing.sentences.crowds import facts_of
from bot.parsing.sentences.pieces import Piece, Sentence
from bot.parsing.sentences.scene import weapons_of_kind
from bot.parsing.sentences.verb_forms import forms_of
from rules.core.base.text import fold
from rules.core.model.characters import AnyCharacter

_JOINTS = frozenset(("and", "then", "&", ";", "."))
_WHOLE_ATTACK = ("weapon", "named")
_ONE_PERSON = frozenset(("he", "she", "hes", "shes", "who", "whos"))
_DRAWING = forms_of("draw fastdraw quickdraw")
_PREPARING = _DRAWING | forms_of("raise level lift heft pull grab switch turn spin whirl pivot")


class _Part(NamedTuple):
    """The pieces between two joints."""

    pieces: Sequence[Piece]
    facts: Mapping[str, object]
    after_a_comma: bool


def attacks_in(sentence: Sentence, actor: AnyCharacter | None) -> list[Sentence]:
    """A sentence for each, or none if it is one attack. What follows the last after a comma is said of all."""
    is_another = sentence.verb.vocabulary.is_another_attack
    if is_another is None or crowds.has_crowd_phrase(sentence):
        return []
    attacks: list[list[_Part]] = []
    stated: Mapping[str, object] = {}
    for part in _with_preparations_joined(sentence, list(_parts(sentence, actor))):
        may_be_new = not part.after_a_comma or ("named" in stated and "named" in part.facts)
        if not attacks or (may_be_new and is_another(stated, part.facts)):
            attacks.append([])
            stated = {}
        attacks[-1].append(part)
        stated = {**part.facts, **stated}
    if not attacks[1:]:
        return []
    shared = [piece for part in _said_of_all(attacks) for piece in _span(sentence, [part], with_its_comma=True)]
    *earlier, last = (_span(sentence, parts) for parts in attacks)
    return [*(sentence.only([*pieces, *shared]) for pieces in earlier), sentence.only(last)]


def _span(sentence: Sentence, parts: Sequence[_Part], *, with_its_comma: bool = False) -> list[Piece]:
    """Their pieces, with the joints between them."""
    pieces = sentence.pieces
    return pieces[pieces.index(parts[0].pieces[0]) - with_its_comma : pieces.index(parts[-1].pieces[-1]) + 1]


def _said_of_all(attacks: Sequence[Sequence[_Part]]) -> list[_Part]:
    """The parts at the end of the last attack that hold for the others too.

    One does not if another attack says the same kind of thing for itself, or if it is of one person: `who is prone`.
    """
    said = {*_WHOLE_ATTACK, *(field for parts in attacks[:-1] for part in parts for field in part.facts)}
    shared: list[_Part] = []
    for part in reversed(attacks[-1][1:]):
        if not (part.after_a_comma and said.isdisjoint(part.facts)):
            break
        if not (part.facts and any(fold(piece.text) in _ONE_PERSON for piece in part.pieces)):
            shared.insert(0, part)
    return shared


def _with_preparations_joined(sentence: Sentence, parts: Sequence[_Part]) -> list[_Part]:
    """In `punch Bo and draw my knife and stab him`, the knife goes with what follows it."""
    joined: list[_Part] = []
    for part in reversed(parts[1:]):
        if joined and _is_a_preparation(sentence, part):
            then = joined.pop()
            facts, after_a_comma = {**part.facts, **then.facts}, part.after_a_comma and then.after_a_comma
            joined.append(_Part([*part.pieces, *then.pieces], facts, after_a_comma))
        else:
            joined.append(part)
    return [*parts[:1], *reversed(joined)]


def _is_a_preparation(sentence: Sentence, part: _Part) -> bool:
    """Whether it only takes up a weapon or turns to a foe: `fast-draw my knife`, `turn to Cy`, `with my knife`."""
    if any(piece.says_something and sentence.tokens[piece.end - 1].text not in _DRAWING for piece in part.pieces):
        return False
    words = [token.text for token in sentence.tokens[part.pieces[0].start : part.pieces[-1].end]]
    verbs = _PREPARING.intersection(words)
    if part.after_a_comma:  # `stab Bo, fast-draw` and `shoot Bo, raising my M4` add to the attack before them.
        return any(field in part.facts for field in _WHOLE_ATTACK) and any(not verb.endswith("ing") for verb in verbs)
    return bool(verbs) or (words[0] == "with" and part.facts.keys() == {"weapon"})


def _parts(sentence: Sentence, actor: AnyCharacter | None) -> Iterator[_Part]:
    pieces, after_a_comma = list[Piece](), False
    for piece in (*sentence.pieces, None):
        word = piece.text.lower() if piece else ";"
        if word != "," and word not in _JOINTS:
            pieces += [piece] if piece else []
            continue
        if pieces:
            yield _Part(pieces, _facts(pieces, actor), after_a_comma)
        # `, and` is a joint and not a comma, in whichever order.
        pieces, after_a_comma = [], word == "," and (bool(pieces) or after_a_comma)


def _facts(pieces: Iterable[Piece], actor: AnyCharacter | None) -> dict[str, object]:
    weapons = [each.name for each in actor.sheet.weapons] if actor else []
    facts: dict[str, object] = {}
    named: set[str] = set()
    for piece in pieces:
        if piece.names and piece.names[0] in weapons:
            facts["weapon"] = frozenset(piece.names)
        elif piece.names:
            named |= set(piece.names) - {actor.name if actor else ""}
        elif piece.is_a(everyday.A_KIND_OF_WEAPON):
            facts.setdefault("weapon", frozenset(weapons_of_kind(actor, piece.text) or weapons))
        elif piece.says_something:
            facts |= facts_of(piece.readings[0])
    return facts | ({"named": frozenset(named)} if named else {})
