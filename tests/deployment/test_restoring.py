"""Rollbacks and restored backups on both databases, and the docs' systemd units."""

import re
import subprocess

from tests.client import ok
from tests.follower import Follower
from tests.servers import NOUGHTS, ROOT, free_port, only_line


def test_after_a_rollback_nothing_starts_on_the_newer_database(either):
    running = either.launch("serve", "--workers", "1").ready()
    assert running.log.index("Migrating the database") < running.log.index("Data in")
    with either.database() as database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) "
            "VALUES ('games', '9999_from_the_future', '2030-01-01')"
        )
    assert "9999_from_the_future" in ok(running.get("/readyz"), 503)["detail"]
    for command in ("serve", "worker", "prune"):
        assert "9999_from_the_future" in only_line(either.run(command, PORT=str(free_port())))


def test_a_client_that_is_ahead_of_a_restored_backup_is_told(either):
    server = either.serve("serve", "--workers", "1")
    game = (ada := server.guest()).host(bob := server.guest(), 0)
    backup = either.folder / "backup"
    either.back_up(backup)
    ahead = bob.play(game, 4)
    app = Follower(ada)
    server.kill()

    either.restore(backup)
    restored = either.serve("serve", "--workers", "1", port=server.port)
    assert "Migrating" not in restored.log
    # The client gives up after 40 seconds, so this would fail if the wait ran its course.
    assert ok(ada.wait(ahead, timeout=55)) == game
    # A counter would by now be back at the app's cursor.
    bob.play(game, 8)
    answer = app.ask(timeout=55)
    assert (answer["reset"], answer["games"]) == (True, [ada.read(game)])


def test_the_docs_steps_keep_players_erased_on_postgresql(on_postgresql):
    server = on_postgresql.serve("serve", "--workers", "1")
    stays, leaves = server.guest(), server.guest()
    app = Follower(stays)
    backup = on_postgresql.folder / "backup"
    on_postgresql.back_up(backup)
    ok(leaves.delete("/players/me"), 204)
    server.kill()

    on_postgresql.succeed("dumpdata", "games.erasure", "--format", "jsonl", "-o", "erased.jsonl")
    on_postgresql.restore(backup)
    on_postgresql.succeed("loaddata", "erased.jsonl")
    assert "Removed players who had been erased: 1" in on_postgresql.succeed("prune")
    on_postgresql.succeed("shell", "-c", "Feed.reset_all()")
    on_postgresql.serve("serve", "--workers", "1", port=server.port)
    assert [who.get("/scores").status_code for who in (stays, leaves)] == [200, 401]
    assert app.ask()["reset"]
    assert "maintenance.md" in on_postgresql.run("restore", backup).stderr


def test_the_docs_systemd_units(tmp_path, sqlite_installation):
    page = (
        (ROOT / "docs" / "systemd.md").read_text().replace("/opt/noughts/bin/noughts", str(NOUGHTS))
    )
    units = dict(re.findall(r"```ini\n# (\S+)\n(.*?)```", page, re.DOTALL))
    for name, text in units.items():
        (tmp_path / name).write_text(text)
    verify = ["systemd-analyze", "verify", *(tmp_path / name for name in units)]
    result = subprocess.run(verify, capture_output=True, text=True)
    assert (len(units), result.returncode, "noughts" in result.stderr) == (5, 0, False)

    sqlite_installation.serve("serve", "--workers", "1").guest()
    (script,) = re.findall("-c '(.*)'", units["noughts-backup.service"])
    script = script.replace("$$", "$").replace("%%", "%").replace("/var/lib/noughts-backups", ".")
    twice = f"{script} && sleep 1 && {script}"
    subprocess.run(["sh", "-c", twice], env=sqlite_installation.env, cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("2*.sqlite3"))) == 2
