import pytest

from bot.parsing.name_index import plural, singulars


@pytest.mark.parametrize(
    ("one", "many"),
    [("swordsman", "swordsmen"), ("human", "humans"), ("harpy", "harpies"), ("monkey", "monkeys"), ("wolf", "wolves")],
)
def test_a_plural_is_spelt_as_in_english_and_is_read_back(one, many):
    assert plural(one) == many
    assert one in singulars(many)
