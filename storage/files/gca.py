"""GURPS Character Assistant 5 files. The current loadout says what is carried and worn."""

import re
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.gurps.printed.records import Mode, Place, Printed, Trait
from storage.files import gcs
from storage.files.uploads import LONGEST_TEXT

_SAVE_AGAIN = "Open it in GCA 5, save it again, and upload that."
_ATTRIBUTES = {
    "ST": "st", "DX": "dx", "IQ": "iq", "HT": "ht", "Hit Points": "hp", "Fatigue Points": "fp", "Will": "will",
    "Perception": "per", "Basic Speed": "speed", "Basic Move": "move", "Size Modifier": "sm",
}  # fmt: skip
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


def _modes(trait: Element) -> Iterator[Mode]:
    for mode in trait.iterfind("attackmodes/attackmode"):
        amount, kind, divisor = (_text(mode, f"char{tag}") for tag in ("damage", "damtype", "armordivisor"))
        if amount in ("", "0d") and not kind:
            continue  # GCA keeps a row like this for every roll that a trait allows.
        reach = "/".join(filter(None, [_text(mode, "charrangehalfdam"), _text(mode, "charrangemax")]))
        yield Mode(
            item=_title(trait),
            usage=_text(mode, "name"),
            ranged=bool(reach) or (not _text(mode, "charreach") and bool(_text(mode, "charrof"))),
            level=int(_number(mode, "charskillscore") or 0),
            damage=f"{amount}{'' if divisor in ('', '1') else f'({divisor})'} {kind}",
            accuracy=_text(mode, "characc"),
            range=reach,
            rate=_text(mode, "charrof"),
            shots=_text(mode, "charshots"),
            bulk=_text(mode, "charbulk"),
            recoil=_text(mode, "charrcl"),
            strength=_text(mode, "charminst"),
            malfunction=_text(mode, "charmalf"),
            reach=_text(mode, "charreach"),
            parry=_text(mode, "charparryscore"),
            block=_text(mode, "charblockscore"),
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
    stowed = [_title(each)[:80] for each in equipment if each not in in_loadout and any(_modes(each))]
    weight = sum(_number(each, "weight") or 0 for each in carried) if loadout is None else _number(loadout, "weight")
    learnt = [*character.iterfind("traits/skills/trait"), *character.iterfind("traits/spells/trait")]
    kinds = ("advantages", "perks", "disadvantages", "quirks", "features")
    traits = [trait for kind in kinds for trait in character.iterfind(f"traits/{kind}/trait")]
    places = list(_places(character, character if loadout is None else loadout))
    split = dict.fromkeys(place.dr for place in places if "/" in place.dr)

    notes = []
    if stowed:
        notes.append(f"Not in the {current[:80]} loadout, so left out: {listed(stowed, most=100)}")
    if split:
        notes.append(f"GCA does not say what DR {listed(split)} is split by, so check the DR above")
    return Printed(
        name=_text(character, "name"),
        attributes={field: scores[name] for name, field in _ATTRIBUTES.items() if name in scores},
        dodge=int(scores["Dodge"] + (_number(loadout, "shielddb") or 0)) if "Dodge" in scores else None,
        carried=weight or 0,
        basic_lift=scores.get("Basic Lift", 0),
        modes=[mode for trait in (*carried, *traits, *attributes, *learnt) for mode in _modes(trait)],
        skills={_title(each): int(level) for each in learnt if (level := _number(each, "level"))},
        traits=[
            Trait(
                _title(each),
                int(_number(each, "level") or 1),
                [_text(option, "name") for option in each.iterfind("modifiers/modifier")],
            )
            for each in traits
        ],
        places=places,
        notes=notes,
    )
