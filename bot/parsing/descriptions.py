"""Reading an attack or an action. Every word is used or is known filler; anything else is refused."""

import re
from collections.abc import Sequence

from pydantic import ValidationError

from bot.parsing import everyday, names, subjects
from bot.parsing.modifiers import stray_sign, take_modifiers
from bot.parsing.patterns import inflections
from bot.parsing.pieces import Kind, Piece, Sentence, phrases_of
from bot.parsing.tokens import tokenise, word_at
from rules.core import limits
from rules.core.characters import WEAPON_KINDS, AnyCharacter
from rules.core.declarations import Declaration
from rules.core.refusal import Refusal
from rules.core.stats import complaint
from rules.core.system import AnyVerb
from rules.core.text import listed, name_key, plain
from rules.core.vocabulary import Who

_OPENS_A_CLAUSE = frozenset(("", ".", ",", ";", "!", "?", "so", "then", "and"))
_THIRD_PERSON = frozenset(
    form
    for verb in (
        *everyday.VERBS.split(),
        "aim",
        "reload",
        "move",
        "wait",
        "recover",
        "kneel",
        "stand",
        "double",
    )
    for form in inflections(verb)
    if form.endswith("s")
)


def named_actor(text: str, characters: Sequence[AnyCharacter]) -> AnyCharacter | None:
    """The Ann of `Ann fires at the thug`: the one character that opens a clause by doing something."""
    limits.DESCRIPTION.check(len(text))
    tokens, by_name = tokenise(re.sub(r'"[^"]*"', ".", plain(text))), {each.name: each for each in characters}
    if any(token.text in ("i", "im", "ill", "my") for token in tokens):
        return None
    index = names.index(tuple(by_name))
    doers = {
        match.names
        for at in range(len(tokens))
        if word_at(tokens, at - 1 - (word_at(tokens, at - 1) == "the")) in _OPENS_A_CLAUSE
        for match in index.at(tokens, at)
        if word_at(tokens, match.end) in _THIRD_PERSON
    }
    return by_name[doers.pop()[0]] if [len(doer) for doer in doers] == [1] else None


def read(text: str, verb: AnyVerb, actor: AnyCharacter, characters: Sequence[AnyCharacter]) -> Declaration:
    return _Reader(text, verb, actor, characters).declaration()


def read_action(
    text: str, verbs: Sequence[AnyVerb], actor: AnyCharacter, characters: Sequence[AnyCharacter]
) -> tuple[AnyVerb, Declaration]:
    """Finds which action the words are, and reads them as that."""
    readers = [reader for verb in verbs if (reader := _Reader(text, verb, actor, characters)).is_this_verb()]
    refusals = []
    for reader in readers:
        try:
            return reader.verb, reader.declaration()
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == 1:
        raise refusals[0]
    if refusals:
        raise Refusal(
            "That is more than one action. Take them one at a time.", *(each.verb.example for each in readers)
        )
    examples = [verb.example for verb in verbs]
    raise Refusal(f"I don't know the action “{text}”. To attack, use /attack. Otherwise:", *examples)


