"""The words of an attack."""

from rules.core.combat.gunfire import Fire
from rules.core.combat.gunfire_phrases import SHOOTING, SHOTS_GUESSED, aiming, at_a_square, suppressing
from rules.core.language import english
from rules.core.language.english import A_SECOND, CENTIMETRES, FEET, INCHES, METRES, NO, ON_THE_MOVE, STATIONARY, YARDS
from rules.core.language.vocabulary import Phrase, Slot, Topic, Vocabulary, Who
from rules.katzbalger.bodies import Part
from rules.katzbalger.tables import Fit, GunSize, Load, Position
from rules.katzbalger.weapon_classes import AIM_COLUMNS

YARDS_IN_A_METRE = 1.0936

PARTS = {
    Part.EYE: "eye|eyes",
    Part.HEAD: "head|headshot|face|skull",
    Part.NECK: "neck|throat",
    Part.CHEST: "chest|torso|(center|centre) [of] mass",
    Part.SHOULDER: "shoulder|shoulders",
    Part.ABDOMEN: "abdomen|belly|gut|stomach",
    Part.HAND: "hand|hands|wrist",
    Part.ARM: "arm|arms",
    Part.FOOT: "foot|feet",
    Part.LEG: "leg|legs|knee|thigh",
}
_GUNS = {
    GunSize.SMALL_PISTOL: "small pistol",
    GunSize.MEDIUM_PISTOL: "medium pistol",
    GunSize.LARGE_PISTOL: "(large|big|heavy) pistol",
    GunSize.SMG: "smg [or carbine]|carbine",
    GunSize.LONG_GUN: "long gun|longgun|rifle|shotgun",
}
_THEIR = "('s|at (his|her|their|its|the)|called shot [at|on|to])"
_A_GROUP = "Or eye, neck, chest, hand, arm, foot, leg; or a group, as in head/chest/shoulder"

_CALLED = (
    *(
        Phrase(
            f"[left|right] ({words}) [/|&|or]",
            {"part": part},
            part.value,
            _A_GROUP if part is Part.HEAD else "",
            topic="location",
            adds_to="called",
        )
        for part, words in PARTS.items()
    ),
    Phrase(
        f"{_THEIR} (gun|weapon|pistol)|disarm~",
        {"at_gun": True},
        "at his gun",
        "A hit leaves it Damaged. Its size is from the sheet, or: at his small pistol",
        Who.TARGET,
        "location",
    ),
    *(
        Phrase(f"{_THEIR} ({words})", {"at_gun": True, "gun_size": size}, about=Who.TARGET, topic="location")
        for size, words in _GUNS.items()
    ),
    Phrase(f"'s (gun|weapon|pistol|{'|'.join(_GUNS.values())})", about=Who.ATTACKER),
    Phrase(
        "{inches} [.] (across|wide|diameter|target|spot|circle|called shot)"
        "|(called shot|diameter|size) [of|at] {inches}",
        example="6 in across",
        meaning="A called shot by size, from 2 in to 15 ft",
        topic="location",
    ),
    Phrase("called shot", topic="location"),
)

_SHOOTER = "(shooter|attacker) [is|'s]"
_GRADE = "[[at|of] [level|lvl] {grade}]"
_POSITIONS = {
    Position.LYING: english.LYING,
    Position.KNEELING: english.KNEELING,
    Position.SITTING: english.SITTING,
    Position.STANDING: english.STANDING,
    Position.HIGH: "[on|has|have|with] (high|hi|higher) ground [or above]|above|elevated",
    Position.FLYING: "flying|airborne|in air",
    Position.FALLING: "falling",
    Position.BLIND: "blind|blinded|blindly",
    Position.ENGAGED: "(engaged [in melee]|in melee) [(with|by) {grade} [attacker|attackers|others]]",
    Position.TREACHEROUS: f"[on] treacherous [ground] {_GRADE}|[on] level {{grade}} treacherous [ground]",
    Position.UNDER_FIRE: f"(suppressed|under (suppressive|suppressing) fire|under suppression) {_GRADE}"
    "|under level {grade} (suppressive fire|suppression)",
}
_EXAMPLES = {
    Position.ENGAGED: "engaged with 2",
    Position.TREACHEROUS: "treacherous ground 3",
    Position.UNDER_FIRE: "suppressed 3",
}
_MEANINGS = {
    Position.LYING: "Or kneeling, sitting, on high ground, flying, falling, blind. Markers count by themselves",
    Position.ENGAGED: "In a melee, with so many",
    Position.TREACHEROUS: "With its level, as for suppressed 3",
}


def _stance(who: Who, position: Position, words: str, example: str = "", meaning: str = "") -> Phrase:
    own = who is Who.ATTACKER
    topic = f"own {position}" if own else position
    return Phrase(words, {"position": position}, example, meaning, who, topic, adds_to="own" if own else "theirs")


