import pytest

from tests import manual
from tests.conftest import ROOT


@pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_tables_are_current(page):
    assert page.read_text("utf-8") == manual.filled(page), "run make docs"


@pytest.mark.parametrize(
    "page", [page for page in manual.PAGES if manual.scripts(page)], ids=lambda page: str(page.relative_to(ROOT))
)
async def test_a_pages_examples_run_in_order_without_a_refusal(stage, page):
    for line in "".join(manual.scripts(page)).splitlines():
        for message in await stage.play(line):
            assert message.to is None or message.text.startswith("Out of sight"), f"{line}: {message.text}"
