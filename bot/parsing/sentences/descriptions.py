"""Reading an attack, an action or a GM's tool. Every word is used or is known filler; anything else is refused."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import takewhile
from typing import NamedTuple, Self

from pydantic import ValidationError

from bot.parsing import names
from bot.parsing.name_index import Names, looks_plural
from bot.parsing.sentences import conditions, crowds, everyday, leftovers, plain_senses, several_attacks, subjects
from bot.parsing.sentences.crowds import facts_of
from bot.parsing.sentences.modifiers import stray_sign, take_modifiers
from bot.parsing.sentences.patterns import Reading
from bot.parsing.sentences.pieces import Kind, Piece, Sentence, key_patterns_of
from bot.parsing.tokens import tokenise, word_at
from rules.core.base import limits
from rules.core.base.refusal import NotApplied, Refusal, Unclear
from rules.core.base.text import listed, name_key
from rules.core.engine.system import AnySystem, AnyVerb
from rules.core.language.stats import complaint
from rules.core.language.vocabulary import Who
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Attack, Conditional, Declaration


class Scene(NamedTuple):
    """What a description can name."""

    system: AnySystem
    characters: Sequence[AnyCharacter]
    actor: AnyCharacter | None = None


def read_attack(text: str, scene: Scene) -> Declaration:
    reader = _Reader(text, scene.system.attack, scene)
    is_idle = plain_senses.is_no_attack(reader.sentence)
    declaration = reader.declaration()
    if is_idle:
        raise NotApplied("No word there says that it is an attack.", scene.system.attack.example)
    return declaration


def in_pieces(text: str, verb: AnyVerb, scene: Scene) -> Sentence:
    """As it is cut up for this verb, before any of it is read."""
    return _Reader(text, verb, scene).sentence


def verbs_in(text: str, verbs: Sequence[AnyVerb]) -> list[AnyVerb]:
    """Those whose key phrase could be in the text."""
    limits.DESCRIPTION.check(len(text))
    tokens = tokenise(text)
    return [verb for verb in verbs if key_patterns_of(verb).could_be_among(tokens)]


def read_one_of(text: str, verbs: Sequence[AnyVerb], scene: Scene) -> tuple[AnyVerb, Declaration]:
    """Finds which of the verbs the text describes, and returns that verb with its declaration."""
    if waiting := _read_conditional(text, verbs, scene):
        return waiting
    readers = [reader for verb in verbs_in(text, verbs) if (reader := _Reader(text, verb, scene)).is_this_verb()]
    readers.sort(key=lambda reader: (reader.words_left_over(), reader.key))
    refusals = []
    for reader in readers:
        try:
            return reader.verb, reader.declaration()
        except Refusal as refusal:
            refusals.append(refusal)
    if not readers:
        attacking = " To attack, use /attack." if scene.actor else " For a state such as Stunned, use /gm mark."
        raise Refusal(f"I don't know the action “{text}”.{attacking}", *(verb.example for verb in verbs))
    if len(readers) > 1 and all(other.key in readers[0].left_over() for other in readers[1:]):
        raise Refusal(
            "That is more than one action. Take them one at a time.", *(each.verb.example for each in readers)
        )
    raise refusals[0]


def _read_conditional(text: str, verbs: Sequence[AnyVerb], scene: Scene) -> tuple[AnyVerb, Declaration] | None:
    verb = next((each for each in verbs if issubclass(each.declaration, Conditional)), None)
    halves = conditions.halves_of(text) if verb else None
    if not (verb and halves):
        return None
    try:
        read = _Reader(halves.condition, verb, scene).declaration()
    except Refusal:
        read = verb.declaration()
    if not (halves.is_sure or read.named):
        return None
    said = {"condition": halves.condition, "response": halves.response, "narration": halves.narration}
    return verb, read.replace(**said, force=halves.force)


def _names_of(actor: AnyCharacter | None, held: str) -> list[str]:
    if actor is None:
        return []
    return list(actor.sheet.spell_names) if held == "spell" else [weapon.name for weapon in actor.sheet.weapons]


def _unlisted_checks(scene: Scene) -> list[str]:
    """With Soldier 1 in play, `soldier` is not the skill."""
    words = {word for each in scene.characters for word in name_key(each.name)}
    return [name for name in scene.system.unlisted_checks if name.lower() not in words]


class _Facts:
    """The fields that a sentence has stated so far. Giving one field two different values is refused."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.values: dict[str, object] = {}
        self.sources: dict[str, Piece] = {}

    def state(self, field: str, value: object, piece: Piece) -> None:
        if self.values.setdefault(field, value) != value:
            nouns = {"target": "targets", "weapon": "weapons", "spell": "spells", **self.sentence.verb.vocabulary.nouns}
            raise self.sentence.contradiction(nouns.get(field, "things that disagree"), self.sources[field], piece)
        self.sources.setdefault(field, piece)


