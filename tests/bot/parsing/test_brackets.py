import pytest

from bot.parsing.posts import brackets_in


@pytest.mark.parametrize(
    ("post", "mechanics"),
    [
        ("[swing] [-2]", ["swing, -2"]),
        ("[swing][+10] [−1]", ["swing, +10, −1"]),
        ("[swing] [OOC: sorry] [1] and then [-2]", ["swing"]),
    ],
)
def test_a_bare_modifier_belongs_to_the_bracket_just_before_it(post, mechanics):
    assert [each.text for each in brackets_in(post)] == mechanics


@pytest.mark.parametrize("gap", ["", " ", "  ", "\n"])
def test_a_confirmed_reading_takes_the_place_of_all_the_brackets_that_it_was_made_from(gap):
    post = f"Ha! [clobber him]{gap}[+4 all-out]"
    [bracket] = brackets_in(post)
    assert bracket.read_as(post, "at Orc, +4") == "Ha! [clobber him, +4 all-out → at Orc, +4]"
