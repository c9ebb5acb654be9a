"""What a figure can do."""

from rules.core.combat import doors
from rules.core.combat.actions import (
    CLEARING,
    FLEEING,
    FLEES,
    WAITING,
    Wait,
    as_declared,
    clear_jam,
    do_something_else,
    flee,
    wait,
)
from rules.core.engine.system import Verb
from rules.core.model.declarations import Declaration
from rules.flying_lead import action_phrases as words
from rules.flying_lead import actions, activation, attack_phrases, fire, overwatch, shot
from rules.flying_lead import declarations as said
from rules.flying_lead.action_phrases import SEEN_AT
from rules.flying_lead.costs import costing

ATTACK = costing(
    Verb(
        "Rifle at Rebel, hard cover, band 2, aimed",
        "Takes a shot",
        said.Attack,
        attack_phrases.ATTACK,
        shot.plan,
        fire.fire,
    ),
)

_ACTIVATE = Verb(
    "activate 2",
    "Rolls 1 to 3 dice for actions. A leader spends 1 on a group: activate Bo, Cy with 2 dice. "
    "A fireteam needs no leader: activate fireteam with 2 dice",
    said.Activate,
    words.ACTIVATING,
    activation.plan,
    activation.perform,
)
_MOVE = Verb(
    "move",
    "1 action. Leaves any cover, and ranges are forgotten. On a map: move to D7. "
    "The newly Shaken get one short move free, at any time: crawl to D7",
    said.Move,
    words.MOVE | SEEN_AT,
    actions.plan_move,
    actions.move,
    is_free=actions.crawls_away,
)
_TAKE_COVER = Verb(
    "take hard cover",
    "1 action. Or soft cover, or leave it",
    said.TakeCover,
    words.TAKING_COVER | SEEN_AT,
    actions.PLANS.cover,
    actions.take_cover,
)
_CHANGE_POSTURE = Verb(
    "go prone",
    "1 action, as is standing up, but free after a move",
    said.ChangePosture,
    words.CHANGING_POSTURE | SEEN_AT,
    actions.plan_posture,
    actions.change_posture,
    is_free=actions.drops_after_a_move,
)
_RECOVER = Verb(
    "recover",
    "1 action if Gone to Ground (add “and stand”), or 2 if Shaken. It rolls its own activation if need be",
    said.Recover,
    words.RECOVERING | SEEN_AT,
    actions.plan_recovery,
    actions.recover,
)
_OVERWATCH = Verb(
    "overwatch",
    "2 actions, and ends the turn. Add “using select fire” for it to outlast a shot",
    said.SetOverwatch,
    words.SETTING_OVERWATCH | SEEN_AT,
    overwatch.plan,
    overwatch.set_up,
)
_REPAIR = Verb(
    "repair",
    "Clears a jam, for as many actions as the repair setting says",
    said.Repair,
    CLEARING | SEEN_AT,
    actions.plan_repair,
    clear_jam,
)
_USE_A_DOOR = Verb(
    "open door", f"1 action. {doors.USES}", said.UsingADoor, doors.USING | SEEN_AT, actions.plan_door, doors.perform
)
_OTHER = Verb(
    'other "kicks the door in"',
    "Anything else: 1 action, unless it says 2 actions",
    said.Other,
    words.OTHER | SEEN_AT,
    actions.PLANS.on_the_spot,
    do_something_else,
)

ACTIONS = (
    _ACTIVATE,
    costing(_MOVE),
    costing(_TAKE_COVER),
    costing(_CHANGE_POSTURE),
    costing(_RECOVER),
    costing(_OVERWATCH),
    costing(_REPAIR),
    costing(Verb("flee", f"1 action. {FLEES}", said.Acting, FLEEING | SEEN_AT, actions.PLANS.on_the_spot, flee)),
    costing(_USE_A_DOOR),
    costing(_OTHER),
    Verb(
        "morale",
        "Free, at any time: tests morale, as after a friend's Gory Death",
        Declaration,
        words.TESTING_MORALE,
        as_declared,
        actions.morale,
        is_free=lambda *_: True,
    ),
    Verb("wait", "Ends the turn, and keeps any Overwatch", Wait, WAITING, as_declared, wait),
)

TOOLS = (
    Verb(
        "Rebel in view of Ann",
        "Sets off Overwatch, as when a figure flees into view. Add the band: Rebel in view of Ann, band 2",
        said.Sighted,
        words.SIGHTING,
        overwatch.plan_sighting,
        overwatch.sight,
    ),
)
