"""What needs a PostgreSQL server of its own."""

import shutil
import ssl
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import psycopg

from noughts_api import database_url
from noughts_api.database_url import MAX_POOLED_CONNECTIONS
from noughts_api.server.migration import MIGRATION_LOCK
from tests.client import X_WINS, at_once, eventually, ok, refused
from tests.servers import answer_on, free_port, only_line, raw
from tests.steps import describe, put


def test_an_outage_gets_503_and_then_service_resumes_by_itself(cluster, on_postgresql):
    server = on_postgresql.serve("serve", "--workers", "1")
    game = (player := server.guest()).win()
    waiting = server.connect(raw(player, f"GET /api/v1/games/{game['id']}/wait?after=4"))
    ok(player.wait(game, timeout=0))
    with waiting, cluster.stopped():
        refused(answer_on(waiting), 503, "unavailable")
        admin = server.get("/admin/", headers={"Cookie": "sessionid=" + "a" * 32})
        assert (admin.status_code, "<h1>Service Unavailable" in admin.text) == (503, True)
        for response in (player.get("/scores"), player.post("/games"), server.get("/readyz")):
            refused(response, 503, "unavailable")
            assert "Retry-After" in response.headers
        ok(server.get("/healthz"))
        ok(player.get("/difficulties"))
        # The log has the real cause, and not the pool's word for it.
        assert "couldn't get a connection" not in server.log
        assert "Connection refused" in server.log

    ok(server.get("/readyz"))
    player.win()
    assert (player.read(game), player.tally()) == (game, (2, 0, 0))

    # The jobs have outlived the outage too.
    on_postgresql.set_deadline(server.guest().host(server.guest(), 0, 4), seconds=0)
    with on_postgresql.database() as database:
        eventually(
            lambda: database.execute("SELECT FROM games_game WHERE ending = 'timeout'").rowcount
        )

    # A restart that no request noticed leaves no dead connection to fail the next one.
    cluster.order("stop")
    cluster.order("start")
    player.win()


def test_a_frozen_database_gets_503_too(cluster, on_postgresql):
    server = on_postgresql.serve("serve", "--workers", "1", NOUGHTS_LOCK_SECONDS="1")
    player = server.guest()
    assert player.tally() == (0, 0, 0)
    postmaster = psutil.Process(
        int(Path(cluster.folder, "data/postmaster.pid").read_text().split()[0])
    )
    frozen = [postmaster, *postmaster.children()]
    for process in frozen:
        process.suspend()
    try:
        for response in at_once(lambda: player.get("/scores"), lambda: server.get("/readyz")):
            refused(response, 503, "unavailable")
        ok(server.get("/healthz"))
        ok(player.get("/difficulties"))
    finally:
        for process in frozen:
            process.resume()
    assert player.tally() == (0, 0, 0)


def test_a_sqlite_installation_moves_to_postgresql_intact(sqlite_installation, on_postgresql):
    old = sqlite_installation.serve()
    ada, bob = old.guest(name=" Zoë 🙂\n"), old.guest()
    ada.win()
    ada.host(bob, *X_WINS)
    ada.host(bob, 0, 4)
    ok(ada.change(ada.host(bob, 112, 7, variant="gomoku"), "resign"))
    invited, unfinished = ada.create(mode="remote"), ada.create(difficulty="beginner")
    keyed = ok(ada.post("/games", headers={"Idempotency-Key": "k"}), 201)
    reply = ada.play(unfinished, 4)["board"]
    ok(ada.change(unfinished, "undo"))

    def everything():
        paths = ("/players/me", "/games", "/rounds", "/scores", "/tokens", "/players/me/data")
        return [ok(player.get(path)) for player in (ada, bob) for path in paths]

    hire = "User.objects.create_user('op').groups.add(Group.objects.create(name='Moderators'))"
    sqlite_installation.succeed("shell", "-c", hire)
    ok(bob.put(f"/blocks/{old.guest().me['id']}"), 204)
    ok(put(ada, "k", " 🙂\r\n\u2028\x85 "))
    ok(describe(ada, label="Phone", push_token=" é\n", language="fr"))
    before = everything()
    old.kill()
    with sqlite_installation.database() as database:
        # A move that took over 3 seconds would be an outage, and extend the running clock.
        database.execute("UPDATE games_heartbeat SET beat_at = '2999-01-01 00:00:00'")

    # The steps in docs/operators/maintenance.md.
    dump = sqlite_installation.folder / "noughts.jsonl"
    sqlite_installation.succeed(
        *("dumpdata", "games", "auth.user", "auth.group", "--natural-foreign"),
        *("--format", "jsonl", "--output", dump),
    )
    on_postgresql.succeed("migrate")
    on_postgresql.succeed("loaddata", dump)
    on_postgresql.serve(port=old.port)

    assert everything() == before
    with on_postgresql.database() as database:
        kinds = database.execute("SELECT kind FROM games_safeguard ORDER BY kind").fetchall()
    assert kinds == [("block",), ("push_token",), ("staff",)]
    ok(describe(bob, push_token=" é\n"))
    assert ok(describe(ada))["push_token"] == ""
    assert ok(ada.post("/games", headers={"Idempotency-Key": "k"}), 201) == keyed
    assert ada.play(unfinished, 4)["board"] == reply
    ok(bob.join(invited))
    ada.win()
    assert ada.tally() == (3, 1, 0)
    assert "pg_dump" in on_postgresql.run("backup", "copy").stderr
    assert "only for SQLite" in on_postgresql.run("restore", "--rebind-accounts").stderr


