"""The GM's hand: figures and markers."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.base import limits
from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, name_key
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import Gauge
from rules.core.language import stats
from rules.core.language.stats import Change, Operation
from rules.core.model.characters import AnyCharacter
from rules.core.model.markers import HIDDEN, Marker
from rules.core.model.report import Step
from rules.core.probability import dice


def set_figures(play: AnyPlay, character: AnyCharacter, changes: Sequence[Change]) -> None:
    """Changes the sheet first, so that `max HP 20, HP 15` ends at 15."""
    changes = [_rolled(play, character, change) if change.is_dice else change for change in changes]
    gauged = {gauge.stat.field for gauge in play.system.gauges(play, character.id)}
    play.budget.spend(Work.STAT_CHANGED, len(changes) + len(gauged))
    on_sheet = [change for change in changes if change.stat.field not in gauged]
    for stat in (change.stat for change in on_sheet if change.stat.field == play.system.sheet_line.others):
        if stats.current(character.sheet, stat) is None:
            adding = f"/sheet edit name:{character.name} stats:{stat.example}"
            marking = f"/gm mark target:{character.name} marker:{stat.name}"
            raise Refusal(
                f"{character.name} has no stat called “{stat.name}”. For a marker, or a new skill:", marking, adding
            )
    sheet = stats.revise(character.sheet, on_sheet).after_editing(character.sheet)
    play.put(character.replace(sheet=sheet))
    shifts = [
        (change.stat, stats.current(character.sheet, change.stat), stats.current(sheet, change.stat))
        for change in on_sheet
    ]
    for gauge in play.system.gauges(play, character.id):
        shifts += [
            (change.stat, gauge.now, _turn_gauge(gauge, change))
            for change in changes
            if change.stat.field == gauge.stat.field
        ]
    working = ", ".join(f"{stat.name} {stats.shown(old)} → {stats.shown(new)}" for stat, old, new in shifts)
    play.say(Step(label=character.name, working=working, reveals=character.id))
    if (out := play.out_of_fight(character.id)) and out in character.markers:
        clearing = f"/gm unmark target:{character.name} marker:{out.name}"
        play.say(Step(working=f"{character.name} is {out.name} until you clear it", command=clearing))
    play.section.headline = "The GM makes a change"
    play.report.show(character.id)


def _rolled(play: AnyPlay, character: AnyCharacter, change: Change) -> Change:
    """Dice that come to less than nothing change nothing."""
    roll = play.roll(dice.parse(change.value))
    play.say(Step(label=f"{change.stat.name} {change.operation} {change.value}", roll=roll, reveals=character.id))
    return replace(change, value=str(max(0, roll.total)))


def _turn_gauge(gauge: Gauge, change: Change) -> int:
    wanted = gauge.most if change.operation is Operation.RESET else float(str(change.applied_to(gauge.now)))
    limits.NUMBER.check(abs(wanted))
    least = -limits.NUMBER.most if gauge.least is None else gauge.least
    if change.operation is Operation.SET and gauge.can_grow and wanted > gauge.most:
        gauge = replace(gauge, most=int(wanted))
    if change.operation is Operation.SET and not least <= wanted <= gauge.most:
        bound = f"above {gauge.most}" if wanted > gauge.most else f"below {least}"
        raise Refusal(f"{gauge.stat.name} cannot go {bound}.", f"{gauge.stat.name} = {gauge.most}")
    reading = max(least, min(int(wanted), gauge.most))
    gauge.put(reading)
    return reading


def mark(play: AnyPlay, characters: Sequence[AnyCharacter], marker: Marker) -> None:
    for character in characters:
        play.unmark(character.id, *(old.name for old in character.markers if _alike(old.name, marker.name)))
        play.mark(character.id, marker.name, level=marker.level, turns=marker.turns, modifiers=marker.modifiers)
        limits.MARKERS.check(len(play[character.id].markers))
        play.report.show(character.id)
    play.section.headline = f"The GM marks {listed(character.name for character in characters)} {marker}"
    kind = play.system.marker_kind(marker.name)
    if kind and kind.out:
        play.section.states_the_fall = True
        play.record()
    if effect := kind.effect if kind else play.system.other_markers_effect(marker.name):
        play.say(Step(working=effect))
    if marker.modifiers:
        the_gms = next((character.id for character in characters if not character.player), None)
        play.say(Step(label=marker.name, working=marker.effect, reveals=the_gms))
    elif not effect:
        play.say(Step(working=f"A reminder: {play.system.name} has no rule for it here."))


def _alike(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def unmark(play: AnyPlay, bearers: Sequence[AnyCharacter], name: str) -> None:
    for character in bearers:
        play.unmark(character.id, name)
        play.report.show(character.id)
    play.section.headline = f"The GM clears {name} from {listed(character.name for character in bearers)}"
    if name == HIDDEN:
        for character in bearers:
            play.system.comes_into_view(play, character)


def unmark_all(play: AnyPlay, bearers: Sequence[AnyCharacter]) -> None:
    """All but Hidden, since a secret that is let out cannot be taken back."""
    for character in bearers:
        play.unmark(character.id, *(marker.name for marker in character.markers if marker.name != HIDDEN))
        play.report.show(character.id)
    play.section.headline = f"The GM clears all markers from {listed(character.name for character in bearers)}"
    if bearers[0].has(HIDDEN):
        play.section.footnotes.append("Hidden stays on until it is cleared by name")
