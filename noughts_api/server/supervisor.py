"""granian's main process, which starts the workers and replaces any that die."""

import logging
import os
import select
import signal
import socket
import sys
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from typing import Any

import psutil
from django.conf import settings
from django.db import connection
from django.http.request import validate_host
from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.mp import MPServer

logger = logging.getLogger(__name__)

# Each worker may have this many connections. granian's default would allow only 1,024 long polls.
MAX_CONNECTIONS = 16_384
# Load balancers keep an idle connection for 60 to 600 seconds. We keep it for longer, or a load
# balancer might send a request on a connection that we were closing.
IDLE_SECONDS = 620


class Supervisor(MPServer):
    def __init__(self, address: str, port: int, workers: int) -> None:
        super().__init__(
            "noughts_api.asgi:application",
            address=address,
            port=port,
            interface=Interfaces.ASGI,
            websockets=False,
            workers=workers,
            backlog=4096,
            backpressure=MAX_CONNECTIONS,
            http1_settings=HTTP1Settings(header_read_timeout=1000 * IDLE_SECONDS),
            respawn_failed_workers=True,
            workers_kill_timeout=4,
            log_level=LogLevels.error,
            log_dictconfig=settings.LOGGING,
        )
        self.under_nohup = os.name == "posix" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def signal_handler_interrupt(self, *arguments: Any) -> None:
        """Tells granian's main loop to stop the server.

        granian's own handler sets the Event `main_loop_interrupt` directly. But a signal handler
        interrupts the main thread, which may already hold that Event's lock, as when one signal
        follows another. That would deadlock, so the Event is set from a new thread.
        """
        if not self.interrupt_signal:
            self.interrupt_signal = True
            threading.Thread(target=self.main_loop_interrupt.set).start()

    def signal_handler_reload(self, *arguments: Any) -> None:
        """Stops the server on SIGHUP, unless it is running under nohup.

        SIGHUP means that the terminal has closed. granian would take it as a request to reload, and
        the server would keep running unseen.
        """
        if not self.under_nohup:
            self.signal_handler_interrupt()

    def stop_with_terminal(self) -> None:
        """Blocks until the terminal hangs up, and then stops the server.

        SIGHUP is not enough for this. If the terminal runs `make run` directly, only `make` gets
        the signal.
        """
        terminal = select.poll()
        terminal.register(sys.stdout, select.POLLHUP)
        _, event = terminal.poll()[0]  # This blocks until the terminal hangs up or fails.
        if event & select.POLLHUP:
            self.signal_handler_reload()

    def startup(self, *arguments: Any) -> None:
        super().startup(*arguments)  # type: ignore[no-untyped-call]
        if sys.stdout.isatty() and os.name == "posix" and not self.under_nohup:
            threading.Thread(target=self.stop_with_terminal, daemon=True).start()
        try:
            self.announce_once_serving()
        except Exception:
            # An error from here would leave the workers running with nobody to stop them.
            logger.exception("The server has started, but could not announce its addresses.")

    def announce_once_serving(self) -> None:
        hosts = _reachable(self.bind_addr)
        while not (self.interrupt_signal or self.interrupt_children):
            if _answers(hosts[-1], self.bind_port):
                _announce(hosts, self.bind_port)
                return
            time.sleep(0.02)


def _reachable(address: str) -> list[str]:
    """Returns the hosts at which a browser can reach a server that listens on this address.

    For 0.0.0.0 or ::, those are this machine's own, with loopback last.
    """
    if not ip_address(address).is_unspecified:
        return [address]
    if ip_address(address).version == 6:
        return [socket.gethostname(), "::1"]
    try:
        return [*_network_addresses(), "127.0.0.1"]
    except OSError:
        return ["127.0.0.1"]  # Some emulators cannot list the network cards.


def _network_addresses() -> list[str]:
    cards_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ipv4 = []
    for card, addresses in psutil.net_if_addrs().items():
        if card in cards_up:
            ipv4 += [one.address for one in addresses if one.family == socket.AF_INET]
    return [one for one in ipv4 if not ip_address(one).is_loopback]


def _answers(host: str, port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(host, port, timeout=1)) as server:
        server.request("GET", "/healthz")
        return bool(server.getresponse())
    return False


def _announce(hosts: list[str], port: int) -> None:
    named = [name.lstrip(".") for name in settings.ALLOWED_HOSTS if name != "*"]
    hosts = [host for host in hosts if validate_host(host, settings.ALLOWED_HOSTS)] or named
    hosts = [f"[{host}]" if ":" in host else host for host in hosts]  # A URL brackets IPv6.
    roots = [f"http://{host}:{port}{settings.URL_PREFIX}" for host in hosts]
    if settings.SECURE_SSL_REDIRECT and named:
        roots = [f"https://{named[0]}{settings.URL_PREFIX}"]
    if settings.PAGE:
        logger.info("Play at %s", " or ".join(f"{root}/" for root in roots))
    logger.info("API docs at %s/api/v1/docs", roots[0])
    kind = "" if connection.vendor == "sqlite" else "the PostgreSQL database "
    logger.info("Data in %s%s", kind, connection.settings_dict["NAME"])
