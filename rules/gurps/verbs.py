"""What a GURPS character can do with a turn, and the words for each action."""

from dataclasses import replace

from rules.core.base import limits
from rules.core.combat.actions import (
    CLEARING,
    GOING,
    MOVING,
    SOMETHING_ELSE,
    WAITING,
    Move,
    Wait,
    WithWeapon,
    as_declared,
    wait,
)
from rules.core.combat.gunfire import TakeAim
from rules.core.combat.gunfire_phrases import TAKING_AIM
from rules.core.engine.system import Verb
from rules.core.language import english
from rules.core.language.english import FLIMSY_THINGS, FOR_TURNS, ONE_MORE_TURN, SOLID_THINGS, TURNS
from rules.core.language.vocabulary import Phrase, Vocabulary
from rules.core.model.declarations import Declaration
from rules.gurps.actions import first_aid, manoeuvres
from rules.gurps.attacks import attack
from rules.gurps.basics.markers import Posture
from rules.gurps.model.declarations import Attack, ChangePosture, FirstAid, Reload, TakeCover
from rules.gurps.phrases import attack as attack_phrases
from rules.gurps.phrases.circumstances import POSTURES
from rules.gurps.phrases.locations import PARTS

_ANY_PART = Phrase(f"[left|right] ({'|'.join(PARTS.values())})")
_AIMING = TAKING_AIM | Vocabulary((_ANY_PART,))
_RELOADING = Vocabulary(
    (
        Phrase(
            "reload~|load~|(change~|swap~) (mag|mags|magazine|magazines|clip)|(fresh|new) (mag|magazine)",
            key=True,
        ),
        Phrase(
            "fully|full|completely|until full|all the way|finish~",
            {"turns": limits.TURNS.most},
            "reload fully",
        ),
        FOR_TURNS,
        ONE_MORE_TURN,
    ),
    TURNS,
)
_POSTURES = {
    **{posture: f"[go~|get~] ({words})" for posture, words in POSTURES.items()},
    Posture.LYING: english.GO_PRONE,
    Posture.STANDING: english.STAND_UP,
}
_CHANGING_POSTURE = Vocabulary(
    (
        *(Phrase(words, {"posture": posture}, key=True) for posture, words in _POSTURES.items()),
        Phrase("change~ posture"),
    ),
    nouns={"posture": "postures"},
)
_TAKING_COVER = GOING | Vocabulary(
    (
        Phrase(f"{english.TAKE} (cover|{SOLID_THINGS}|{FLIMSY_THINGS})", {"cover": True}, key=True),
        Phrase(english.RUN_TO, {"moves": True}),
        Phrase(english.LEAVE_COVER, {"cover": False}, "leave cover", key=True),
        *(Phrase(words, {"posture": posture}) for posture, words in _POSTURES.items()),
    ),
)

_DEFENDING = Vocabulary(
    (
        Phrase("[go~] (all out|allout|full|total) (defense|defence|defend~|dodge)|aod|defend~|guard~", key=True),
        Phrase("increased [dodge|parry|block]"),
    )
)
_TREATING = Vocabulary(
    (
        Phrase("first aid|bandage~|patch~|treat~|heal~|bind~|tend~", key=True),
        _ANY_PART,
        Phrase("wound|wounds|self|himself|herself|apply~|administer~|perform~"),
    )
)
_WAITING = replace(
    WAITING, phrases=(*WAITING.phrases, Phrase("recover~ [from stun]|shake~ [it] off|snap~ out [of it]", key=True))
)

ATTACK = Verb(
    "3 shots at the thug's head with my M4, 40 yd, aimed 2 s",
    "Attacks",
    Attack,
    attack_phrases.ATTACK,
    attack.plan,
    attack.perform,
)

ACTIONS = (
    Verb(
        "aim",
        "A second of Aim at a target, or several: aim M4 at Thug for 2 s",
        TakeAim,
        _AIMING,
        manoeuvres.plan_aim,
        manoeuvres.aim,
    ),
    Verb(
        "reload",
        "One turn of reloading, or all that it takes: reload fully",
        Reload,
        _RELOADING,
        manoeuvres.plan_reload,
        manoeuvres.reload,
    ),
    Verb("clear jam", "Clears a Jammed weapon", WithWeapon, CLEARING, manoeuvres.plan_clearing, manoeuvres.clear_jam),
    Verb(
        "go prone",
        "Or kneel, crouch, sit, stand up",
        ChangePosture,
        _CHANGING_POSTURE,
        manoeuvres.plan_posture,
        manoeuvres.change_posture,
    ),
    Verb("take cover", "Or leave cover", TakeCover, _TAKING_COVER, manoeuvres.PLANS.cover, manoeuvres.take_cover),
    Verb(
        "move",
        "Leaves any cover, and ranges are forgotten. On a map: move to D7",
        Move,
        MOVING,
        manoeuvres.PLANS.move,
        manoeuvres.move,
    ),
    Verb(
        "all-out defense",
        "+2 to every defence until your next turn",
        Declaration,
        _DEFENDING,
        manoeuvres.PLANS.on_the_spot,
        manoeuvres.defend_all_out,
    ),
    Verb(
        "first aid",
        "On yourself, or on someone named. Success restores 1d HP",
        FirstAid,
        _TREATING,
        first_aid.plan,
        first_aid.treat,
    ),
    Verb(
        'other "picks the lock"',
        "Anything else",
        Declaration,
        SOMETHING_ELSE,
        manoeuvres.PLANS.on_the_spot,
        manoeuvres.do_something_else,
    ),
    Verb("wait", "Does nothing. The Stunned roll to recover", Wait, _WAITING, as_declared, wait),
)