class _Reader:
    def __init__(self, text: str, verb: AnyVerb, actor: AnyCharacter, characters: Sequence[AnyCharacter]) -> None:
        self.verb = verb
        self.actor = actor
        self.characters = {each.name: each for each in characters}
        self.weapons = [weapon.name for weapon in actor.sheet.weapons]
        self.names = (*self.characters, *self.weapons)
        self.sentence = Sentence(text, verb, names.index(self.names))
        self.facts: dict[str, object] = {}
        self.sources: dict[str, Piece] = {}

    def is_this_verb(self) -> bool:
        return any(reading.phrase.key for piece in self.sentence.pieces for reading in piece.readings)

    def declaration(self) -> Declaration:
        sentence = self.sentence
        model: type[Declaration] = self.verb.declaration
        if "modifiers" in model.model_fields:
            self.facts["modifiers"] = take_modifiers(sentence, self.names)
        for piece in sentence.pieces:
            if piece.kind is Kind.UNKNOWN:
                raise self._unknown(piece)
            if piece.kind is Kind.SIGNED:
                raise stray_sign(piece)

        for piece, reading in subjects.readings(sentence, self._read_names()):
            for field, value in {**reading.phrase.sets, **reading.numbers}.items():
                self._state(field, value, piece)
        narration = [piece.text[1:-1].strip() for piece in sentence.pieces if piece.kind is Kind.NARRATION]
        try:
            return model.model_validate(self.facts | {"narration": " ".join(narration)})
        except ValidationError as error:
            source = self.sources[str(error.errors()[0]["loc"][0])]
            raise Refusal(f"The number in “{source.text}” {complaint(error)}.") from error

    def _state(self, field: str, value: object, piece: Piece) -> None:
        if field not in self.verb.declaration.model_fields:
            raise Refusal(f"“{piece.text}” has no place in this action.", self.verb.example)
        if self.facts.setdefault(field, value) != value:
            nouns = {"target": "targets", "weapon": "weapons", **self.verb.vocabulary.nouns}
            raise self.sentence.contradiction(nouns.get(field, "things that disagree"), self.sources[field], piece)
        self.sources.setdefault(field, piece)

    def _read_names(self) -> dict[Piece, Who]:
        roles = {}
        for piece in self.sentence.pieces:
            if piece.kind is not Kind.NAME:
                continue
            name = self._one_of(piece)
            # Where a weapon shares a character's name, it is the weapon the first time only.
            if name in self.weapons and not (name in self.characters and "weapon" in self.facts):
                self._state("weapon", name, piece)
            elif name == self.actor.name:
                roles[piece] = Who.ATTACKER
            else:
                roles[piece] = Who.TARGET
                self._state("target", self.characters[name].id, piece)
        for piece in self.sentence.pieces:
            if piece.is_a(everyday.A_KIND_OF_WEAPON) and "weapon" not in self.facts:
                self._state("weapon", self._weapon_of_kind(piece), piece)
        return roles

    def _one_of(self, piece: Piece) -> str:
        # Nobody attacks themselves, so Thug 1 has only one `thug` to mean when the other is Thug 2.
        candidates = [name for name in piece.names if name != self.actor.name] or list(piece.names)
        if len(candidates) > 1:
            raise names.ambiguous(piece.text, candidates)
        return candidates[0]

    def _weapon_of_kind(self, piece: Piece) -> str:
        kind = WEAPON_KINDS[" ".join(name_key(piece.text))]
        fitting: list[str] = [weapon.name for weapon in self.actor.sheet.weapons if weapon.kind == kind]
        if len(fitting) == 1:
            return fitting[0]
        if not self.weapons:
            raise Refusal(f"{self.actor.name} has no weapon yet.", "/sheet weapon")
        raise Refusal(f"I can't tell which weapon “{piece.text}” is. Say {listed(fitting or self.weapons, 'or')}.")

    def _unknown(self, piece: Piece) -> Refusal:
        word, phrases = piece.text, phrases_of(self.verb)
        if self.sentence.tokens[piece.start].text == '"':
            return Refusal("A quotation mark is not closed. Narration goes between two of them.")
        before = self.sentence.neighbour(piece, -1)
        if self.sentence.tokens[piece.start].is_number:
            if before and before.kind is Kind.UNKNOWN:
                return self._unknown(before)
            counted = [phrase.example for phrase in phrases if any(map(str.isdigit, phrase.example))]
            return Refusal(f"{word} what? Give the number its unit, or a sign to make it a modifier.", *counted[:3])
        if near := names.nearest(word, self.names, least=75):
            return Refusal(f"I don't know “{word}”. Did you mean {listed(near, 'or')}?")
        words = {known: phrase for known, phrase in self.sentence.patterns.words.items() if phrase.example}
        words |= {phrase.example: phrase for phrase in phrases if phrase.example}
        near = names.nearest(word, words, least=0, most=1)
        return Refusal(
            f"I don't know “{word}”. Story goes in double quotes, and a modifier needs a sign. The nearest phrase:",
            words[near[0]].example if near else self.verb.example,
        )
