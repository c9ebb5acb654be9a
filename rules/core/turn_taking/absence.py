"""Players who are away, by their own word or by missing deadlines."""

from collections.abc import Sequence
from datetime import datetime

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.report import Step
from rules.core.model.standing_orders import Absence

MISSED_UNTIL_AWAY = 2


def miss_a_deadline(play: AnyPlay, player: int | None) -> None:
    """The GM is never marked away: with no one to run the other side, the fight pauses by itself."""
    characters = [each for each in play.characters.values() if each.player == player and play.is_played(each)]
    if not characters:
        return
    missed = 1 + max(each.absence.missed for each in characters)
    for each in characters:
        is_away = each.absence.away or missed >= MISSED_UNTIL_AWAY
        play.put(each.replace(absence=each.absence.replace(missed=missed, away=is_away)))
    if missed == MISSED_UNTIL_AWAY:
        working = "has missed two deadlines, and is away until they act"
        play.report.afterwards.append(Step(member=player, working=working))


def keep_the_unplayed_present(play: AnyPlay) -> None:
    """The GM runs a character that has no player, so it is never away, even if its last player was."""
    for each in [each for each in play.characters.values() if each.absence.away and not play.is_played(each)]:
        play.put(each.replace(absence=Absence()))


def go_away(play: AnyPlay, characters: Sequence[AnyCharacter], until: datetime | None) -> None:
    characters = [each for each in characters if play.is_played(each)]
    if not characters:
        raise Refusal(
            "Only a player’s character can be away. The GM’s follow their orders at each deadline.",
            "/orders description:at deadline: wait",
            "/turn end",
        )
    for character in characters:
        play.put(character.replace(absence=Absence(away=True, until=until)))
    play.section.headline = f"Nobody need wait for {listed(character.name for character in characters)}"
    play.say(Step(label="Until", at=until) if until else Step(label="Until their player acts again"))


def come_back(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    for character in characters:
        play.put(character.replace(absence=Absence()))
    play.section.headline = (
        play.section.headline or f"{listed(character.name for character in characters)} will be waited for again"
    )
