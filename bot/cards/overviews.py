"""How things stand: the status, a sheet, the list of sheets, the game."""

from collections.abc import Iterable, Iterator

from bot.cards.markdown import bold, code, dotted, mention, quoted, small, text
from bot.cards.reports import standing
from rules.core.characters import AnyCharacter
from rules.core.gm import settings_of
from rules.core.play import AnyPlay
from rules.core.text import counted, listed
from rules.core.values import Value
from storage.games import Person

_EMPTY = f"This game has no characters yet. Add one with {code('/sheet add')}."


def _sides(play: AnyPlay) -> dict[str, list[AnyCharacter]]:
    sides: dict[str, list[AnyCharacter]] = {}
    for character in sorted(play.characters.values(), key=lambda each: each.player is None):
        sides.setdefault(character.team, []).append(character)
    return sides


def _player(character: AnyCharacter) -> str:
    return mention(character.player) if character.player else "the GM"


def status(play: AnyPlay) -> Iterator[str]:
    if not play.characters:
        yield _EMPTY
    for prompt in play.prompts.values():
        answers = dotted(*(code(f"/answer choice:{choice.label}") for choice in prompt.ask.choices))
        yield f"{bold('Waiting for')} {_player(play[prompt.character])}: {text(prompt.ask.text)}"
        yield small(answers)
    yield from map(text, play.system.describe_scene(play))
    for side, members in _sides(play).items():
        yield bold(side)
        yield from quoted(standing(play.standing(member.id)) for member in members)


def sheet(play: AnyPlay, character: AnyCharacter) -> Iterator[str]:
    weapons = character.sheet.weapons
    yield standing(play.standing(character.id))
    yield small(dotted(f"Played by {_player(character)}", text(f"Side: {character.team}")))
    yield text(f"Weapons: {', '.join(weapon.name for weapon in weapons)}") if weapons else "No weapons yet"
    yield from quoted(map(text, play.system.describe_sheet(character.sheet)))
    for weapon in weapons:
        yield from quoted([dotted(bold(weapon.name), text(play.system.describe_weapon(character, weapon)))])


def sheets(play: AnyPlay) -> Iterator[str]:
    if not play.characters:
        yield _EMPTY
    for side, members in _sides(play).items():
        yield bold(side)
        for member in members:
            weapons = listed((weapon.name for weapon in member.sheet.weapons), most=5) or "unarmed"
            yield from quoted([dotted(bold(member.name), _player(member), text(weapons))])


def game(play: AnyPlay, people: Iterable[Person], entries: int) -> Iterator[str]:
    yield dotted(bold(play.system.name), code(play.before.preset))
    yield "GM: " + ", ".join(mention(person.seat) for person in people if person.is_gm)
    yield dotted(counted(len(play.characters), "character"), counted(entries, "log entry", "log entries"))
    yield from settings(play.settings)


def settings(values: Value) -> Iterator[str]:
    for name, field in settings_of(values).items():
        meaning = type(values).model_fields[field].description or ""
        yield from quoted([dotted(f"{code(name)} {bold(str(getattr(values, field)))}", text(meaning))])
    yield small(f"The GM changes one with {code('/game set')}")