_STANCES = (
    *(
        _stance(who, each, words, whose + _EXAMPLES.get(each, each.lower()), _MEANINGS.get(each, ""))
        for who, whose in ((Who.ATTACKER, ""), (Who.TARGET, "target "))
        for each, words in _POSITIONS.items()
    ),
    *(
        Phrase(
            f"{whose} (engaged [in melee]|in melee) (with|by)",
            {"position": Position.ENGAGED},
            about=who,
            adds_to="own" if who is Who.ATTACKER else "theirs",
            introduces="melee",
        )
        for who, whose in ((Who.ATTACKER, f"[{_SHOOTER}]"), (Who.TARGET, ""))
    ),
    *(
        _stance(Who.ATTACKER, each, f"{_SHOOTER} ({words})")
        for each, words in {**_POSITIONS, Position.SIDE: "at side", Position.BACK: "at back"}.items()
    ),
    _stance(Who.TARGET, Position.HIGH, "above (me|us)"),
    Phrase("(below|beneath) (me|us)", {"position": Position.HIGH}, topic=f"own {Position.HIGH}", adds_to="own"),
    _stance(Who.TARGET, Position.SIDE, "(in|at|into|to|'s) (side|flank)|side on|flank~"),
    _stance(Who.TARGET, Position.BACK, "(in|at|into|to|'s) back|back turned|facing away"),
    Phrase("from (side|flank)", {"position": Position.SIDE}, "from the side", topic=Position.SIDE, adds_to="theirs"),
    Phrase(
        "from (behind|rear)",
        {"position": Position.BACK},
        "from behind",
        "Or from the side: where you are, as the target faces",
        topic=Position.BACK,
        adds_to="theirs",
    ),
)
_OFF_FACING = (
    Phrase("(at|to|on) my (side|left|right)|beside me", {"position": Position.SIDE}, "at my side", adds_to="own"),
    Phrase(
        "(at|to|behind) my back|behind me|over my shoulder",
        {"position": Position.BACK},
        "at my back",
        "Or at my side: where the target is, as you face",
        adds_to="own",
    ),
)

_VEHICLE = "[moving] (vehicle|car|truck|jeep|bike|tank)"
_ABOARD = f"(in|aboard) {_VEHICLE}|driving|riding"
_MOVEMENT = (
    Phrase(
        f"[{_SHOOTER}] ({ON_THE_MOVE}) [at] {{own_speed}}",
        example="I'm running 10 ft/s",
        meaning="Your speed, in ft/s, m/s, mph or km/h",
        about=Who.ATTACKER,
        topic="own speed",
    ),
    Phrase(f"[{_SHOOTER}] ({ON_THE_MOVE})", {"running": True}, about=Who.ATTACKER),
    Phrase(
        f"[{_SHOOTER}] (run~|move~|sprint~|dash~|advance~|drive~)"
        f" [[at] {{own_speed}}] {english.TO_A_SQUARE} [[at] {{own_speed}}]",
        example="run to D7",
        meaning="On a map, you shoot from there. Your speed is what that move takes, unless you say",
        topic="own speed",
    ),
    Phrase(
        f"[{_SHOOTER}] (from {_VEHICLE}|{_ABOARD}) [[moving|going|doing] [at] {{own_speed}}]",
        {"in_vehicle": True, "running": True},
        "from a vehicle at 30 mph",
        "The same, on the vehicle's column",
        about=Who.ATTACKER,
        topic="own speed",
    ),
    Phrase(
        f"[{ON_THE_MOVE}|({_ABOARD}) [moving|going|doing]] [at] {{speed}}|speed [of|is] {{speed?}}",
        example="target moving 10 ft/s",
        meaning="The target's speed. It is sideways, unless it says inline",
        about=Who.TARGET,
        topic="speed",
    ),
    Phrase("[at] {own_speed}", about=Who.ATTACKER, topic="own speed"),
    Phrase(f"{ON_THE_MOVE}|{_ABOARD}", {"moving": True}, about=Who.TARGET),
    Phrase(f"[{ON_THE_MOVE}] (sideways|crossing|laterally)|({ON_THE_MOVE}) across", {"inline": False}, "sideways"),
    Phrase(
        f"[{ON_THE_MOVE}] (inline|in line)|({ON_THE_MOVE}) [straight] (away|(at|toward|towards) (me|us))",
        {"inline": True},
        "inline",
    ),
    Phrase(f"{STATIONARY}|hovering", {"moving": False}, about=Who.TARGET),
    Phrase(STATIONARY, about=Who.ATTACKER),
)

