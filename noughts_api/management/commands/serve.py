import errno
import gc
import logging
import os
import socket
from argparse import ArgumentParser
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from noughts_api import config, metrics
from noughts_api.server.migration import migrate
from noughts_api.server.supervisor import MAX_CONNECTIONS, Supervisor

logger = logging.getLogger(__name__)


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
        raise_open_file_limit()
        # The application is loaded before forking, so that workers share its memory and start at
        # once.
        import_module("noughts_api.asgi")
        gc.freeze()
        warn_of_doubtful_settings()
        with metrics.shared_by_workers():
            Supervisor(address, port, workers).serve()
        merge_sqlite_log()


def free_address(host: str, port: int) -> str:
    """Returns the host's IP address, after checking that the port is free there.

    granian would not notice that another server has the port, and the two would share its requests.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found)  # This prefers IPv4, where the name has both.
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


def merge_sqlite_log() -> None:
    """Opens and closes SQLite, which makes it merge its write-ahead log into the database's file.

    People copy that one file after they stop the server, so it has to hold every change.
    """
    if connection.vendor == "sqlite":
        with suppress(DatabaseError):
            connection.connect()
            connection.close()


def raise_open_file_limit() -> None:
    """Raises this process's limit on open files, where the system allows it.

    Each long poll keeps a socket open, and many systems allow only 1,024 open files by default.
    """
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def warn_of_doubtful_settings() -> None:
    for name, meant in config.misspellings():
        logger.warning("%s is not a setting, and is ignored. Did you mean %s?", name, meant)
    if len(settings.SECRET_KEY) < 50:
        logger.warning("NOUGHTS_SECRET_KEY is short. Use 50 or more random characters.")
    if any(network.prefixlen == 0 for network in settings.TRUSTED_PROXIES):
        logger.warning(
            "NOUGHTS_TRUSTED_PROXIES trusts everybody, so any client can forge its address. "
            "Use NOUGHTS_PROXY_HOPS instead."
        )
