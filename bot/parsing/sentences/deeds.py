"""Reading what characters are told to do, by a command or by a standing order."""

from collections.abc import Callable, Hashable
from typing import TypeAlias

from bot.parsing.name_index import Names
from bot.parsing.sentences import descriptions, references
from bot.parsing.sentences.scene import Scene
from bot.parsing.tokens import tokenise
from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnyVerb
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Declaration
from rules.core.model.markers import HIDDEN

Deed: TypeAlias = tuple[AnyVerb, Declaration]
Grammar: TypeAlias = Callable[[str, Scene], Deed]


def as_attack(text: str, scene: Scene) -> Deed:
    return scene.system.attack, descriptions.read_attack(text, scene)


def as_action(text: str, scene: Scene) -> Deed:
    return descriptions.read_one_of(text, scene.system.actions, scene)


def as_order(text: str, scene: Scene) -> Deed:
    """An order is an action if it reads as one, and otherwise an attack."""
    try:
        return as_action(text, scene)
    except Refusal:
        return as_attack(text, scene)


class DeedReader:
    """Reads the descriptions of one change. Actors for whom a text must mean the same share one reading of it."""

    def __init__(self) -> None:
        self._deeds: dict[Hashable, Deed] = {}
        self._mentioned: dict[str, set[str]] = {}

    def __call__(self, text: str, actor: AnyCharacter, play: AnyPlay, grammar: Grammar = as_order) -> Deed:
        text = references.with_names(text, play, actor)
        weapons = tuple((weapon.name, weapon.item, weapon.kind) for weapon in actor.sheet.weapons)
        hidden = play.characters.bearing(HIDDEN)
        # The first is read without looking for names, since most commands have no second actor.
        itself = actor.id if not self._deeds or actor.name in self._names_in(text, play) else None
        key = text, grammar, weapons, actor.sheet.spell_names, itself, hidden, hidden and play.asker
        play.budget.spend(Work.CHARACTER_LOOKED_AT, 2 * len(weapons))
        if key not in self._deeds:
            verbs = 1 if grammar is as_attack else 1 + len(play.system.actions) // 3
            play.budget.spend(Work.WORD_READ, verbs * (5 + len(text) // 3))
            play.budget.spend(Work.CHARACTER_LOOKED_AT, verbs * len(play.characters))
            self._deeds[key] = grammar(text, Scene(play.system, list(play.visible.values()), actor))
        return self._deeds[key]

    def _names_in(self, text: str, play: AnyPlay) -> set[str]:
        """The name of every character that any words of the text could mean."""
        if text not in self._mentioned:
            tokens, index = tokenise(text), Names([each.name for each in play.characters.values()])
            self._mentioned[text] = {name for at in range(len(tokens)) for name in index.possible_at(tokens, at)}
        return self._mentioned[text]
