"""What a GURPS character can do with a turn, and the words for each action."""

from rules.core import english, limits
from rules.core.actions import CLEARING, MOVING, WAITING, Move, Wait, WithWeapon, as_declared, wait
from rules.core.english import FLIMSY_THINGS, FOR_TURNS, ONE_MORE_TURN, SOLID_THINGS, TURNS
from rules.core.system import Verb
from rules.core.vocabulary import Phrase, Vocabulary
from rules.gurps import actions, attack_phrases, fire, shot
from rules.gurps.declarations import Attack, ChangePosture, Reload, TakeAim, TakeCover
from rules.gurps.markers import Posture

_AIMING = Vocabulary(
    (Phrase("[take~] [careful] aim~|line~ up|draw~ bead|sight~ [in]", key=True), FOR_TURNS, ONE_MORE_TURN),
    TURNS,
)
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
    **{posture: f"[go~|get~] ({words})" for posture, words in attack_phrases.POSTURES.items()},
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
_TAKING_COVER = Vocabulary(
    (
        Phrase(f"{english.TAKE} (cover|{SOLID_THINGS}|{FLIMSY_THINGS})", {"cover": True}, key=True),
        Phrase(english.LEAVE_COVER, {"cover": False}, "leave cover", key=True),
        *(Phrase(words, {"posture": posture}) for posture, words in _POSTURES.items()),
    ),
)

ATTACK = Verb(
    "3 shots at the thug's head with my M4, 40 yd, aimed 2 s",
    "Fires a weapon",
    Attack,
    attack_phrases.ATTACK,
    shot.plan,
    fire.fire,
)

ACTIONS = (
    Verb(
        "aim",
        "A second of Aim at a target, or several: aim M4 at Thug for 2 s",
        TakeAim,
        _AIMING,
        actions.plan_aim,
        actions.aim,
    ),
    Verb(
        "reload",
        "One turn of reloading, or all that it takes: reload fully",
        Reload,
        _RELOADING,
        actions.plan_reload,
        actions.reload,
    ),
    Verb("clear jam", "Clears a Jammed weapon", WithWeapon, CLEARING, actions.plan_clearing, actions.clear_jam),
    Verb(
        "go prone",
        "Or kneel, crouch, sit, stand up",
        ChangePosture,
        _CHANGING_POSTURE,
        actions.plan_posture,
        actions.change_posture,
    ),
    Verb("take cover", "Or leave cover", TakeCover, _TAKING_COVER, actions.plan_step, actions.take_cover),
    Verb("move", "Leaves any cover, and ranges are forgotten", Move, MOVING, actions.plan_step, actions.move),
    Verb("wait", "Does nothing. The Stunned roll to recover", Wait, WAITING, as_declared, wait),
)
