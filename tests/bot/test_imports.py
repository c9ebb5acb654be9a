"""/sheet import and export, the armoury, and showing a large sheet."""

import re

import pytest

from tests.sheet_files import GCA, blade, eqp, gcs, gun, item
from tests.stored_games import contents, game_of

MISS = "dice 6 6 4\n"


@pytest.fixture
def upload(attach):
    return lambda name, data, member="gm": f"{member}> /sheet import {attach(name, data)}"


async def test_a_player_imports_a_sheet_and_is_told_what_is_not_applied(alley, upload):
    card = await alley.public(upload("m.gcs", gcs(traits=[{"name": "Gunslinger"}]), "cy"))
    assert all(part in card for part in ("Mara joins", "Pistol", "@cy", "Gunslinger"))
    assert "Mara misses Thug" in await alley.public(MISS + 'cy> /attack description:"Thug, 9 yd"')
    assert "not yours" in await alley.refused(upload("m.gcs", gcs(), "bob"))
    assert "Ivo 1 and Ivo 2 join" in await alley.public(upload("i.gca5", GCA) + " count:2")


async def test_importing_again_changes_the_sheet_and_keeps_the_fight(alley, upload):
    await alley.play(f"""
        {upload("m.gcs", gcs())} player:@cy
        gm> /turn start order:initiative
        {MISS} cy> /attack description:"Thug, 2 shots, 9 yd"
        gm> /gm set target:Mara changes:"HP -= 4"
        gm> /gm mark target:Mara marker:prone
        cy> /orders description:dodge
    """)
    before = await game_of(alley)
    assert "Mara is updated" in await alley.public(upload("m.gcs", gcs(hp=15)))
    after = await game_of(alley)
    old, new = before.characters[-1], after.characters[-1]
    assert (old.condition.injury, old.condition.spent, len(old.markers)) == (4, {"Pistol": 2}, 1)
    assert (new.sheet.max_hp, new.replace(sheet=old.sheet), after.fight) == (15, old, before.fight)
    await alley.play("gm> /gm undo")
    assert (await game_of(alley)).characters == before.characters


async def test_an_import_is_all_or_nothing(alley, upload):
    assert "Row 3, column B" in await alley.refused(upload("r.csv", b"name,ST\nCy,9\nDee,strong"))
    assert "not yours" in await alley.refused(upload("r.csv", b"name,ST\nCy,9\nBob,9", "ann"))
    assert "hide a character" in await alley.refused(upload("r.csv", b"name,hidden\nCy,yes", "ann"))
    assert "empty" in await alley.refused(upload("r.csv", b""))
    await alley.play("channel front\ngm> /game start system:m42")
    assert "another game than M42" in await alley.refused(upload("m.gcs", gcs()))


async def test_an_export_has_only_the_sheets_that_its_asker_may_see(alley, upload):
    await alley.play('gm> /sheet add name:Lurker stats:"ST 9" hidden:yes')
    [[theirs], [whole]] = [(await alley.play(f"{member}> /sheet export"))[0].files for member in ("ann", "gm")]
    assert (b"Ann" in contents(theirs), b"Lurker" in contents(theirs)) == (True, False)
    before = await game_of(alley)
    await alley.play(upload("roster.csv", contents(whole)))
    assert (await game_of(alley)).characters == before.characters


async def test_a_weapon_from_the_armoury_needs_only_a_skill(alley, upload):
    sword = item("Broadsword", blade("Swung", "sw+1 cut", level=0), blade("Thrust", "thr+1 cr", level=0))
    library = eqp(item("Auto Pistol, 9mm", gun(level=0)), item("Auto Pistol, .45", gun(level=0)), sword)
    assert "GM" in await alley.refused(upload("arms.eqp", library, "ann"))
    assert "gains 3 weapons" in await alley.public(upload("arms.eqp", library))
    assert await alley.offers("ann", "sheet weapon", "name", "auto") == ["Auto Pistol, .45", "Auto Pistol, 9mm"]
    card = await alley.public('ann> /sheet weapon name:"Auto Pistol, 9mm" stats:"skill 14, Acc 3"')
    assert all(part in card for part in ("14", "2d+2 pi", "Acc 3", "RoF 3"))
    await alley.play('ann> /sheet weapon name:broadsword stats:"skill 12"')
    assert [each.skill for each in (await game_of(alley)).characters[0].sheet.called("Broadsword")] == [12, 12]
    assert "9mm" in await alley.refused('bob> /sheet weapon name:auto stats:"skill 12"')
    assert "skill is needed" in await alley.refused('bob> /sheet weapon name:Broadsword stats:"ST 9"')


async def test_a_large_sheet_is_paged_and_its_modes_are_chosen_by_word(alley, upload):
    skills = [{"name": f"Lore of Kingdom {nth}", "calc": {"level": 12}} for nth in range(100)]
    guns = [item(f"Phaser {nth}", *map(gun, ("Kill", "Stun", "Heat"))) for nth in range(10)]
    await alley.play(upload("m.gcs", gcs(skills=skills, equipment=guns), "cy"))
    pages = await alley.play("cy> /sheet show")
    while "Next" in pages[-1].buttons:
        pages += await alley.play("cy> [Next]")
    whole = "\n".join(page.text for page in pages)
    assert max(len(page.text) for page in pages) <= 1250
    assert ("HP 12/12" in pages[0].text, "Phaser 9" in pages[0].text) == (True, True)
    assert (len(re.findall(r"Kingdom \d+ 12", whole)), len(re.findall(r"Phaser \d \(", whole))) == (100, 30)
    assert len(await alley.refused('cy> /attack description:"Thug, 9 yd"')) < 400
    assert "Phaser 7 (Stun)" in await alley.public(MISS + 'cy> /attack description:"phaser 7 stun at Thug, 9 yd"')


async def test_a_text_file_is_a_stat_block_unless_it_has_a_rosters_header(alley, upload):
    block = b"ST 15; DX 11; Parry: N/A\r\nBite (13): 1d cutting. Reach C.\r\nTraits: Amphibious."
    card = await alley.public(upload("marsh_hound.txt", block))
    assert all(part in card for part in ("marsh hound joins", "Bite", "Amphibious"))
    assert "Cy joins" in await alley.public(upload("r.txt", b"name,ST\nCy,9"))


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("bestiary", b"%PDF-1.7", "a PDF"),
        ("army.rosz", b"PK\x03\x04", "BattleScribe"),
        ("army.xml", b'<roster xmlns="http://www.battlescribe.net/schema/rosterSchema"/>', "BattleScribe"),
        ("actor.json", b'{"name": "Cy", "prototypeToken": {}}', "Foundry"),
    ],
)
async def test_a_kind_of_file_that_is_not_read_is_named(alley, upload, name, data, kind):
    assert kind in await alley.refused(upload(name, data))


async def test_a_typed_profile_names_what_has_no_rule(alley):
    await alley.play("channel front\ngm> /game start system:40k")
    assert "WS4 and I4" in await alley.public('gm> /sheet add name:Guard stats:"WS4 BS4 T4 I4"')
    card = await alley.public("gm> /sheet weapon of:Guard name:Gun stats:\"36'' S5 AP4 Heavy 3\"")
    assert all(part in card for part in ("shots 3", "range 36", "not applied: Heavy"))
    assert "WS" in await alley.refused('gm> /gm set target:Guard changes:"T 5, WS 5"')
