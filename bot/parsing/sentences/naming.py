"""What each name in a sentence stands for: the weapon, the target, one of a crowd, or only who acts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from bot.parsing import names
from bot.parsing.name_index import looks_plural
from bot.parsing.sentences import crowds, everyday
from bot.parsing.sentences.crowds import facts_of
from bot.parsing.sentences.facts import Declared, Facts
from bot.parsing.sentences.pieces import Kind, Piece
from bot.parsing.sentences.scene import Scene, held_field, weapons_of_kind
from bot.parsing.tokens import word_at
from rules.core.base.refusal import Unclear
from rules.core.base.text import listed, name_key
from rules.core.language.vocabulary import Who
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Attack


class Naming:
    def __init__(
        self, facts: Declared, scene: Scene, characters: Mapping[str, AnyCharacter], weapons: Sequence[str]
    ) -> None:
        self.facts, self.sentence, self.actor = facts, facts.sentence, scene.actor
        self.characters, self.weapons = characters, [*weapons]
        self.held = held_field(self.sentence.verb)
        self.is_the_attack = self.sentence.verb is scene.system.attack

    def read(self) -> dict[Piece, Who]:
        """States the weapon and whoever is named, and returns the pieces that name a character."""
        self._take_introduced()
        self._narrow_weapons()
        named: dict[Piece, Sequence[str]] = {}
        for piece in (piece for piece in self.sentence.pieces if piece.kind is Kind.NAME):
            meant = self._meant_by(piece, several="crowd" in self.facts.fields)
            # Where a weapon shares a character's name, it is the weapon the first time only.
            if meant[0] in self.weapons and not (meant[0] in self.characters and self.held in self.facts.values):
                self.facts.state(self.held, meant[0], piece)
            elif meant[0] in self.characters:
                named[piece] = meant
            else:
                self.facts.state("level", meant[0], piece)
        if (kinds := self._kinds_of_weapon()) and "weapon" not in self.facts.values and self.held == "weapon":
            self.facts.state("weapon", self._weapon_of_kind(kinds[0]), kinds[0])

        own = [piece for piece, meant in named.items() if self._is_only_the_actor(piece, meant)]
        others = {piece: meant for piece, meant in named.items() if piece not in own}
        for piece in self._without_the_crowd(others):
            self._refuse_to_mistake_the_actor(piece, others[piece][0])
            self.facts.state("target", self.characters[others[piece][0]].id, piece)
        return {piece: Who.ATTACKER if piece in own else Who.TARGET for piece in named}

    def _refuse_to_mistake_the_actor(self, piece: Piece, meant: str) -> None:
        """When Ann types `shoot Ann`, she may have stopped short of Anna."""
        if self.actor and meant == self.actor.name and issubclass(self.sentence.verb.declaration, Attack):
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
            listed_after = crowds.introduced_by(sentence, phrase, past_commas=not self.is_the_attack)
            for piece in list(takewhile(lambda each: each.names[0] not in self.weapons, listed_after)):
                for name in self._meant_by(piece, several=True):
                    self.facts.add(str(phrase.readings[0].phrase.introduces), self.characters[name].id, piece)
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
        everyone = "target" not in self.facts.fields or crowds.has_crowd_phrase(sentence)
        several = len({name for meant in named.values() for name in meant}) > 1
        if "crowd" not in self.facts.fields or not (everyone or several):
            return list(named)
        target = None if everyone else crowds.target_among(sentence, [each for each in named if len(named[each]) == 1])
        members: dict[str, Facts] = {}
        crowd = {
            each: dict(crowds.phrases_about(sentence, each))
            for each in named
            if not target or named[each] != named[target]
        }
        sentence.pieces = [piece for piece in sentence.pieces if not any(piece in said for said in crowd.values())]
        for piece, said in crowd.items():
            for facts in (members.setdefault(name, Facts(sentence)) for name in named[piece]):
                for source, field, value in (
                    (each, *fact) for each, reading in said.items() for fact in facts_of(reading).items()
                ):
                    facts.state(field, value, source)
        for name, facts in members.items():
            source = next(iter(facts.sources.values()), next(iter(named)))
            self.facts.add("crowd", {"character": self.characters[name].id, **facts.values}, source)
        return [target] if target else []

    def _kinds_of_weapon(self) -> list[Piece]:
        pieces = self.sentence.pieces
        return [each for each in pieces if each.is_a(everyday.A_KIND_OF_WEAPON) and not each.says_something]

    def _weapon_of_kind(self, piece: Piece) -> str:
        word, owner = " ".join(name_key(piece.text)), self.actor
        fitting = weapons_of_kind(owner, word)
        if meant := self._one_weapon(fitting):
            return meant
        if fitting:
            raise names.ambiguous(piece.text, fitting)
        has = f" {owner.name} has {listed(self.weapons) or 'none yet'}." if owner else ""
        choices = {each: each for each in owner.sheet.items} if owner else {}
        raise Unclear(f"I can't tell which weapon “{word}” is.{has}", choices=choices, instead_of=piece.text)

    def doubts(self) -> list[str]:
        return [*self._weapons_passed_over(), *self._squares_taken_for_names()]

    def _weapons_passed_over(self) -> Iterator[str]:
        """In `M4 at the thug with the pistol`, the pistol may be the thug's or the actor's."""
        if not (self.actor and (meant := self.facts.values.get("weapon"))):
            return
        items = {each.item for each in self.actor.sheet.called(str(meant))}
        its_modes = {each.name for each in self.actor.sheet.weapons if each.item in items}
        for piece in self._kinds_of_weapon():
            if (fitting := weapons_of_kind(self.actor, piece.text)) and its_modes.isdisjoint(fitting):
                yield f"“{piece.text}” was passed over, since the weapon is the {meant}"

    def _squares_taken_for_names(self) -> Iterator[str]:
        """With Thug 3 in play, `at T3` means the character."""
        if "spot" not in self.facts.fields or "spot" in self.facts.values:
            return
        for piece in self.sentence.pieces:
            is_a_character = piece.names and piece.names[0] in self.characters
            if (
                is_a_character
                and word_at(self.sentence.tokens, piece.start - 1) == "at"
                and self.sentence.square_at(piece)
            ):
                yield f"“{piece.text}” was taken for {piece.names[0]}. For the square, type “at square {piece.text}”"
