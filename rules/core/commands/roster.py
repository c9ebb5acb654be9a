"""Adding, arming, editing and removing characters."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from rules.core.base import limits
from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, name_key
from rules.core.combat.leaving import dismiss
from rules.core.engine.hidden_numbers import sheet_as_seen
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnySystem, Spellbook
from rules.core.language import stats
from rules.core.language.stats import Change
from rules.core.model.characters import AnyCharacter, Sheet, Weapon
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.model.secrets import ANYONE
from rules.core.model.standing_orders import Absence

LINES_THAT_MATTER = 4
"""Of a sheet as its system describes it. The rest are lists of skills."""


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
) -> list[int]:
    stats.require(play.system.sheet_line, play.system.sheet, changes)
    added = enlist(play, name, stats.build(play.system.sheet, changes), player, side, count, hidden)
    first, last = play[added[0]], play[added[-1]]
    play.section.headline = f"{first.name} to {last.name} join" if added[1:] else f"{first.name} joins"
    play.say(*described(play, last), *_not_applied(changes, last))
    return added


def _not_applied(changes: Sequence[Change], character: AnyCharacter) -> list[Step]:
    return [Step(working=note, reveals=character.id) for note in stats.ruleless_notes(changes)]


def enlist(
    play: AnyPlay, name: str, sheet: Sheet[Any], player: int | None, side: str | None, count: int | None, hidden: bool
) -> list[int]:
    system = play.system
    limits.CHARACTERS.check(len(play.characters) + (count or 1))
    names = _numbered(play, tidy(name), count) if count else [tidy(name)]
    wanted = set(map(name_key, names))
    _make_way(play, [each for each in play.characters.values() if name_key(each.name) in wanted])
    side, added = side_called(play, side), [play.new_id() for _ in names]
    for number, each in zip(added, names, strict=True):
        play.put(
            system.character(id=number, name=each, player=player, side=side, sheet=sheet, condition=system.condition())
        )
        play.report.involve(number)
        if hidden:
            play.mark(number, HIDDEN)
    return added


def _make_way(play: AnyPlay, namesakes: Sequence[AnyCharacter]) -> None:
    """A Hidden character gives up a name that a player chooses, since refusing it would give it away."""
    for each in namesakes:
        if play.asker.sees(each):
            taken = f"The name {each.name} is taken. Choose another name, or change that sheet."
            raise Refusal(taken, f"/sheet edit name:{each.name}")
        play.put(each.replace(name=f"{each.name[: limits.NAME.most - 15]} (hidden {each.id})"))


def _numbered(play: AnyPlay, name: str, count: int) -> list[str]:
    """Names that go on from the last number in use."""
    keys = [name_key(character.name) for character in play.visible.values()]
    last = max((int(key[-1]) for key in keys if key[:-1] == name_key(name) and key[-1].isdecimal()), default=0)
    return [tidy(f"{name} {last + number}") for number in range(1, count + 1)]


def side_called(play: AnyPlay, side: str | None) -> str | None:
    if side is None:
        return None
    teams = (character.team for character in play.visible.values())
    return next((team for team in teams if name_key(team) == name_key(side)), tidy(side))


def described(play: AnyPlay, character: AnyCharacter) -> list[Step]:
    sheet = sheet_as_seen(play, character, play.asker if play.is_secret else ANYONE)
    steps = [Step(working=line, reveals=character.id) for line in play.system.describe_sheet(sheet)]
    if rest := tuple(steps[LINES_THAT_MATTER:]):
        steps[LINES_THAT_MATTER:] = [Step(working="The rest is behind Details", details=rest, reveals=character.id)]
    if character.player is not None:
        steps.append(Step(label="Played by", member=character.player))
    if character.side:
        steps.append(Step(label="Side", working=character.side))
    return steps


def edit(play: AnyPlay, characters: Sequence[AnyCharacter], changes: Sequence[Change], side: str | None) -> None:
    side = side_called(play, side)
    for character in characters:
        play.budget.spend(Work.STAT_CHANGED, len(changes))
        sheet = stats.revise(character.sheet, changes).after_editing(character.sheet)
        play.put(character.replace(sheet=sheet, side=side or character.side))
        play.report.show(character.id)
    first, *others = (play[each.id] for each in characters)
    names = listed((each.name for each in characters), most=4)
    play.section.headline = f"The sheets of {names} change" if others else f"{names}’s sheet changes"
    if all((each.sheet, each.player, each.side) == (first.sheet, first.player, first.side) for each in others):
        play.say(*described(play, first))
    play.say(*_not_applied(changes, first))


def picture(play: AnyPlay, characters: Sequence[AnyCharacter], portrait: str | None) -> None:
    for character in characters:
        play.put(character.replace(portrait=portrait))
    play.section.headline = f"{'A new' if portrait else 'No'} portrait for {listed(each.name for each in characters)}"
    play.say(Step(working="It is shown with each post", command="/post"))


def hand_over(play: AnyPlay, character: AnyCharacter, player: int | None) -> None:
    """Gives a character to a player, or back to the GM, and puts its open questions to them."""
    play.put(character if player == character.player else character.replace(player=player, absence=Absence()))
    for prompt in play.prompts_for(character.id):
        if not prompt.ask.for_gm and player != character.player:
            play.ask_again(prompt, player=player)


def arm(
    play: AnyPlay,
    characters: Sequence[AnyCharacter],
    name: str,
    changes: Sequence[Change],
    stock: Sequence[Weapon] = (),
) -> None:
    """Gives each character a weapon, or changes the one that it has by that name. `stock` is modes to start from."""
    system, name, armed = play.system, tidy(name), False
    for character in characters:
        held = character.sheet.called(name)
        armed |= not held
        play.budget.spend(Work.STAT_CHANGED, len(changes) * max(1, len(held or stock)))
        if not held:
            stats.require(system.weapon_line, system.weapon, changes, next(iter(stock), None))
        modes = [stats.revise(mode, changes) for mode in held or stock] or [
            stats.build(system.weapon, changes, name=name)
        ]
        weapons = {weapon.name: weapon for weapon in (*character.sheet.weapons, *modes)}
        limits.WEAPONS.check(len(weapons))
        play.put(character.replace(sheet=character.sheet.replace(weapons=list(weapons.values()))))

    owners, last = listed(character.name for character in characters), play[characters[-1].id]
    name = modes[0].item if modes[1:] else modes[0].name
    play.section.headline = f"{name} for {owners}" if armed else f"{name} changes for {owners}"
    for mode in modes:
        play.say(
            Step(label=mode.name if modes[1:] else "", working=system.describe_weapon(last, mode), reveals=last.id)
        )
    play.say(*_not_applied(changes, last))


def disarm(play: AnyPlay, owners: Sequence[AnyCharacter], name: str) -> None:
    for character in owners:
        for weapon in character.sheet.called(name):
            take_weapon(play, character.id, weapon.name)
    play.section.headline = f"{name} is taken from {listed(character.name for character in owners)}"


def take_weapon(play: AnyPlay, owner: int, name: str) -> None:
    """What is kept about a whole item goes with its last mode."""
    character = play[owner]
    sheet = character.sheet.replace(weapons=[each for each in character.sheet.weapons if each.name != name])
    gone = {name, *character.sheet.items} - {*sheet.items, *(each.name for each in sheet.weapons)}
    condition = character.condition
    for each in gone:
        condition = condition.without_weapon(each)
    markers = [marker for marker in character.markers if marker.weapon not in gone]
    play.put(character.replace(sheet=sheet, condition=condition, markers=markers))


def remove(play: AnyPlay, characters: Sequence[AnyCharacter]) -> None:
    for character in characters:
        play.section.secret |= character.has(HIDDEN)
        dismiss(play, character.id)
    names = listed(character.name for character in characters)
    play.section.headline = f"{names} {'leaves' if len(characters) == 1 else 'leave'} the game"
    play.say(Step(working="The GM can take this back", command="/gm undo"))


def spellbook_of(system: AnySystem) -> Spellbook:
    if system.spellbook is None:
        raise Refusal(f"{system.name} has no spells. One that attacks can be a weapon.", "/sheet weapon", "/gm mark")
    return system.spellbook


def teach(play: AnyPlay, characters: Sequence[AnyCharacter], name: str, changes: Sequence[Change]) -> None:
    """Gives each character a spell, or changes the one that it has by that name."""
    book, name = spellbook_of(play.system), tidy(name)
    for character in characters:
        play.budget.spend(Work.STAT_CHANGED, len(changes))
        play.put(character.replace(sheet=book.teach(character.sheet, name, changes)))
    last = play[characters[-1].id]
    name = next(each for each in last.sheet.spell_names if name_key(each) == name_key(name))
    play.section.headline = f"{name} for {listed(character.name for character in characters)}"
    play.say(Step(working=book.as_typed(last.sheet, name).replace('"', ""), reveals=last.id))
    for weapon in last.sheet.called(name):
        play.say(Step(label="Its attack", working=play.system.describe_weapon(last, weapon), reveals=last.id))
    play.say(Step(command=f"/act description:cast {name}"))


def forget_spell(play: AnyPlay, casters: Sequence[AnyCharacter], name: str) -> None:
    for caster in casters:
        spellbook_of(play.system).forget(play, play[caster.id], name)
    play.section.headline = f"{name} is taken from {listed(caster.name for caster in casters)}"
