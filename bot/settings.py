"""What a host sets, in the environment or in `.env`."""

from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

DATA_FOLDER = user_data_path("enfilade", appauthor=False)
PORTAL = "the Bot page of your application at https://discord.com/developers/applications"


class CannotStart(Exception):
    """Its message is one sentence that says what to do."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=(DATA_FOLDER / ".env", ".env"), env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    enfilade_database: Path = DATA_FOLDER / "enfilade.db"
    enfilade_shard_count: int | None = Field(default=None, ge=1)
    enfilade_shard_ids: Annotated[list[int] | None, NoDecode] = Field(default=None, min_length=1)

    @field_validator("enfilade_database")
    @classmethod
    def _from_anywhere(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    @field_validator("enfilade_shard_ids", mode="before")
    @classmethod
    def _listed(cls, typed: object) -> object:
        return list(dict.fromkeys(typed.strip("[]").replace(",", " ").split())) if isinstance(typed, str) else typed

    @model_validator(mode="after")
    def _among_the_shards(self) -> Self:
        if not set(self.enfilade_shard_ids or ()) <= set(range(self.enfilade_shard_count or 0)):
            raise ValueError("a shard is not among those counted")
        return self


def read_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError as error:
        raise CannotStart("The .env file is not UTF-8 text: save it again as UTF-8.") from error
    except ValidationError as error:
        raise CannotStart(
            "The shards are set wrongly: ENFILADE_SHARD_COUNT is a number, and ENFILADE_SHARD_IDS lists numbers"
            " below it, as in 0,1. Most hosts leave both empty."
        ) from error


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise CannotStart(
            f"No token is set: copy one from {PORTAL} into a file named .env, here or in {DATA_FOLDER},"
            " as DISCORD_TOKEN=…"
        )
    return token
