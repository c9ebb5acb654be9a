"""The page that `enfilade demo --serve` puts on loopback, in a real browser."""

import shutil
import subprocess
from contextlib import suppress

import pytest

from tests.conftest import ENFILADE, THIS_CHECKOUT

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
ATTACK = "Thug 2 shoots Ann, 5 yd, +4"


@pytest.fixture
def address(tmp_path):
    command = [*ENFILADE, "demo", "--serve"]
    environment = THIS_CHECKOUT | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as demo:
        try:
            yield next(line.strip() for line in demo.stdout if line.startswith("http://127.0.0.1:"))
        finally:
            demo.terminate()


@pytest.fixture
def page():
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser.new_page()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_from_a_command_to_the_dodge_button_to_the_result(address, page):
    def card(number):
        return page.get_by_role("log").get_by_role("article").filter(has_text=f"#{number}")

    def view_as(member):
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.get_by_label("Viewing as").select_option(label=member)

    def type_the_attack():
        page.locator("#channel-composer-input").fill("/attack", timeout=5_000)
        page.get_by_role("listbox", name="Application commands").get_by_role("option").first.click(timeout=5_000)
        page.get_by_label("description, required").fill(ATTACK, timeout=5_000)
        page.get_by_role("option", name=ATTACK, exact=True).click()

    page.goto(address)
    card(10).wait_for()  # The last of the sample fight.
    view_as("gm")
    for _ in range(10):  # The page empties its box as it takes on the new viewer, which it gives no sign of.
        with suppress(playwright.TimeoutError):
            type_the_attack()
            break
    page.get_by_role("button", name="Send").click()
    playwright.expect(card(11)).to_contain_text("Ann must defend", timeout=30_000)

    view_as("ann")
    card(11).get_by_role("button", name="Dodge (6)").click()
    playwright.expect(card(12)).to_contain_text("Ann dodges on 6", timeout=30_000)  # Dodge 9, and -3 when prone.
    playwright.expect(card(11).get_by_role("button", name="Dodge")).to_have_count(0, timeout=30_000)
