import pytest

from tests import conformance
from tests.bot.deck import DECK
from tests.conftest import staged
from tests.thoroughness import IS_THOROUGH


@pytest.fixture
async def deck(tmp_path):
    async with staged(tmp_path, DECK) as stage:
        yield stage
        conformance.check(stage.server.env)


@pytest.fixture
def blank_maps(monkeypatch):
    """For long games that look at no picture, most of whose time would go on drawing. `make soak` still draws them."""
    if not IS_THOROUGH:
        monkeypatch.setattr("bot.cards.pictures.map_drawing.drawn", lambda *_, **__: b"a map")
