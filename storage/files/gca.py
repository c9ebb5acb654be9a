"""GURPS Character Assistant 5 files. The current loadout says what is carried and worn."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.gurps.printed.records import Default, Mode, Option, Place, Printed, Spell, Trait
from storage.files import gcs
from storage.files.uploads import LONGEST_TEXT, MOST_OPTIONS

_SAVE_AGAIN = "Open it in GCA 5, save it again, and upload that."
_ATTRIBUTES = {
    "ST": "st", "DX": "dx", "IQ": "iq", "HT": "ht", "Hit Points": "hp", "Fatigue Points": "fp", "Will": "will",
    "Perception": "per", "Basic Speed": "speed", "Basic Move": "move", "Size Modifier": "sm",
}  # fmt: skip
_SENSES = ("Vision", "Hearing", "Taste/Smell", "Touch")
_GROUPS = ("head", "body", "fullsuit", "skin", "all")
"""Entries in a GCA body that are groups of locations, and not locations themselves."""


def _parsed(data: bytes) -> Element:
    limits.VALUES.check(data.count(b"="))
    limits.ELEMENTS.check(data.count(b"<") - data.count(b"</"))
    depth = 0
    try:
        for event, element in iterparse(BytesIO(data), ("start", "end"), forbid_dtd=True):
            depth += 1 if event == "start" else -1
            limits.NESTING.check(depth)
            element.tag = element.tag.rpartition("}")[2]
    except DefusedXmlException as error:
        raise Refusal(f"That file declares XML entities or a DTD, which are refused. {_SAVE_AGAIN}") from error
    except (ParseError, ValueError, LookupError) as error:
        raise Refusal(f"That file is cut short or damaged. {_SAVE_AGAIN}") from error
    if element.tag == "character":
        raise Refusal(f"That file is in GCS’s XML format, which is too old. {gcs.SAVE_AGAIN}")
    character: Element | None = element.find("character")
    if element.tag != "gca5" or character is None or character.find("traits/attributes/trait") is None:
        raise Refusal("That XML file is not a GCA 5 character. Upload the .gca5 file that GCA saves.")
    return character


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()[:LONGEST_TEXT]


def _number(element: Element | None, path: str) -> float | None:
    found = (
        re.fullmatch(r"-?\d{1,9}(?:\.\d+)?", _text(element, path).replace(",", ".")) if element is not None else None
    )
    return float(found[0]) if found else None


def _title(trait: Element) -> str:
    return f"{_text(trait, 'name')} ({_text(trait, 'nameext')})".removesuffix(" ()")


def _level_name(element: Element, path: str) -> str:
    """What its level is called, such as `Very Fast` for Regeneration 4. A list that is a formula is not read."""
    names, level = " ".join(_text(element, path).split()), int(_number(element, "level") or 0)
    each = next(csv.reader([names], skipinitialspace=True)) if names[:1] not in "#%" else []
    return each[level - 1].strip(" []") if 0 < level <= len(each) else ""


def _options(trait: Element) -> list[Option]:
    modifiers = trait.findall("modifiers/modifier")[:MOST_OPTIONS]
    return [
        Option(
            _text(each, "name"),
            _text(each, "nameext") or _level_name(each, "levelnames"),
            int(_number(each, "level") or 0),
        )
        for each in modifiers
    ]


def _trait(trait: Element) -> Trait:
    """A self-control number is one of its modifiers: `12 or less`."""
    level, called = _number(trait, "level"), _level_name(trait, "calcs/levelnames")
    options = [*_options(trait), *([Option(called)] if called else [])]
    controls = (each for each in trait.iterfind("modifiers/modifier") if _text(each, "group") == "Self-Control")
    numbers = (re.search(r"\b(6|9|12|15) or less", _text(each, "name")) for each in controls)
    number = next((int(found[1]) for found in numbers if found), 0)
    return Trait(_title(trait), None if level is None else int(level), options, self_control=number)


def _default(mode: Element) -> list[Default]:
    """The one that GCA chose, which it writes as `"SK:Brawling"-2`."""
    found = re.fullmatch(r'"?(?:[A-Z]{2}:)?([^"]+?)"?(?: ?([+-]) ?(\d{1,3}))?', _text(mode, "charskillused"))
    return [Default(found[1], int(found[2] + found[3]) if found[2] else 0)] if found else []


def _modes(trait: Element, *, innate: bool = False, stowed: bool = False) -> Iterator[Mode]:
    modes = trait.findall("attackmodes/attackmode")
    if not modes:
        return
    title, options = _title(trait), _options(trait) if innate else []
    weight = (_number(trait, "weight") or 0) / max(1, _number(trait, "count") or 1)
    for mode in modes:
        amount, kind, divisor = (_text(mode, f"char{tag}") for tag in ("damage", "damtype", "armordivisor"))
        if amount in ("", "0d") and not kind:
            continue  # GCA keeps a row like this for every roll that a trait allows.
        yards = (_text(mode, "charrangehalfdam"), _text(mode, "charrangemax"))
        distances = "/".join(each for each in yards if each not in ("", "0"))
        muscle, radius = re.match("thr|sw", _text(mode, "damage")), _number(mode, "charradius")
        score, letters = _text(mode, "charparryscore"), re.sub("[^UF]", "", _text(mode, "charparry"))
        yield Mode(
            item=title,
            usage=_text(mode, "name"),
            ranged=bool(distances) or (not _text(mode, "charreach") and bool(_text(mode, "charrof"))),
            level=int(_number(mode, "charskillscore") or 0),
            damage=f"{amount}{'' if divisor in ('', '1') else f'({divisor})'} {kind}",
            accuracy=_text(mode, "characc"),
            range=distances,
            rate=_text(mode, "charrof"),
            shots=_text(mode, "charshots"),
            bulk=_text(mode, "charbulk"),
            recoil=_text(mode, "charrcl"),
            strength=_text(mode, "charminst"),
            malfunction=_text(mode, "charmalf"),
            reach=_text(mode, "charreach"),
            parry=score + letters if score.isdigit() else score,
            block=_text(mode, "charblockscore"),
            muscle=muscle[0] if muscle else "",
            defaults=_default(mode),
            options=[Option("Area Effect", f"{radius:.0f} yd"), *options] if radius else options,
            weight=weight,
            innate=innate,
            stowed=stowed,
        )


def _levels(learnt: Iterable[Element]) -> dict[str, int]:
    return {_title(each): int(level) for each in learnt if (level := _number(each, "level"))}


def _spell(trait: Element) -> Spell:
    """GCA writes the upkeep after the cost, as in `4/2` or `3/H`, and the resistance in the class: `Regular/R-HT`."""
    kind, _, resist = _text(trait, ".//class").partition("R-")
    cost = _text(trait, ".//castingcost")
    is_a_fraction = "area" in kind.lower() and re.fullmatch(r"1/(?:[2-9]|\d\d+)", cost)
    both = None if is_a_fraction else re.fullmatch(r"(.+)/(\d+|[HS])(#?)", cost)
    return Spell(
        _title(trait),
        int(_number(trait, "level") or 0),
        kind.strip("/ "),
        both[1] + both[3] if both else cost,
        both[2] if both else "",
        _text(trait, ".//time"),
        _text(trait, ".//duration"),
        resist,
        list(_modes(trait, innate=True)),
    )


def _key(name: str) -> str:
    return name.lower().replace(" ", "").replace("feet", "foot").removesuffix("s")


def _places(character: Element, loadout: Element) -> Iterator[Place]:
    """The hit locations and their DR. Each loadout may have its own body, and an older file has no table of rolls."""
    items = loadout.findall("body/bodyitem") or character.findall("body/bodyitem")
    dr = {_key(_text(item, "name")): _text(item, "dr").replace("[note]", "") for item in items}
    path = "hitlocationtable/hitlocationline"
    lines = loadout.findall(path) or character.findall(path)
    for line in lines:
        name, penalty = _text(line, "location"), _number(line, "penalty")
        keys = (_key(name), re.sub("left|right|fore|hind|mid", "", _key(name)), "torso" if name == "Vitals" else "all")
        worn = next((dr[key] for key in keys if key in dr), "")
        yield Place(name, "", _text(line, "roll"), None if penalty is None else int(penalty), worn)
    if not lines:
        for item in items:
            if _key(name := _text(item, "name")) not in _GROUPS:
                yield Place(name, dr=dr[_key(name)])


def read_sheet(data: bytes) -> Printed:
    character = _parsed(data)
    attributes = character.findall("traits/attributes/trait")
    scores = {_text(each, "name"): score for each in attributes if (score := _number(each, "score")) is not None}
    current = _text(character, "currentloadout")
    loadout = next((each for each in character.iterfind("loadouts/loadout") if _text(each, "name") == current), None)

    equipment = character.findall("traits/equipment/trait")
    packed = {item.get("idkey") for item in loadout.iterfind("items/item")} if loadout is not None else None
    carried = [each for each in equipment if packed is None or each.get("idkey") in packed]
    in_loadout = set(carried)
    weight = sum(_number(each, "weight") or 0 for each in carried) if loadout is None else _number(loadout, "weight")
    skills, spells = character.findall("traits/skills/trait"), character.findall("traits/spells/trait")
    kinds = ("advantages", "perks", "disadvantages", "quirks", "features")
    traits = [trait for kind in kinds for trait in character.iterfind(f"traits/{kind}/trait")]
    places = list(_places(character, character if loadout is None else loadout))
    split = dict.fromkeys(place.dr for place in places if "/" in place.dr)

    notes = [f"GCA does not say what DR {listed(split)} is split by, so check the DR above"] if split else []
    return Printed(
        name=_text(character, "name"),
        attributes={field: scores[name] for name, field in _ATTRIBUTES.items() if name in scores},
        dodge=int(scores["Dodge"]) if "Dodge" in scores else None,
        db=max(0, int(_number(loadout, "shielddb") or 0)),
        db_is_counted=bool(_number(character, "settings/applydbtoactivedefenses")),
        carried=weight or 0,
        basic_lift=scores.get("Basic Lift", 0),
        modes=[
            *(mode for each in carried for mode in _modes(each)),
            *(mode for each in (*traits, *attributes, *skills) for mode in _modes(each, innate=True)),
            *(mode for each in equipment if each not in in_loadout for mode in _modes(each, stowed=True)),
        ],
        skills=_levels(skills),
        spells=[_spell(each) for each in spells if _number(each, "level")],
        senses={name: int(scores[name]) for name in _SENSES if name in scores},
        traits=[*map(_trait, traits)],
        places=places,
        notes=notes,
    )
