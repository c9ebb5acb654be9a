"""The words of a GURPS attack."""

from rules.core.english import (
    BEHIND,
    FLIMSY_THINGS,
    IN_THE_OPEN,
    LYING,
    NO,
    SECONDS,
    SHOTS,
    SOLID_THINGS,
    STANDING,
)
from rules.core.vocabulary import Phrase, Slot, Topic, Vocabulary, Who
from rules.gurps.declarations import Fire, Maneuver
from rules.gurps.locations import PAIRED, Part, Side
from rules.gurps.markers import Posture
from rules.gurps.ranges import MILE, Band

YARDS = "y|yd|yds|yrd|yrds|yard|yards|m|meter|meters|metre|metres|hex|hexes|paces"
FEET = "ft|foot|feet|'"
_A_SECOND = "(/ (s|sec|second|turn)|(per|a|each) (s|sec|second|turn))"

DISTANCE = Slot({YARDS: 1, FEET: 1 / 3, "km|kilometer|kilometers|kilometre|kilometres": 1000, "mi|mile|miles": MILE})
SPEED = Slot({f"({YARDS}) {_A_SECOND}|yps|mps": 1, f"({FEET}) {_A_SECOND}|fps": 1 / 3, "mph": 0.5})

_QUICK = "[more|quick|rapid|fast|single|controlled|careful]"
_SHOOTING = (
    Phrase(
        f"[all] {{shots}} {_QUICK} {SHOTS} [rapid]|x {{shots}}|{{shots}} x|{{shots}} (tap|taps)"
        f"|(shots|rounds|rof) {{shots}}"
        "|(fire~|put~|pump~|send~|squeeze~ off) {shots} (at|into|in|to|on|from|with)",
        example="3 shots",
        meaning="How many are fired: one, unless it says",
    ),
    Phrase(f"single [{SHOTS}]|once|a (round|bullet|shell)", {"shots": 1}),
    Phrase(
        f"(double|dbl) tap~|doubletap~|twice|[controlled] pair [of {SHOTS}]|both barrels", {"shots": 2}, "double tap"
    ),
    Phrase("triple tap~|thrice", {"shots": 3}),
    Phrase(
        f"[short|quick|controlled] (burst [fire]|bursts|burst [of] {{shots}} [{SHOTS}])"
        f"|{{shots}} ([{SHOTS}|r] burst|rb)",
        {"fire": Fire.BURST},
        "burst",
        "Three shots, or as many as it says: a burst of 5",
    ),
    Phrase("long burst", {"spraying": True}),
    Phrase(f"long burst [of] {{shots}} [{SHOTS}]"),
    Phrase(
        f"[full|fully] (auto|automatic) [fire] [{{shots}} [{SHOTS}]]|fullauto|(full|max|maximum) (rof|rate [of fire])"
        "|mag dump~|magdump~|rock and roll|hold~ (down trigger|trigger down)",
        {"fire": Fire.FULL_AUTO},
        "full auto",
        "The weapon's RoF, or all that is loaded",
    ),
    Phrase("spray~ [and pray]|hose~ [down]|unload~|rake~|riddle~|pepper~|let~ rip|mow~ down", {"spraying": True}),
    Phrase("(empty~|dump~) [whole|entire] (mag|magazine|clip)", {"fire": Fire.FULL_AUTO}),
    Phrase(f"{NO} ([full] auto|burst)"),
)

_RANGE = (
    Phrase(
        "{range} [away|out|off|distant|range|distance]|(range|rng|distance|dist|r) [is|of] [about] {range?}",
        example="40 yd",
        meaning="The range, in yards, metres, feet, km or miles. It is remembered until either side moves",
        topic="range",
    ),
    Phrase("point blank [range]|pointblank", {"point_blank": True}, "point blank", "1 yd"),
    *(
        Phrase(
            f"{band} range|range [is] {band}",
            {"band": band},
            f"{band} range",
            "A band by name, where the range setting is bands" if band is Band.MEDIUM else "",
            topic="range",
        )
        for band in Band
    ),
)

_PARTS = {
    Part.HEAD: "[whole] head|headshot~|dome|noggin",
    Part.SKULL: "skull|brain|cranium|forehead|temple|[right] between eyes",
    Part.FACE: "face|jaw|mouth|nose",
    Part.EYE: "eye|eyes|eyeball",
    Part.NECK: "neck|throat",
    Part.TORSO: "torso|chest|body|bodyshot|(center|centre) [of] mass|com|gut|guts|belly|stomach|abdomen",
    Part.VITALS: "vitals|vital [organs]|heart|lung|lungs",
    Part.GROIN: "groin|crotch|balls|nuts",
    Part.ARM: "[gun|weapon] arm|arms|shoulder|elbow|forearm",
    Part.LEG: "leg|legs|knee|knees|kneecap~|thigh|shin",
    Part.HAND: "[gun|weapon] hand|hands|wrist",
    Part.FOOT: "foot|feet|ankle",
}
_ANY_PART = "Where it is aimed: head, skull, face, eye, neck, torso, vitals, groin, or a left or right limb"

