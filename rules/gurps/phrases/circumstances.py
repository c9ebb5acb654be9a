"""How the attacker and the target stand and move."""

from rules.core.language.english import (
    BEHIND,
    FLIMSY_THINGS,
    IN_THE_OPEN,
    KNEELING,
    LYING,
    NO,
    ON_THE_MOVE,
    SITTING,
    SOLID_THINGS,
    STANDING,
    STATIONARY,
)
from rules.core.language.vocabulary import Phrase, Who
from rules.gurps.basics.markers import Posture
from rules.gurps.model.declarations import AllOut, Flank, Maneuver

_FLEEING = "flee~|runs|moves|sprints|bolts|bolting|bolted|legging it|make~ (run|break) for it"
_AWAY = "[away|off|past|across|sideways|closer|in|(at|toward|towards) (me|us)]"
MANEUVERS = (
    Phrase(
        "[go~] all out [attack~]|allout|aoa",
        {"maneuver": Maneuver.ALL_OUT},
        "all-out",
        "+1, or +4 in melee, and no defence until your next turn",
        about=Who.ATTACKER,
        topic="maneuver",
    ),
    Phrase(
        "(move~|run~|advance~|sprint~) [forward|up|in] (and|&|n|+|/) (attack~|gun~|shoot~|fire~)|charge~ [in]"
        "|rush~ [in]|run~ (up|over) to"
        "|move attack|m & a"
        "|maa|mna"
        f"|({ON_THE_MOVE}) [forward|forwards|up|back]|as i (run|move|advance|sprint|charge) [forward|up|in|past]",
        {"maneuver": Maneuver.MOVE_AND_ATTACK},
        "move and attack",
        "The worse of −2 and Bulk, and no aim. In melee −4, to at most 9",
        about=Who.ATTACKER,
        topic="maneuver",
    ),
    Phrase(
        "(move~|run~|advance~|sprint~|dash~|walk~|jog~) [up|forward|in|back|closer] {moved}",
        {"maneuver": Maneuver.MOVE_AND_ATTACK},
        about=Who.ATTACKER,
    ),
    Phrase(
        "[[go~] all out [attack~]] determined|aoad|aoa (determined|det|d)",
        {"maneuver": Maneuver.ALL_OUT, "all_out": AllOut.DETERMINED},
        about=Who.ATTACKER,
        topic="maneuver",
    ),
    Phrase(
        "[with] off hand|offhand|off handed|left handed|with left hand|in off hand|in my left hand",
        {"off_hand": True},
        "off hand",
        "−4, or nothing with Ambidexterity",
        topic="off hand",
    ),
    Phrase(
        "pop~ up [attack]|popup", {"pop_up": True}, "pop-up", "Out of cover and back: −2, and no aim", topic="pop-up"
    ),
    Phrase("(across|along|over|onto|up) deck"),
    Phrase(f"{NO} (all out [attack]|aoa)", {"maneuver": Maneuver.ATTACK}),
)

POSTURES = {
    Posture.LYING: f"{LYING}|crawling",
    Posture.KNEELING: KNEELING,
    Posture.CROUCHING: "crouch~ [down|low]|squatting|hunched",
    Posture.SITTING: SITTING,
    Posture.STANDING: STANDING,
}
WHOSE_POSTURE = (
    *(
        Phrase(
            words,
            {"own_posture": posture},
            meaning="Your own posture, which counts only in melee" if posture is Posture.LYING else "",
            example=posture.lower(),
            about=Who.ATTACKER,
        )
        for posture, words in POSTURES.items()
    ),
    *(
        Phrase(
            words,
            {"posture": posture},
            f"target {posture.lower()}",
            "Or kneeling, crouching, sitting: −2, except to the head, vitals, arms and feet"
            if posture is Posture.LYING
            else "",
            about=Who.TARGET,
            topic="posture",
        )
        for posture, words in POSTURES.items()
    ),
)

