import errno
import gc
import logging
import os
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from noughts_api import config
from noughts_api.logs import first_line

logger = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"noughts")
MAX_CONNECTIONS = 16_384  # for each worker; the server's default would cap the waits at 1,024


def workers(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


class Command(BaseCommand):
    help = "Migrate the database, then start the production server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="default 127.0.0.1; 0.0.0.0 for all"
        )
        parser.add_argument("--port", type=config.port, help="default $PORT, or else 8000")
        parser.add_argument("--workers", type=workers, default=2, help="processes; default 2")

    def handle(self, *, host: str, port: int | None, workers: int, **options: Any) -> None:
        port = port or config.setting("PORT", config.port, "8000")
        address = free_address(host, port)
        migrate()
        allow_many_connections()
        # Loaded before forking, so that workers share its memory and start at once.
        import_module("noughts_api.asgi")
        gc.freeze()
        announce(host, port)
        Granian(
            "noughts_api.asgi:application",
            address=address,
            port=port,
            interface=Interfaces.ASGI,
            websockets=False,
            workers=workers,
            backlog=4096,
            backpressure=MAX_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=4,
            log_level=LogLevels.error,
            log_dictconfig=settings.LOGGING,
        ).serve()
        leave_one_file()


def free_address(host: str, port: int) -> str:
    """The address to listen on. The server itself would silently share a port with another."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found)  # IPv4, where the name has both
        with socket.socket(family) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except OSError as error:
        advice = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with {advice}."
        ) from None
    return str(address[0])


def migrate() -> None:
    try:
        with only_one_migrator():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except DatabaseError as error:
        name = "NOUGHTS_DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"{name}: cannot use the database: {first_line(error)}") from None
    finally:
        connection.close()  # a forked worker must not inherit it


@contextmanager
def only_one_migrator() -> Iterator[None]:
    """Instances that start together take turns."""
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield  # the lock goes with the connection


def leave_one_file() -> None:
    """The last connection to close moves SQLite's log into the file, which people then copy."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError):
            connection.connect()
            connection.close()


def allow_many_connections() -> None:
    """Each wait is an open socket, and many systems start a process with room for only 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def announce(host: str, port: int) -> None:
    for name, meant in config.misspellings():
        logger.warning("%s is not a setting, and is ignored. Did you mean %s?", name, meant)
    root = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    logger.info("Play at %s/", root)
    logger.info("API docs at %s/api/v1/docs", root)
    kind = "" if connection.vendor == "sqlite" else "the PostgreSQL database "
    logger.info("Data in %s%s", kind, connection.settings_dict["NAME"])