_LOCATIONS = (
    *(
        Phrase(
            words,
            {"part": part},
            part.value,
            _ANY_PART if part is Part.HEAD else "",
            topic="location",
            everyday=part in PAIRED,
        )
        for part, words in _PARTS.items()
    ),
    *(
        Phrase(
            f"({side}|{side[0]}|{side[0]}t) ({_PARTS[part]})",
            {"part": part, "side": side},
            f"{side} {part}",
            topic="location",
        )
        for part in PAIRED
        for side in Side
    ),
    Phrase("back of (head|skull)", {"part": Part.HEAD, "from_behind": True}),
    Phrase("random [hit] [location|loc]|anywhere|no called shot", {"random_part": True}, "random location"),
    Phrase(f"my [left|right|off] ({'|'.join(_PARTS.values())}) [down]|{NO} [for|at] ({'|'.join(_PARTS.values())})"),
    Phrase("called shot|[hit] location|loc", topic="location"),
)

_AIM = "[careful|steady|good|my] aim [maneuver|manoeuvre|action]"
_TIME = f"{{seconds}} [full|whole] {SECONDS}"
_AIMING = (
    Phrase(
        f"aim~|take~ {_AIM}|(careful|steady|carefully) aim~|aim~ carefully|line~ up|draw~ bead"
        f"|(aim~|take~ {_AIM}) [carefully] [for|x] ({_TIME}|{{seconds}})|{_TIME} [of|to|spent] (aim~|{_AIM})"
        "|(aim~|take~ aim) for {seconds} (round|rounds)|{seconds} (round|rounds) of aim~",
        {"aimed": True},
        "aimed 2 s",
        "Acc after one second, +1 after two and +2 after three. Aim taken with /act counts by itself",
        about=Who.ATTACKER,
        topic="aim",
    ),
    Phrase(
        f"(aim~|take~ aim) [for] a [full] {SECONDS}|a [full] {SECONDS} [of|to] aim~|aim~ (last|previous) (turn|round)",
        {"aimed": True, "seconds": 1},
        about=Who.ATTACKER,
    ),
    Phrase("(full|max|maximum|fully) aim~", {"aimed": True, "seconds": 3}),
    Phrase("aimed at", {"pointing": True, "maybe_aimed": True}, about=Who.ATTACKER),
    Phrase("(aim|aims|aiming) (at|the|my|his|her)|aim~ for", {"pointing": True}, about=Who.ATTACKER),
    Phrase(f"[for|after] {_TIME}"),
    Phrase(f"(for|after) a [full] {SECONDS}", {"seconds": 1}),
    Phrase(
        f"{NO} [time to|taking] (aim~|aim)|unaimed|snap [shot]|snapshot|from hip|hip (fire~|shot)|hipfire~",
        {"aimed": False},
        "unaimed",
    ),
    Phrase(
        f"(brace~|rest~) [on|against|over] ({SOLID_THINGS}|{FLIMSY_THINGS}|hood|bonnet|ledge|railing|sill|windowsill"
        "|doorframe|door frame|bipod|knee)|brace~|[on] bipod [down|deployed]|supported",
        {"braced": True},
        "braced",
        "+1. By the book, only with Aim",
        about=Who.ATTACKER,
        topic="braced",
    ),
    Phrase("rest~", {"braced": True}),
    Phrase(f"(on|against|over|through) ({SOLID_THINGS}|{FLIMSY_THINGS})"),
    Phrase(f"{NO} brace~|unbraced|unsupported", {"braced": False}),
)

_ON_THE_MOVE = "running|moving|sprinting|walking|advancing|charging|jogging|retreating|on (move|run)"
_FLEEING = "flee~|runs|moves|sprints|bolt~|legging it|make~ (run|break) for it"
_AWAY = "[away|off|past|across|sideways|closer|in|(at|toward|towards) (me|us)]"
_MANEUVERS = (
    Phrase(
        "[go~] all out [attack~] [determined]|allout|(aoa|aoad) [determined|det|d]|determined",
        {"maneuver": Maneuver.ALL_OUT},
        "all-out",
        "+1, and no defence until your next turn",
        about=Who.ATTACKER,
        topic="maneuver",
    ),
    Phrase(
        "(move~|run~|advance~|sprint~) [forward|up|in] (and|&|n|+|/) (attack~|gun~|shoot~|fire~)|move attack|m & a"
        "|maa|mna"
        f"|({_ON_THE_MOVE}) [forward|forwards|up|back]|as i (run|move|advance|sprint|charge) [forward|up|in|past]",
        {"maneuver": Maneuver.MOVE_AND_ATTACK},
        "move and attack",
        "The worse of −2 and Bulk, and no aim",
        about=Who.ATTACKER,
        topic="maneuver",
    ),
    Phrase(f"{NO} (all out [attack]|aoa)", {"maneuver": Maneuver.ATTACK}),
)

