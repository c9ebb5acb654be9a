import pytest

from bot.parsing.posts import brackets_in
from rules.core.base.refusal import Refusal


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


@pytest.mark.parametrize(
    ("post", "mechanics"),
    [
        ("Boom. [4d [2d] cr ex] and [Stealth]", ["4d [2d] cr ex", "Stealth"]),
        ("[OOC] late, sorry [/OOC] [OOC: brb] [b]Now[/b] [swing]", ["swing"]),
        ("An open [ bracket, and then [[swing]]", ["swing"]),
        ("> Bo: [swing]\n[quote=Bo][kick][/quote] ~~[punch]~~ [sic] [Round 2] [HP 9/12, FP 3/10] [aim]", ["aim"]),
        ("[swing at Orc] [+4 all-out] [Location: neck] [Per]", ["swing at Orc, +4 all-out, Location: neck", "Per"]),
        ("See [the map](https://example.com). [/act aim]", ["aim"]),
    ],
)
def test_the_mechanics_are_the_outermost_brackets_that_are_not_talk_or_markup(post, mechanics):
    assert [each.text for each in brackets_in(post)] == mechanics


def test_too_many_brackets_are_refused():
    with pytest.raises(Refusal, match="past the limit"):
        brackets_in("[3d6]" * 100)
