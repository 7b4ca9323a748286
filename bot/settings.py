"""Settings, from the environment or `.env`."""

import re
from difflib import get_close_matches
from ipaddress import IPv4Address
from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    HttpUrl,
    IPvAnyAddress,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, DotEnvSettingsSource, NoDecode, SettingsConfigDict

from bot.errors import HostError

TOKEN_ADVICE = (
    "copy one from the Bot page of your application at https://discord.com/developers/applications "
    "and put DISCORD_TOKEN=... in .env or the environment"
)

_Port = Annotated[int, Field(ge=1, le=65535)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///treasure-race.db")
    take_over_application: PositiveInt | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    privacy_url: HttpUrl | None = None
    report_url: HttpUrl | None = None
    max_races: PositiveInt = 1000
    max_races_per_server: PositiveInt = 50
    max_opens_per_minute: PositiveInt = 12
    max_open_per_person: PositiveInt = 3
    https_proxy: SecretStr = SecretStr("")
    no_proxy: str = ""
    port: _Port | None = None
    metrics_port: _Port | None = None
    metrics_host: IPvAnyAddress = IPv4Address("127.0.0.1")
    shard_count: Annotated[int, Field(ge=1, le=10_000)] | None = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @model_validator(mode="before")
    @classmethod
    def _unquote(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Docker's `--env-file` and Windows' `set` pass quotes and spaces on as part of the value."""
        cleaned = {
            key: value.strip(" \t\r\n\"'“”") if isinstance(value, str) else value
            for key, value in given.items()
        }
        return {key: value for key, value in cleaned.items() if value != ""}

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()

    @field_validator("metrics_host", mode="before")
    @classmethod
    def _loopback_by_name(cls, host: object) -> object:
        return "127.0.0.1" if host == "localhost" else host

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, typed: object, info: ValidationInfo) -> list[int] | None:
        if typed is None:
            return None
        if not (count := info.data.get("shard_count")):
            raise ValueError("it needs SHARD_COUNT, the number of shards over all processes")
        shards: set[int] = set()
        for part in re.split(r"[,\s]+", re.sub(r"\s*-\s*", "-", str(typed).strip("[], "))):
            span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
            if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
                raise ValueError(f"it must list shards from 0 to {count - 1}, as in 0,1 or 0-3")
            shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(shards)

    def require_token(self) -> str:
        token = self.discord_token.get_secret_value()
        if not token:
            raise HostError(f"DISCORD_TOKEN is not set; {TOKEN_ADVICE}.")
        if not re.fullmatch(r"[!-~]+", token):
            raise HostError(
                f"DISCORD_TOKEN holds a space or another character that no token has; {TOKEN_ADVICE}."
            )
        return token


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise HostError(".env is not UTF-8 text; save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise HostError(f"Cannot read .env ({error.strerror}); let this user read it.") from None
    except ValidationError as error:
        problems = [  # their input is left out, as that may be a secret
            f"{''.join(map(str, problem['loc'][:1])).upper() or 'A setting'} is not valid "
            f"({problem['msg'].removeprefix('Value error, ')})"
            for problem in error.errors()
        ]
        raise HostError(f"{', and '.join(problems)}; correct that in .env or the environment.") from None


def misspelt_settings() -> dict[str, str]:
    """Names in `.env` that are nearly a setting's, each with that setting. Other programs' may be there."""
    known = [name.upper() for name in Settings.model_fields]
    unknown = {name.upper() for name in DotEnvSettingsSource(Settings).env_vars} - {*known, "HTTP_PROXY"}
    return {name: near for name in sorted(unknown) for near in get_close_matches(name, known, 1, cutoff=0.88)}
