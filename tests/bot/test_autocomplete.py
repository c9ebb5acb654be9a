async def test_a_description_is_offered_as_typed_and_then_completed(alley):
    assert await alley.offers("ann", "attack", "description", "M4 at thu") == ["M4 at thu", "M4 at Thug"]
    assert await alley.offers("ann", "attack", "description", "M4 at Thug, move a") == [
        "M4 at Thug, move a",
        "M4 at Thug, move and attack",
    ]
    assert "Pistol" in await alley.offers("gm", "attack", "description", "p", **{"as": "Thug"})
    assert await alley.offers("ann", "act", "description", "rel") == ["rel", "reload", "reload fully"]


async def test_nothing_past_100_characters_is_offered(alley):
    assert await alley.offers("ann", "attack", "description", "x" * 97 + " th") == ["x" * 97 + " th"]
    assert await alley.offers("ann", "attack", "description", "x" * 101) == []


async def test_a_member_is_offered_only_the_characters_that_they_can_use(alley):
    assert await alley.offers("ann", "attack", "as", "") == ["Ann"]
    assert await alley.offers("gm", "attack", "as", "") == ["Ann", "Bob", "Thug", "Players", "all"]
    assert await alley.offers("ann", "sheet show", "name", "B") == ["Bob"]
    assert await alley.offers("gm", "sheet remove", "weapon", "", name="Ann") == ["M4"]


async def test_markers_settings_and_answers(alley):
    await alley.play('gm> /gm mark target:Thug marker:"On fire"\ndice 3 3 3\nann> /attack description:"Bob, 9 yd"')
    assert await alley.offers("gm", "gm mark", "marker", "sh") == ["Shock", "Shaken"]
    assert await alley.offers("gm", "gm mark", "marker", "Wet") == ["Wet"]
    assert await alley.offers("gm", "gm unmark", "marker", "", target="Thug") == ["On fire"]
    assert await alley.offers("gm", "game set", "setting", "ra") == ["range"]
    assert await alley.offers("gm", "game set", "value", "", setting="tables") == ["house", "book"]
    assert await alley.offers("bob", "answer", "choice", "") == [
        "Dodge",
        "Dodge and drop",
        "No defence",
        "Dodge, feverish",
        "Dodge and drop, feverish",
    ]


async def test_a_large_game_offers_25_and_no_game_offers_nothing(alley):
    await alley.play('gm> /sheet add name:Rat stats:"ST 1" count:400')
    assert len(await alley.offers("gm", "gm set", "target", "rat")) == 25
    await alley.play("channel lobby")
    assert await alley.offers("gm", "gm set", "target", "") == []


async def test_only_what_can_come_next_is_offered_and_the_likeliest_first(alley):
    await alley.play('gm> /sheet weapon of:Ann name:Sword stats:"skill 13, sw+1 cut, reach 1"')
    assert (await alley.offers("ann", "attack", "description", "M4 at "))[1] == "M4 at Thug"
    after_a_sword = await alley.offers("ann", "attack", "description", "Sword at Thug, ")
    assert "Sword at Thug, all-out" in after_a_sword
    assert not any(words in each for each in after_a_sword for words in ("M4", "Bob", "shots", "auto", "force"))
    assert "M4 at Thug, head, hand" not in await alley.offers("ann", "attack", "description", "M4 at Thug, head, ha")


async def test_groups_are_offered_even_of_a_name_that_is_plural_already(alley):
    await alley.play('gm> /sheet add name:Orc count:4 stats:"HP 10"\ngm> /sheet add name:Gaunts count:2 stats:"HP 5"')
    assert {"Orcs", "Gaunts", "Players", "all"} < {*await alley.offers("gm", "sheet edit", "name", "")}
    assert await alley.offers("gm", "gm mark", "target", "Ann, gau") == [
        "Ann, Gaunts 1",
        "Ann, Gaunts 2",
        "Ann, Gaunts",
    ]
    assert "Gaunts 2 HP 7/7" in await alley.public('gm> /sheet edit name:Gaunts stats:"HP 7"')
    assert "Orc 4 HP 7/7" in await alley.public('gm> /sheet edit name:"every orc" stats:"HP 7"')
