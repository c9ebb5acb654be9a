"""What a GURPS character can do with a turn, and the words for each action."""

from dataclasses import replace

from rules.core.base import limits
from rules.core.combat import doors
from rules.core.combat.actions import (
    CLEARING,
    FLEEING,
    FLEES,
    GOING_TO_COVER,
    MOVING,
    SOMETHING_ELSE,
    WAITING,
    Move,
    Wait,
    as_declared,
    flee,
)
from rules.core.combat.gunfire_phrases import TAKING_AIM
from rules.core.engine.system import AnyVerb, Verb
from rules.core.language import english
from rules.core.language.english import FLIMSY_THINGS, FOR_TURNS, ONE_MORE_TURN, SOLID_THINGS, TURNS
from rules.core.language.vocabulary import Phrase, Vocabulary
from rules.core.model.declarations import Declaration
from rules.core.turn_taking import holding
from rules.gurps.actions import first_aid, manoeuvres, readying, waiting
from rules.gurps.actions.stepping import with_a_step
from rules.gurps.basics.markers import Posture
from rules.gurps.magic import casting, upkeep
from rules.gurps.model.action_declarations import (
    AimAt,
    Cancel,
    Cast,
    ChangePosture,
    ClearJam,
    DefendAllOut,
    Evaluate,
    FirstAid,
    Guard,
    KeepUp,
    Ready,
    Release,
    Reload,
    Spend,
    Stepping,
    TakeCover,
    WaitFor,
)
from rules.gurps.model.declarations import Attack
from rules.gurps.phrases import attack as attack_phrases
from rules.gurps.phrases import spells
from rules.gurps.phrases.circumstances import POSTURES
from rules.gurps.phrases.locations import PARTS
from rules.gurps.phrases.waiting import CONDITIONS
from rules.gurps.turns import attack, interruptions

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
    guesses={"mag|mags|magazine|clip|top~ (up|off)|shells": "reload"},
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
    guesses={"flat|flatten~|sprawl~|belly": "go prone", "duck~|hunker~": "crouch", "(to|on|onto) feet": "stand up"},
)
_TAKING_COVER = GOING_TO_COVER | Vocabulary(
    (
        Phrase(f"{english.TAKE} (cover|{SOLID_THINGS}|{FLIMSY_THINGS})", {"cover": True}, key=True),
        Phrase(english.RUN_TO, {"moves": True}),
        Phrase(english.LEAVE_COVER, {"cover": False}, "leave cover", key=True),
        *(Phrase(words, {"posture": posture}) for posture, words in _POSTURES.items()),
    ),
    guesses={"(get~|duck~|dive~|hide~|crouch~) behind|shelter~": "take cover"},
)

