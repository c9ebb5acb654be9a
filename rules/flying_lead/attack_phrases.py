"""The words of a Flying Lead shot."""

from rules.core.language.english import (
    BEHIND,
    CENTIMETRES,
    FLIMSY_THINGS,
    IN_THE_OPEN,
    INCHES,
    LYING,
    NO,
    SOLID_THINGS,
    STANDING,
)
from rules.core.language.vocabulary import Phrase, Slot, Topic, Vocabulary, Who
from rules.flying_lead.declarations import Cover

_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th")
_MULTIPLES = {2: "double", 3: "triple"}

_RANGE = (
    Phrase(
        "[range] (band|b|rb) {band}|{band} [range] (band|bands) [away|out|off]",
        example="band 2",
        meaning="The range band: the first, unless it says. It is remembered until either side moves",
        topic="band",
    ),
    *(Phrase(f"({nth}) [range] band", {"band": band}, topic="band") for band, nth in enumerate(_ORDINALS, 1)),
    *(Phrase(f"{times} range", {"band": band}, topic="band") for band, times in _MULTIPLES.items()),
    Phrase("point blank [range]", {"band": 1}),
    Phrase(
        "[(range|rng|distance|dist) [is|of]] {range} [away|out|off|range]",
        example="30 cm",
        meaning="The distance, in centimetres or inches. Sticks are 7.5, 12 and 18 cm",
        topic="band",
    ),
)

_IN = f"[{BEHIND}|has|with|using]"
COVERS = {
    Cover.HARD: f"(hard|heavy|solid) (cover|cvr|cov)|cover hard|hc|{SOLID_THINGS}",
    Cover.SOFT: f"(soft|light) (cover|cvr|cov)|cover soft|sc|{FLIMSY_THINGS}",
}
_THE_TARGET = (
    Phrase(f"{_IN} ({COVERS[Cover.HARD]})", {"cover": Cover.HARD}, "hard cover",
           "Firer −1, and a win by exactly 1 does nothing", Who.TARGET, "cover"),
    Phrase(f"{_IN} ({COVERS[Cover.SOFT]})", {"cover": Cover.SOFT}, "soft cover", "Firer −1", Who.TARGET, "cover"),
    Phrase(f"{_IN} [some|partial] cover|(takes|took|taking) cover", {"covered": True}, about=Who.TARGET, topic="cover"),
    Phrase(IN_THE_OPEN, {"cover": Cover.NONE}, "no cover", about=Who.TARGET),
    Phrase(f"take~ (cover|{'|'.join(COVERS.values())})|(go~|drop~|get~) prone", about=Who.ATTACKER,
           is_another_deed=True),
    Phrase(f"(from|{BEHIND}|from {BEHIND}) (cover|{'|'.join(COVERS.values())})"
           f"|{IN_THE_OPEN}|{LYING}|{STANDING}", about=Who.ATTACKER),
    Phrase(LYING, {"prone": True}, "target prone", "Firer −1, on top of cover, but not against the Shaken",
           Who.TARGET, "prone"),
    Phrase(STANDING, {"prone": False}, "target standing", about=Who.TARGET),
)  # fmt: skip

_CLOSEST = "(closest|nearest) [one|enemy|target]"
_PRIORITY = (
    Phrase(
        f"(second|2nd|next) {_CLOSEST}",
        {"rank": 2},
        "second closest",
        "Takes a Quality test, or the shot is lost. It is one harder for third closest, and so on",
    ),
    *(Phrase(f"({nth}) {_CLOSEST}", {"rank": rank}) for rank, nth in enumerate(_ORDINALS, 1) if rank != 2),
    Phrase(f"{{rank}} th {_CLOSEST}"),
    Phrase(_CLOSEST, {"rank": 1}),
)

_OTHERS = "(shooter|shooters|firer|firers|man|men|guy|guys|figure|figures|rifle|rifles|friend|friends|mates|buddies)"
_JOIN = "[join~ [in]|firing|shooting|helping|supporting|adding fire] [too|with me]"
_THE_FIRER = (
    Phrase(
        "ambush~|(by|with) surprise|from hiding|unseen"
        "|(can't|couldn't|didn't|doesn't|hasn't|never) (see~|seen|spot~|notice~) me [yet]",
        {"ambush": True},
        "ambush",
        "Firer +1: the target could not see where you began. A Hidden firer has it unasked",
        topic="ambush",
    ),
    Phrase("round|bullet|single|once|(1|one) (shot|round|bullet)|all|[whole] (fireteam|fire team|squad)"),
    Phrase(f"{NO} [an] ambush", {"ambush": False}),
    Phrase(
        "aim~|take~ [careful] aim|(careful|carefully) aim~|aim~ carefully|aimed (at|for)"
        "|(2|two|both) actions [to|on|for] aim~",
        {"aimed": True},
        "aimed",
        "Target −1, for a second action",
        Who.ATTACKER,
        "aimed",
    ),
    Phrase("aim~ at", {"aimed": True}, about=Who.ATTACKER),
    Phrase(f"{NO} aim~|unaimed|snap shot|snapshot", {"aimed": False}),
    Phrase(
        f"{{extra_shooters}} (extra|more|other|additional|supporting) [{_OTHERS}] {_JOIN}"
        f"|{{extra_shooters}} (other|others|extras|helpers|supporters|friends|mates|buddies|squadmates|teammates)"
        f" {_JOIN}"
        f"|(+|plus) {{extra_shooters}} [extra] (shooter|shooters|firer|firers)"
        f"|{{extra_shooters}} {_OTHERS} (join~ [in]|helping|supporting)",
        example="2 extra shooters",
        meaning="Concentrated fire, by a fireteam or under a leader: target −1 for each",
        topic="concentrated",
    ),
    Phrase("(extra|additional) (shooters|firers) {extra_shooters}"),
    Phrase("(an|another) [extra] shooter", {"extra_shooters": 1}),
    Phrase("{shooters} (shooters|firers|of us) [in all|in total|total]"),
    Phrase("(concentrate~|conc|combined|focus~) [our] fire|concentrated", {"concentrated": True}),
    Phrase(
        "[along|together] with|(joined|supported|backed [up]|helped) by",
        example="with Bo and Cy",
        meaning="The same, by name. In a fight each of them spends an action",
        introduces="helpers",
    ),
    Phrase("(under|directed by|led by) leader", {"led": True}, "under a leader"),
)

ATTACK = Vocabulary(
    (*_RANGE, *_THE_TARGET, *_PRIORITY, *_THE_FIRER),
    slots={
        "band": Slot(),
        "range": Slot({CENTIMETRES: 1, INCHES: 2.54}),
        "extra_shooters": Slot(),
        "shooters": Slot(),
        "rank": Slot(),
    },
    topics=(
        Topic("band", "range|distance", -1),
        Topic("cover", "cover", -1),
        Topic("prone", "prone", -1),
        Topic("armour", "[body] (armour|armor)", -1),
        Topic("ambush", "ambush", +1),
        Topic("aimed", "aimed", -1),
        Topic("shaken", "shaken", -1),
        Topic("concentrated", "concentrated fire", -1),
    ),
    nouns={
        "band": "ranges",
        "range": "ranges",
        "cover": "kinds of cover",
        "prone": "postures for the target",
    },
    unapplied="bayonet~|stab~|punch~|melee|hand to hand|close combat",
)
