"""Reading an attack, an action or a GM's tool. Every word is used or is known filler; anything else is refused."""

from collections.abc import Sequence

from pydantic import ValidationError

from bot.parsing.name_index import Names
from bot.parsing.sentences import conditions, everyday, leftovers, plain_senses, second_deeds, several_attacks, subjects
from bot.parsing.sentences.crowds import facts_of
from bot.parsing.sentences.facts import Declared
from bot.parsing.sentences.modifiers import stray_sign, take_modifiers
from bot.parsing.sentences.naming import Naming
from bot.parsing.sentences.patterns import Reading
from bot.parsing.sentences.pieces import Kind, Piece, Sentence, key_patterns_of
from bot.parsing.sentences.scene import Scene, held_field, held_names
from bot.parsing.tokens import tokenise
from rules.core.base import limits
from rules.core.base.refusal import NotApplied, Refusal
from rules.core.base.text import name_key
from rules.core.combat.actions import Wait
from rules.core.engine.system import AnyVerb
from rules.core.language.stats import complaint
from rules.core.model.declarations import Attack, Conditional, Declaration


def read_attack(text: str, scene: Scene) -> Declaration:
    reader = _Reader(text, scene.system.attack, scene)
    reader.sentence, notes = second_deeds.sort_out(reader.sentence, scene)
    is_idle = plain_senses.is_no_attack(reader.sentence)
    declaration = reader.declaration()
    if is_idle:
        raise NotApplied("No word there says that it is an attack.", scene.system.attack.example)
    return declaration.replace(doubts=(*declaration.doubts, *notes)) if notes else declaration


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
            declaration = reader.declaration()
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        deeds = (other for other in readers if other.model is not Wait)  # `aim and hold` leaves nothing undone.
        if passed_over := [other for other in deeds if second_deeds.passes_over(reader.sentence, other.key)]:
            raise _more_than_one([reader, *passed_over])
        return reader.verb, declaration
    if not readers:
        attacking = " To attack, use /attack." if scene.actor else " For a state such as Stunned, use /gm mark."
        raise Refusal(f"I don't know the action “{text}”.{attacking}", *(verb.example for verb in verbs))
    if len(readers) > 1 and all(other.key in readers[0].left_over() for other in readers[1:]):
        raise _more_than_one(readers)
    raise refusals[0]


def _more_than_one(readers: Sequence["_Reader"]) -> Refusal:
    return Refusal("That is more than one action. Take them one at a time.", *(each.verb.example for each in readers))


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


def _unlisted_checks(scene: Scene) -> list[str]:
    """With Soldier 1 in play, `soldier` is not the skill."""
    words = {word for each in scene.characters for word in name_key(each.name)}
    return [name for name in scene.system.unlisted_checks if name.lower() not in words]


class _Reader:
    def __init__(self, text: str, verb: AnyVerb, scene: Scene) -> None:
        self.verb, self.scene, self.actor = verb, scene, scene.actor
        self.model: type[Declaration] = verb.declaration
        self.fields = self.model.model_fields
        self.characters = {each.name: each for each in scene.characters}
        self.weapons = held_names(self.actor, verb)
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
        attacks = several_attacks.attacks_in(self.sentence, self.actor)
        if not attacks:
            return self._one_declaration(self.sentence)
        first, *further = (self._one_declaration(each) for each in attacks)
        whole = {
            "further": further,
            "force": any(each.force for each in (first, *further)),
            "doubts": list(dict.fromkeys(doubt for each in (first, *further) for doubt in each.doubts)),
            "narration": " ".join(dict.fromkeys(each.narration for each in (first, *further) if each.narration)),
        }
        try:
            return self.model.model_validate({name: getattr(first, name) for name in first.model_fields_set} | whole)
        except ValidationError as error:
            raise Refusal(f"The number of further attacks {complaint(error)}.") from error

    def _one_declaration(self, sentence: Sentence) -> Declaration:
        facts, doubts = Declared(sentence, has_an_actor=self.actor is not None), []
        if "modifiers" in self.fields:
            facts.lists["modifiers"] = list(take_modifiers(sentence, self.names, self.weapons))
        self._refuse_what_is_left_over(sentence)
        naming = Naming(facts, self.scene, self.characters, self.weapons)
        for piece, reading in subjects.readings(sentence, naming.read()):
            if reading.phrase.is_another_deed:
                doubts.append(second_deeds.not_done(piece.text))
            elif reading.phrase.adds_to:
                facts.add(reading.phrase.adds_to, facts_of(reading), piece)
            else:
                for field, value in facts_of(reading).items():
                    facts.state(field, value, piece)
        narration = [piece.text[1:-1].strip() for piece in sentence.pieces if piece.kind is Kind.NARRATION]
        return facts.declaration(narration=" ".join(narration), doubts=[*doubts, *naming.doubts()])

    def _refuse_what_is_left_over(self, sentence: Sentence) -> None:
        leftovers.refuse_what_has_no_rule(sentence, self.scene.system)
        for piece in sentence.pieces:
            if piece.kind is Kind.UNKNOWN and self._is_another_spell(sentence, piece):
                raise leftovers.no_such_spell(piece, self.actor, self.weapons)
            if piece.kind is Kind.UNKNOWN:
                raise leftovers.refusal(sentence, piece, self.names, self.scene.system)
            if piece.kind is Kind.SIGNED:
                raise stray_sign(piece)
        if self.actor and (attacks := second_deeds.attacks_added(sentence)):
            raise Refusal(f"“{attacks[0].text}” is an attack, and /act makes none.", "/attack")

    def _is_another_spell(self, sentence: Sentence, unknown: Piece) -> bool:
        """Whether no spell is named, or this word makes another of one that is named in part: `major healing`."""
        named = [each for each in sentence.pieces if set(each.names) & set(self.weapons)]
        is_beside_a_part = any(not each.exact and unknown.end == each.start for each in named)
        return held_field(self.verb) == "spell" and (not named or is_beside_a_part)
