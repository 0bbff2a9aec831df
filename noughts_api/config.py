"""Settings read from the environment. A bad one stops start-up with one line that names it."""

import os
import re
import secrets
import tempfile
from base64 import b64decode
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import httpx
from django.core.files import locks
from platformdirs import user_data_dir

T = TypeVar("T")

SQLITE_FILE = "noughts.sqlite3"

_known: set[str] = set()


class Rate(NamedTuple):
    requests: int
    seconds: int


def setting(name: str, parse: Callable[[str], T], default: str = "") -> T:
    """Returns the parsed variable, or the parsed default if it is unset or blank.

    A bad value stops start-up. The name is recorded for `misspellings`.
    """
    _known.add(name)
    try:
        return parse(os.environ.get(name, "").strip() or default)
    except ValueError as error:
        raise SystemExit(f"{name}: {error}") from None


def misspellings() -> Iterator[tuple[str, str]]:
    """Yields each variable that looks like a misspelt setting, with the name that was meant.

    Other unknown names get no warning. Kubernetes sets several variables that begin with NOUGHTS_
    if the service is named noughts.
    """
    for name in sorted(os.environ.keys() - _known):
        for meant in get_close_matches(name.upper(), _known, n=1, cutoff=0.9):
            yield name, meant


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"use {' or '.join(choices)}, not {text!r}.")
        return text.lower()

    return parse


def switch(text: str) -> bool:
    return one_of("on", "off")(text) == "on"


def list_of(parse: Callable[[str], T]) -> Callable[[str], list[T]]:
    return lambda text: [parse(item) for item in text.replace(",", " ").split()]


def port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ValueError(f"use a port from 1 to 65535, not {text!r}.")
    return int(text)


def seconds(text: str) -> float:
    if not (re.fullmatch(r"\d+(\.\d+)?", text) and 0.1 <= float(text) <= 600):
        raise ValueError(f"use a number of seconds from 0.1 to 600, not {text!r}.")
    return float(text)


def time_zone(text: str) -> ZoneInfo:
    try:
        return ZoneInfo(text)
    except (LookupError, ValueError, OSError):
        raise ValueError(f"use a zone such as Europe/London or UTC, not {text!r}.") from None


def hops(text: str) -> int:
    if not re.fullmatch("[0-9]", text):
        raise ValueError(f"use the number of proxies in front, from 0 to 9, not {text!r}.")
    return int(text)


def url_prefix(text: str) -> str:
    prefix = f"/{text.strip('/')}".removesuffix("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", prefix, re.ASCII):
        raise ValueError(f"use a path such as /noughts, not {text!r}.")
    if re.match(r"/(api/v1|admin|static|healthz|readyz|metrics)(/|$)", prefix):
        raise ValueError(f"the service has a path of its own at {prefix}; choose another.")
    return prefix


def rate(text: str) -> Rate | None:
    if text.lower() == "unlimited":
        return None
    periods = {"s": 1, "sec": 1, "second": 1, "min": 60, "minute": 60, "hour": 3600, "day": 86400}
    count, _, period = text.lower().replace(" ", "").partition("/")
    if not (count.isdecimal() and int(count) > 0 and period in periods):
        raise ValueError(
            f"use a rate such as 600/min (or /sec, /hour, /day) or unlimited, not {text!r}."
        )
    return Rate(int(count), periods[period])


def host(text: str) -> str:
    if not re.fullmatch(r"\*|[\w.-]+|\[[\da-fA-F:.]+\]", text):
        raise ValueError(f"use host names such as games.example.com or .example.com, not {text!r}.")
    return text


def origin(text: str) -> str:
    if not re.fullmatch(r"\*|[a-z][a-z\d+.-]*://[\w.:\[\]-]+/?", text.lower()):
        raise ValueError(f"use origins such as https://app.example.com, not {text!r}.")
    return text.lower().removesuffix("/")


def network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text)
    except ValueError:
        raise ValueError(f"use addresses or networks such as 10.0.0.0/8, not {text!r}.") from None


def url(text: str) -> str:
    if text and not _is_web_url(text):
        # The URL may contain a password, so the error does not quote it.
        raise ValueError("use a whole URL, such as https://app.example.com/path.")
    return text


def _is_web_url(text: str) -> bool:
    is_printable_ascii = re.fullmatch("[!-~]+", text)
    try:
        parts = urlsplit(text)
        has_address = httpx.URL(text).host and parts.port != 0
    except (ValueError, httpx.InvalidURL):
        return False
    return bool(is_printable_ascii and has_address and parts.scheme in ("http", "https"))


def public_url(text: str) -> str:
    if "@" in urlsplit(url(text)).netloc:
        raise ValueError("use a URL with no user or password.")
    return text


def webhook_secrets(text: str) -> list[str]:
    listed = list_of(str)(text)
    for number, secret in enumerate(listed, start=1):
        if not _is_webhook_secret(secret):
            # The error must not quote a secret, so it gives the secret's position in the list.
            which = f"secret {number} of {len(listed)} is wrong; " if len(listed) > 1 else ""
            advice = "use whsec_ and the base64 of 24 or more bytes: `openssl rand -base64 32`."
            raise ValueError(which + advice)
    return listed


def _is_webhook_secret(text: str) -> bool:
    key = text.removeprefix("whsec_").rstrip("=")
    padding = "=" * (-len(key) % 4)
    try:
        size = len(b64decode(key + padding, validate=True))
    except ValueError:
        return False
    return text.startswith("whsec_") and size >= 24


def shared_secret(text: str) -> str:
    """Returns the secret, unless it is too short or looks like a PEM, SSH or JWK key."""
    if 0 < len(text.encode()) < 32:
        raise ValueError("use 32 or more random characters.")
    if text.startswith(("-----BEGIN", "ssh-", "{")):
        raise ValueError("this looks like a key pair's. Publish it, and set NOUGHTS_JWT_JWKS_URL.")
    return text


def together(**settings: object) -> None:
    """Stops start-up if only some of these variables are set."""
    given = [name for name, value in settings.items() if value]
    missing = [name for name, value in settings.items() if not value]
    if given and missing:
        raise SystemExit(f"{missing[0]}: set it too, or unset {' and '.join(given)}.")


def data_dir() -> Path:
    default = user_data_dir("noughts", appauthor=False)
    return setting("NOUGHTS_DATA_DIR", Path, default).expanduser().absolute()


def writable(path: Path) -> Path:
    """Makes the folder if needed and returns it, or exits if it cannot be written to."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise SystemExit(
            f"NOUGHTS_DATA_DIR: cannot write to {path} ({error.strerror}); name another folder."
        ) from None
    return path


def stored_secret_key(folder: Path) -> str:
    """Returns the secret key in the data folder. The first process to find none generates it."""
    path = folder / "secret_key"
    try:
        with open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            locks.lock(file, locks.LOCK_EX)
            file.seek(0)
            key = file.read().strip()
            if not key:
                key = secrets.token_urlsafe(48)
                file.write(key)
            return key
    except OSError as error:
        raise SystemExit(f"NOUGHTS_DATA_DIR: cannot use {path} ({error.strerror}).") from None


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "noughts_api.sqlite",
        "NAME": folder / SQLITE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Each transaction takes the write lock at BEGIN. If it began as a reader and asked for
            # the lock later, SQLite would fail at once instead of waiting for the lock.
            "transaction_mode": "IMMEDIATE",
            # With synchronous=FULL, a move that was answered survives a power cut. With
            # secure_delete, an erased name does not stay in a free page, where a backup would copy
            # it.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
    }
