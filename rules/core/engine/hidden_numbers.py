"""What a viewer is not shown of a character that it knows of."""

from typing import Any

from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter, Asker, Sheet
from rules.core.model.game import Numbers
from rules.core.model.markers import HIDDEN


def sheet_as_seen(play: AnyPlay, character: AnyCharacter, viewer: Asker) -> Sheet[Any]:
    """Without the name of anyone whom this viewer does not know of."""
    unknown = [each.name for each in play.marked(HIDDEN) if not viewer.sees(each)]
    sheet: Sheet[Any] = character.sheet.without_names(unknown) if unknown else character.sheet
    return sheet


def has_hidden_numbers(play: AnyPlay, character: AnyCharacter) -> bool:
    return play.settings.npc_numbers is Numbers.HIDDEN and not character.player


def with_hidden_numbers(play: AnyPlay) -> list[int]:
    """The characters whose numbers only the GM sees, before this change or after it."""
    return [each.id for each in (*play.before.characters, *play.characters.values()) if has_hidden_numbers(play, each)]


def shows_numbers(play: AnyPlay, character: AnyCharacter) -> bool:
    """To whoever is asking."""
    return play.asker.is_gm or not has_hidden_numbers(play, character)
