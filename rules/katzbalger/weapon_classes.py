"""The aim time table: each class of weapon with its range, and each sight."""

import re
from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, listed

AIM_COLUMNS = (0, 1, 2, 4, 6, 8)
"""The aim time of each column, in seconds. A row with fewer columns gains nothing from longer aim."""


class Frame(Enum):
    """A weapon's build, which is all that the other tables need to know of it."""

    PISTOL = auto()
    SMG = auto()
    LONG = auto()
    SAW = auto()
    HEAVY = auto()
    MOUNTED = auto()
    MELEE = auto()


class WeaponClass(NamedTuple):
    words: str
    """What the class is called. Words in brackets need not be typed, and those in round ones are not in its `name`."""
    frame: Frame
    yards: int | None
    per_level: float
    aim: tuple[int, ...]

    @property
    def name(self) -> str:
        return re.sub(r" \(.*\)|[][]", "", self.words)

    def is_called(self, typed: frozenset[str]) -> bool:
        return _bag(re.sub(r"\[.*?\]|\(.*\)", "", self.words)) <= typed <= _bag(self.words)


def _scope(power: str) -> str:
    return rf"{power}[ -]power(?:ed)? scope|scope,? (?:{power}[ -]power|\({power}[ -]power\))"


# fmt: off
CLASSES = tuple(WeaponClass(*row) for row in (
    #                                                               range: yards + this × L    At0  At1 At2 At4 At6 At8
    ("short pistol",                                         Frame.PISTOL,     5, 0.5, (  0,   2,  3)),
    ("[medium] pistol",                                      Frame.PISTOL,    10, 0.5, (  0,   2,  4)),
    ("heavy pistol",                                         Frame.PISTOL,    15, 0.5, ( -1,   2,  4,  5)),
    ("custom pistol",                                        Frame.PISTOL,    17, 1,   (  0,   2,  4,  5,  6)),
    ("heavy custom [pistol]",                                Frame.PISTOL,    18, 1,   ( -1,   1,  3,  4,  5,  6)),
    ("[short] SMG [with stock]",                             Frame.SMG,       30, 1,   ( -3,   0,  2,  4,  5)),
    ("[short] SMG without stock",                            Frame.SMG,       10, 0.5, ( -2,   0,  2)),
    ("long SMG [with stock]",                                Frame.SMG,       40, 1,   ( -4,  -1,  2,  5,  6)),
    ("long SMG without stock",                               Frame.SMG,       20, 0.5, ( -2,   0,  2)),
    ("rifle [with stock]",                                   Frame.LONG,      50, 1,   ( -5,  -1,  2,  5,  6,  7)),
    ("rifle without stock",                                  Frame.LONG,      30, 1,   ( -4,  -1,  2)),
    ("rifle on bipod (stock)",                               Frame.LONG,      70, 1.5, ( -7,  -3,  0,  3,  6, 10)),
    ("sniper [rifle]",                                       Frame.LONG,      60, 2,   ( -6,  -2,  0,  3,  6,  8)),
    ("sniper [rifle] on bipod",                              Frame.LONG,     120, 3,   (-10,  -4, -1,  3,  7, 13)),
    ("heavy sniper [rifle]",                                 Frame.HEAVY,     30, 3,   (-13,  -6, -2)),
    ("heavy sniper [rifle] on bipod",                        Frame.HEAVY,    200, 5,   (-16,  -6, -2,  2,  7, 12)),
    ("sawed-off [shotgun] (pistol)",                         Frame.LONG,      10, 1,   ( -2,   0,  2)),
    ("scatter [gun] (shotgun)",                              Frame.LONG,      10, 1,   ( -3,   0,  3,  4)),
    ("pistol grip [shotgun]",                                Frame.LONG,      30, 1,   ( -3,   0,  2)),
    ("bullpup [shotgun]",                                    Frame.LONG,      40, 1,   ( -3,   0,  3,  4)),
    ("[combat] shotgun (stock)",                             Frame.LONG,      40, 1,   ( -4,  -1,  3,  4)),
    ("long [barrel] shotgun",                                Frame.LONG,      50, 1.5, ( -6,  -2,  3,  4,  5)),
    ("SAW (MG)",                                             Frame.SAW,       60, 2,   ( -6,  -2,  0,  3)),
    ("SAW on bipod (MG)",                                    Frame.SAW,      100, 3,   ( -8,  -3,  1,  5,  7)),
    ("MG",                                                   Frame.HEAVY,     50, 2,   ( -8,  -3,  0,  2)),
    ("MG on bipod",                                          Frame.HEAVY,    120, 3,   (-10,  -4,  0,  4,  6)),
    ("MG steady",                                            Frame.HEAVY,     80, 3,   ( -6,  -1,  1,  2,  3)),
    ("HMG [on tripod] (MG)",                                 Frame.HEAVY,    200, 4,   (-18,  -4, -1,  3,  4)),
    ("HMG steady (MG)",                                      Frame.HEAVY,     75, 3,   ( -8,  -2,  0,  2,  3,  4)),
    ("GL",                                                   Frame.HEAVY,     75, 3,   ( -6,  -3,  0,  1,  2,  3)),
    ("rifle [borne] GL",                                     Frame.HEAVY,     60, 3,   ( -9,  -4, -1,  0,  1)),
    ("[rifle borne] RC",                                     Frame.HEAVY,    100, 4,   ( -9,  -4,  0,  2,  3)),
    ("RPG",                                                  Frame.HEAVY,    120, 4,   (-12,  -5, -2,  0,  2,  3)),
    ("main armour [borne] (gun)",                            Frame.MOUNTED,  300, 5,   (-30, -12, -4, -2, -1,  0)),
    ("heavy armour [borne] (gun)",                           Frame.MOUNTED,  250, 5,   (-18,  -5, -2,  1,  3,  5)),
    ("heavy [armour borne] one-handed (gun)",                Frame.MOUNTED,  160, 4,   (-24,  -8, -3,  0,  1)),
    ("medium armour [borne] (gun)",                          Frame.MOUNTED,  200, 5,   (-12,  -4,  0,  3,  5,  6)),
    ("medium [armour borne] one-handed (gun)",               Frame.MOUNTED,  100, 4,   (-16,  -5, -1,  1,  3,  4)),
    ("main turret (moto)",                                   Frame.MOUNTED, None, 0,   (-10,  -4, -2,  0,  4, 10)),
    ("heavy turret (moto)",                                  Frame.MOUNTED, None, 0,   ( -8,  -2, -2,  1,  5, 10)),
    ("medium turret (moto)",                                 Frame.MOUNTED, None, 0,   ( -6,  -1,  0,  3,  6)),
    ("light turret (moto)",                                  Frame.MOUNTED, None, 0,   ( -4,   0,  3,  6)),
    ("melee (weapon)",                                       Frame.MELEE,      0, 0,   (  0,)),
))

