"""Turns DATABASE_URL into Django's settings for PostgreSQL, or says in one line what is wrong.

The URL may contain a password, so no error quotes it.
"""

import os
import ssl
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

MAX_POOLED_CONNECTIONS = 11  # Each process has its own pool.

USUAL_FORM = "postgresql://user:password@host:5432/name"
NOT_A_URL = (
    f"use {USUAL_FORM}, or unset it for SQLite. "
    "Percent-encode any / # ? @ or % in the password, such as %2F for /."
)
NO_NAME = f"it names no database. Add the name after the host, as in {USUAL_FORM}."
BAD_PORT = f"its port is not a number from 0 to 65535. Use {USUAL_FORM}."
SEVERAL_PORTS = (
    "list several hosts as parameters, as in "
    "postgresql://user:password@/name?host=one,two&port=5432,5433."
)
SLASH_IN_NAME = (
    "the database's name has a / in it. Give a socket's folder as a parameter, as in "
    "postgresql://user:password@/name?host=/cloudsql/project:region:instance."
)


def settings_for(url: str) -> dict[str, Any] | None:
    """Returns Django's database settings for the URL, or None if the URL is empty."""
    if not url:
        return None
    database = _parse(url)
    _refuse_unknown_parameters(database.get("OPTIONS", {}))
    _show_libpq_the_machines_roots()
    # These time-outs turn a database that has gone away into a quick 503.
    options = {"connect_timeout": 2, "tcp_user_timeout": 5000, **database.get("OPTIONS", {})}
    if "," in options.get("host", database["HOST"]):
        # Without this, libpq would keep choosing the first host after a failover made it read-only.
        options.setdefault("target_session_attrs", "read-write")
    options["pool"] = {
        "min_size": 0,
        "max_size": MAX_POOLED_CONNECTIONS,
        # Every 5 seconds, the pool closes one connection that it has not needed. If the database
        # limits its connections, another worker may be waiting to open one.
        "max_idle": 5,
        "timeout": max(2, float(options["connect_timeout"])),
        # By default the pool retries at ever longer intervals, and so is slow to notice that the
        # database is back. With 0, it tries afresh whenever a request needs a connection.
        "reconnect_timeout": 0,
        "num_workers": 1,
    }
    return database | {
        "ENGINE": "noughts_api.postgresql",
        "CONN_MAX_AGE": 0,  # Each request returns its connection to the pool.
        "CONN_HEALTH_CHECKS": False,  # Our backend checks each connection as it borrows it.
        "DISABLE_SERVER_SIDE_CURSORS": True,  # They do not work through PgBouncer.
        "OPTIONS": options,
    }


def _parse(url: str) -> dict[str, Any]:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise ValueError(NOT_A_URL) from None
    # An unescaped / # or ? in the password ends the host early, so the @ comes after it.
    if "@" in parts.path + parts.fragment or ("@" in parts.query and not parts.path):
        raise ValueError(NOT_A_URL)
    try:
        database: dict[str, Any] = {**dj_database_url.parse(url)}
    except dj_database_url.ParseError:
        hosts = parts.netloc.rpartition("@")[2]
        raise ValueError(SEVERAL_PORTS if "," in hosts else BAD_PORT) from None
    except ValueError:
        raise ValueError(NOT_A_URL) from None
    if database["ENGINE"] != "django.db.backends.postgresql":
        raise ValueError(NOT_A_URL)
    options = database.get("OPTIONS", {})
    if "dbname" in options:
        database["NAME"] = str(options.pop("dbname"))
    if not database["NAME"]:
        raise ValueError(NO_NAME)
    if "/" in parts.path[1:]:
        raise ValueError(SLASH_IN_NAME)
    return database


def libpq_parameters() -> set[str]:
    """Returns the names of all the connection parameters that libpq knows."""
    from psycopg import pq  # Importing it here saves a service on SQLite from loading it.

    return {option.keyword.decode() for option in pq.Conninfo.get_defaults()}


def _refuse_unknown_parameters(options: dict[str, Any]) -> None:
    known = libpq_parameters()
    unknown = [name for name in options if name not in known]
    if unknown:
        names = " and ".join(map(repr, unknown))
        raise ValueError(f"remove {names} from the URL, since libpq has no such parameter.")


def _show_libpq_the_machines_roots() -> None:
    """Makes `sslrootcert=system` find this machine's root certificates.

    psycopg's wheel has its own OpenSSL, which looks for them in a folder that existed only on the
    machine that built the wheel. If the operator has named other certificates, those are kept.
    """
    roots = ssl.get_default_verify_paths()
    for variable, path in [("SSL_CERT_FILE", roots.cafile), ("SSL_CERT_DIR", roots.capath)]:
        if path:
            os.environ.setdefault(variable, path)