class _Reader:
    def __init__(self, text: str, verb: AnyVerb, scene: Scene) -> None:
        self.verb, self.scene, self.actor = verb, scene, scene.actor
        self.model: type[Declaration] = verb.declaration
        self.fields = self.model.model_fields
        self.characters = {each.name: each for each in scene.characters}
        self.held = "spell" if "spell" in self.fields else "weapon"
        """The field for what the actor names of its own. A spell is named just as a weapon is."""
        self.weapons = _names_of(self.actor, self.held)
        sheets = (each.sheet for each in scene.characters if "level" in self.fields)
        self.levels = {name_key(name): name for sheet in sheets for name in scene.system.levels(sheet)}.values()
        self.names = (*self.characters, *self.weapons, *self.levels)
        on_a_map = any(each.square for each in scene.characters)
        unlisted = _unlisted_checks(scene) if "level" in self.fields else []
        index = Names(list(self.characters), self.weapons, list(self.levels), unlisted)
        self.sentence = Sentence(text, verb, index, on_a_map=on_a_map, actor=self.actor.name if self.actor else "")
        for piece in self.sentence.pieces:
            if unlisted:
                piece.names = tuple(name for name in piece.names if name in self.names) or piece.names
            piece.is_level = bool(piece.names) and all(
                name not in (*self.characters, *self.weapons) for name in piece.names
            )
        self._pass_over_the_handling_of_weapons()
        if issubclass(self.model, Attack):
            named = any(name in self.characters for piece in self.sentence.pieces for name in piece.names)
            plain_senses.mark_in_an_attack(
                self.sentence, self.actor.name if self.actor else None, self.weapons, names_someone=named
            )
        elif self.actor:
            plain_senses.mark_in_an_action(self.sentence)
        self.facts = _Facts(self.sentence)
        self.lists: dict[str, list[object]] = {}

    @property
    def key(self) -> int | None:
        """The token at which this verb's key phrase begins, or None if the sentence has no such phrase."""
        pieces = self.sentence.pieces
        return next((piece.start for piece in pieces if any(reading.phrase.key for reading in piece.readings)), None)

    def is_this_verb(self) -> bool:
        return self.key is not None

    def left_over(self) -> list[int]:
        return [piece.start for piece in self.sentence.pieces if not (piece.says_something or piece.names)]

    def words_left_over(self) -> int:
        return sum(piece.kind is Kind.UNKNOWN for piece in self.sentence.pieces)

    def _pass_over_the_handling_of_weapons(self) -> None:
        for piece in self.sentence.pieces:
            if piece.readings and piece.readings[0].phrase.or_of_a_weapon:
                rest = (each for each in self.sentence.run(piece, 1) if not each.is_a(everyday.ARTICLE))
                if (taken := next(rest, None)) and self._is_own_weapon_or_shots(taken):
                    piece.readings = piece.readings[1:] or [Reading(everyday.DOES, {})]

    def _is_own_weapon_or_shots(self, piece: Piece) -> bool:
        is_a_weapon = piece.is_a(everyday.A_WEAPON, everyday.A_KIND_OF_WEAPON) or set(piece.names) & set(self.weapons)
        return bool(is_a_weapon) or any({"shots", "fire"} & facts_of(each).keys() for each in piece.readings)

    def declaration(self) -> Declaration:
        attacks = several_attacks.attacks_in(self.sentence, self.weapons, self.actor.name if self.actor else None)
        if not attacks:
            return self._one_declaration()
        first, *further = (self._of(each)._one_declaration() for each in attacks)
        whole = {
            "further": further,
            "force": any(each.force for each in (first, *further)),
            "narration": " ".join(dict.fromkeys(each.narration for each in (first, *further) if each.narration)),
        }
        try:
            return self.model.model_validate({name: getattr(first, name) for name in first.model_fields_set} | whole)
        except ValidationError as error:
            raise Refusal(f"The number of further attacks {complaint(error)}.") from error

    def _of(self, sentence: Sentence) -> Self:
        reader = copy(self)
        reader.sentence, reader.facts, reader.lists, reader.weapons = sentence, _Facts(sentence), {}, [*self.weapons]
        return reader

    def _one_declaration(self) -> Declaration:
        sentence = self.sentence
        if "modifiers" in self.fields:
            self.lists["modifiers"] = list(take_modifiers(sentence, self.names, self.weapons))
        self._refuse_what_is_left_over()
        doubts = []
        for piece, reading in subjects.readings(sentence, self._read_names()):
            if reading.phrase.is_another_deed:
                doubts.append(f"“{piece.text}” is an action of its own, and was not done")
            elif reading.phrase.adds_to:
                self._add(reading.phrase.adds_to, facts_of(reading), piece)
            else:
                for field, value in facts_of(reading).items():
                    self._state(field, value, piece)
        narration = [piece.text[1:-1].strip() for piece in sentence.pieces if piece.kind is Kind.NARRATION]
        remarks = {"narration": " ".join(narration), "doubts": [*doubts, *self._names_that_could_be_squares()]}
        try:
            return self.model.model_validate({**self.facts.values, **self.lists, **remarks})
        except ValidationError as error:
            source = self.facts.sources.get(".".join(map(str, error.errors()[0]["loc"][:2])))
            if source is None:
                raise Refusal(f"The number of things listed there {complaint(error)}.") from error
            raise Refusal(f"The number in “{source.text}” {complaint(error)}.") from error

    def _refuse_what_is_left_over(self) -> None:
        leftovers.refuse_what_has_no_rule(self.sentence, self.scene.system)
        for piece in self.sentence.pieces:
            if piece.kind is Kind.UNKNOWN and self._is_another_spell(piece):
                raise leftovers.no_such_spell(piece, self.actor, self.weapons)
            if piece.kind is Kind.UNKNOWN:
                raise leftovers.refusal(self.sentence, piece, self.names, self.scene.system)
            if piece.kind is Kind.SIGNED:
                raise stray_sign(piece)

    def _is_another_spell(self, unknown: Piece) -> bool:
        """Whether no spell is named, or this word makes another of one that is named in part: `major healing`."""
        named = [each for each in self.sentence.pieces if set(each.names) & set(self.weapons)]
        is_beside_a_part = any(not each.exact and unknown.end == each.start for each in named)
        return self.held == "spell" and (not named or is_beside_a_part)

    def _names_that_could_be_squares(self) -> Iterator[str]:
        """With Thug 3 in play, `at T3` means the character."""
        if "spot" not in self.fields or "spot" in self.facts.values:
            return
        for piece in self.sentence.pieces:
            is_a_character = piece.names and piece.names[0] in self.characters
            if (
                is_a_character
                and word_at(self.sentence.tokens, piece.start - 1) == "at"
                and self.sentence.square_at(piece)
            ):
                yield f"“{piece.text}” was taken for {piece.names[0]}. For the square, type “at square {piece.text}”"

    def _state(self, field: str, value: object, piece: Piece) -> None:
        if field not in self.fields:
            attacking = " To attack, use /attack." if field == "target" and self.actor else ""
            raise Refusal(f"“{piece.text}” has no place there.{attacking}", self.verb.example)
        self.facts.state(field, value, piece)

    def _add(self, field: str, item: object, piece: Piece) -> None:
        items = self.lists.setdefault(field, [])
        self.facts.sources[f"{field}.{len(items)}"] = piece
        items.append(item)

    def _read_names(self) -> dict[Piece, Who]:
        """States the weapon and whoever is named, and returns the pieces that name a character."""
        self._take_introduced()
        self._narrow_weapons()
        named: dict[Piece, Sequence[str]] = {}
        for piece in (piece for piece in self.sentence.pieces if piece.kind is Kind.NAME):
            meant = self._meant_by(piece, several="crowd" in self.fields)
            # Where a weapon shares a character's name, it is the weapon the first time only.
            if meant[0] in self.weapons and not (meant[0] in self.characters and self.held in self.facts.values):
                self._state(self.held, meant[0], piece)
            elif meant[0] in self.characters:
                named[piece] = meant
            else:
                self._state("level", meant[0], piece)
        for piece in self.sentence.pieces:
            is_a_kind = piece.is_a(everyday.A_KIND_OF_WEAPON) and not piece.says_something
            if is_a_kind and "weapon" not in self.facts.values and self.held == "weapon":
                self._state("weapon", self._weapon_of_kind(piece), piece)

        own = [piece for piece, meant in named.items() if self._is_only_the_actor(piece, meant)]
        others = {piece: meant for piece, meant in named.items() if piece not in own}
        for piece in self._without_the_crowd(others):
            self._refuse_to_mistake_the_actor(piece, others[piece][0])
            self._state("target", self.characters[others[piece][0]].id, piece)
        return {piece: Who.ATTACKER if piece in own else Who.TARGET for piece in named}

    def _refuse_to_mistake_the_actor(self, piece: Piece, meant: str) -> None:
        """When Ann types `shoot Ann`, she may have stopped short of Anna."""
        if self.actor and meant == self.actor.name and issubclass(self.model, Attack):
            longer = [name for name in self.characters if name != meant and name.lower().startswith(meant.lower())]
            if longer:
                raise names.ambiguous(piece.text, longer)

    def _narrow_weapons(self) -> None:
        """Narrows the words that name weapons to one weapon, if only one fits them all: `stun with my phaser`.

        If several modes of one item fit, the words mean that item.
        """
        pieces = [piece for piece in self.sentence.pieces if piece.names and set(piece.names) <= set(self.weapons)]
        fitting = [name for name in self.weapons if all(name in piece.names for piece in pieces)]
        if pieces and (meant := self._one_weapon(fitting)):
            self.weapons.append(meant)
            for piece in pieces:
                piece.names = (meant,)

    def _one_weapon(self, fitting: Sequence[str]) -> str | None:
        items = {each.item for each in self.actor.sheet.weapons if each.name in fitting} if self.actor else set()
        return fitting[0] if len(fitting) == 1 else items.pop() if len(items) == 1 else None

    def _take_introduced(self) -> None:
        """Takes out the characters that a phrase introduces. In an attack, a name after a comma may be the target."""
        sentence = self.sentence
        for phrase in [each for each in sentence.pieces if each.readings and each.readings[0].phrase.introduces]:
            listed_after = crowds.introduced_by(sentence, phrase, past_commas=self.verb is not self.scene.system.attack)
            for piece in list(takewhile(lambda each: each.names[0] not in self.weapons, listed_after)):
                for name in self._meant_by(piece, several=True):
                    self._add(str(phrase.readings[0].phrase.introduces), self.characters[name].id, piece)
                sentence.pieces.remove(piece)

    def _meant_by(self, piece: Piece, *, several: bool) -> Sequence[str]:
        # Nobody attacks themselves, so Thug 1 has only one `thug` to mean when the other is Thug 2.
        candidates = [name for name in piece.names if not self.actor or name != self.actor.name] or piece.names
        plural = looks_plural(piece.text.lower()) and all(name in self.characters for name in candidates)
        if len(candidates) > 1 and not (plural and several):
            raise names.ambiguous(piece.text, candidates)
        return candidates

    def _is_only_the_actor(self, piece: Piece, meant: Sequence[str]) -> bool:
        """Whether a name only says who is acting. When Ann types `grenade at spot, Ann 3 yd`, she is also a victim."""
        if not self.actor or meant[0] != self.actor.name:
            return False
        following = self.sentence.neighbour(piece, 1)
        said = dict(crowds.phrases_about(self.sentence, piece))
        return not (following in said and following and said[following].numbers and piece.start)

    def _without_the_crowd(self, named: dict[Piece, Sequence[str]]) -> list[Piece]:
        """Moves the crowd's characters, and what is said of each, into the `crowd` field.

        Returns the target's pieces.
        """
        sentence = self.sentence
        everyone = "target" not in self.fields or crowds.has_crowd_phrase(sentence)
        several = len({name for meant in named.values() for name in meant}) > 1
        if "crowd" not in self.fields or not (everyone or several):
            return list(named)
        target = None if everyone else crowds.target_among(sentence, [each for each in named if len(named[each]) == 1])
        members: dict[str, _Facts] = {}
        crowd = {
            each: dict(crowds.phrases_about(sentence, each))
            for each in named
            if not target or named[each] != named[target]
        }
        sentence.pieces = [piece for piece in sentence.pieces if not any(piece in said for said in crowd.values())]
        for piece, said in crowd.items():
            for facts in (members.setdefault(name, _Facts(sentence)) for name in named[piece]):
                for source, field, value in (
                    (each, *fact) for each, reading in said.items() for fact in facts_of(reading).items()
                ):
                    facts.state(field, value, source)
        for name, facts in members.items():
            source = next(iter(facts.sources.values()), next(iter(named)))
            self._add("crowd", {"character": self.characters[name].id, **facts.values}, source)
        return [target] if target else []

    def _weapon_of_kind(self, piece: Piece) -> str:
        word, owner = " ".join(name_key(piece.text)), self.actor
        fitting: list[str] = [each.name for each in owner.sheet.weapons if each.is_called(word)] if owner else []
        if meant := self._one_weapon(fitting):
            return meant
        if fitting:
            raise names.ambiguous(piece.text, fitting)
        has = f" {owner.name} has {listed(self.weapons) or 'none yet'}." if owner else ""
        choices = {each: each for each in owner.sheet.items} if owner else {}
        raise Unclear(f"I can't tell which weapon “{word}” is.{has}", choices=choices, instead_of=piece.text)
