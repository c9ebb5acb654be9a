"""Characters and weapons that come from a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, listed, name_key
from rules.core.commands import roster
from rules.core.engine.hidden_parts import in_parts
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter, CombatState, Sheet, Weapon
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step

_MOST_NOTES_SHOWN, _LONGEST_NOTE_SHOWN = 6, 220


@dataclass(frozen=True)
class Arrival:
    name: str
    sheet: Sheet[Any]
    condition: CombatState[Any] | None = None
    """For a new character. One that is in the game already keeps its own."""
    side: str | None = None
    count: int | None = None
    hidden: bool = False
    notes: Sequence[str] = ()
    """What the file has that will not be applied."""


class Library(NamedTuple):
    items: dict[str, Sequence[Weapon]]
    notes: list[str]


def as_told(
    arrivals: Sequence[Arrival], name: str | None, side: str | None, count: int | None, *, hidden: bool
) -> list[Arrival]:
    """What the member says takes the place of what the file does."""
    if name and arrivals[1:]:
        raise Refusal(f"That file has {len(arrivals)} characters, so one name will not do. Leave name out.")
    return [
        replace(
            each,
            name=name or each.name,
            side=side or each.side,
            count=count or each.count,
            hidden=hidden or each.hidden,
        )
        for each in arrivals
    ]


def admit(play: AnyPlay, arrivals: Sequence[Arrival], player: int | None, *, handing_over: bool) -> None:
    """Adds each, or gives its sheet to the character that has its name."""
    added: list[AnyCharacter] = []
    updated: list[AnyCharacter] = []
    notes: list[tuple[int, str]] = []
    present = {name_key(each.name): each for each in play.visible.values()}
    for arrival in arrivals:
        _require_of_this_system(play, arrival.sheet, play.system.sheet)
        limits.CHARACTERS.check(arrival.count or 1)
        name = roster.tidy(arrival.name)
        names = [f"{name} {nth}" for nth in range(1, arrival.count + 1)] if arrival.count else [name]
        if all(name_key(each) in present for each in names):
            arrived = [_update(play, present[name_key(each)], arrival) for each in names]
            updated += arrived
        else:
            arrived = _add(play, name, arrival, player)
            added += arrived
        notes += [(arrived[0].id, note) for note in arrival.notes]
    if handing_over:
        for each in updated:
            roster.hand_over(play, each, player)
    new, everyone = {each.id for each in added}, [play[each.id] for each in (*added, *updated)]

    def report(part: Sequence[AnyCharacter]) -> None:
        ids = {each.id for each in part}
        theirs = [note for character, note in notes if character in ids]
        _report(play, [each for each in part if each.id in new], [each for each in part if each.id not in new], theirs)

    in_parts(play, everyone, report)


def _require_of_this_system(play: AnyPlay, value: object, model: type[object]) -> None:
    if not isinstance(value, model):
        raise Refusal(f"That file is for another game than {play.system.name}. Here, import a CSV roster.")


def _add(play: AnyPlay, name: str, arrival: Arrival, player: int | None) -> list[AnyCharacter]:
    added = roster.enlist(play, name, arrival.sheet, player, arrival.side, arrival.count, arrival.hidden)
    for number in added:
        play.put(play[number].replace(condition=arrival.condition or play[number].condition))
    return [play[number] for number in added]


def _update(play: AnyPlay, character: AnyCharacter, arrival: Arrival) -> AnyCharacter:
    if not play.asker.controls(character):
        raise Refusal(f"The name {character.name} is taken by a character that is not yours.", "name:another")
    play.report.involve(character.id)
    for gone in (each.name for each in character.sheet.weapons if not arrival.sheet.weapon(each.name)):
        roster.take_weapon(play, character.id, gone)
    side = roster.side_called(play, arrival.side) or character.side
    play.put(play[character.id].replace(sheet=arrival.sheet, side=side))
    if arrival.hidden:
        play.mark(character.id, HIDDEN)
    return play[character.id]


def _report(play: AnyPlay, added: list[AnyCharacter], updated: list[AnyCharacter], notes: list[str]) -> None:
    everyone = [play[each.id] for each in (*added, *updated)]
    joining = f"{listed((each.name for each in added), most=4)} {'join' if added[1:] else 'joins'}"
    changing = f"{listed((each.name for each in updated), most=4)} {'are' if updated[1:] else 'is'} updated"
    play.section.headline = "; ".join(part for part, some in ((joining, added), (changing, updated)) if some)
    first = everyone[0]
    if all(each.sheet == first.sheet for each in everyone):
        play.say(*roster.described(play, first))
        if items := first.sheet.items:
            play.say(Step(label="Weapons", working=listed(items), reveals=first.id))
        play.report.show(*(each.id for each in everyone[:4]))
    else:
        weapons = sum(len(each.sheet.weapons) for each in everyone)
        play.section.subtitle = f"{counted(len(everyone), 'character')}, {counted(weapons, 'weapon')}"
    play.say(*_noted(notes, reveals=first.id))
    if updated:
        play.section.footnotes.append("Wounds, markers and orders stay")


def _noted(notes: Sequence[str], reveals: int) -> list[Step]:
    """The first few on the card, and all of them behind Details."""
    steps = [Step(working=note, reveals=reveals) for note in notes]
    shown = [step for step in steps if len(step.working) <= _LONGEST_NOTE_SHOWN][:_MOST_NOTES_SHOWN]
    rest = tuple(step for step in steps if step not in shown)
    more = [Step(working=f"{counted(len(rest), 'more note')}, behind Details", details=rest, reveals=reveals)]
    return [*shown, *(more if rest else ())]


def stock(play: AnyPlay, library: Library, stocked: Sequence[str]) -> None:
    items, notes = library
    first = next(iter(items))
    _require_of_this_system(play, items[first][0], play.system.weapon)
    limits.ARMOURY.check(len({*items, *stocked}))
    play.section.headline = f"The armoury gains {counted(len(items), 'weapon')}"
    play.section.subtitle = counted(sum(map(len, items.values())), "mode")
    play.say(Step(label="Take one", command=f"/sheet weapon name:{first} stats:skill 12"))
    if notes:
        kept = f"{counted(len(notes), 'mode')} with something that is kept as text, behind Details"
        play.say(Step(working=kept, details=tuple(Step(working=note) for note in notes)))