SIGHTS = {
    #                          as it may be typed                              At0 At1 At2 At4 At6 At8
    "aim point":              (r"aim ?point|red dot(?: sight)?",               ( 0,  1,  2,  2,  2,  2)),
    "low power scope":        (_scope("low"),                                  ( 0,  1,  2,  3,  3,  3)),
    "high power scope":       (_scope("high"),                                 (-1, 0,  1,  2,  4,  5)),
    "laser sight":            (r"laser(?: sight)?",                            ( 1,  2,  2,  2,  2,  2)),
    "advanced aiming system": (r"advanced aiming(?: system)?",                 (-1,  2,  3,  4,  5,  6)),
    "gun camera":             (r"gun ?cam(?:era)?",                            ( 0,  1,  2,  3,  3,  3)),
    "smart gun":              (r"smart ?gun",                                  ( 3,  3,  3,  3,  3,  3)),
}
# fmt: on

_SYNONYMS = {
    r"gl,? rl,? ?& ?rc": "",
    r"w/o|no(?= stock)|without": "without",
    r"w/ ?stock": "stock",
    r"w/|with|on|type|assault(?= rifle)": "",
    r"\d00 ?lbs?\.? ?\+?": "armour",
    r"handgun|revolver": "pistol",
    r"small(?= pistol)": "short",
    r"large(?= pistol)": "heavy",
    r"knife|sword|axe|club|spear|unarmed": "melee",
    r"turrets": "turret",
    r"(?:carbine ?& ?)?smg|carbine|sub ?machine ?gun": "smg",
    r"heavy machine ?gun": "hmg",
    r"machine ?gun": "mg",
    r"grenade launcher": "gl",
    r"recoilless(?: cannon)?": "rc",
    r"rocket launcher|tube|rl": "rpg",
    r"scattergun": "scatter",
    r"sawn": "sawed",
    r"armor": "armour",
    r"med\.?": "medium",
    r"hv\.?": "heavy",
    r"(?:1|one)[ -]handed": "one handed",
}
_MOUNTS = frozenset(("bipod", "tripod", "steady"))


def _bag(words: str) -> frozenset[str]:
    text = fold(words)
    for spellings, word in _SYNONYMS.items():
        text = re.sub(rf"\b(?:{spellings})(?![a-z])", f" {word} ", text)
    return frozenset(re.findall(r"[a-z]+", text))


_WORD = "|".join([*_SYNONYMS, *sorted({word for row in CLASSES for word in re.findall(r"\w+", row.words)})])
SIGHT_PATTERN = rf"(?:with (?:an? )?)?(?:{'|'.join(spellings for spellings, _ in SIGHTS.values())}|scope)"
FIT_PATTERN = r"(?:(?:auto )?gun )?(?:way )?too big(?: for (?:the )?shooter)?"
CLASS_PATTERN = rf"(?:{_WORD})(?:[ ,:(-]*(?<![a-z])(?!{SIGHT_PATTERN}|{FIT_PATTERN})(?:{_WORD})(?![a-z])\)?){{0,8}}"
BY_NAME = {row.name: row for row in CLASSES}


def class_called(typed: str) -> WeaponClass:
    bag = _bag(typed)
    if found := BY_NAME.get(typed) or next((row for row in CLASSES if row.is_called(bag)), None):
        return found
    fitting = [row for row in CLASSES if bag <= _bag(row.words) and ("without" in bag or "without" not in row.words)]
    if len(fitting) == 1 and len(bag) > 1:
        return fitting[0]
    near = [row.name for row in fitting] or [row.name for row in CLASSES if bag & _bag(row.words)]
    raise Refusal(f"“{typed}” is not one class of weapon. Say which: {listed(near or BY_NAME, 'or', most=50)}.")


def sight_called(typed: str) -> str:
    for name, (spellings, _) in SIGHTS.items():
        if re.search(spellings, fold(typed)):
            return name
    raise Refusal(f"A sight is one of {listed(SIGHTS, 'or')}.")


def on_mount(row: WeaponClass, mount: str) -> WeaponClass | None:
    """The same weapon's row on another mount, or on none."""
    bag = _bag(row.name) - _MOUNTS | _bag(mount)
    return next((other for other in CLASSES if other.is_called(bag)), None)


def at_aim_time(row: tuple[int, ...], seconds: int) -> int:
    """A row's modifier for so many seconds of aim. Between two columns the lower counts, so 3 s reads as 2 s."""
    return row[min(bisect_right(AIM_COLUMNS, seconds), len(row)) - 1]
