"""What a figure does besides shooting."""

from rules.core.base.refusal import Refusal
from rules.core.combat import actions, doors, ground
from rules.core.combat.attacks import moved
from rules.core.grid.board import Door
from rules.core.model.declarations import Declaration
from rules.core.model.markers import GONE_TO_GROUND, PRONE, SHAKEN
from rules.flying_lead.activation import may_crawl, require_steady
from rules.flying_lead.declarations import ChangePosture, Cover, Move, Recover, Repair, TakeCover, UsingADoor
from rules.flying_lead.figures import CENTIMETRES, Figure, Play, Stick
from rules.flying_lead.markers import HARD_COVER, SOFT_COVER
from rules.flying_lead.quality import roll_morale


def plan_recovery(play: Play, actor: Figure, declared: Recover) -> Recover:
    if not actor.has(GONE_TO_GROUND, SHAKEN):
        raise Refusal(f"{actor.name} is neither Gone to Ground nor Shaken.")
    if held := next(filter(actor.is_held_in, (GONE_TO_GROUND, SHAKEN)), None):
        play.forbid(f"{actor.name} is {actor.marker(held)}, and cannot recover before that is over.", "wait")
    if actor.has(SHAKEN) and declared.stand:
        play.forbid("A Shaken figure stays Prone when it recovers. Standing up is another action.", "recover")
    return declared


def recover(play: Play, actor: Figure, declared: Recover) -> None:
    play.unmark(actor.id, GONE_TO_GROUND, SHAKEN, *([PRONE] if declared.stand else []))
    play.set(actor.id, has_crawled=False)
    play.section.headline = f"{actor.name} recovers{' and stands up' if declared.stand else ''}"
    play.report.show(actor.id)


def plan_repair(play: Play, actor: Figure, declared: Repair) -> str | None:
    require_steady(play, actor)
    return actions.jammed_weapon(actor, declared.weapon)


def plan_door(play: Play, actor: Figure, declared: UsingADoor) -> Door:
    require_steady(play, actor)
    return doors.plan(play, actor, declared)


def plan_posture(play: Play, actor: Figure, declared: ChangePosture) -> bool:
    if actor.has(GONE_TO_GROUND) and not declared.prone:
        play.forbid(f"{actor.name} is Gone to Ground, and must recover to stand.", "recover and stand")
    require_steady(play, actor)
    if actor.has(PRONE) == declared.prone:
        raise Refusal(f"{actor.name} is already {'prone' if declared.prone else 'standing'}.")
    return declared.prone


def drops_after_a_move(actor: Figure, declared: ChangePosture) -> bool:
    return declared.prone and actor.condition.just_moved


def change_posture(play: Play, actor: Figure, prone: bool) -> None:
    if prone:
        play.mark(actor.id, PRONE)
    else:
        play.unmark(actor.id, PRONE)
    play.section.headline = f"{actor.name} {'goes prone' if prone else 'stands up'}"
    play.report.show(actor.id)


PLANS = actions.MovementPlans(require_steady)


def take_cover(play: Play, actor: Figure, declared: TakeCover) -> None:
    cover = declared.cover or Cover.SOFT
    if declared.moves or declared.to:
        moved(play, actor.id, declared.to)
    play.unmark(actor.id, SOFT_COVER, HARD_COVER)
    if cover is not Cover.NONE:
        play.mark(actor.id, cover.title())
    play.section.headline = f"{actor.name} leaves cover" if cover is Cover.NONE else f"{actor.name} takes {cover}"
    _end_move(play, actor, prone=declared.prone)
    play.report.show(actor.id)


def crawls_away(actor: Figure, declared: Move) -> bool:
    """Whether it is the short move that a Shaken figure gets for nothing."""
    return declared.crawling and may_crawl(actor)


def plan_move(play: Play, actor: Figure, declared: Move) -> Move:
    if not crawls_away(actor, declared):
        return PLANS.move(play, actor, declared)
    ground.require_destination(actor, declared.to)
    ground.after_moving(play, actor, declared.to, CENTIMETRES[Stick.SHORT])
    return declared


def move(play: Play, actor: Figure, declared: Move) -> None:
    actions.move(play, actor, declared, SOFT_COVER, HARD_COVER)
    if crawls_away(actor, declared):
        play.set(actor.id, has_crawled=True)
        play.section.headline = f"{actor.name} crawls {f'to {declared.to}' if declared.to else 'away'}"
    _end_move(play, actor, prone=declared.prone)


def _end_move(play: Play, actor: Figure, *, prone: bool) -> None:
    play.set(actor.id, just_moved=True)
    if prone:
        play.mark(actor.id, PRONE)


def morale(play: Play, actor: Figure, _: Declaration) -> None:
    play.section.headline = f"{actor.name} tests morale and {roll_morale(play, actor)}"
