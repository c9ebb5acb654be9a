"""The page that `enfilade demo --serve` puts on loopback, in a real browser."""

import re
import subprocess

import pytest

from tests.browser import CHROMIUM, PHONE
from tests.conftest import ENFILADE, THIS_CHECKOUT

playwright = pytest.importorskip("playwright.sync_api")
MOST_PRESSES = 40


@pytest.fixture
def demo(tmp_path):
    """Its process, which plays the opening of the fight while the browser starts."""
    command = [*ENFILADE, "demo", "--serve"]
    environment = THIS_CHECKOUT | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def page():
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser.new_page(viewport=PHONE)


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_newcomer_finishes_the_fight_with_buttons_alone_at_the_width_of_a_phone(demo, page):
    messages = page.get_by_role("log").get_by_role("article")
    page.goto(next(line.strip() for line in demo.stdout if line.startswith("http://127.0.0.1:")))
    page.get_by_role("button", name="Take your turn").first.wait_for()
    for _ in range(MOST_PRESSES):
        if messages.filter(has_text="Only one side still stands").count():
            break
        newest = messages.last.inner_text()
        page.get_by_role("button", name=re.compile(r"^(Take your turn|1 · |Dodge all|Dodge \()")).last.click()
        playwright.expect(messages.last).not_to_have_text(newest, use_inner_text=True, timeout=30_000)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    playwright.expect(messages.filter(has_text="Only one side still stands")).to_have_count(1)
