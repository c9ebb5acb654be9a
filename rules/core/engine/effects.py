"""Working out a deed's effects by comparing each character before and after it, so that no rule can leave one out."""

from rules.core.engine.system import AnySystem
from rules.core.model.characters import AnyCharacter
from rules.core.model.events import Effect, Presence
from rules.core.model.markers import HIDDEN


def effect_on(system: AnySystem, before: AnyCharacter | None, after: AnyCharacter | None) -> Effect | None:
    """None if its injury, markers and place are as they were. A character that is None is not in the game."""
    if before is None:
        return None if after is None else _came_or_went(after, Presence.JOINED)
    if after is None:
        return _came_or_went(before, Presence.LEFT)

    injury, moved = system.injury(after) - system.injury(before), before.square != after.square
    had, has = ({marker.title: marker for marker in each.markers} for each in (before, after))
    if not (injury or moved or had.keys() != has.keys()):
        return None
    gained = [title for title in has if title not in had]
    return Effect(
        character=after.id,
        name=after.name,
        injury=injury,
        gained=tuple(gained),
        lost=tuple(title for title in had if title not in has),
        fell=next((has[title].name for title in reversed(gained) if system.puts_out(has[title])), ""),
        from_square=str(before.square or "") if moved else "",
        to_square=str(after.square or "") if moved else "",
        hidden=after.has(HIDDEN),
    )


def _came_or_went(character: AnyCharacter, presence: Presence) -> Effect:
    return Effect(character=character.id, name=character.name, presence=presence, hidden=character.has(HIDDEN))
