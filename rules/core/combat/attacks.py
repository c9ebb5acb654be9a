"""What the game knows about an attack without being told: the weapon, the range, the last attack."""

from collections.abc import Sequence

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal, Unclear
from rules.core.base.text import figure, listed, name_key
from rules.core.engine.play import AnyPlay
from rules.core.grid.squares import Square
from rules.core.model.characters import AnyCharacter, AttackT, Range, WeaponT
from rules.core.model.declarations import UNLABELLED, TypedModifier
from rules.core.model.modifiers import Modifier
from rules.core.model.report import Step

_LEAST_LIKELY_RESTATED = 3
_OFTEN_RESTATED = ("location", "cover", "maneuver")


def expand_again(play: AnyPlay, actor: AnyCharacter, attack: AttackT) -> AttackT:
    """The attack, filled in from the actor's last attack if it says `again`."""
    if not attack.again:
        return attack
    last = actor.condition.last_attack
    if last is None and attack.target is not None:
        return attack
    if last is None:
        raise Refusal(f"{actor.name} has no attack to repeat yet.", play.system.attack.example)
    return attack.repeating(last)


def foes_of(play: AnyPlay, actor: AnyCharacter) -> list[AnyCharacter]:
    """Those in sight and still fighting, on any other side."""
    return [each for each in play.fighters if each.team != actor.team]


def only_foe(play: AnyPlay, actor: AnyCharacter) -> int | None:
    """With only one, an attack need name nobody. The card says who was assumed."""
    play.budget.spend(Work.CHARACTER_LOOKED_AT, len(play.characters))
    foes = foes_of(play, actor)
    if len(foes) != 1:
        return None
    play.section.assume(f"{foes[0].name}, the only foe")
    return foes[0].id


def at_someone(play: AnyPlay, actor: AnyCharacter, attack: AttackT) -> AttackT:
    """For an attack that has one target."""
    return attack if attack.target else attack.replace(target=only_foe(play, actor))


def last_target(play: AnyPlay, actor: AnyCharacter) -> AnyCharacter | None:
    last = actor.condition.last_attack
    return play.in_sight.get(last.target) if last and last.target else None


def target_of(play: AnyPlay, actor: AnyCharacter, named: int | None) -> AnyCharacter:
    named = named or only_foe(play, actor)
    if named is None or named not in play.characters or not play.asker.sees(play[named]):
        others = [other.name for other in play.in_sight.values() if other.id != actor.id]
        if not others:
            raise Refusal("There is nobody else in the game yet.", "/sheet add")
        foes, last = [each.name for each in foes_of(play, actor)] or others, last_target(play, actor)
        raise Unclear(
            f"Say who the target is: {listed(others, 'or')}.",
            f"at {foes[0]}",
            choices={name: f"at {name}" for name in foes},
            likely=last.name if last else "",
        )
    play.report.involve(named)
    return play[named]


def weapon_of(
    play: AnyPlay, actor: AnyCharacter, weapons: Sequence[WeaponT], named: str | None, *likely: str | None
) -> WeaponT:
    """Picks a weapon: the one named, or else the first of `likely`, or else the last used, or else the only one."""
    if not weapons:
        example = f"/sheet weapon name:Rifle stats:{play.system.weapon_line.example}"
        raise Refusal(f"{actor.name} has no weapon yet.", example)
    if named:
        weapons = [each for each in actor.sheet.called(named) if each in weapons] or actor.sheet.called(named)
    by_name, last = {weapon.name: weapon for weapon in weapons}, actor.condition.last_attack
    for name in (*likely, last and last.weapon, weapons[0].name if len(weapons) == 1 else None):
        if name in by_name:
            if name != named and len(actor.sheet.weapons) > 1:
                play.section.assume(name)
            return by_name[name]
    items = list(dict.fromkeys(weapon.item for weapon in weapons or actor.sheet.weapons))
    if len(items) == 1 and weapons:
        raise Unclear(
            f"Say which mode of the {items[0]}.", *list(by_name)[:12], choices={each: each for each in by_name}
        )
    reason = f"Say which weapon: {actor.name} has {listed(items, most=30)}."
    raise Unclear(reason, f"with {items[0]}", choices={each: f"with {each}" for each in items})


