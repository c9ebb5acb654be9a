"""The skills of the Basic Set, each with its attribute and defaults. The figures are the GCS library's."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.core.base.text import name_key

ATTRIBUTES_BY_SPELLING = {name.lower(): name for name in ("ST", "DX", "IQ", "HT", "Will", "Per")}
_BY_ATTRIBUTE_AND_DEFAULTS = {
    ("DX", "DX-3"): "Dropping, Throwing",
    ("DX", "DX-4"): """
        Beam Weapons, Bicycling, Crossbow, Garrote, Gunner, Guns, Innate Attack, Knife, Knot-Tying, Leatherworking,
        Liquid Projector, Parachuting, Sewing, Shield, Thrown Weapon, Typing
    """,
    ("DX", "DX-5"): """
        Axe/Mace, Battlesuit, Bow, Broadsword, Climbing, Cloak, Combat Art, Combat Sport, Dancing, Diving Suit,
        Environment Suit, Erotic Art, Filch, Force Sword, Force Whip, Jitte/Sai, Lance, Main-Gauche, Mount,
        NBC Suit, Polearm, Rapier, Riding, Saber, Shortsword, Smallsword, Spear, Spear Thrower, Sports, Staff,
        Tonfa, Two-Handed Axe/Mace, Two-Handed Sword, Vacc Suit, Whip
    """,
    ("DX", "DX-6"): """
        Acrobatics, Aerobatics, Aquabatics, Blowpipe, Body Sense, Escape, Flail, Kusari, Monowire Whip, Pickpocket,
        Sling, Two-Handed Flail
    """,
    ("DX", "DX-5, HT-5"): "Free Fall",
    ("DX", "DX-5, IQ-5"): "Boating, Driving, Stealth",
    ("DX", "IQ-6"): "Piloting, Submarine",
    ("DX", ""): """
        Bolas, Boxing, Brawling, Fast-Draw, Fire Eating, Forced Entry, Immovable Stance, Judo, Jumping, Karate,
        Lasso, Light Walk, Net, Parry Missile-Weapons, Push, Sleight of Hand, Stage Combat, Sumo Wrestling,
        Throwing Art, Wrestling
    """,
    ("IQ", "IQ-4"): """
        Airshipman, Camouflage, Carpentry, Computer Operation, Current Affairs, First Aid, Games, Gardening,
        Gesture, Hobby Skill, Housekeeping, Makeup, Masonry, Panhandling, Savoir-Faire, Seamanship, Spacer,
        Submariner
    """,
    ("IQ", "IQ-5"): """
        Acting, Administration, Animal Handling, Architecture, Armoury, Artillery, Bartender, Cartography,
        Connoisseur, Cooking, Criminology, Disguise, Electrician, Electronics Operation, Electronics Repair,
        Explosives, Falconry, Farming, Fast-Talk, Fortune-Telling, Forward Observer, Freight Handling, Gambling,
        Group Performance, Hazardous Materials, Heraldry, Holdout, Interrogation, Leadership, Lockpicking,
        Machinist, Mechanic, Merchant, Meteorology, Occultism, Packing, Performance, Photography, Poetry, Politics,
        Professional Skill, Propaganda, Prospecting, Public Speaking, Research, Scuba, Shadowing, Smith, Smuggling,
        Soldier, Streetwise, Teaching, Teamster, Traps, Weather Sense, Writing
    """,
    ("IQ", "IQ-6"): """
        Accounting, Anthropology, Archaeology, Artist, Astronomy, Biology, Chemistry, Counterfeiting, Diagnosis,
        Diplomacy, Economics, Forensics, Forgery, Geography, Geology, History, Intelligence Analysis, Jeweler, Law,
        Literature, Market Analysis, Mathematics, Mimicry, Naturalist, Pharmacy, Philosophy, Physics, Physiology,
        Poisons, Psychology, Shiphandling, Sociology, Strategy, Tactics, Theology
    """,
    ("IQ", "IQ-7"): "Physician, Thaumatology",
    ("IQ", ""): """
        Alchemy, Area Knowledge, Bioengineering, Brain Hacking, Brainwashing, Breaking Blow, Computer Hacking,
        Computer Programming, Cryptography, Engineer, Expert Skill, Finance, Flying Leap, Herb Lore, Hidden Lore,
        Hypnotism, Invisibility Art, Linguistics, Metallurgy, Musical Composition, Musical Influence,
        Musical Instrument, Navigation, Paleontology, Pressure Points, Pressure Secrets, Religious Ritual,
        Ritual Magic, Speed-Reading, Surgery, Symbol Drawing, Ventriloquism, Veterinary, Weird Science, Zen Archery
    """,
    ("HT", "HT-3"): "Sex Appeal",
    ("HT", "HT-4"): "Carousing, Singing, Swimming",
    ("HT", "HT-5"): "Flight, Hiking, Running",
    ("HT", "HT-6"): "Skating, Skiing",
    ("HT", ""): "Body Control, Breath Control, Kiai, Lifting",
    ("Will", "Will-5"): "Intimidation, Mind Block",
    ("Will", "Will-6"): "Dreaming, Exorcism, Meditation",
    ("Will", ""): """
        Autohypnosis, Captivate, Enthrallment, Mental Strength, Persuade, Power Blow, Suggest, Sway Emotions
    """,
    ("Per", "Per-4"): "Fishing, Scrounging",
    ("Per", "Per-5"): "Observation, Search, Survival, Tracking, Urban Survival",
    ("Per", "Per-6"): "Detect Lies, Esoteric Medicine",
    ("Per", "Per-10"): "Lip Reading",
    ("Per", ""): "Blind Fighting, Body Language",
}
BRAWLING, BOXING, KARATE, JUDO, SUMO, WRESTLING = "Brawling", "Boxing", "Karate", "Judo", "Sumo", "Wrestling"
UNARMED_SKILLS = (BRAWLING, BOXING, KARATE, JUDO, SUMO, WRESTLING)
ACROBATICS, SHIELD = "Acrobatics", "Shield"
HIGHEST_FOR_A_DEFAULT = 20
"""An attribute counts as no more than this."""


class Skill(NamedTuple):
    name: str
    attribute: str
    defaults: tuple[tuple[str, int], ...]
    """Each is an attribute and its modifier. A skill with none cannot be tried untrained."""


SKILLS = {
    name_key(name): Skill(
        name.strip(), attribute, tuple((each, int(modifier)) for each, modifier in re.findall(r"(\w+)(-\d+)", defaults))
    )
    for (attribute, defaults), names in _BY_ATTRIBUTE_AND_DEFAULTS.items()
    for name in names.split(",")
}


@lru_cache(maxsize=4096)
def skill_called(title: str) -> Skill | None:
    """Guns for `Guns/TL8 (Rifle)`."""
    return SKILLS.get(name_key(re.split(r"\(|/TL", title)[0]))


def attribute_of(title: str) -> str:
    """Most skills are based on IQ, and so is any that is not known here."""
    skill = skill_called(title)
    return skill.attribute if skill else "IQ"
