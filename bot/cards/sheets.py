"""One character's sheet, and the list of them all."""

from collections.abc import Iterator

from bot.cards import buttons
from bot.cards.markdown import bold, code, dotted, mention, quoted, small, text
from bot.cards.messages import Message, leaf, pages
from bot.cards.reports import status_line
from bot.cards.seating import Seating
from rules.core.base.text import listed
from rules.core.commands.roster import LINES_THAT_MATTER
from rules.core.engine import statuses
from rules.core.engine.hidden_numbers import sheet_as_seen, shows_numbers
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.secrets import at_a_glance

_KEPT_BACK_ON_A_SHEET = 800
"""So that a page is about a phone's screen."""
_MOST_SPELLS_NAMED = 12
NO_CHARACTERS = f"This game has no characters yet. Add one with {code('/sheet add')}."


def sheet(play: AnyPlay, character: AnyCharacter, seating: Seating, game_id: int, number: int = 1) -> Message:
    every = pages(_sheet(play, character, seating), _KEPT_BACK_ON_A_SHEET)
    return leaf(
        every, number, lambda label, to: buttons.SheetPage(game=game_id, character=character.id, page=to).button(label)
    )


def _sheet(play: AnyPlay, character: AnyCharacter, seating: Seating) -> Iterator[str]:
    if not shows_numbers(play, character):
        yield status_line(at_a_glance(statuses.status_line(play, character.id)))
        yield small("The GM keeps its numbers hidden")
        return
    yield status_line(statuses.status_line(play, character.id))
    yield small(dotted(f"Played by {_player(character, seating)}", text(f"Side: {character.team}")))
    items = character.sheet.items
    yield text(f"Weapons: {'; '.join(items)}") if items else "No weapons yet"
    if spells := character.sheet.spell_names:
        yield text(f"Spells: {listed(spells, most=_MOST_SPELLS_NAMED)}")
    lines = quoted(map(text, play.system.describe_sheet(sheet_as_seen(play, character, play.asker))))
    yield from lines[:LINES_THAT_MATTER]
    for weapon in character.sheet.weapons:
        yield from quoted([dotted(bold(weapon.name), text(play.system.describe_weapon(character, weapon)))])
    yield from lines[LINES_THAT_MATTER:]


def sheets(play: AnyPlay, seating: Seating) -> Iterator[str]:
    if not play.visible:
        yield NO_CHARACTERS
    for side, members in _sides(play).items():
        yield bold(side)
        for member in members:
            weapons = listed(member.sheet.items, most=5) or "unarmed"
            yield from quoted([dotted(bold(member.name), _player(member, seating), text(weapons))])


def _sides(play: AnyPlay) -> dict[str, list[AnyCharacter]]:
    sides: dict[str, list[AnyCharacter]] = {}
    for character in sorted(play.visible.values(), key=lambda each: each.player is None):
        sides.setdefault(character.team, []).append(character)
    return sides


def _player(character: AnyCharacter, seating: Seating) -> str:
    seat = seating.player(character.player)
    return mention(seat) if seat else "the GM"
