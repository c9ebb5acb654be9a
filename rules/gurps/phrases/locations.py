"""Hit locations."""

from rules.core.language.english import NO
from rules.core.language.vocabulary import Phrase
from rules.gurps.basics.locations import OF_BEASTS, PAIRED, Part, Side

PARTS = {
    Part.HEAD: "[whole] head|headshot~|dome|noggin",
    Part.SKULL: "skull|brain|cranium|forehead|temple|[right] between eyes",
    Part.FACE: "face|jaw|mouth|nose",
    Part.EYE: "eye|eyes|eyeball",
    Part.NECK: "neck|throat",
    Part.TORSO: "torso|chest|body|bodyshot|(center|centre) [of] mass|com|gut|guts|belly|stomach|abdomen",
    Part.VITALS: "vitals|vital [organs]|heart|lung|lungs",
    Part.GROIN: "groin|crotch|balls|nuts",
    Part.ARM: "[gun|weapon] arm|arms|shoulder|elbow|forearm",
    Part.LEG: "leg|legs|knee|knees|kneecap~|thigh|shin|foreleg|hindleg|(fore|front|hind|back) leg",
    Part.HAND: "[gun|weapon] hand|hands|wrist",
    Part.FOOT: "foot|feet|ankle",
    Part.WING: "('s|its|in|at) (wing|wings)",
    Part.TAIL: "tail",
    Part.FIN: "fin|fins",
    Part.TENTACLE: "tentacle|tentacles",
}
_WITH_A_SIDE = {part: PARTS[part] for part in (*PAIRED, Part.FIN, Part.TENTACLE)} | {Part.WING: "wing"}
_ANY_PART = "Where it is aimed: head, skull, face, eye, neck, torso, vitals, groin, or a left or right limb"

LOCATIONS = (
    *(
        Phrase(
            words,
            {"part": part},
            "" if part in OF_BEASTS else part.value,
            _ANY_PART if part is Part.HEAD else "",
            topic="location",
            everyday=part in PAIRED,
        )
        for part, words in PARTS.items()
    ),
    *(
        Phrase(
            f"({side}|{side[0]}|{side[0]}t) ({words})",
            {"part": part, "side": side},
            "" if part in OF_BEASTS else f"{side} {part}",
            topic="location",
        )
        for part, words in _WITH_A_SIDE.items()
        for side in Side
    ),
    Phrase("back of (head|skull)", {"part": Part.HEAD, "from_behind": True}),
    Phrase("random [hit] [location|loc]|anywhere|no called shot", {"random_part": True}, "random location"),
    Phrase(f"my [left|right|off] ({'|'.join(PARTS.values())}) [down]|{NO} [for|at] ({'|'.join(PARTS.values())})"),
    Phrase("called shot|[hit] location|loc", topic="location"),
)

EYE_SLIT = Phrase("(eye|visor) (slit|slits)|eyeslit", {"chinks": True, "part": Part.EYE}, topic="location")
CHINKS = Phrase(
    "(chink|chinks|gap|gaps|joint|joints) (in|of) (armour|armor|plate|mail)|[armour|armor] (chink|chinks)",
    {"chinks": True},
    "chinks in armour",
    "Halves DR, at −8 on the torso and −10 elsewhere",
    topic="location",
)
SPARING = Phrase(
    f"{NO} [for|at] vitals|(avoid~|spare~) vitals",
    {"spare_vitals": True},
    "not vitals",
    "Where bursts is spread: a torso aim stays on the torso however good the margin",
)
