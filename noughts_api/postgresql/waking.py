"""Waiting at start-up for a database that is asleep, or is still starting."""

import logging
import time
from typing import Any

import psycopg
from psycopg import pq
from psycopg.conninfo import make_conninfo
from psycopg.errors import ConnectionTimeout

from noughts_api.database_url import libpq_parameters
from noughts_api.logs import first_line

logger = logging.getLogger(__name__)

WAIT_SECONDS = 30


def wait_for_server(conn_params: dict[str, Any]) -> None:
    """Waits until the database accepts a connection, for up to WAIT_SECONDS.

    It returns at once if waiting would not help. It raises no error, because the first query will
    report what is wrong.
    """
    # Django adds parameters for psycopg, which libpq would refuse.
    names = libpq_parameters() & conn_params.keys()
    conninfo = make_conninfo(**{name: conn_params[name] for name in names})
    give_up_at = time.monotonic() + WAIT_SECONDS
    cause = _reason_to_wait(conninfo)
    if cause:
        logger.info("Waiting for the database, for up to %s seconds: %s", WAIT_SECONDS, cause)
    while cause and time.monotonic() < give_up_at:
        time.sleep(0.5)
        cause = _reason_to_wait(conninfo)


def _reason_to_wait(conninfo: str) -> str | None:
    """Returns why the database is not ready, or None if it is ready or waiting would not help."""
    is_asleep = pq.PGconn.ping(conninfo.encode()) in (pq.Ping.NO_RESPONSE, pq.Ping.REJECT)
    try:
        psycopg.connect(conninfo).close()
    except psycopg.Error as error:
        # A pooler such as PgBouncer answers the ping even while the database is asleep. The only
        # sign is then that connecting times out.
        if is_asleep or isinstance(error, ConnectionTimeout):
            return first_line(error)
    return None
