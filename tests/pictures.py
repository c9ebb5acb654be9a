"""Makes the manual's pictures from the real bot. Run as a module; it needs Chromium."""

import asyncio
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import async_playwright

from bot.offline.server import Server
from tests.browser import CHROMIUM, PHONE
from tests.conftest import ROOT, Stage
from tests.scenes import M4

A_TURN = f"""
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"ST 11, DX 12, HT 11, torso DR 12"
    gm> /sheet weapon of:Ann name:M4 stats:"{M4}"
    gm> /sheet add name:Thug stats:"HP 12, Dodge 8, torso DR 4"
    gm> /sheet add name:Boss stats:"HP 14, Dodge 9, torso DR 12"
    gm> /map new size:20x9
    gm> /map place name:all square:"A5, L4, P6"
    gm> /turn start
    ann> [Take your turn]
"""
A_MAP = """
    channel map
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"HP 11"
    gm> /sheet add name:Bob player:@bob stats:"HP 11"
    gm> /sheet add name:Thug count:5 stats:"HP 12"
    gm> /map new size:60x40
    gm> /map terrain kind:wall squares:"U10-U30, U10-AP10, C3-K3"
    gm> /map terrain kind:"hard cover" squares:X18-X19
    gm> /map terrain kind:door squares:U17
    gm> /map terrain kind:"shut door" squares:U22
    gm> /map place name:"Ann, Bob, thugs" square:"S17, T22, Y18, Y19, AA21, AC16, W23"
    gm> /gm set target:"Thug 1" changes:"HP = 7"
    gm> /gm mark target:"Thug 1" marker:Stunned
    gm> /gm mark target:"Thug 5" marker:Unconscious
    gm> /turn start
    ann> /map show
"""
_GAP, _TALL = 24, 1600


async def newest_message(server, browser):
    async with server.env.preview(server.channel, viewers=[server.member("ann")], layout="channel") as preview:
        page = await browser.new_page(viewport=PHONE | {"height": _TALL}, device_scale_factor=2)
        await page.goto(preview.url)
        message = page.get_by_role("log").get_by_role("article").last
        await message.get_by_role("button").first.wait_for()
        return Image.open(BytesIO(await message.screenshot())).convert("RGB")


async def main(folder):
    async with Server.open(Path(folder, "games.db"), seed=1) as server, async_playwright() as driver:
        stage, browser = Stage(server), await driver.chromium.launch(executable_path=CHROMIUM)
        await stage.play(A_TURN)
        panel = await newest_message(server, browser)
        await stage.play("dice 3 4 1  5 4 3  3 3 4  4 4 4 3  4 4 4  3 3 3 4  6 4 2\nann> [1]")
        card = await newest_message(server, browser)
        both = Image.new(
            "RGB", (panel.width + _GAP + card.width, max(panel.height, card.height)), panel.getpixel((0, 0))
        )
        both.paste(panel)
        both.paste(card, (panel.width + _GAP, 0))
        both.quantize().save(ROOT / "docs/turn.png", optimize=True)
        shutil.copy((await stage.play(A_MAP))[0].files[0], ROOT / "docs/map.png")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