def range_between(play: AnyPlay, one: AnyCharacter, other: AnyCharacter) -> Range | None:
    """The range between two characters: by the map if both are on it, or else as remembered from an attack."""
    if one.square and other.square:
        return Range(length=play.board.distance(one.square, other.square), unit=play.system.ground.unit)
    known: Range | None = one.condition.ranges.get(other.id) or other.condition.ranges.get(one.id)
    return known


def source_of_range(one: AnyCharacter, other: AnyCharacter) -> str:
    return "by the map" if one.square and other.square else "as last time"


def known_range(play: AnyPlay, actor: AnyCharacter, target: AnyCharacter, *, moving: bool = False) -> Range | None:
    """The range for an attack that states none. The card says where it came from."""
    known = None if moving else range_between(play, actor, target)
    if known:
        play.section.assume(f"{figure(known.length)} {known.unit}, {source_of_range(actor, target)}")
    return known


def remember(play: AnyPlay, actor: int, attack: AttackT, distance: Range | None) -> None:
    """Stores an attack for `again` to repeat, and its range for the next attack by either character on the other."""
    target = None if play.section.secret else attack.target  # A secret one's range would show in the target's odds.
    if target:
        _forget_range(play, target, actor)
    ranges = {other: kept for other, kept in play[actor].condition.ranges.items() if other != target}
    if distance and target:
        ranges[target] = distance
    play.set(actor, last_attack=attack.replace(narration=""), ranges=ranges)


def moved(play: AnyPlay, mover: int, to: Square | None = None) -> None:
    """Forgets the mover's ranges, and puts it on the square `to` if one is given.

    The bot never chooses a square, so after a retreat or a flight on a map the card asks for one.
    """
    forget_ranges(play, mover)
    if to:
        play.put(play[mover].replace(square=to))
    elif (square := play[mover].square) and mover in play.in_sight:
        play.section.footnotes.append(f"{play[mover].name} is still at {square}, until /map place says otherwise")


def moved_to_attack(play: AnyPlay, mover: AnyCharacter, to: Square | None) -> None:
    if to:
        play.say(Step(label=f"{mover.name} moves to {to}", working=f"from {mover.square}"))
    moved(play, mover.id, to)


def forget_ranges(play: AnyPlay, mover: int) -> None:
    play.set(mover, ranges={})
    for other in [each for each in play.characters.values() if mover in each.condition.ranges]:
        _forget_range(play, other.id, mover)


def _forget_range(play: AnyPlay, holder: int, other: int) -> None:
    ranges = play[holder].condition.ranges
    if other in ranges:
        play.set(holder, ranges={far: kept for far, kept in ranges.items() if far != other})


def _refuse_if_perhaps_restated(typed: TypedModifier, known: Sequence[Modifier]) -> None:
    """A bare number that is worth just what the game counts may be that again. Small ones often match by chance."""
    same = [each for each in known if each.topic and each.value and each.value == typed.value]
    is_bare = typed.label == UNLABELLED and not any(each.topic == typed.beside for each in same)
    is_telling = any(each.topic in _OFTEN_RESTATED or abs(each.value) >= _LEAST_LIKELY_RESTATED for each in same)
    if (is_bare and is_telling) or (typed.unsure and any(each.topic == typed.beside for each in same)):
        value = f"{typed.value:+}"
        raise Unclear(
            f"The game already counts {value} there. Is yours that one, or another?",
            f"({value})" if typed.unsure else f"{value} {same[0].label}",
            f"{value} situation",
            choices={f"It is the {same[0].label}": ",", f"Another {value}": f", {value} situation,"},
            instead_of=value,
            likely=f"It is the {same[0].label}",
        )


def merge_modifiers(known: Sequence[Modifier], typed: Sequence[TypedModifier]) -> list[Modifier]:
    """Merges the game's modifiers with the player's. A typed modifier replaces the game's own on the same topic."""
    worth = {(modifier.topic, modifier.value) for modifier in known if modifier.topic}
    for modifier in typed:
        _refuse_if_perhaps_restated(modifier, known)
    topics = {name_key(modifier.label): modifier.topic for modifier in known}
    stated = [
        Modifier(
            label=modifier.label, value=modifier.value, topic=modifier.topic or topics.get(name_key(modifier.label))
        )
        for modifier in typed
        if (modifier.beside, modifier.value) not in worth
    ]
    replaced = {modifier.topic for modifier in stated if modifier.topic}
    return [*(modifier for modifier in known if modifier.value and modifier.topic not in replaced), *stated]
