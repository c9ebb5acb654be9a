"""The words of a Flying Lead figure's actions."""

from rules.core.combat.actions import GOING_TO_COVER, MOVING, SOMETHING_ELSE
from rules.core.language import english
from rules.core.language.vocabulary import Phrase, Slot, Vocabulary
from rules.flying_lead.attack_phrases import COVERS
from rules.flying_lead.declarations import Cover

_DICE = "(die|dice|d 6|d)"
_WITH = "[with|on|using|rolling|x]"
_IN_VIEW = (
    "(in|into|within|through|across) [plain|full|clear] (view|sight|los|line of (sight|fire)) of"
    "|(seen|watched|spotted) by|visible to"
)

ANY_DEED = Vocabulary(
    (
        Phrase(
            f"activate~ {_WITH} {{dice}} [{_DICE}]|[activate~] {_WITH} {{dice}} {_DICE} [activation]",
            example="activate 2",
            meaning="Rolls the activation first, and goes on if it wins enough actions",
        ),
        Phrase(
            _IN_VIEW,
            example="in view of Ann",
            meaning="Those on Overwatch who see you do it, and so fire",
            introduces="watchers",
        ),
    ),
    {"dice": Slot()},
    nouns={"dice": "numbers of dice"},
)

SEEN_AT = Vocabulary((Phrase("[range] band {seen_at}"),), {"seen_at": Slot()})
SIGHTING = Vocabulary((Phrase(_IN_VIEW, introduces="watchers", key=True), Phrase("overwatch|flee~|move~"))) | SEEN_AT

ACTIVATING = Vocabulary(
    (
        Phrase(f"(activate~|activation) [{_WITH} {{dice}} [{_DICE}]] [for]", introduces="group", key=True),
        Phrase("[give~] [group] order~ [to]|[as] group [activation|order] [of|with|for]", introduces="group", key=True),
        Phrase(f"roll~ [for] activation|roll~ {{dice}} {_DICE}", key=True),
        Phrase(f"{_WITH} {{dice}} {_DICE} [for]|(with|on) {{dice}}", introduces="group"),
        Phrase("[whole] (fireteam|fire team|team)", {"fireteam": True}, "activate fireteam with 2 dice"),
    ),
    {"dice": Slot()},
    nouns={"dice": "numbers of dice"},
)

RECOVERING = Vocabulary(
    (
        Phrase("[try~ to|attempt~ to] (recover~|rally|rallies)|pull~ (myself|himself|herself) together", key=True),
        Phrase(english.STAND_UP, {"stand": True}, "recover and stand"),
        Phrase("(stay~|remain~) (prone|down)", {"stand": False}),
        Phrase("shaken|gone to ground"),
    )
)

CHANGING_POSTURE = Vocabulary(
    (
        Phrase(english.GO_PRONE, {"prone": True}, key=True),
        Phrase(english.STAND_UP, {"prone": False}, "stand up", key=True),
    ),
    nouns={"prone": "postures"},
)

_THEN_PRONE = Phrase(english.GO_PRONE, {"prone": True})
MOVE = MOVING | Vocabulary((_THEN_PRONE, Phrase("[one] (short|medium|long) [stick|move]|out|[into] open [ground]")))

TAKING_COVER = GOING_TO_COVER | Vocabulary(
    (
        Phrase(f"{english.TAKE} cover", key=True),
        *(
            Phrase(f"{english.TAKE} ({words})", {"cover": cover}, f"take {cover}", key=True)
            for cover, words in COVERS.items()
        ),
        Phrase(english.RUN_TO, {"moves": True}),
        Phrase(english.LEAVE_COVER, {"cover": Cover.NONE}, "leave cover", key=True),
        _THEN_PRONE,
    ),
)

SETTING_OVERWATCH = Vocabulary(
    (
        Phrase("[go~ (on|into)|set~ [up]|enter~|on] (overwatch|over watch|ow)", key=True),
        Phrase("select fire|selective fire", {"select_fire": True}, "overwatch using select fire"),
    )
)

OTHER = SOMETHING_ELSE | Vocabulary((Phrase("[for] {actions} (action|actions)"),), {"actions": Slot()})
TESTING_MORALE = Vocabulary((Phrase("[test~|roll~|check~] morale [test|roll|check]", key=True),))
