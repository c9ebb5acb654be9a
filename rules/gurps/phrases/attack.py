"""All the words of an attack, together."""

from rules.core.combat.gunfire_phrases import SHOOTING
from rules.core.language.english import SQUARE, TO_A_SQUARE
from rules.core.language.vocabulary import Phrase, Slot, Topic, Vocabulary, or_labels
from rules.gurps.model.declarations import Caught
from rules.gurps.phrases.aiming import AIMING
from rules.gurps.phrases.areas import AREAS
from rules.gurps.phrases.circumstances import MANEUVERS, THE_TARGET, WHOSE_POSTURE
from rules.gurps.phrases.close_combat import CLOSE_COMBAT
from rules.gurps.phrases.distances import DISTANCE, RANGES, SIZE, SPEED
from rules.gurps.phrases.guesses import GUESSES
from rules.gurps.phrases.lights import LIGHTS
from rules.gurps.phrases.locations import CHINKS, EYE_SLIT, LOCATIONS, SPARING
from rules.gurps.phrases.melee import MELEE, UNSUPPORTED
from rules.gurps.phrases.natures import NATURE_SLOT, NATURES
from rules.gurps.phrases.several import SEVERAL, is_another_attack

SLOTS = {
    "shots": Slot(),
    "range": DISTANCE,
    "seconds": Slot(),
    "speed": SPEED,
    "cover_dr": Slot(),
    "size": Slot(signed=True, or_plain=True),
    "defence": Slot(signed=True),
    "one_defence": Slot(signed=True),
    "extra_damage": Slot(signed=True),
    "own_distance": DISTANCE,
    "width": SIZE,
    "deception": Slot(),
    "traded": Slot(signed=True),
    "yards": DISTANCE,
    "from_light": DISTANCE,
    "penalty": Slot(signed=True),
    "reach": DISTANCE,
    "spot": SQUARE,
    "to": SQUARE,
    "all_out_damage": Slot(signed=True),
    "mode_bonus": Slot(signed=True),
    "times": Slot(),
    "deceptive_to": Slot(),
    "apart": DISTANCE,
    "moved": DISTANCE,
    **NATURE_SLOT,
}
A_STEP = "(step~|take~ step) (back|backwards|away|aside|left|right|sideways|forward|forwards|closer)|sidestep~"
ON_THE_WAY = (
    Phrase(
        f"(move~|run~|advance~|charge~|dash~|sprint~|walk~) [up] {TO_A_SQUARE}",
        {"runs": True},
        "move to D7",
        "On a map, Move and Attack from that square, or half a Move with all-out",
    ),
    Phrase(f"step~ [back|forward] {TO_A_SQUARE}", {}, "step to D7", "On a map, one square first, with no penalty"),
    Phrase(A_STEP, {"steps": True}, "step back", "A step that names no square"),
)
OF_EACH = frozenset(Caught.model_fields)

ATTACK = Vocabulary(
    (
        *SHOOTING,
        *RANGES,
        SPARING,
        *LOCATIONS,
        CHINKS,
        EYE_SLIT,
        Phrase("'s (armour|armor)"),
        *AIMING,
        *MANEUVERS,
        *ON_THE_WAY,
        *WHOSE_POSTURE,
        *THE_TARGET,
        *MELEE,
        *SEVERAL,
        *or_labels((*CLOSE_COMBAT, *NATURES, *UNSUPPORTED)),
        *AREAS,
        *LIGHTS,
    ),
    slots=SLOTS,
    each=OF_EACH,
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
        Topic("light", "[dim|low|poor|bad] (light|lighting)|dark|darkness|gloom|night", -1),
        Topic("off hand", "off hand|offhand", -1),
        Topic("pop-up", "pop up", -1),
        Topic("rapid", "rapid strike", -1),
        Topic("dual", "dual weapon [attack]|dwa", -1),
        Topic("telegraphic", "telegraphic [attack]", +1),
        Topic("evaluate", "evaluate|evaluation", +1),
        Topic("st", "st|strength", -1),
    ),
    nouns={
        "range": "ranges",
        "band": "ranges",
        "shots": "numbers of shots",
        "part": "hit locations",
        "side": "hit locations",
        "mode": "ways to strike",
        "unarmed": "ways to strike",
        "technique": "ways to strike",
        "all_out": "options for an All-Out Attack",
        "seconds": "aiming times",
        "maneuver": "manoeuvres",
        "posture": "postures for the target",
        "own_posture": "postures for the attacker",
    },
    guesses=GUESSES,
    is_another_attack=is_another_attack,
)