_THE_WEAPON = (
    Phrase("[on|off|from|using] bipod", {"mount": "on bipod"}, "on bipod", "Or tripod, steady, no bipod: that row"),
    Phrase("[on|from] tripod", {"mount": "on tripod"}),
    Phrase("steady|steadied", {"mount": "steady"}),
    Phrase(f"{NO} bipod", {"mount": ""}),
    Phrase(
        "(one|1|single) (handed|hand)|onehanded",
        {"one_handed": True},
        "one-handed",
        "By the weapon, and by one shot, up to three, or more",
        topic="one-handed",
    ),
    Phrase("buckshot|buck [shot]", {"load": Load.BUCK}, "buckshot", "Or birdshot, flechette", topic="load"),
    Phrase("birdshot|bird shot", {"load": Load.BIRD}, "birdshot", topic="load"),
    Phrase("flechette|flechettes|flachette", {"load": Load.FLECHETTE}, "flechette", topic="load"),
    Phrase(
        "[[auto] gun] too big [for (me|shooter)]",
        {"fit": Fit.TOO_BIG},
        "too big",
        "Or way too big, unfamiliar: these add recoil too",
        topic=Fit.TOO_BIG,
    ),
    Phrase(
        "[[auto] gun] way too big [for (me|shooter)]", {"fit": Fit.WAY_TOO_BIG}, "way too big", topic=Fit.WAY_TOO_BIG
    ),
    Phrase("unfamiliar [weapon] [type]", {"unfamiliar": True}, "unfamiliar", topic="unfamiliar"),
)

_SPEED = Slot(
    {
        f"({FEET}) {A_SECOND}|fps": 1,
        f"({YARDS}) {A_SECOND}": 3,
        f"({METRES}) {A_SECOND}": 3 * YARDS_IN_A_METRE,
        "mph": 22 / 15,
        "kph|kmh|km / h": YARDS_IN_A_METRE / 1.2,
    }
)

ATTACK = Vocabulary(
    (
        *_OFF_FACING,
        *_STANCES,
        *SHOOTING,
        Phrase(f"fa [{{shots}} [{english.SHOTS}]]", {"fire": Fire.FULL_AUTO}),
        Phrase("[at|for] each"),
        Phrase(
            "{range} [away|out|off|range]|(range|distance) [is|of] {range?}",
            example="100 yd",
            meaning="The range, in yards, metres or feet. It is remembered until either side moves",
            topic="range",
        ),
        Phrase("point blank [range]", {"range": 1}),
        Phrase("(full|max|maximum|fully) aim~", {"aimed": True, "seconds": AIM_COLUMNS[-1]}),
        Phrase(f"aim time [of] {{seconds}} [{english.SECONDS}]", {"aimed": True}, topic="aim"),
        *aiming("Read on the weapon's row, and its sight's"),
        *_CALLED,
        *_MOVEMENT,
        *_THE_WEAPON,
        Phrase("stab~|slash~|cut~|punch~|club~|hack~|thrust~|bash~", {"striking": True}),
        Phrase(
            "([(one|first|second|third) of] {targets} targets|multiple targets {targets}) [in [same] round]"
            "|multiple targets in same round {targets}",
            example="2 targets",
            meaning="−1 for each, and your turn lasts for so many attacks. Or name them all, for the shots at each",
            topic="targets",
        ),
        suppressing("Leaves everyone named Suppressed, with no roll: suppress Raider and Thug, level 3"),
        at_a_square("On a map, suppressive fire catches those on that square or next to it"),
        Phrase("(level|lvl) {grade}"),
    ),
    slots={
        **dict.fromkeys(("shots", "seconds", "grade", "targets"), Slot()),
        "range": Slot({YARDS: 1, METRES: YARDS_IN_A_METRE, FEET: 1 / 3, "km": 1000 * YARDS_IN_A_METRE}),
        "inches": Slot({INCHES: 1, FEET: 12, YARDS: 36, CENTIMETRES: 1 / 2.54, METRES: 36 * YARDS_IN_A_METRE}),
        "speed": _SPEED,
        "own_speed": _SPEED,
        "spot": english.SQUARE,
        "to": english.SQUARE,
    },
    topics=(
        Topic("range", "range|distance", -1),
        Topic("location", "[hit] location|called shot", loose=True),
        Topic("aim", "aim [time]"),
        Topic("sight", "sight|scope"),
        Topic("shots", "rof|full auto", +1),
        Topic("speed", "speed|movement", -1),
        Topic("one-handed", "one handed", -1),
        Topic("load", "load|ammo", +1),
        Topic("unfamiliar", "unfamiliar", -1),
        Topic("targets", "[multiple] targets", -1),
        *(Topic(each, each, -1) for each in Fit),
        *(Topic(f"own {each}", f"own {each.lower()}") for each in Position),
        *(Topic(each, f"target {each.lower()}") for each in Position),
    ),
    nouns={"range": "ranges", "shots": "numbers of shots", "seconds": "aiming times", "speed": "speeds"},
    guesses=SHOTS_GUESSED,
)
