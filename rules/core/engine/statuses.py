"""How a character stands, in a line or at a glance."""

from rules.core.engine.play import AnyPlay
from rules.core.model.markers import Marker
from rules.core.model.report import Health, StatusLine


def status_line(play: AnyPlay, character: int) -> StatusLine:
    shown = play[character]
    status = play.system.status(play, shown)
    markers = sorted(shown.markers, key=play.system.marker_rank)
    where = [f"at {shown.square}"] if shown.square else []
    away = ["away"] if shown.absence.away else []
    facts = (*status[:1], *(each.in_full for each in markers), *status[1:], *where, *away)
    glance = (health(play, character), *markers_at_a_glance(play, character), *where)
    return StatusLine(character=shown.id, name=shown.name, facts=facts, glance=glance)


def health(play: AnyPlay, character: int) -> Health:
    return Health.DOWN if play.out_of_fight(character) else play.system.health(play[character])


def markers_at_a_glance(play: AnyPlay, character: int) -> list[str]:
    markers = sorted(play[character].markers, key=play.system.marker_rank)
    return [each.title for each in map(Marker.without_figures, markers) if each]
