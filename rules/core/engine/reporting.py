"""The report of a change, once it is made."""

from functools import partial

from rules.core.engine.effects import audience_of
from rules.core.engine.hidden_numbers import with_hidden_numbers
from rules.core.engine.play import AnyPlay
from rules.core.engine.statuses import status_line
from rules.core.model.events import Audience, Deed, Event
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Call, Report, StatusLine
from rules.core.model.retelling import with_falls


def report(play: AnyPlay) -> Report:
    play.record_effects()
    secret, lines = play.is_secret, _status_lines(play)
    audiences = [each for each in (play.report.confided_to, *(line.audience for line in lines)) if each is not None]
    felt = [each.character for each in lines if each.audience is None and _shows_through(play, each)] if secret else []
    changed = [effect.character for event in play.report.events for effect in event.effects]
    names_the_hidden = not play.characters.bearing(HIDDEN).isdisjoint(play.report.named)
    asked_before = {prompt.ask.ticket for prompt in play.before.prompts}
    asked = [each for each in play.prompts.values() if each.ask.ticket not in asked_before]
    return Report(
        headline=_headline(play),
        subtitle=play.section.subtitle,
        narration=play.section.narration,
        typed=play.section.typed if secret or not names_the_hidden else "",
        steps=tuple(play.section.steps),
        assumed=tuple(play.section.assumed),
        status_lines=tuple(lines),
        footnotes=tuple(play.section.footnotes),
        asks=tuple(each.addressed for each in asked),
        offers=tuple(play.report.offers),
        triggers=tuple(each for each in play.report.triggers if secret or each.character in play.in_sight),
        afterwards=tuple(play.report.afterwards),
        call=_call(play),
        round=play.before.fight.round,
        period=play.fight.period if play.fight.keeps_time or any(map(play.has_a_deadline, asked)) else None,
        events=tuple(play.report.events),
        actors=tuple(play.report.actors),
        about=tuple({**play.report.involved, **dict.fromkeys([*(each.character for each in lines), *changed])}),
        secret=secret,
        confided_to=tuple({seat for audience in audiences for seat in audience}) if audiences else None,
        public_notice=play.report.public_notice,
        gm_only_working=play.report.gm_only_working,
        felt_by=tuple(felt),
        numbers_hidden=tuple(dict.fromkeys(with_hidden_numbers(play))),
    )


def _headline(play: AnyPlay) -> str:
    """With whoever the command felled. Those who fall as the turn moves on are under headings of their own."""
    events, audience = play.report.events, play.audience
    if any(each.deed is Deed.UNDO for each in events):
        return play.section.headline
    own = [each for each in events if not (each.followed or (each.is_the_card and each.states_the_fall))]
    falls = [each for event in own for each in event.effects if each.fell and each.audience in (None, audience)]
    return with_falls(Event(text=play.section.headline, effects=tuple(falls))) if falls else play.section.headline


def _status_lines(play: AnyPlay) -> list[StatusLine]:
    shown = filter(play.characters.__contains__, {**play.section.shown, **play.report.shown_privately})
    lines = [(line, _audience_for(play, line)) for line in map(partial(status_line, play), shown)]
    return [line if audience is None else line.replace(audience=audience) for line, audience in lines]


def _audience_for(play: AnyPlay, line: StatusLine) -> Audience:
    """None if it is for whoever sees the card."""
    character = play[line.character]
    if character.has(HIDDEN):
        return None if play.is_secret and play.asker.sees(character) else audience_of([character])
    if character.id in play.section.shown:
        return None
    # Only a private section shows it, but what happens to a player's character in sight is no secret.
    return None if character.player and _has_changed(play, line) else play.report.shown_privately[character.id]


def _shows_through(play: AnyPlay, line: StatusLine) -> bool:
    """Whether the channel sees this line of a secret change."""
    character = play[line.character]
    is_anothers = character.player not in (None, play.asker.seat)
    changed = line.character in play.report.shown_afterwards or (is_anothers and _has_changed(play, line))
    return changed and not character.has(HIDDEN)


def _has_changed(play: AnyPlay, line: StatusLine) -> bool:
    was = next((each for each in play.before.characters if each.id == line.character), None)
    if was is None:
        return True
    earlier = play.trial()
    earlier.put(was)
    return status_line(earlier, was.id) != line


def newly_up(play: AnyPlay) -> list[int]:
    """Those whose time starts with this change: on a new turn, on joining or changing hands, or after a pause."""
    was, players = play.before.fight, {each.id: each.player for each in play.before.characters}
    is_taken_up = (was.paused and not play.fight.paused) or (play.fight.auto.waits and not was.auto.waits)
    same_turn = was.turn == play.fight.turn and not is_taken_up
    already = set(was.awaited if same_turn else ())
    already -= play.report.called.keys()
    return [each for each in play.fight.awaited if not (each in already and players[each] == play[each].player)]


def _call(play: AnyPlay) -> Call | None:
    newly = [play[each] for each in newly_up(play) if each in play.report.called or not play.acts_by_itself(play[each])]
    if not (newly or play.report.needs_gm):
        return None
    awaited = [each.player for each in newly if not (each.absence.away or play.fight.paused)]
    is_won = len(play.sides_still_fighting) < 2
    return Call(
        round=play.fight.round,
        players=tuple(dict.fromkeys([*awaited, *([None] if play.report.needs_gm else [])])),
        names=tuple(each.name for each in newly),
        gms_turn=None if is_won or all(map(play.is_played, newly)) else play.fight.turn,
        won_in_turn=play.fight.turn if is_won and play.fight.order and play.before.fight.order else None,
    )