_SHELTER = f"(cover|{SOLID_THINGS}|{FLIMSY_THINGS})"
_SOME = "[some|partial|light|half|soft|hard|good|low]"
_COVER = (
    f"[{BEHIND}|has|with|using|taking|takes|took] {_SOME} (cover|cvr|cov)|{BEHIND} ({SOLID_THINGS}|{FLIMSY_THINGS})"
    "|(partly|partially) covered"
)
_SPEED = f"({ON_THE_MOVE}|{_FLEEING}) {_AWAY} [at] [speed|move] {{speed}}"
_BARE_SPEED = "(speed|spd) [of|is] {speed?}|{speed}"
_DEFEND = "(defence|defense|defences|defenses|def|dodge|dodging|defend|defending)"
THE_TARGET = (
    Phrase(_COVER, {"cover": True}, "cover", "−2", about=Who.TARGET, topic="cover"),
    Phrase(f"(lean~|peek~|look~|reach~|duck~) [out] (of|from|round|around|over|from behind) {_SHELTER}"),
    Phrase(IN_THE_OPEN, {"cover": False}, "no cover", about=Who.TARGET),
    Phrase(f"take~ {_SOME} {_SHELTER}", about=Who.ATTACKER, is_another_deed=True),
    Phrase(
        f"({BEHIND}|from|from {BEHIND}|has|with) {_SOME} {_SHELTER}|{IN_THE_OPEN}",
        about=Who.ATTACKER,
    ),
    Phrase(
        f"[through] {_SHELTER} [with|of|is] dr {{cover_dr}}|[through] dr {{cover_dr}} [of] {_SHELTER}",
        example="cover DR 4",
        meaning="Adds to the target's DR",
    ),
    Phrase(
        f"{BEHIND} {_SOME} {_SHELTER} [with|of] dr {{cover_dr}}|{BEHIND} dr {{cover_dr}} {_SHELTER}",
        {"cover": True},
        about=Who.TARGET,
    ),
    Phrase(
        f"{_BARE_SPEED}|{_SPEED}|({ON_THE_MOVE}|{_FLEEING}) {_AWAY} [at] (speed|move) {{speed?}}",
        example="speed 5",
        meaning="The target's speed in yards a second, which adds to the range",
        about=Who.TARGET,
    ),
    Phrase("(move|moving|running) [at] {speed?}", about=Who.TARGET),
    Phrase(f"({ON_THE_MOVE}|{_FLEEING}) {_AWAY}", {"moving": True}, about=Who.TARGET),
    Phrase(STATIONARY, {"moving": False}, about=Who.TARGET),
    Phrase(STATIONARY, about=Who.ATTACKER),
    Phrase("(sm|size [modifier]) [is] {size}", example="SM -1", meaning="In place of the target's own, or for an area"),
    Phrase(
        "{width} (wide|across|tall|high)|(size|width) [is|of] {width}|{width} [wide] (area|zone)",
        example="2 yd wide",
        meaning="A size by its length",
    ),
    Phrase(
        "from (behind|rear) [him|her|them]|behind (him|her|them)|(in|into|to|at|'s) back|back (is turned|turned|to me)"
        "|facing away|rear [attack]",
        {"from_behind": True},
        "from behind",
        "A head shot hits the skull. By the book there is no defence",
    ),
    Phrase(
        "from [weapon|right] (side|flank)|['s] flank~|flank attack|side attack",
        {"flank": Flank.WEAPON_SIDE},
        "from the side",
        "−2 to defend, and no DB unless it is from the shield side",
        or_a_label=True,
    ),
    Phrase("from (shield|left) (side|flank)", {"flank": Flank.SHIELD_SIDE}),
    Phrase("(parry|block) [is] [at] {one_defence}|{one_defence} [to|on] (parry|block)"),
    Phrase(
        "(damage|dmg) {extra_damage}|{extra_damage} [to] (damage|dmg)", example="+2 damage", meaning="Added to each hit"
    ),
    Phrase("no [active] (defences|defenses)", {"undefended": True}),
    Phrase(f"no [active] {_DEFEND} for me|i [will] (have|get) no [active] {_DEFEND}"),
    Phrase("from front|head on|facing me", {"from_behind": False}),
    Phrase(
        f"[has|gets] no [active] {_DEFEND} [roll] [allowed|possible]"
        f"|(can't|cannot|can not|won't get to|unable to) {_DEFEND}"
        "|(unaware|oblivious) [of (me|us)]|[by|completely|totally] surprise~ [attack]|unsuspecting|defenceless"
        "|defenseless|ambush"
        "|(doesn't|does not|can't|cannot|hasn't|has not|didn't|did not) (see|seen|notice~|spot~) (me|us|it)"
        " [coming|yet]"
        "|never (see~|knows) (it coming|what hit (him|her))"
        "|(doesn't know|does not know|has no idea) [that] (i'm|i am|we're) (here|there)",
        {"no_defence": True},
        "no defence",
        "The target is unaware, or cannot defend",
    ),
    Phrase(
        f"{_DEFEND} [is] [at] {{defence}}|{{defence}} [to|on] {_DEFEND}",
        example="defence -2",
        meaning="A modifier to the target's defence",
    ),
)