_DEFENDING = Vocabulary(
    (
        Phrase("[go~] (all out|allout|full|total) (defense|defence|defend~)|aod|defend~|guard~", key=True),
        Phrase("increased"),
        *(
            phrase
            for guard in (Guard.DODGE, Guard.PARRY, Guard.BLOCK)
            for phrase in (
                Phrase(f"[go~] (all out|allout|full|total) {guard}", {"guard": guard}, key=True),
                Phrase(f"[+ 2] [to] {guard}~", {"guard": guard}, f"all-out defense, {guard}"),
            )
        ),
        Phrase("double (defense|defence)", {"guard": Guard.DOUBLE}, key=True),
        Phrase("double", {"guard": Guard.DOUBLE}, "all-out defense, double"),
    ),
    guesses={"defensive|defensively|defense|defence|turtle~|fend~|stay~ alive": "all-out defense"},
    nouns={"guard": "kinds of All-Out Defense"},
)
_EVALUATING = Vocabulary(
    (Phrase("evaluate~|size~ [him|her|it] up|study~|studies|look~ for opening", key=True), FOR_TURNS, ONE_MORE_TURN),
    TURNS,
    guesses={"measure|size~|sizing|gauge~|opening|weakness|circle~|assess~": "evaluate"},
)
_READYING = Vocabulary(
    (
        Phrase(
            "ready~|readies|readied|draw~|unsheathe~|equip~|wield~|pick~ up|(switch~|swap~|change~) to"
            "|(pull~|take~|get~) out|nock~",
            key=True,
        ),
        Phrase("(fast|quick) draw~|fastdraw~|quickdraw~", {"fast": True}, "fast-draw", key=True),
        Phrase("(from|out of) (holster|sheath|scabbard)", key=True),
        Phrase("sheathe~|holster~|stow~|put~ away", {"putting_away": True}, "put away", key=True),
        Phrase("arrow|bolt|quarrel", {"ammunition": True}, "ready an arrow"),
    ),
    guesses={
        "unsling~|unholster~|quiver|pluck~|(from|out of) (belt|boot)|reach~ for": "ready",
        "slings|(into|in) (holster|sheath|scabbard)": "put away",
    },
)
_RELEASING = Vocabulary((Phrase("release~ [grip|hold]|let~ [him|her|it|them] go [of]", key=True),))
_CLOSING = replace(
    attack_phrases.ATTACK,
    phrases=tuple(
        replace(each, key=bool(each.sets.keys() & {"technique", "downing"}), meaning="", example="")
        for each in attack_phrases.ATTACK.phrases
    ),
)
_TREATING = Vocabulary(
    (
        Phrase("first aid|bandage~|patch~|treat~|heal~|bind~|tend~", key=True),
        _ANY_PART,
        Phrase("wound|wounds|self|himself|herself|apply~|administer~|perform~"),
    ),
    guesses={"stanch~|staunch~|stop~ bleeding|medkit|tourniquet|stitch~|dress~": "first aid"},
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
    stages=(interruptions.Resume,),
)
ACTIONS: tuple[AnyVerb, ...] = (
    with_a_step(
        Verb(
            "aim",
            "A second of Aim at a target, or several: aim M4 at Thug for 2 s",
            AimAt,
            _AIMING,
            manoeuvres.plan_aim,
            manoeuvres.aim,
        )
    ),
    with_a_step(
        Verb(
            "evaluate",
            "+1 a turn, up to +3, to your next turn's blow or feint on that foe",
            Evaluate,
            _EVALUATING,
            manoeuvres.plan_evaluation,
            manoeuvres.evaluate,
        )
    ),
    with_a_step(
        Verb(
            "ready",
            "Draws or picks up a weapon, or an arrow. With Fast-Draw it may take no time",
            Ready,
            _READYING,
            readying.plan,
            readying.ready,
        )
    ),
    with_a_step(
        Verb(
            "reload",
            "One turn of reloading, or all that it takes: reload fully",
            Reload,
            _RELOADING,
            manoeuvres.plan_reload,
            manoeuvres.reload,
        )
    ),
    with_a_step(
        Verb("clear jam", "Clears a Jammed weapon", ClearJam, CLEARING, manoeuvres.plan_clearing, manoeuvres.clear_jam)
    ),
    Verb(
        "go prone",
        "Or kneel, crouch, sit, stand up",
        ChangePosture,
        _CHANGING_POSTURE,
        manoeuvres.plan_posture,
        manoeuvres.change_posture,
    ),
    Verb("take cover", "Or leave cover", TakeCover, _TAKING_COVER, manoeuvres.plan_cover, manoeuvres.take_cover),
    Verb(
        "move",
        "Leaves any cover, and ranges are forgotten. On a map: move to D7",
        Move,
        MOVING,
        manoeuvres.plan_move,
        manoeuvres.move,
    ),
    Verb("flee", FLEES, Declaration, FLEEING, manoeuvres.plan_flight, flee),
    doors.USE,
    with_a_step(
        Verb(
            "all-out defense",
            "+2 to the defence that you name, or else to the first that you use. Or double, for a second defence",
            DefendAllOut,
            _DEFENDING,
            manoeuvres.plan_defence,
            manoeuvres.defend_all_out,
        )
    ),
    Verb(
        "break free",
        "Or feint, grapple, shove and the rest, just as with /attack",
        Attack,
        _CLOSING,
        attack.plan,
        attack.perform,
    ),
    Verb(
        "let go",
        "Ends your grapple, at any time",
        Release,
        _RELEASING,
        manoeuvres.plan_release,
        manoeuvres.release,
        is_free=lambda *_: True,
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
        "cast Sleep on Bo, 4 yd",
        "A spell. Add 3 energy, or radius 2. A missile is then thrown with /attack",
        Cast,
        spells.CASTING,
        manoeuvres.plan_casting,
        casting.cast,
    ),
    Verb(
        "maintain Shield",
        "Pays a spell's upkeep for one more duration, at any time",
        KeepUp,
        spells.KEEPING_UP,
        upkeep.plan_upkeep,
        upkeep.keep_up,
        is_free=lambda *_: True,
    ),
    Verb(
        "cancel Shield",
        "Ends a spell, at any time. Or stop casting",
        Cancel,
        spells.CANCELLING,
        upkeep.plan_cancelling,
        upkeep.cancel,
        is_free=lambda *_: True,
    ),
    Verb(
        "spend 2 FP",
        "On anything that has no rule here, at any time",
        Spend,
        spells.SPENDING,
        manoeuvres.plan_spending,
        manoeuvres.spend,
        is_free=lambda *_: True,
    ),
    with_a_step(
        Verb(
            'other "picks the lock"',
            "Anything else",
            Stepping,
            SOMETHING_ELSE,
            manoeuvres.PLANS.on_the_spot,
            manoeuvres.do_something_else,
        )
    ),
    Verb("wait", "Does nothing. The Stunned roll to recover", Wait, _WAITING, as_declared, manoeuvres.do_nothing),
    Verb(
        "wait: if the guard moves, shoot him",
        "A Wait, which goes off by itself before your next turn. Or: cover the door at J5",
        WaitFor,
        CONDITIONS,
        waiting.plan,
        waiting.take,
    ),
    Verb(
        "wait until after Bo",
        "Puts off your turn in this round",
        holding.Hold,
        holding.HOLDING,
        holding.plan,
        holding.hold,
    ),
)
