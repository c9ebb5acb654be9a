"""The report of a change, once it is made."""

from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.game import Numbers
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Call, Health, Report, StatusLine


def report(play: AnyPlay) -> Report:
    play.record_effects()
    secret = play.is_secret
    shown = [each for each in play.report.shown if each in play.characters and (secret or not play[each].has(HIDDEN))]
    statuses = [status_line(play, each) for each in shown]
    earlier = play.trial(play.before) if secret else play
    felt = [
        each
        for each in shown
        if secret and not play[each].has(HIDDEN)
        if each in play.report.shown_afterwards
        or (play[each].player not in (None, play.asker.seat) and status_line(play, each) != _as_in(earlier, each))
    ]
    asked_before = {prompt.ask.ticket for prompt in play.before.prompts}
    return Report(
        headline=play.section.headline,
        subtitle=play.section.subtitle,
        narration=play.section.narration,
        typed=play.section.typed,
        steps=tuple(play.section.steps),
        assumed=tuple(play.section.assumed),
        status_lines=tuple(statuses),
        footnotes=tuple(play.section.footnotes),
        asks=tuple(prompt.ask for prompt in play.prompts.values() if prompt.ask.ticket not in asked_before),
        offers=tuple(play.report.offers),
        afterwards=tuple(play.report.afterwards),
        call=_call(play),
        round=play.before.fight.round,
        period=play.fight.period if play.fight.keeps_time else None,
        events=tuple(
            each.replace(secret=True) if secret and not each.followed else each for each in play.report.events
        ),
        actors=tuple(play.report.actors),
        about=tuple({**play.report.involved, **dict.fromkeys(shown)}),
        secret=secret,
        public_notice=play.report.public_notice,
        gm_only_working=play.report.gm_only_working,
        felt_by=tuple(felt),
        numbers_hidden=tuple(dict.fromkeys(with_hidden_numbers(play))),
    )


def status_line(play: AnyPlay, character: int) -> StatusLine:
    shown = play[character]
    status = play.system.status(play, shown)
    markers = sorted(shown.markers, key=play.system.marker_rank)
    where = [f"at {shown.square}"] if shown.square else []
    facts = (*status[:1], *map(str, markers), *status[1:], *where, *(["away"] if shown.absence.away else []))
    glance = (health(play, character), *markers_at_a_glance(play, character), *where)
    return StatusLine(character=shown.id, name=shown.name, facts=facts, glance=glance)


def health(play: AnyPlay, character: int) -> Health:
    return Health.DOWN if play.out_of_fight(character) else play.system.health(play[character])


def markers_at_a_glance(play: AnyPlay, character: int) -> list[str]:
    """Without those that have a level, which would give a number away."""
    return [marker.name for marker in sorted(play[character].markers, key=play.system.marker_rank) if not marker.level]


def _has_hidden_numbers(play: AnyPlay, character: AnyCharacter) -> bool:
    return play.settings.npc_numbers is Numbers.HIDDEN and not character.player


def with_hidden_numbers(play: AnyPlay) -> list[int]:
    """The characters whose numbers only the GM sees, before this change or after it."""
    return [each.id for each in (*play.before.characters, *play.characters.values()) if _has_hidden_numbers(play, each)]


def shows_numbers(play: AnyPlay, character: AnyCharacter) -> bool:
    """To whoever is asking."""
    return play.asker.is_gm or not _has_hidden_numbers(play, character)


def _as_in(earlier: AnyPlay, character: int) -> StatusLine | None:
    return status_line(earlier, character) if character in earlier.characters else None


def newly_up(play: AnyPlay) -> list[int]:
    """Those whose time starts with this change: on a new turn, on joining or changing hands, or after a pause."""
    was, players = play.before.fight, {each.id: each.player for each in play.before.characters}
    same_turn = was.turn == play.fight.turn and not (was.paused and not play.fight.paused)
    already = set(was.awaited if same_turn else ())
    return [each for each in play.fight.awaited if not (each in already and players[each] == play[each].player)]


def _call(play: AnyPlay) -> Call | None:
    newly = [play[each] for each in newly_up(play)]
    if not (newly or play.report.needs_gm):
        return None
    awaited = [each.player for each in newly if not (each.absence.away or play.fight.paused)]
    players = dict.fromkeys([*awaited, *([None] if play.report.needs_gm else [])])
    return Call(round=play.fight.round, players=tuple(players), names=tuple(each.name for each in newly))
