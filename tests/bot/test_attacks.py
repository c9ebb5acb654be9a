"""Attacks from command to card, and the question to the defender."""

ANN_HITS_BOB = """
    dice 3 3 3
    ann> /attack description:"M4 at Bob's torso, 10 yd"
"""


async def test_a_burst_from_the_attack_roll_to_the_knockdown(alley):
    card = await alley.public("""
        dice 3 4 1  5 4 3  3 3 4  4 4 4 3  4 4 4  3 3 3 4  6 4 2
        ann> /attack description:"3 shots at Thug with the M4, 40 yd, aimed 2 s"
    """)
    assert card.splitlines() == [
        "Ann hits Thug twice · M4, 3 rounds, 40 yd",
        "Needs 11 · skill 13, aimed 2 s +5, medium range −7",
        "🎲 3 4 1 = 8, made by 3 · Rcl 2 → 2 hits",
        "Thug dodges on 8 · 🎲 5 4 3 = 12, fails",
        "Torso · 17 − DR 4 → 13, major wound",
        "Left arm · 15 → 7, crippled",
        "Knockdown on 10 · 🎲 6 4 2 = 12, fails",
        "Thug HP −8/12 · Stunned · Prone · Left arm crippled · Shock 4",
        "M4 28/31 · #7",
    ]
    details = await alley.private("bob> [Details]")
    for dice in ("3 3 4 = 10, torso", "4 4 4 3 → 17", "4 4 4 = 12, left arm", "3 3 3 4 → 15", "by @ann"):
        assert dice in details


async def test_a_players_character_is_asked_with_a_ping_and_buttons(alley):
    [card] = await alley.play(ANN_HITS_BOB)
    assert (card.pings, card.buttons) == (["bob"], ["Dodge (9)", "Dodge and drop (12)", "No defence", "Details"])
    assert "Waiting for @bob" in await alley.private("gm> /status")
    result, asked = await alley.play("dice 6 6 5  1 1 1 1\nbob> [Dodge]")
    assert "Bob HP 34/40" in result.text
    assert (result.pings, asked.edited, asked.buttons) == ([], True, ["Details"])


async def test_status_lists_the_answers_as_they_can_be_typed(alley):
    await alley.play(ANN_HITS_BOB)
    assert "/answer with Dodge · Dodge and drop · No defence" in await alley.private("bob> /status")
    assert "Bob dodges" in await alley.public('dice 4 4 4\nbob> /answer choice:"Dodge and drop (12)"')


async def test_only_the_defender_or_the_gm_can_answer_and_only_once(alley):
    await alley.play(ANN_HITS_BOB)
    assert "for Bob’s player, or the GM" in await alley.refused("ann> [Dodge]")
    assert "No question is waiting" in await alley.refused("ann> /answer choice:dodge")
    assert "another player’s" in await alley.refused("ann> /answer choice:dodge as:Bob")
    assert "not one of the answers" in await alley.refused("bob> /answer choice:parry")
    # With the edit refused, the buttons stay on the card, as they do on a client that has not caught up.
    alley.server.env.inject_error("PATCH", "/channels/*/messages/*", status=403, times=None)
    assert "Bob dodges" in await alley.public("dice 3 3 3\ngm> [Dodge]")
    assert "answered already" in await alley.refused("bob> [Dodge]")


async def test_an_armour_divisor_survives_a_day_and_a_restart(alley):
    card = await alley.public(f"""
        gm> /sheet weapon of:Ann name:M4 stats:"3d(2) pi"
        gm> /sheet edit name:Bob stats:"DR 8"
        {ANN_HITS_BOB}
        wait 25h
        restart
        dice 6 6 5  3 3 4
        bob> [Dodge]
    """)
    assert "10 − DR 4 → 6" in card


async def test_answer_takes_the_oldest_question(alley):
    await alley.play(f"""{ANN_HITS_BOB}
        dice 3 3 3
        gm> /attack description:"Bob's torso, 2 yd"
    """)
    assert "Ann hits Bob" in await alley.public('dice 1 1 1 1\nbob> /answer choice:"no defense"')
    assert "Thug hits Bob" in await alley.public("dice 1\nbob> /answer choice:none")


async def test_300_rounds_that_all_hit_make_one_condensed_card_with_the_right_total(alley):
    [card] = await alley.play(f"""
        gm> /sheet weapon of:Ann name:Minigun stats:"skill 100, 1d pi, RoF 300"
        gm> /sheet edit name:Thug stats:"HP 5000, torso DR 0"
        dice 3 3 3 {"3 3 3 2  4 4 4 3 " * 150}
        ann> /attack description:"minigun at Thug, full auto, 10 yd, +300, no defence"
    """)
    for line in ("Torso · 150 hits → 300", "Left arm · 150 hits → 450", "In all · 300 hits → 750", "HP 4250/5000"):
        assert line in card.text
    pages = await alley.play("ann> [Details]")
    while "Next" in pages[-1].buttons:
        pages += await alley.play("ann> [Next]")
    assert sum(page.text.count("Damage 1d pi") for page in pages) == 300


async def test_only_the_gm_can_force_and_the_card_says_so(alley):
    assert "Only this game’s GM" in await alley.refused('ann> /attack description:"Thug, 16 shots, 9 yd, force"')
    card = await alley.public('gm> /attack as:Ann description:"Thug, 16 shots, 9 yd, force"')
    assert "Forced by the GM · The M4 has RoF 15" in card
    assert "by @gm" in await alley.private("ann> [Details]")


async def test_a_member_acts_only_as_their_own_and_is_asked_which_of_several(alley):
    assert "the GM’s character" in await alley.refused("ann> /act description:wait as:Thug")
    assert "another player’s" in await alley.refused('ann> /attack description:"Bob shoots Thug, 5 yd"')
    assert "no character" in await alley.refused("cy> /act description:wait")
    assert "Thug waits" in await alley.public("gm> /act description:wait")
    await alley.play('ann> /sheet add name:Dog stats:"ST 9"')
    assert "Ann or Dog" in await alley.refused("ann> /act description:wait")
    assert "act as Dog" in await alley.private("ann> /sheet use name:dog")
    assert "Dog waits" in await alley.public("restart\nann> /act description:wait")
    assert "Ann waits" in await alley.public('ann> /act description:"Ann waits"')


async def test_a_refusal_gives_back_what_was_typed(alley):
    assert "You typed: M4 at Thgu, 20 yd" in await alley.private('ann> /attack description:"M4 at Thgu, 20 yd"')
