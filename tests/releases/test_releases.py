"""What a release stored or offered must work in every later one. A released folder is never changed."""

import asyncio
import shutil
from pathlib import Path

import pytest

from bot.offline.server import Server
from rules.gurps.model.declarations import Among
from storage.migrate import migrations
from tests.conftest import Stage
from tests.releases import stored
from tests.releases.interface import interface, recorded
from tests.stored_games import game_of

HERE = Path(__file__).parent
VERSIONS = sorted((path.name for path in HERE.iterdir() if path.name.isdigit()), key=int)


def test_nothing_that_was_offered_has_gone_and_all_that_is_offered_is_on_record():
    offered = set(interface())
    assert not recorded() - offered, "programs rely on these"
    assert not offered - recorded(), "run make docs"


def test_each_version_of_the_tables_has_its_stored_files_and_its_migration_is_unchanged():
    assert len(VERSIONS) == len(migrations())
    for version in VERSIONS:
        file = migrations()[int(version) - 1]
        assert file.read_text("utf-8") == (HERE / version / f"migration{file.suffix}").read_text("utf-8")


def test_no_stored_model_has_changed_without_a_migration():
    on_record = (HERE / VERSIONS[-1] / "schema.txt").read_text("utf-8")
    assert set(stored.schema().splitlines()) ^ set(on_record.splitlines()) == set(), "see Releases, in architecture.md"


async def assert_plays_on(stage, ann):
    # Ann fails to dodge Thug 2, whose 2d does 8, less her DR 4. Thug 1 has lost 6 already.
    assert "Ann HP 7/11" in await stage.public(f"dice 6 6 6  4 4\n{ann}> [Dodge]")
    status = await stage.private("gm> /status")
    assert all(fact in status for fact in ("Round 1", "Thug 1 HP 6/12", "at J4", "Sniper HP 10/10 · Hidden"))
    assert "Dodge 10" in await stage.private("gm> /sheet show name:Ann"), "9, and her Combat Reflexes"
    assert "shoot Thug 1" in await stage.private("gm> /orders description:show as:Ann")
    assert "daily 18:00, Europe/London" in await stage.private("gm> /game show")
    assert "Ann hits Thug 1." in await stage.public("gm> /summary now")
    [log] = await stage.play("gm> /log file:true")
    assert "undone by #14" in await asyncio.to_thread(Path(log.files[0]).read_text, "utf-8")
    assert "Thug 1 HP 12/12" in (await stage.play("gm> /gm undo to:10"))[-1].text
    await stage.play("gm> /gm undo to:1")
    assert "no characters" in await stage.private("gm> /status")


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_stored_database_opens_whole_and_plays_on(version, tmp_path):
    async with Server.open(Path(shutil.copy(HERE / version / "games.db", tmp_path)), seed=1) as server:
        stage = Stage(server)
        await assert_plays_on(stage, "ann")
        assert "Overwatch · ask" in await stage.private("channel flying-lead\nann> /orders description:show")
        assert "Ann holds fire" in await stage.public("dice 6\nann> [Hold fire]")
        for preset in ("m42", "40k", "flames", "katzbalger"):
            assert "as last time" in await stage.public(f"channel {preset}\nann> /attack description:again")
            await stage.private("gm> /log file:true")
            assert "The GM undoes" in await stage.public("gm> /gm undo to:1")


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_stored_export_opens_whole_and_plays_on(version, stage):
    await stage.public(f'gm> /game import file:"{HERE / version / "game.json"}"')
    await assert_plays_on(stage, "gm")


NOT_HELD = {
    # Taken off an attack before it is remembered, or stated only in an action or a GM's tool, which are not stored.
    "Declaration.narration", "Declaration.doubts",
    "Attack.band", "Attack.range", "Attack.own_distance", "Seen.seen_at", "Caught.direct", "Caught.internal",
    # Harm that allows no defence puts no question.
    "Harm.ignores_dr", "Harm.internal", "Harm.is_a_fall", "Threat.critical",
    # No verb asks a question for a stage yet. tests/bot/test_stages.py stores these with verbs of its own.
    "Unfinished.answers", "Answer.choice", "Answer.modifiers",
    # Worked out afresh for each of a turn's attacks.
    "Attack.runs", "Attack.moved", "Attack.through", "Attack.deceptive_to", "Attack.unsupported", "Attack.among",
    "Attack.mode_bonus", "Attack.point_first", "Attack.undefended",
    *(f"Among.{field}" for field in Among.model_fields),
    # A script here has no picture to attach. tests/bot/test_posts.py stores one, and exports it.
    "Character.portrait",
    # Only in what a viewer is shown.
    "Effect.is_redacted",
    # Stored only until the message is sent. The schema on record is what guards these.
    "Message.file", "File.name", "File.data", "File.alt_text", "Message.speaker",
    # Only in private replies, which are never stored.
    "Message.menus", "Menu.choices", "Menu.hint", "Menu.chosen", "Message.enclosed",
}  # fmt: skip
EVERY_FIELD = sorted((HERE / "1/every-field").iterdir())


def test_the_stored_databases_are_read_whole_and_between_them_hold_every_field():
    missing = stored.fields_not_held_by(HERE.glob("*/*.db"))
    assert {".".join(field.split(".")[-2:]) for field in missing} == NOT_HELD


async def assert_goes_on_and_back(stage):
    for line in ("/status", "/log file:true", "/sheet export"):
        await stage.private(f"gm> {line}")
    for _ in (await game_of(stage)).prompts:
        if waiting := (await game_of(stage)).prompts:
            await stage.play(f'gm> /answer choice:"{waiting[0].ask.choices[0].label}"')
    assert not (await game_of(stage)).prompts
    await stage.play("gm> /gm undo to:1")
    assert not (await game_of(stage)).characters


async def test_each_game_of_the_database_with_every_field_plays_on(tmp_path):
    async with Server.open(Path(shutil.copy(HERE / "1/every-field.db", tmp_path)), seed=1) as server:
        for export in EVERY_FIELD:
            await server.go_to(export.name.removesuffix(".json.gz"))
            await assert_goes_on_and_back(Stage(server))


@pytest.mark.parametrize("export", EVERY_FIELD, ids=lambda path: path.name)
async def test_each_export_with_every_field_plays_on(export, stage):
    await stage.public(f'gm> /game import file:"{export}"')
    await assert_goes_on_and_back(stage)


async def test_a_stored_undo_of_many_entries_still_holds(tmp_path):
    async with Server.open(Path(shutil.copy(HERE / "2/games.db", tmp_path))) as server:
        stage = Stage(server)
        assert "undone by #104" in await stage.private("channel long-undo\ngm> /log")
        assert "undoes #2" in await stage.public("gm> /gm undo")
