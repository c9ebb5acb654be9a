"""The disadvantages that have a self-control number. A sheet keeps one among its skills: `Bad Temper 12`."""

from rules.core.base.text import name_key

SELF_CONTROL = "Self-control"
NUMBERS = (6, 9, 12, 15)
_KNOWN = """
    Bad Temper, Berserk, Bloodlust, Bully, Charitable, Chronic Depression, Compulsive Behavior, Compulsive Carousing,
    Compulsive Gambling, Compulsive Generosity, Compulsive Lying, Compulsive Spending, Confused, Cowardice, Curious,
    Gluttony, Greed, Gullibility, Honesty, Impulsiveness, Indecisive, Jealousy, Kleptomania, Lecherousness, Loner,
    Miserliness, Nightmares, Obsession, On the Edge, Overconfidence, Phobia, Post-Combat Shakes, Pyromania, Sadism,
    Selfish, Selfless, Short Attention Span, Sleepwalker, Split Personality, Trickster, Truthfulness,
    Uncontrollable Appetite, Xenophilia
"""
_NAMES = [SELF_CONTROL, *(name.strip() for name in _KNOWN.split(","))]
_KEYS = frozenset(map(name_key, _NAMES))
AS_PRINTED = rf"\b((?:{'|'.join(_NAMES)})(?: ?\([^\d()]+\))?) ?\((?:CR:? ?)?(6|9|12|15)(?: or less)?\)"
"""A name and its number, as in `Bad Temper (12)`."""


def is_self_control(title: str) -> bool:
    return name_key(title.partition("(")[0]) in _KEYS


def title_for(trait: str) -> str:
    """What a sheet calls a trait that has such a number, so that it is known for one."""
    return trait if is_self_control(trait) else f"{SELF_CONTROL} ({trait})"
