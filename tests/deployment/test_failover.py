"""A real primary is replaced by its real standby, while the service keeps running."""

import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from tempfile import TemporaryDirectory
from threading import Thread

import psycopg
import pytest

from tests.client import at_once, eventually, ok, refused
from tests.deployment.conftest import Cluster
from tests.servers import Installation


class Relay(BaseRequestHandler):
    """Stands for a host name. When it moves, the connections that are open stay where they are."""

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target)) as onward:
            Thread(target=pump, args=(onward, self.request), daemon=True).start()
            pump(self.request, onward)


def pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def host_name_for(cluster):
    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads, relay.target = True, cluster.port
        Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()


@contextmanager
def new_cluster(*, standby_of=None):
    with TemporaryDirectory() as folder:
        if standby_of:
            copy = ["pg_basebackup", "-R", "-N", "-c", "fast", "-d", standby_of.url]
            subprocess.run([*copy, "-D", f"{folder}/data"], check=True)
            if os.geteuid() == 0:
                subprocess.run(["chown", "-R", "postgres", folder], check=True)
        cluster = Cluster(folder)
        cluster.order("start")
        try:
            yield cluster
        finally:
            cluster.order("stop")


def run(cluster, *statements):
    """Returns the value that the last statement selects."""
    with psycopg.connect(cluster.url, autocommit=True) as database:
        for statement in statements:
            cursor = database.execute(statement)
        return cursor.fetchone()[0]


@pytest.mark.parametrize("address", ["one name that moves", "both hosts"])
def test_writes_resume_on_the_new_primary(tmp_path, address):
    with ExitStack() as stack:
        old = stack.enter_context(new_cluster())
        installation = stack.enter_context(Installation(tmp_path, old.url))
        installation.copy_tables()
        new = stack.enter_context(new_cluster(standby_of=old))
        relay = stack.enter_context(host_name_for(old))
        name = installation.env["DATABASE_URL"].rpartition("/")[2]
        url = f"postgresql://postgres@127.0.0.1:{relay.server_address[1]}/{name}"
        if address == "both hosts":
            url = f"postgresql:///{name}?user=postgres&host=127.0.0.1,127.0.0.1"
            url += f"&port={old.port},{new.port}"
        server = installation.serve("serve", "--workers", "1", DATABASE_URL=url)
        player = server.guest()
        at_once(*[player.win] * 6)  # This fills the pool.

        run(old, "ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()")
        eventually(lambda: server.get("/readyz").status_code == 503, 10)
        refused(player.post("/games"), 503, "unavailable")
        if address == "one name that moves":
            assert player.tally() == (6, 0, 0)

        written = run(old, "SELECT pg_current_wal_flush_lsn()")
        eventually(lambda: run(new, f"SELECT pg_last_wal_replay_lsn() >= '{written}'"))
        assert run(new, "SELECT pg_promote()")
        relay.target = new.port

        # No request is needed to make the pool let go.
        left_behind = f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{name}'"
        eventually(lambda: run(old, left_behind) == 0, 10)
        at_once(*[player.win] * 6)
        ok(server.get("/readyz"))
        assert player.tally() == (12, 0, 0)
