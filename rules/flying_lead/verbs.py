"""What a figure can do, and the words for each action."""

from rules.core import english
from rules.core.actions import (
    CLEARING,
    MOVING,
    SOMETHING_ELSE,
    WAITING,
    Move,
    Wait,
    WithWeapon,
    as_declared,
    clear_jam,
    do_something_else,
    wait,
)
from rules.core.declarations import Declaration
from rules.core.system import Verb
from rules.core.vocabulary import Phrase, Slot, Vocabulary
from rules.flying_lead import actions, attack_phrases, fire, shot
from rules.flying_lead.declarations import Attack, ChangePosture, Cover, Recover, TakeCover

_RECOVERING = Vocabulary(
    (
        Phrase("[try~ to|attempt~ to] (recover~|rally|rallies)|pull~ (myself|himself|herself) together", key=True),
        Phrase("{dice} (die|dice|d 6|d)", example="recover with 2 dice"),
        Phrase(english.STAND_UP, {"stand": True}, "recover and stand"),
        Phrase("(stay~|remain~) (prone|down)", {"stand": False}),
        Phrase("shaken|gone to ground"),
    ),
    {"dice": Slot()},
)
_CHANGING_POSTURE = Vocabulary(
    (
        Phrase(english.GO_PRONE, {"prone": True}, key=True),
        Phrase(english.STAND_UP, {"prone": False}, "stand up", key=True),
    ),
    nouns={"prone": "postures"},
)
_TAKING_COVER = Vocabulary(
    (
        Phrase(f"{english.TAKE} cover", key=True),
        *(
            Phrase(f"{english.TAKE} ({words})", {"cover": cover}, f"take {cover}", key=True)
            for cover, words in attack_phrases.COVERS.items()
        ),
        Phrase(english.RUN_TO, {"moves": True}),
        Phrase(english.LEAVE_COVER, {"cover": Cover.NONE}, "leave cover", key=True),
        Phrase(english.GO_PRONE, {"prone": True}),
    ),
)
_TESTING_MORALE = Vocabulary((Phrase("[test~|roll~|check~] morale [test|roll|check]", key=True),))

ATTACK = Verb(
    "Rifle at Rebel, hard cover, band 2, aimed",
    "Takes a shot",
    Attack,
    attack_phrases.ATTACK,
    shot.plan,
    fire.fire,
)

ACTIONS = (
    Verb(
        "recover",
        "Rolls to shake off Gone to Ground (1 die, or up to 3; add “and stand”) or Shaken (3 dice)",
        Recover,
        _RECOVERING,
        actions.plan_recovery,
        actions.recover,
    ),
    Verb("repair", "Repairs a Jammed weapon", WithWeapon, CLEARING, actions.plan_repair, clear_jam),
    Verb(
        "go prone",
        "Or stand up",
        ChangePosture,
        _CHANGING_POSTURE,
        actions.plan_posture,
        actions.change_posture,
    ),
    Verb(
        "take hard cover",
        "Or soft cover, or leave it",
        TakeCover,
        _TAKING_COVER,
        actions.plan_step,
        actions.take_cover,
    ),
    Verb("move", "Leaves any cover, and ranges are forgotten", Move, MOVING, actions.plan_step, actions.move),
    Verb(
        "morale",
        "Tests morale, as after a friend's Gory Death. It is not a turn",
        Declaration,
        _TESTING_MORALE,
        as_declared,
        actions.morale,
        takes_turn=False,
    ),
    Verb(
        'other "kicks the door in"', "Anything else", Declaration, SOMETHING_ELSE, actions.plan_step, do_something_else
    ),
    Verb("wait", "Does nothing", Wait, WAITING, as_declared, wait),
)
