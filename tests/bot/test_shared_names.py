async def test_in_prose_a_word_of_both_a_friends_name_and_a_weapons_is_the_weapon(alley):
    await alley.play("""
        gm> /sheet add name:"Sam Colt" player:@sam stats:"ST 10"
        gm> /sheet weapon of:Ann name:"Colt Python" stats:"skill 14, 2d pi"
    """)
    offer = await alley.refused('ann> /attack description:"grinning, I empty the colt into the thug, 2 yd"')
    assert "Is this it? · Ann at Thug · /attack Colt Python" in offer
