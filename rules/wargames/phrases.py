"""The words of a volley, and of a unit's actions."""

from rules.core.combat.actions import GOING_TO_COVER, MOVING
from rules.core.language import english
from rules.core.language.english import BEHIND, CENTIMETRES, FLIMSY_THINGS, INCHES, NO, SHOTS, SOLID_THINGS
from rules.core.language.vocabulary import Phrase, Slot, Topic, Vocabulary, Who

HARD_COVER = "[in|has|with] (hard|heavy|solid) cover"
_GROUND = "(go~ to ground|gtg)"
_COVER = f"[soft|light] cover|concealment|smoke screen|{FLIMSY_THINGS}|forest|wood"

VOLLEY = Vocabulary(
    (
        Phrase(
            f"{{shots}} ({SHOTS}|dice|die)|(shots|dice) {{shots}}|x {{shots}}",
            example="6 shots",
            meaning="How many dice in all, if not all that the models have",
        ),
        Phrase(
            f"{{shots}} ({SHOTS}|dice|die) (each|apiece|per (model|man|team))",
            {"for_each_model": True},
            "2 shots each",
            "So many for each model that fires",
        ),
        Phrase("{models} (model|models|men|man|team|teams|of us)", example="4 models", meaning="Only so many fire"),
        Phrase(
            "[(range|rng|distance|dist) [is|of]] {range} [away|out|off|range]|(range|rng) {range?}",
            example="20 in",
            meaning="The distance, in inches or centimetres. It is remembered until either side moves",
        ),
        Phrase(f"(short|close|half|effective) range|point blank [range]|{NO} long range", {"long_range": False}),
        Phrase(
            "(after|while|having) move~|on move|(move~|advance~) (and|then)|moved|moving",
            {"moving": True},
            "after moving",
            "The unit moves first, in the same message",
            about=Who.ATTACKER,
        ),
        Phrase(
            f"[after] (move~|advance~|drive~) {english.TO_A_SQUARE}",
            {"moving": True},
            "move to D7",
            "The same, on a map",
        ),
        Phrase(
            "more to (fire|come|shoot)|then more|keep~ (firing|turn)",
            {"more_to_fire": True},
            "more to fire",
            "Keeps the turn, for another of its weapons",
        ),
        Phrase("volley|salvo|everything|everyone|all [models|guns]|[whole] (squad|unit|platoon|section)|full rof"),
    ),
    {"shots": Slot(), "models": Slot(), "range": Slot({INCHES: 1, CENTIMETRES: 1 / 2.54}), "to": english.SQUARE},
    nouns={"range": "ranges", "long_range": "ranges", "shots": "numbers of shots"},
    unapplied="charge~|assault~|melee|close combat|hull down|fire~ smoke|overwatch|(in|into|at) (side|rear|flank)"
    "|(side|rear|top) (armour|armor)",
)


def circumstances(
    *, long_range: str = "", concealed: str = "", gone_to_ground: str = "", dug_in: str = ""
) -> Vocabulary:
    """The phrases for range and cover that all three games share. Each argument is that phrase's meaning in help."""
    return Vocabulary(
        (
            Phrase("long [range]|long ranged|lr", {"long_range": True}, "long range", long_range, topic="long_range"),
            Phrase(
                f"concealed|obscured|[{BEHIND}|has|with] ({_COVER})",
                {"concealed": True},
                "concealed",
                concealed,
                Who.TARGET,
                "concealed",
            ),
            Phrase(f"{BEHIND} ({SOLID_THINGS}|hard cover)", {"concealed": True, "hard_cover": True}, about=Who.TARGET),
            Phrase(
                f"[out] in open [ground]|open ground|unconcealed|{NO} (concealed|concealment|[in] cover)",
                {"concealed": False, "hard_cover": False},
                "in the open",
                about=Who.TARGET,
            ),
            Phrase(_GROUND, {"gone_to_ground": True}, "gone to ground", gone_to_ground, Who.TARGET, "gone_to_ground"),
            Phrase(f"{NO} {_GROUND}", {"gone_to_ground": False}, about=Who.TARGET),
            Phrase("dug in|dugin|entrenched|in (foxholes|trenches)", {"dug_in": True}, "dug in", dug_in, Who.TARGET),
            Phrase(f"{NO} dug in", {"dug_in": False}, about=Who.TARGET),
            Phrase(f"from [{BEHIND}] ({_COVER}|{SOLID_THINGS})", about=Who.ATTACKER),
        ),
        topics=(
            Topic("long_range", "[long] range"),
            Topic("concealed", "concealed|concealment|cover"),
            Topic("gone_to_ground", _GROUND),
        ),
    )


MOVE = MOVING | Vocabulary((Phrase(f"{{distance}} ({INCHES})|drive~|roll~|out|into open"),))
TAKING_COVER = GOING_TO_COVER | Vocabulary(
    (
        Phrase(
            f"({english.TAKE}|{english.RUN_TO}|(drive~|advance~) (to|into|behind)) ({_COVER}|{SOLID_THINGS})"
            "|hide~|conceal~",
            {"into_cover": True},
            key=True,
        ),
    )
)
GOING_TO_GROUND = Vocabulary((Phrase(f"{_GROUND}|{english.GO_PRONE}|hunker~ down", key=True),))
DIGGING_IN = Vocabulary((Phrase("dig~ [in|foxholes]|entrench~", key=True),))
