"""Settings, from the environment or `.env`."""

import base64
import os
import re
from difflib import get_close_matches
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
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
from yarl import URL

from bot.env_file import Entry, plain_value, read_env_file
from bot.errors import HostError

TOKEN_ADVICE = (
    "copy one from the Bot page of your application at https://discord.com/developers/applications "
    "and put DISCORD_TOKEN=... in .env or the environment"
)
_SECRET_ADVICE = (
    "make one with `python -c "
    "\"import base64, os; print('whsec_' + base64.b64encode(os.urandom(32)).decode())\"`"
)

_OTHER_LEVEL_NAMES = {"WARN": "WARNING", "ERR": "ERROR", "CRITICAL": "ERROR", "FATAL": "ERROR"}
_Port = Annotated[int, Field(ge=1, le=65535)]


class Settings(BaseModel):
    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///treasure-race.db")
    take_over_application: PositiveInt | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    privacy_url: HttpUrl | None = None
    report_url: HttpUrl | None = None
    results_url: SecretStr = SecretStr("")
    results_secret: SecretStr = SecretStr("")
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
    shard_ids: list[int] | None = None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_spelling(cls, level: str) -> str:
        return _OTHER_LEVEL_NAMES.get(level.upper(), level.upper())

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

    @field_validator("results_url")
    @classmethod
    def _web_address(cls, typed: SecretStr) -> SecretStr:
        try:
            url = URL(typed.get_secret_value())
        except ValueError:  # its text may quote a piece of the password
            url = URL()
        # An unencoded / ? or # in the password would make a piece of it pass for the host.
        if url.scheme not in ("http", "https") or not url.host or "@" in str(url.relative()):
            raise ValueError(
                "it must be a web address such as https://host/path, with any @ / ? or # in a password "
                "percent-encoded"
            )
        return typed

    @field_validator("results_secret")
    @classmethod
    def _signing_key(cls, typed: SecretStr) -> SecretStr:
        """Holds it to the form that the Standard Webhooks specification gives."""
        encoded = typed.get_secret_value().removeprefix("whsec_").rstrip("=")
        try:
            key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except ValueError:
            key = b""
        if not 24 <= len(key) <= 64:
            raise ValueError(f"it must be whsec_ and then 24 to 64 random bytes in base64; {_SECRET_ADVICE}")
        return typed

    @model_validator(mode="after")
    def _both_results_settings_or_neither(self) -> Self:
        if self.results_url and not self.results_secret:
            raise HostError(f"RESULTS_URL needs RESULTS_SECRET, which signs each result; {_SECRET_ADVICE}.")
        if self.results_secret and not self.results_url:
            raise HostError(
                "RESULTS_SECRET is set without RESULTS_URL; set both to post results, or neither."
            )
        return self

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
    """From the environment, and from `.env` for what that leaves empty."""
    names = [name.upper() for name in Settings.model_fields]
    in_file = read_env_file(Path(".env"), names)
    # Docker and Windows' `set` pass quotes, spaces and comments on as part of the value.
    environment = {name.upper(): plain_value(value) for name, value in os.environ.items() if value}
    in_environment = {name for name, value in environment.items() if value}
    _check_spelling(names, in_file, in_environment)
    used = {name: entry for name, entry in in_file.items() if name not in in_environment}
    values = environment | {name: entry.value for name, entry in used.items()}
    try:
        return Settings.model_validate({name.lower(): values[name] for name in names if values.get(name)})
    except ValidationError as error:
        problems = []
        for problem in error.errors():  # their input is left out, as that may be a secret
            name = "".join(map(str, problem["loc"][:1])).upper() or "A setting"
            place = f"line {used[name].line} of .env" if name in used else "the environment"
            cause = problem["msg"].removeprefix("Value error, ")
            problems.append(f"{name} is not valid ({cause}) in {place}")
        raise HostError(f"{', and '.join(problems)}; correct that.") from None


def _check_spelling(names: list[str], in_file: dict[str, Entry], in_environment: set[str]) -> None:
    """Refuses a name that is nearly that of a setting which is not set. Any other is another program's."""
    given = in_environment | {name for name, entry in in_file.items() if entry.value}
    unset = [name for name in names if name not in given]
    fixes = []
    for typed in sorted(given - {*names, "HTTP_PROXY"}):
        # The environment is full of others' names, so only the slip that would hide the data counts there.
        candidates = unset if typed in in_file else {"DATABASE_URL"}.intersection(unset)
        place = f"line {in_file[typed].line} of .env" if typed in in_file else "the environment"
        for meant in get_close_matches(typed, candidates, 1, cutoff=0.88):
            fixes.append(f"{typed} to {meant} in {place}")
    if fixes:
        raise HostError(
            f"A setting seems to be misspelt; correct {', and '.join(fixes)}. "
            "If that name is another program's, set the bot's too."
        )
