"""Adding, arming, editing and removing characters."""

import unicodedata
from collections.abc import Sequence

from rules.core import limits, stats
from rules.core.attacks import moved
from rules.core.characters import AnyCharacter
from rules.core.markers import HIDDEN
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.report import Step
from rules.core.stats import Change
from rules.core.text import listed, name_key


def tidy(name: str) -> str:
    """A name as it is kept: on one line, with nothing invisible in it."""
    visible = "".join(letter for letter in " ".join(name.split()) if unicodedata.category(letter)[0] != "C")
    limits.NAME.check(len(visible))
    if not name_key(visible):
        raise Refusal("A name needs a letter or a digit in it, so that it can be typed.")
    return visible.strip()


def add(
    play: AnyPlay,
    name: str,
    changes: Sequence[Change],
    player: int | None,
    side: str | None = None,
    count: int | None = None,
    *,
    hidden: bool = False,
) -> None:
    system = play.system
    limits.CHARACTERS.check(len(play.characters) + (count or 1))
    stats.require(system.sheet_line, system.sheet, changes)
    sheet = stats.build(system.sheet, changes)
    names = _numbered(play, tidy(name), count) if count else [tidy(name)]
    for taken in play.visible.values():
        if name_key(taken.name) == name_key(names[0]):
            raise Refusal(
                f"The name {taken.name} is taken. Choose another name, or change that sheet.",
                f"/sheet edit name:{taken.name}",
            )
    side = _side(play, side)
    _make_way(play, names)
    for each in names:
        number = play.new_id()
        play.put(
            system.character(id=number, name=each, player=player, side=side, sheet=sheet, condition=system.condition())
        )
        play.involve(number)
        if hidden:
            play.mark(number, HIDDEN)
    play.headline = f"{names[0]} joins" if len(names) == 1 else f"{names[0]} to {names[-1]} join"
    play.say(*_described(play, next(reversed(play.characters.values()))))


def _make_way(play: AnyPlay, names: Sequence[str]) -> None:
    """A Hidden character gives up a name that a player chooses, since refusing it would give it away."""
    wanted = set(map(name_key, names))
    for hidden in [each for each in play.characters.values() if name_key(each.name) in wanted]:
        play.put(hidden.replace(name=f"{hidden.name[: limits.NAME.most - 15]} (hidden {hidden.id})"))


def _numbered(play: AnyPlay, name: str, count: int) -> list[str]:
    """Names that go on from the last number in use."""
    keys = [name_key(character.name) for character in play.visible.values()]
    last = max((int(key[-1]) for key in keys if key[:-1] == name_key(name) and key[-1].isdigit()), default=0)
    return [tidy(f"{name} {last + number}") for number in range(1, count + 1)]


def _side(play: AnyPlay, side: str | None) -> str | None:
    if side is None:
        return None
    teams = (character.team for character in play.visible.values())
    return next((team for team in teams if name_key(team) == name_key(side)), tidy(side))


def _described(play: AnyPlay, character: AnyCharacter) -> list[Step]:
    steps = [Step(working=line, reveals=character.id) for line in play.system.describe_sheet(character.sheet)]
    if character.player is not None:
        steps.append(Step(label="Played by", member=character.player))
    if character.side:
        steps.append(Step(label="Side", working=character.side))
    return steps


def edit(play: AnyPlay, character: AnyCharacter, changes: Sequence[Change], side: str | None) -> None:
    sheet = stats.revise(character.sheet, changes)
    play.put(character.replace(sheet=sheet, side=_side(play, side) or character.side))
    play.headline = f"{character.name}’s sheet changes"
    play.say(*_described(play, play[character.id]))
    play.show(character.id)


def hand_over(play: AnyPlay, character: AnyCharacter, player: int | None) -> None:
    """Gives a character to a player, or back to the GM, and puts its open questions to them."""
    play.put(character.replace(player=player))
    for prompt in play.waiting_on(character.id):
        if not prompt.ask.for_gm and player != character.player:
            play.prompts[prompt.id] = prompt.replace(ask=prompt.ask.replace(ticket=play.new_id(), player=player))


def arm(play: AnyPlay, characters: Sequence[AnyCharacter], name: str, changes: Sequence[Change]) -> None:
    """Gives each character a weapon, or changes the one that it has by that name."""
    system, name, armed = play.system, tidy(name), False
    for character in characters:
        weapons = list(character.sheet.weapons)
        if old := next((weapon for weapon in weapons if name_key(weapon.name) == name_key(name)), None):
            weapon = weapons[weapons.index(old)] = stats.revise(old, changes)
        else:
            limits.WEAPONS.check(len(weapons) + 1)
            stats.require(system.weapon_line, system.weapon, changes)
            weapons.append(weapon := stats.build(system.weapon, changes, name=name))
            armed = True
        play.put(character.replace(sheet=character.sheet.replace(weapons=weapons)))
    owners, last = listed(character.name for character in characters), play[characters[-1].id]
    play.headline = f"{weapon.name} for {owners}" if armed else f"{weapon.name} changes for {owners}"
    play.say(Step(working=system.describe_weapon(last, weapon), reveals=last.id))


def disarm(play: AnyPlay, characters: Sequence[AnyCharacter], name: str) -> None:
    owners = [character for character in characters if character.sheet.weapon(name)]
    for character in owners:
        weapons = [weapon for weapon in character.sheet.weapons if weapon.name != name]
        play.put(
            character.replace(
                sheet=character.sheet.replace(weapons=weapons),
                condition=character.condition.without_weapon(name),
                markers=[marker for marker in character.markers if marker.weapon != name],
            )
        )
    play.headline = f"{name} is taken from {listed(character.name for character in owners)}"


def remove(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    for character in characters:
        moved(play, character.id)
        play.release(character.id)
        for prompt in play.waiting_on(character.id):
            del play.prompts[prompt.id]
        del play.characters[character.id]
    names = listed(character.name for character in characters)
    play.headline = f"{names} {'leaves' if len(characters) == 1 else 'leave'} the game"
    play.say(Step(working="The GM can take this back", command="/gm undo"))