POSTURES = {
    Posture.LYING: f"{LYING}|crawling",
    Posture.KNEELING: "kneel~ [down]|knelt|on (knees|one knee)|take~ a knee|drop~ to (a|one) knee",
    Posture.CROUCHING: "crouch~ [down|low]|squatting|hunched",
    Posture.SITTING: "sit~ [down] [on (ground|floor)]|sat [down]|seated",
    Posture.STANDING: STANDING,
}
_POSTURES = (
    *(
        Phrase(
            words,
            {"own_posture": posture},
            meaning="Your own posture, which changes no ranged attack" if posture is Posture.LYING else "",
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

_SOME = "[some|partial|light|half|soft|hard|good|low]"
_COVER = (
    f"[{BEHIND}|has|with|using|taking] {_SOME} (cover|cvr|cov)|{BEHIND} ({SOLID_THINGS}|{FLIMSY_THINGS})"
    "|(partly|partially) covered"
)
_SPEED = f"({_ON_THE_MOVE}|{_FLEEING}) {_AWAY} [at] [speed|move] {{speed}}"
_BARE_SPEED = "(speed|spd) [of|is] {speed?}|{speed}"
_DEFEND = "(defence|defense|defences|defenses|def|dodge|dodging|defend|defending)"
_THE_TARGET = (
    Phrase(_COVER, {"cover": True}, "cover", "−2", about=Who.TARGET, topic="cover"),
    Phrase(IN_THE_OPEN, {"cover": False}, "no cover", about=Who.TARGET),
    Phrase(f"{_COVER}|{IN_THE_OPEN}|from ({_COVER})", about=Who.ATTACKER),
    Phrase(
        f"[through] (cover|{SOLID_THINGS}|{FLIMSY_THINGS}) [with|of|is] dr {{cover_dr}}"
        f"|[through] dr {{cover_dr}} [of] (cover|{SOLID_THINGS}|{FLIMSY_THINGS})",
        example="cover DR 4",
        meaning="Adds to the target's DR",
    ),
    Phrase(
        f"{BEHIND} {_SOME} (cover|{SOLID_THINGS}|{FLIMSY_THINGS}) [with|of] dr {{cover_dr}}"
        f"|{BEHIND} dr {{cover_dr}} (cover|{SOLID_THINGS}|{FLIMSY_THINGS})",
        {"cover": True},
        about=Who.TARGET,
    ),
    Phrase(
        f"{_BARE_SPEED}|{_SPEED}|({_ON_THE_MOVE}|{_FLEEING}) {_AWAY} [at] (speed|move) {{speed?}}",
        example="speed 5",
        meaning="The target's speed in yards a second, which adds to the range",
        about=Who.TARGET,
    ),
    Phrase("(move|moving|running) [at] {speed?}", about=Who.TARGET),
    Phrase(f"({_ON_THE_MOVE}|{_FLEEING}) {_AWAY}", {"moving": True}, about=Who.TARGET),
    Phrase(f"stationary|stand~ still|motionless|{NO} (moving|running)", {"moving": False}, about=Who.TARGET),
    Phrase(f"stationary|stand~ still|motionless|{NO} (moving|running)", about=Who.ATTACKER),
    Phrase("(sm|size [modifier]) [is] {size}", example="SM -1", meaning="In place of the target's own"),
    Phrase(
        "from (behind|rear) [him|her|them]|behind (him|her|them)|(in|into|to|at|'s) back|back (is turned|turned|to me)"
        "|facing away|rear [attack]",
        {"from_behind": True},
        "from behind",
        "A head shot hits the skull. The target still defends, unless it says no defence",
    ),
    Phrase("from (front|side)|head on|facing me", {"from_behind": False}),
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

ATTACK = Vocabulary(
    (*_SHOOTING, *_RANGE, *_LOCATIONS, *_AIMING, *_MANEUVERS, *_POSTURES, *_THE_TARGET),
    slots={
        "shots": Slot(),
        "range": DISTANCE,
        "seconds": Slot(),
        "speed": SPEED,
        "cover_dr": Slot(),
        "size": Slot(signed=True, or_plain=True),
        "defence": Slot(signed=True),
    },
    topics=(
        Topic("range", "range|distance|range penalty", -1),
        Topic("location", "[hit] location", -1, loose=True),
        Topic("aim", "acc|accuracy", +1),
        Topic("braced", "bracing", +1),
        Topic("maneuver", "maneuver|manoeuvre", loose=True),
        Topic("posture", "posture", -1),
        Topic("cover", "cover", -1),
        Topic("shots", "rof|rapid fire", +1),
        Topic("bulk", "bulk", -1),
        Topic("shock", "shock", -1),
        Topic("size", "size|sm"),
        Topic("st", "st|strength", -1),
    ),
    nouns={
        "range": "ranges",
        "band": "ranges",
        "shots": "numbers of shots",
        "part": "hit locations",
        "side": "hit locations",
        "seconds": "aiming times",
        "maneuver": "manoeuvres",
        "posture": "postures for the target",
        "own_posture": "postures for the attacker",
    },
)