def test_an_instance_waits_as_long_as_another_migrates(on_postgresql):
    with on_postgresql.database() as database:
        database.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        server = on_postgresql.launch("serve", "--workers", "1", NOUGHTS_LOCK_SECONDS="0.5")
        waited = "SELECT FROM pg_locks WHERE NOT granted AND waitstart < now() - interval '1s'"
        eventually(lambda: database.execute(waited).rowcount)
    ok(server.ready().get("/readyz"))


LONG_MIGRATION = """
from django.db import connection
from noughts_api.server.migration import only_one_migrator
import time

with only_one_migrator(), connection.schema_editor() as migration:
    migration.execute("SELECT pg_sleep(0.7)")
    time.sleep(0.7)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid "
            "WHERE locktype = 'advisory' AND granted AND datname = current_database()"
        )
        (locks,) = cursor.fetchone()
        cursor.execute("SHOW lock_timeout")
        print("Locks:", locks, "Limit:", *cursor.fetchone())
"""


def test_a_hosts_time_limits_cut_off_neither_a_migration_nor_its_lock(on_postgresql):
    name = on_postgresql.env["DATABASE_URL"].rpartition("/")[2]
    with on_postgresql.database() as database:
        for limit in ("idle_in_transaction_session_timeout", "statement_timeout", "lock_timeout"):
            database.execute(f"ALTER ROLE postgres IN DATABASE {name} SET {limit} = '500ms'")
    # One of the two waits for the other's lock, for longer than any of those limits.
    outputs = at_once(*[partial(on_postgresql.succeed, "shell", "-c", LONG_MIGRATION)] * 2)
    assert [output.splitlines()[-1] for output in outputs] == ["Locks: 1 Limit: 0"] * 2


def test_the_pool_bounds_a_workers_connections(on_postgresql):
    server = on_postgresql.serve("serve", "--workers", "1")
    guests = [server.guest() for _ in range(20)]
    at_once(*(partial(guest.create, variant="five_by_five", mark="O") for guest in guests))
    with on_postgresql.database() as database:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        connections = database.execute(f"SELECT FROM pg_stat_activity WHERE {others}").rowcount
    assert 1 <= connections <= MAX_POOLED_CONNECTIONS


def test_the_service_works_within_a_cap_on_connections(on_postgresql):
    cap = 10
    on_postgresql.copy_tables()
    url = on_postgresql.env["DATABASE_URL"]
    role = url.rpartition("/")[2]
    with on_postgresql.database() as database:
        database.execute(f"CREATE ROLE {role} LOGIN CONNECTION LIMIT {cap}")
        database.execute(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}")
    server = on_postgresql.serve(DATABASE_URL=url.replace("postgres@", f"{role}@"))
    guests = [server.guest() for _ in range(24)]

    def burst():
        reads = [partial(guest.get, "/scores") for guest in guests]
        return at_once(*reads, *(partial(guest.post, "/games") for guest in guests))

    def lock_for_a_while():
        with on_postgresql.database() as database:
            database.execute("BEGIN; LOCK games_game; SELECT pg_sleep(3.5); COMMIT")

    at_once(lock_for_a_while, burst)
    for _ in range(3):
        assert {answer.status_code for answer in burst()} == {200, 201}
    # Spare connections are given up, so that another worker or a command can have them.
    with on_postgresql.database() as database:
        count = partial(database.execute, f"SELECT FROM pg_stat_activity WHERE usename = '{role}'")
        eventually(lambda: count().rowcount < cap)


def test_serve_waits_for_a_database_that_is_waking_and_says_so_once(cluster, on_postgresql):
    on_postgresql.copy_tables()
    with cluster.stopped():
        server = on_postgresql.launch("serve", "--workers", "1")
        eventually(lambda: "Waiting for the database" in server.log)
        time.sleep(3)
    ok(server.ready().get("/readyz"))
    assert server.log.count("Connection refused") == 1


def test_serve_does_not_wait_for_a_database_that_turns_it_down(on_postgresql):
    url = on_postgresql.env["DATABASE_URL"].replace("postgres@", "nobody@")
    result = on_postgresql.run("serve", DATABASE_URL=url, PORT=str(free_port()))
    assert 'role "nobody" does not exist' in only_line(result)


def test_sslrootcert_system_uses_the_machines_roots(cluster, on_postgresql, monkeypatch):
    """A certificate that signs itself stands for a root."""
    folder = Path(cluster.folder, "data")
    root, key = folder / "server.crt", folder / "server.key"
    make = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=127.0.0.1",
        "-days",
        "1",
    ]
    subprocess.run([*make, "-out", root, "-keyout", key], check=True, capture_output=True)
    shutil.chown(key, folder.owner())
    with on_postgresql.database() as database:
        database.execute("ALTER SYSTEM SET ssl = on")
        database.execute("SELECT pg_reload_conf()")
    url = on_postgresql.env["DATABASE_URL"] + "?sslrootcert=system"

    def connects_over_tls():
        with suppress(psycopg.OperationalError), psycopg.connect(url) as connection:
            return connection.pgconn.ssl_in_use

    try:
        # Python knows where this machine keeps its roots, and libpq's own OpenSSL does not.
        with monkeypatch.context() as patch:
            for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
                patch.setenv(variable, "")  # The variable is then put back afterwards.
                patch.delenv(variable)
            machines = ssl.get_default_verify_paths()._replace(cafile=str(root))
            patch.setattr(ssl, "get_default_verify_paths", lambda: machines)
            database_url.settings_for(url)
            eventually(connects_over_tls, 5)

        query = ("shell", "-c", "from django.db import connection; connection.connect()")
        on_postgresql.succeed(*query, DATABASE_URL=url, SSL_CERT_FILE=str(root))
        assert "certificate verify failed" in on_postgresql.run(*query, DATABASE_URL=url).stderr
    finally:
        with on_postgresql.database() as database:
            database.execute("ALTER SYSTEM RESET ssl")
            database.execute("SELECT pg_reload_conf()")
