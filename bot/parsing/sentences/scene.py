"""What a description can name."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.base.text import name_key
from rules.core.engine.system import AnySystem, AnyVerb
from rules.core.model.characters import AnyCharacter


class Scene(NamedTuple):
    system: AnySystem
    characters: Sequence[AnyCharacter]
    actor: AnyCharacter | None = None


def held_field(verb: AnyVerb) -> str:
    """The field for what the actor names of its own. A spell is named just as a weapon is."""
    return "spell" if "spell" in verb.declaration.model_fields else "weapon"


def held_names(actor: AnyCharacter | None, verb: AnyVerb) -> list[str]:
    if actor is None:
        return []
    return list(actor.sheet.spell_names) if held_field(verb) == "spell" else [each.name for each in actor.sheet.weapons]


def weapons_of_kind(actor: AnyCharacter | None, word: str) -> list[str]:
    """The actor's weapons that a word such as `pistol` or `blade` could mean."""
    kind = " ".join(name_key(word))
    return [each.name for each in actor.sheet.weapons if each.is_called(kind)] if actor else []
