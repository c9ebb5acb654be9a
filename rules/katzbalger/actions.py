"""Turns spent on something other than attacking."""

from dataclasses import replace
from operator import attrgetter

from rules.core.base.refusal import Refusal
from rules.core.combat import actions, doors
from rules.core.combat.actions import MOVING, SOMETHING_ELSE, WAITING, Move, Wait, WithWeapon, as_declared
from rules.core.combat.attacks import weapon_of
from rules.core.combat.gunfire import Aim, TakeAim, hold_aim, longer_aim
from rules.core.combat.gunfire_phrases import TAKING_AIM
from rules.core.engine.system import AnyVerb, Verb
from rules.core.language import english
from rules.core.language.vocabulary import Phrase, Vocabulary
from rules.core.model.declarations import Declaration
from rules.core.model.modifiers import total
from rules.katzbalger import phrases, to_hit
from rules.katzbalger.declarations import ChangePosture
from rules.katzbalger.markers import DAMAGED, LOW_POSTURES, OF_A_PLACE
from rules.katzbalger.sheet import Fighter, Play, Weapon
from rules.katzbalger.tables import Position
from rules.katzbalger.vehicles import bring_the_occupant


def _plan_aim(play: Play, actor: Fighter, declared: TakeAim) -> Aim:
    if actor.has(Position.BLIND):
        play.forbid(f"{actor.name} is Blind, and cannot aim until the GM clears that marker.")
    seconds = play.settings.aim_seconds if play.fight.order else 1
    return longer_aim(play, actor, declared, attrgetter("is_ranged"), by=seconds)


def _aim(play: Play, actor: Fighter, held: Aim) -> None:
    weapon = actor.sheet.weapon(held.weapon)
    assert weapon
    hold_aim(play, actor, held, total(to_hit.for_aim(weapon, weapon.row, held.seconds)))


def _change_posture(play: Play, actor: Fighter, declared: ChangePosture) -> None:
    play.unmark(actor.id, *LOW_POSTURES)
    if declared.posture is not Position.STANDING:
        play.mark(actor.id, declared.posture.value)
    play.section.headline = f"{actor.name} is now {declared.posture.lower()}"
    play.report.show(actor.id)


def _move(play: Play, actor: Fighter, declared: Move) -> None:
    actions.move(play, actor, declared, *OF_A_PLACE)
    bring_the_occupant(play, actor.id, actor.square)


def _plan_repair(play: Play, actor: Fighter, declared: WithWeapon) -> Weapon:
    damaged = [weapon for weapon in actor.sheet.weapons if actor.has_on(weapon, DAMAGED)]
    if not any(declared.weapon in (None, weapon.name) for weapon in damaged):
        raise Refusal(f"{actor.name}’s {declared.weapon or 'weapon'} is not Damaged.")
    return weapon_of(play, actor, damaged, declared.weapon)


def _repair(play: Play, actor: Fighter, weapon: Weapon) -> None:
    play.unmark(actor.id, DAMAGED, weapon=weapon.name)
    play.section.headline = f"{actor.name} repairs the {weapon.name}"
    play.report.show(actor.id)


def _losing_aim(verb: AnyVerb) -> AnyVerb:
    def perform(play: Play, actor: Fighter, planned: object) -> None:
        play.set(actor.id, aim=None)
        verb.perform(play, actor, planned)

    return replace(verb, perform=perform)


_POSTURES = {
    Position.LYING: english.GO_PRONE,
    Position.KNEELING: english.KNEELING,
    Position.SITTING: english.SITTING,
    Position.STANDING: english.STAND_UP,
}
_CHANGING_POSTURE = Vocabulary(
    tuple(Phrase(words, {"posture": posture}, key=True) for posture, words in _POSTURES.items()),
    nouns={"posture": "postures"},
)
_AIMING = TAKING_AIM | Vocabulary((Phrase("|".join(phrases.PARTS.values())),))
_REPAIRING = Vocabulary((Phrase("repair~|fix~|mend~", key=True), Phrase("damage~")))

_THAT_LOSE_AIM: tuple[AnyVerb, ...] = (
    Verb("go prone", "Or kneel, sit, stand up", ChangePosture, _CHANGING_POSTURE, as_declared, _change_posture),
    Verb(
        "move",
        "Leaves any melee or high ground, and ranges are forgotten. On a map: move to D7",
        Move,
        MOVING,
        actions.plan_move,
        _move,
    ),
    Verb("flee", actions.FLEES, Declaration, actions.FLEEING, as_declared, actions.flee),
    doors.USE,
    Verb("repair", "Mends a Damaged weapon", WithWeapon, _REPAIRING, _plan_repair, _repair),
    Verb('other "reloads"', "Anything else", Declaration, SOMETHING_ELSE, as_declared, actions.do_something_else),
)
ACTIONS = (
    Verb("aim", "Time spent aiming at a target: aim at Raider for 4 s", TakeAim, _AIMING, _plan_aim, _aim),
    *map(_losing_aim, _THAT_LOSE_AIM),
    Verb("wait", "Does nothing", Wait, WAITING, as_declared, actions.wait),
)
