"""What a host sets, in the environment or in `.env`."""

import os

import pytest

from bot.settings import CannotStart, Settings, read_settings, token_of


@pytest.fixture(autouse=True)
def nothing_set(tmp_path, monkeypatch):
    """This machine's own settings are out of sight, and `.env` is looked for in the test's folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(Settings.model_config, "env_file", ".env")
    for name in [name for name in os.environ if name.lower() in Settings.model_fields]:
        monkeypatch.delenv(name)


def test_a_missing_token_gets_one_sentence(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\n")
    with pytest.raises(CannotStart, match=r"^No token is set: .* \.env"):
        token_of(read_settings())


def test_env_is_read_as_notepad_saves_it(tmp_path):
    (tmp_path / ".env").write_text('discord_token = "abc" \nOTHER=1\n', encoding="utf-8-sig", newline="\r\n")
    assert token_of(read_settings()) == "abc"


@pytest.mark.parametrize(
    ("count", "ids", "read"), [("4", "0, 1", [0, 1]), ("4", "4", None), ("", "0", None), ("x", "", None)]
)
def test_shards_are_read_or_explained(monkeypatch, count, ids, read):
    monkeypatch.setenv("ENFILADE_SHARD_COUNT", count)
    monkeypatch.setenv("ENFILADE_SHARD_IDS", ids)
    if read:
        assert read_settings().enfilade_shard_ids == read
    else:
        with pytest.raises(CannotStart, match="ENFILADE_SHARD_IDS lists numbers"):
            read_settings()
