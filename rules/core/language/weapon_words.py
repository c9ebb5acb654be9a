"""What players call a weapon other than by its name."""

import re

WEAPON_KINDS = {
    **dict.fromkeys(("pistol", "handgun", "sidearm", "revolver"), "pistol"),
    **dict.fromkeys(("rifle", "carbine"), "rifle"),
    **dict.fromkeys(
        ("shotgun", "shotty", "shottie", "scattergun", "boomstick", "12 gauge", "12 g", "12 ga"), "shotgun"
    ),
}
"""Each word, with the kind of gun that it means."""

_BLADES = "sword|katana|rapier|sabre|saber|cutlass|scimitar|falchion|gladius|claymore|machete"
_KNIVES = "knife|dagger|dirk|stiletto|bayonet|gauche"
_SUBMACHINE_GUNS = r"smg|submachine|uzi|\bmp \d+|thompson|tommy|\bp 90|\bsten|\bmac 1\d"

WEAPON_FAMILIES = {
    word: re.compile(rf"(?:{names})\b")
    for words, names in {
        "bow|arrow|arrows": r"(?<!cross)bow",
        "crossbow|xbow|bolt|quarrel": "crossbow|arbalest",
        "sword": _BLADES,
        "blade": f"{_BLADES}|{_KNIVES}|blade",
        "knife|dagger": _KNIVES,
        "axe|ax|hatchet": "axe|hatchet|tomahawk",
        "spear|javelin": "spear|javelin|pike|trident",
        "smg|submachine gun|sub machine gun|subgun": _SUBMACHINE_GUNS,
        "grenade|nade": "grenade",
    }.items()
    for word in words.split("|")
}
"""Further words for a weapon, each with what the name of such a weapon has in it."""
