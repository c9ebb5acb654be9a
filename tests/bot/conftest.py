import pytest

from tests import conformance
from tests.bot.deck import DECK
from tests.conftest import staged


@pytest.fixture
async def deck(tmp_path):
    async with staged(tmp_path, DECK) as stage:
        yield stage
        conformance.check(stage.server.env)
