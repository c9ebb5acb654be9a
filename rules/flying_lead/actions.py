"""What a figure does besides shooting."""

from rules.core import actions
from rules.core.actions import WithWeapon
from rules.core.attacks import moved
from rules.core.declarations import Declaration
from rules.core.markers import GONE_TO_GROUND, PRONE, SHAKEN
from rules.core.refusal import Refusal
from rules.core.system import DeclarationT
from rules.core.text import counted
from rules.flying_lead.declarations import ChangePosture, Cover, Recover, TakeCover
from rules.flying_lead.figures import Figure, Play
from rules.flying_lead.markers import HARD_COVER, SOFT_COVER
from rules.flying_lead.quality import roll_morale, roll_quality
from rules.flying_lead.shot import require_steady

ACTIONS_TO_RECOVER = {GONE_TO_GROUND: 1, SHAKEN: 2}
DICE_WHEN_SHAKEN = 3


def plan_recovery(play: Play, actor: Figure, declared: Recover) -> Recover:
    if not actor.has(GONE_TO_GROUND, SHAKEN):
        raise Refusal(f"{actor.name} is neither Gone to Ground nor Shaken.")
    if not actor.has(SHAKEN):
        return declared
    if declared.dice not in (None, DICE_WHEN_SHAKEN) or declared.stand:
        play.forbid("A Shaken figure activates with 3 dice, and stays Prone when it recovers.", "recover")
    return declared.replace(dice=declared.dice or DICE_WHEN_SHAKEN)


def recover(play: Play, actor: Figure, declared: Recover) -> None:
    state = SHAKEN if actor.has(SHAKEN) else GONE_TO_GROUND
    needed = ACTIONS_TO_RECOVER[state]
    won, step = roll_quality(play, actor, "Activation", declared.dice or needed)
    play.say(step.replace(outcome=counted(won, "action"), note=f"recovering takes {needed}"))
    play.show(actor.id)
    if won < needed:
        play.headline = f"{actor.name} is still {state}"
        return
    play.unmark(actor.id, state, *([PRONE] if declared.stand else []))
    play.headline = f"{actor.name} recovers{' and stands up' if declared.stand else ''}"


def plan_repair(play: Play, actor: Figure, declared: WithWeapon) -> str | None:
    require_steady(play, actor)
    return actions.jammed_weapon(actor, declared.weapon)


def plan_posture(play: Play, actor: Figure, declared: ChangePosture) -> bool:
    if actor.has(GONE_TO_GROUND) and not declared.prone:
        play.forbid(f"{actor.name} is Gone to Ground, and must recover to stand.", "recover and stand")
    require_steady(play, actor)
    if actor.has(PRONE) == declared.prone:
        raise Refusal(f"{actor.name} is already {'prone' if declared.prone else 'standing'}.")
    return declared.prone


def change_posture(play: Play, actor: Figure, prone: bool) -> None:
    if prone:
        play.mark(actor.id, PRONE)
    else:
        play.unmark(actor.id, PRONE)
    play.headline = f"{actor.name} {'goes prone' if prone else 'stands up'}"
    play.show(actor.id)


def plan_step(play: Play, actor: Figure, declared: DeclarationT) -> DeclarationT:
    require_steady(play, actor)
    return declared


def take_cover(play: Play, actor: Figure, declared: TakeCover) -> None:
    cover = declared.cover or Cover.SOFT
    if declared.moves:
        moved(play, actor.id)
    play.unmark(actor.id, SOFT_COVER, HARD_COVER)
    if cover is not Cover.NONE:
        play.mark(actor.id, cover.title())
    if declared.prone:
        play.mark(actor.id, PRONE)
    play.headline = f"{actor.name} leaves cover" if cover is Cover.NONE else f"{actor.name} takes {cover}"
    play.show(actor.id)


def move(play: Play, actor: Figure, declared: actions.Move) -> None:
    actions.move(play, actor, declared, SOFT_COVER, HARD_COVER)


def morale(play: Play, actor: Figure, _: Declaration) -> None:
    play.headline = f"{actor.name} tests morale and {roll_morale(play, actor)}"
