"""Turns a provider's URL into one for asyncpg, which sends any option that it does not know to the server."""

import logging
import os
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import certifi

from bot.errors import HostError

log = logging.getLogger(__name__)

_FOR_OTHER_CLIENTS = {
    "connection_limit",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "max_connection_lifetime",
    "max_idle_connection_lifetime",
    "pgbouncer",
    "pool_timeout",
    "prepared_statement_cache_size",
    "socket_timeout",
    "sslcompression",
    "statement_cache_size",
    "supa",
    "tcp_user_timeout",
    "uselibpqcompat",
    "workaround",
}
"""They tune another client's pool or sockets, and protect nothing."""
_ALREADY_SO = {
    ("channel_binding", "disable"),
    ("channel_binding", "prefer"),
    ("gssencmode", "disable"),
    ("gssencmode", "prefer"),
    ("schema", "public"),
    ("sslaccept", "accept_invalid_certs"),
    ("sslcertmode", "allow"),
    ("sslsni", "1"),
}
_SECURITY_PREFIXES = "ssl", "gss", "require", "channel_binding"
_DRIVERS_SECURITY = {
    "gsslib",
    "ssl_max_protocol_version",
    "ssl_min_protocol_version",
    "sslcert",
    "sslcrl",
    "sslkey",
    "sslmode",
    "sslnegotiation",
    "sslpassword",
    "sslrootcert",
}
_ENVIRONMENT = {"sslmode": "PGSSLMODE", "sslrootcert": "PGSSLROOTCERT", "channel_binding": "PGCHANNELBINDING"}
_MODE_SPELLINGS = {
    "true": "require",
    "1": "require",
    "no-verify": "require",
    "false": "disable",
    "0": "disable",
}


class DriverUrl(NamedTuple):
    url: str
    connect_timeout: int | None


def for_the_driver(url: str) -> DriverUrl:
    options = _options(url)
    _settle_verification(options)
    for name in options:
        if name.startswith(_SECURITY_PREFIXES) and name not in _DRIVERS_SECURITY:
            raise HostError(
                f"The PostgreSQL driver cannot honour the URL's {name} as it is set; remove it, and "
                "use sslmode=verify-full to encrypt the connection and check the server."
            )
    if "schema" in options:
        options["search_path"] = '"{}"'.format(options.pop("schema").replace('"', '""'))
    seconds = options.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise HostError("The PostgreSQL URL's connect_timeout must be a whole number of seconds, such as 10.")
    return DriverUrl(f"{url.partition('?')[0]}?{urlencode(options)}", int(seconds) or None)


def _options(url: str) -> dict[str, str]:
    given = dict(parse_qsl(urlsplit(url).query, strict_parsing=True))
    if "ssl" in given and "sslmode" not in given:
        given["sslmode"] = given.pop("ssl")
    elif given.get("ssl") in ("true", "1") and given["sslmode"].startswith(("require", "verify")):
        del given["ssl"]
    if given.get("sslmode") in _MODE_SPELLINGS:
        given["sslmode"] = _MODE_SPELLINGS[given["sslmode"]]
    inherited = {name: value for name, variable in _ENVIRONMENT.items() if (value := os.getenv(variable))}
    return {
        name: value
        for name, value in (inherited | given).items()
        if name not in _FOR_OTHER_CLIENTS and (name, value) not in _ALREADY_SO
    }


def _settle_verification(options: dict[str, str]) -> None:
    """A verified certificate keeps out a man in the middle, which is what channel binding is for."""
    for name, value in ("channel_binding", "require"), ("sslaccept", "strict"), ("sslrootcert", "system"):
        if options.get(name) != value:
            continue
        if options.get("sslmode") == "disable":
            raise HostError(f"The PostgreSQL URL's {name}={value} contradicts sslmode=disable; remove one.")
        options["sslmode"] = "verify-full"
        if name == "channel_binding":
            log.info("The driver has no channel binding, so it verifies the database's certificate instead")
        if name != "sslrootcert":
            del options[name]
    if "sslrootcert" in options or "sslcrl" in options:
        options.setdefault("sslmode", "require")  # or the driver would not read those files
    if options.get("sslmode") == "verify-full" and _names_no_authority(options):
        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()


def _names_no_authority(options: dict[str, str]) -> bool:
    if "sslrootcert" in options:
        return options["sslrootcert"] == "system"
    return not Path(os.path.expanduser("~/.postgresql/root.crt")).exists()  # noqa: PTH111 - there may be no home
