"""What to say about a word that means nothing here."""

from collections.abc import Sequence
from functools import cache

from bot.parsing import names
from bot.parsing.sentences import everyday
from bot.parsing.sentences.patterns import Patterns
from bot.parsing.sentences.pieces import Kind, Piece, Sentence, patterns_of, phrases_of
from bot.parsing.stat_lines import every_stat
from rules.core.base.refusal import NotApplied, Refusal
from rules.core.base.text import listed, name_key
from rules.core.engine.system import AnySystem, AnyVerb
from rules.core.language.vocabulary import Phrase
from rules.core.model.characters import AnyCharacter
from rules.systems import every_system


def refuse_what_has_no_rule(sentence: Sentence, system: AnySystem) -> None:
    """Only where some word of the term is left over, so that none of the system's own phrases is caught."""
    unknown = {each.start for each in sentence.pieces if each.kind is Kind.UNKNOWN}
    for at in range(len(sentence.tokens)) if unknown and sentence.verb.vocabulary.unapplied else ():
        for end in _unapplied(sentence.verb.vocabulary.unapplied).at(sentence.tokens, at):
            if unknown & set(range(at, end)):
                term = sentence.text[sentence.tokens[at].start : sentence.tokens[end - 1].end]
                raise NotApplied(f"“{term}” has no rule here, in {system.name}.")


@cache
def _unapplied(pattern: str) -> Patterns:
    return Patterns([Phrase(pattern)], {})


def refusal(sentence: Sentence, piece: Piece, known: Sequence[str], system: AnySystem) -> Refusal:
    word, token = piece.text, sentence.tokens[piece.start]
    phrases = [phrase for phrase in phrases_of(sentence.verb) if phrase.example and phrase is not everyday.FORCE]
    if token.text == '"':
        return Refusal("A quotation mark is not closed. Narration goes between two of them.")
    if piece.is_plain_english:
        return Refusal(f"I can't tell whether “{word}” is meant as the game's term. Story goes in double quotes.")
    if square := sentence.square_at(piece):
        return NotApplied(f"I don't know what to do with “{square}”.", *_uses_of_a_square(square, phrases))
    attacking = sentence.verb is system.attack
    if attacking and token.is_word and (action := _action_at(sentence, piece, system)):
        return Refusal(f"“{word}” is an action of its own.", f"/act description:{action.example}")
    if (
        attacking
        and not names.nearest(word, known, least=75)
        and (foreign := _of_another_system(sentence, piece, system))
    ):
        own = listed((phrase.example for phrase in phrases if phrase.meaning), most=40)
        return NotApplied(f"“{foreign}” is from another game. In {system.name} there are {own}.")
    if token.is_number:
        counted = [phrase.example for phrase in phrases if any(map(str.isdigit, phrase.example))][:3]
        unit = sentence.neighbour(piece, 1)
        if unit and unit.kind is Kind.UNKNOWN:
            return Refusal(f"I don't know “{sentence.between(piece, unit)}”.", *counted)
        return Refusal(f"{word} what? Give the number its unit, or a sign to make it a modifier.", *counted)
    if near := names.nearest(word, known, least=75):
        return Refusal(f"I don't know “{word}”. Did you mean {listed(near, 'or')}?")
    return Refusal(
        f"I don't know “{word}”. Story goes in double quotes, and a modifier needs a sign. /help lists the phrases.",
        *([f'"{word}"', f"-2 {word}"] if len(word) < 30 else []),
    )


def no_such_spell(piece: Piece, caster: AnyCharacter | None, spells: Sequence[str]) -> Refusal:
    lacking = f"{caster.name if caster else 'That'} has no spell called “{piece.text}”."
    if near := names.nearest(piece.text, spells):
        return Refusal(f"{lacking} Did you mean {listed(near, 'or')}?")
    known = f"There are {listed(spells, most=40)}." if spells else "Add it, or import the sheet again."
    return Refusal(f"{lacking} {known}", f"/sheet spell name:{piece.text} stats:level 14, cost 2")


def _action_at(sentence: Sentence, piece: Piece, system: AnySystem) -> AnyVerb | None:
    """The action whose verb begins at this word, such as `reload` in the middle of an attack."""
    for action in system.actions:
        found = patterns_of(action).at(sentence.tokens, piece.start).values()
        is_its_verb = sentence.tokens[piece.start].text[:3] in action.example
        if is_its_verb and any(reading.phrase.key for readings in found for reading in readings):
            return action
    return None


def _uses_of_a_square(square: str, phrases: Sequence[Phrase]) -> list[str]:
    examples = [phrase.example for phrase in phrases if phrase.example.endswith("D7")]
    return [example.replace("D7", square) for example in examples] or [f"/act description:move to {square}"]


def _of_another_system(sentence: Sentence, piece: Piece, system: AnySystem) -> str | None:
    """The phrase that begins at this word, if it is a phrase or a stat that another system teaches."""
    tokens, number = sentence.tokens, sentence.neighbour(piece, 1)
    if name_key(piece.text) in every_stat() and number and tokens[number.start].is_number:
        own = (*system.sheet_line.stats, *system.weapon_line.stats)
        if not any(name_key(piece.text) == name_key(name) for stat in own for name in stat.names):
            return f"{piece.text} {tokens[number.start].text}"
    for other in every_system():
        if other is system:
            continue
        for end, readings in patterns_of(other.attack).at(tokens, piece.start).items():
            if any(tokens[end - 1].text in name_key(reading.phrase.example) for reading in readings):
                return sentence.text[tokens[piece.start].start : tokens[end - 1].end]
    return None
