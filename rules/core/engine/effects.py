"""Working out a deed's effects by comparing each character before and after it, so that no rule can leave one out."""

from collections.abc import Iterable

from rules.core.engine.system import AnySystem, Reserve
from rules.core.model.characters import AnyCharacter
from rules.core.model.events import Audience, Effect, Presence
from rules.core.model.markers import HIDDEN

_NONE_AT_ALL = Reserve(0, 0)


def effect_on(
    system: AnySystem, before: AnyCharacter | None, after: AnyCharacter | None, secret: Audience
) -> Effect | None:
    """None if its reserves, markers and place are as they were. A character that is None is not in the game.

    `secret` is the audience of a deed that was asked to be secret.
    """
    character = after or before
    if character is None:
        return None
    if before is None or after is None:
        presence = Presence.JOINED if after else Presence.LEFT
        return Effect(
            character=character.id, name=character.name, presence=presence, audience=_audience(character, None)
        )

    was, now = system.reserves(before), system.reserves(after)
    had, has = ({marker.title: marker for marker in each.markers} for each in (before, after))
    moved = before.square != after.square
    if not (moved or was != now or had.keys() != has.keys()):
        return None
    shifts = [(unit, was.get(unit, _NONE_AT_ALL), reserve) for unit, reserve in now.items()]
    gained = [marker for title, marker in has.items() if title not in had]
    return Effect(
        character=after.id,
        name=after.name,
        losses={unit: new.lost - old.lost for unit, old, new in shifts if new.lost != old.lost},
        maxima={unit: new.most for unit, old, new in shifts if new.most != old.most},
        gained=tuple(gained),
        cleared=tuple(marker for title, marker in had.items() if title not in has),
        fell=next((marker.name for marker in reversed(gained) if system.puts_out(marker)), ""),
        from_square=str(before.square or "") if moved else "",
        to_square=str(after.square or "") if moved else "",
        audience=_audience(after, secret),
    )


def _audience(character: AnyCharacter, secret: Audience) -> Audience:
    """No secret hides what happens to a player's character that is in sight."""
    if character.has(HIDDEN):
        return audience_of([character])
    return None if character.player else secret


def audience_of(hidden: Iterable[AnyCharacter]) -> tuple[int, ...]:
    """For something about these Hidden characters: their player, if they all have the same one."""
    players = {each.player for each in hidden}
    return tuple(filter(None, players)) if len(players) == 1 else ()
