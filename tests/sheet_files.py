"""Small character files written for the tests, and the public samples where there are any."""

import csv
import json
import os
from pathlib import Path

import pytest

from bot.parsing import rosters
from rules.core.commands import imports
from storage.files import rosters as roster_files
from storage.files import sheets

SAMPLES = Path(folder) if (folder := os.environ.get("ENFILADE_SAMPLE_SHEETS")) else None
needs_samples = pytest.mark.skipif(not SAMPLES, reason="ENFILADE_SAMPLE_SHEETS is not set")


def sample_table(name):
    lines = (SAMPLES / name).read_text(encoding="utf-8").split("\n") if SAMPLES else []
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def roster(text, system):
    return rosters.read(*roster_files.read(text.encode() if isinstance(text, str) else text), system)


def exported(scene):
    return roster_files.written(rosters.rows_of(scene.game.characters, scene.system))


def admit(scene, *arrivals):
    return scene.change(lambda play: imports.admit(play, arrivals, None, handing_over=False))


def ten_megabytes(start, repeated, end):
    return start + repeated * ((10 * 2**20 - len(start + end)) // len(repeated)) + end


def gun(usage="", level=13, damage="2d+2 pi", **others):
    printed = {"accuracy": "2", "range": "150/1,850", "rate_of_fire": "3", "shots": "15+1(3)", "recoil": "2"}
    return {"id": "W1", "usage": usage, "calc": {"level": level, "damage": damage}, **printed, **others}


def blade(usage="Swung", damage="1d+2 cut", **worked):
    return {"id": "w1", "usage": usage, "reach": "1", "calc": {"level": 14, "damage": damage, "parry": "10", **worked}}


def item(name, *weapons, pounds=1, **others):
    weight = {"extended_weight": f"{pounds} lb"}
    return {"description": name, "equipped": True, "quantity": 1, "weapons": weapons, "calc": weight, **others}


def place(kind, name, rolls, penalty=0, **dr):
    return {"id": kind, "table_name": name, "hit_penalty": penalty, "calc": {"roll_range": rolls, "dr": dr}}


def trait(name, *options, **others):
    return {
        "name": name,
        "modifiers": [each if isinstance(each, dict) else {"name": each} for each in options],
        **others,
    }


def skill(name, level, **others):
    return {"name": name, "calc": {"level": level}, **others}


def gcs(hp=12, current=None, fp=(11, 11), **parts):
    """Mara: ST 11, Basic Lift 24 lb, Dodge 9, Move 6, and a pistol."""
    scores = {"st": 11, "dx": 13, "iq": 10, "ht": 11, "basic_speed": 6, "basic_move": 6}
    attributes = [{"attr_id": name, "calc": {"value": value}} for name, value in scores.items()]
    if fp:
        attributes.append({"attr_id": "fp", "calc": {"value": fp[0], "current": fp[1]}})
    sheet = {
        "version": 5,
        "profile": {"name": "Mara"},
        "attributes": [*attributes, {"attr_id": "hp", "calc": {"value": hp, "current": current or hp}}],
        "skills": [{"name": "Guns", "specialization": "Pistol", "calc": {"level": 13}}],
        "equipment": [item("Pistol", gun())],
        "calc": {"basic_lift": "24 lb", "dodge": [9, 8, 7, 6, 5]},
    }
    return json.dumps({name: part for name, part in (sheet | parts).items() if part is not None}).encode()


def from_gcs(**parts):
    return sheets.read("mara.gcs", gcs(**parts))


def notes(arrival):
    return "\n".join(arrival.notes)


def names(arrival):
    return [weapon.name for weapon in arrival.sheet.weapons]


def eqp(*rows):
    return json.dumps({"version": 5, "rows": rows}).encode()


GCA = """\ufeff<?xml version="1.0" encoding="utf-8"?>
<gca5 xmlns="gca5"><character>
  <name>Ivo</name><currentloadout>Patrol</currentloadout>
  <traits>
    <attributes>
      <trait><name>ST</name><score>12</score></trait>
      <trait><name>Hit Points</name><score>14</score></trait>
      <trait><name>Basic Speed</name><score>5,75</score></trait>
      <trait><name>Basic Lift</name><score>29</score></trait>
      <trait><name>Dodge</name><score>8</score></trait>
    </attributes>
    <advantages><trait><name>Hard to Kill</name><level>2</level></trait></advantages>
    <skills><trait><name>Guns</name><nameext>Rifle</nameext><level>14</level></trait></skills>
    <equipment>
      <trait idkey="1"><name>Rifle</name><attackmodes><attackmode>
        <chardamage>5d</chardamage><chararmordivisor>2</chararmordivisor><chardamtype>pi</chardamtype>
        <characc>5</characc><charrangehalfdam>500</charrangehalfdam><charrangemax>3500</charrangemax>
        <charrof>12</charrof><charrcl>2</charrcl><charskillscore>14</charskillscore>
      </attackmode></attackmodes></trait>
      <trait idkey="2"><name>Axe</name><attackmodes><attackmode>
        <chardamage>1d+4</chardamage><chardamtype>cut</chardamtype><charreach>1</charreach>
      </attackmode></attackmodes></trait>
    </equipment>
  </traits>
  <loadouts><loadout>
    <name>Patrol</name><weight>40</weight><items><item idkey="1"/></items>
    <body>
      <bodyitem><name>Torso</name><dr>12/5*</dr></bodyitem>
      <bodyitem><name>Arms</name><dr>0</dr></bodyitem>
      <bodyitem><name>Legs</name><dr>0</dr></bodyitem>
    </body>
  </loadout></loadouts>
</character></gca5>
""".encode()


def from_gca(*edits):
    """Ivo, with each pair's second text put before its first."""
    text = GCA.decode()
    for before, added in edits:
        text = text.replace(before, added + before, 1)
    return sheets.read("ivo.gca5", text.encode())


def xml(tag, *inner, **fields):
    return f"<{tag}>{''.join(f'<{name}>{text}</{name}>' for name, text in fields.items())}{''.join(inner)}</{tag}>"
