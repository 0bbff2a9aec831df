"""Rollbacks and restored backups on both databases, and the docs' systemd units."""

import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.client import X_WINS, codes, ok, refused
from tests.follower import Follower
from tests.provider import SIGN_IN, SIGN_IN_SECRET, id_token
from tests.releases.loading import RELEASES, load
from tests.servers import NOUGHTS, ROOT, free_port, only_line
from tests.steps import block, challenge, delete, describe, put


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


def carry_out_restore(installation, backup, *, is_lost=False):
    """The steps in docs/operators/maintenance.md. Returns what the command printed."""
    if not installation.postgresql:
        if is_lost:
            for file in installation.database_file.parent.glob("noughts.sqlite3*"):
                file.unlink()
        return installation.succeed("restore", backup)
    dump = ("dumpdata", "games.safeguard", "--format", "jsonl", "--output", "safeguards.jsonl")
    installation.succeed(*dump)
    installation.restore(backup)
    return installation.succeed("restore", *([] if is_lost else ["safeguards.jsonl"]))


MODERATE = """
from games import players

players.set_suspended(player=Player.objects.get(name="Cheat"), suspended=True)
players.clear_name(player=Player.objects.get(name="Rude"), name="Rude")
players.sign_out_everywhere(player=Player.objects.get(name="Robbed"))
players.delete(player=Player.objects.get(name="Deleted"))
User.objects.filter(username="dismissed").delete()
demoted = User.objects.get(username="demoted")
demoted.set_password("new")
demoted.save()
demoted.groups.clear()
"""
HIRE = """
group = Group.objects.create(name="Moderators")
for name in ("dismissed", "demoted"):
    User.objects.create_user(name, is_staff=True).groups.add(group)
"""
TABLES = ["auth_user", "auth_user_groups", "games_token", "games_block", "games_account"]


def test_a_restore_brings_back_games_and_no_right_that_was_taken_away(either):
    server = either.serve("serve", "--workers", "1", **SIGN_IN)
    names = ["Mover", "Pest", "Cheat", "Rude", "Robbed", "Deleted", "Leaves", "Linker", "Collector"]
    mover, pest, cheat, rude, robbed, deleted, leaves, linker, collector = (
        server.guest(name=name) for name in names
    )

    def new_device(player):
        code = ok(player.post("/link-codes"), 201)["code"]
        token = ok(server.client().post("/tokens", json={"link_code": code}), 201)["token"]
        return server.client(headers={"Authorization": f"Bearer {token}"})

    def sign_out(device):
        (own,) = (one for one in device.results("/tokens") if one["current"])
        ok(device.delete(f"/tokens/{own['id']}"), 204)

    game = mover.host(pest, *X_WINS)
    block(pest, cheat)
    code = ok(rude.post("/link-codes"), 201)["code"]
    never_used = new_device(collector)
    app = Follower(pest)
    data = ok(put(pest, "streak", " 3\r\n"))
    device = ok(describe(pest, label="Phone", push_token="kept", language="fr"))
    ok(describe(cheat, push_token="sold"))
    either.succeed("shell", "-c", HIRE)
    backup = either.folder / "backup"
    either.back_up(backup)

    new_phone = new_device(mover)
    sign_out(mover)
    block(new_phone, pest)
    ok(describe(leaves, push_token="sold"))
    ok(pest.delete(f"/blocks/{cheat.me['id']}"), 204)
    ok(server.client().post("/tokens", json={"link_code": code}), 201)
    account = {"id_token": id_token("HS256", key=SIGN_IN_SECRET)}
    ok(linker.post("/players/me/account", json=account))
    sign_out(linker)
    for _ in range(19):  # The last of these is the 21st token.
        ok(new_device(collector).get("/scores"))
    ok(leaves.delete("/players/me"), 204)
    either.succeed("shell", "-c", MODERATE)
    ok(delete(new_phone, game), 204)
    devices = new_phone.results("/tokens")
    server.kill()

    def stored():
        queries = [f"SELECT count(*) FROM {table}" for table in TABLES]
        queries.append("SELECT password FROM auth_user")
        queries.append("SELECT name, suspended FROM games_player ORDER BY id")
        queries.append("SELECT holder, kind, subject, stands FROM games_safeguard ORDER BY 1, 2, 3")
        with either.database() as database:
            return [database.execute(query).fetchall() for query in queries]

    before = stored()
    first, second = (carry_out_restore(either, backup) for _ in range(2))
    assert stored() == before
    applied = dict(re.findall(r"Applied again, (.*): (.*)", first))
    assert applied == dict(re.findall(r"Applied again, (.*): (.*)", second))
    assert applied == {
        "players erased": "2",
        "accounts linked": "1",
        "suspensions": "1",
        "names cleared": "1",
        "blocks lifted": "1",
        "blocks": "1",
        "tokens revoked": "4",
        "tokens given": "21",
        "push tokens cleared": "1",
        "staff accounts closed": "1",
        "staff accounts changed": "1",
    }
    assert "may therefore be undone" not in first

    either.serve("serve", "--workers", "1", port=server.port, **SIGN_IN)
    for without_access in (mover, robbed, deleted, leaves, linker, never_used):
        refused(without_access.get("/scores"), 401, "unauthenticated")
    assert (new_phone.read(game)["status"], new_phone.results("/tokens")) == ("won", devices)
    assert (pest.results("/players/me/data"), pest.results("/tokens")) == ([data], [device])
    assert ok(describe(cheat))["push_token"] == ""
    assert ok(server.client().post("/tokens", json=account), 201)["id"] == linker.me["id"]
    refused(server.client().post("/tokens", json={"link_code": code}), 404, "not_found")
    refused(new_phone.join(challenge(pest, mover)), 404, "not_found")
    refused(cheat.post("/games/match"), 403, "suspended")
    assert codes(rude.patch("/players/me", json={"name": "Rude"})) == {"name": "cleared_name"}
    assert app.ask()["reset"]


def test_with_the_old_database_lost_the_backup_is_as_it_was_and_the_command_says_so(either):
    server = either.serve("serve", "--workers", "1")
    leaves = server.guest()
    code = ok(leaves.post("/link-codes"), 201)["code"]
    backup = either.folder / "backup"
    either.back_up(backup)
    ok(leaves.delete("/players/me"), 204)
    server.kill()

    assert "revoked tokens work again" in carry_out_restore(either, backup, is_lost=True)
    either.serve("serve", "--workers", "1", port=server.port)
    ok(leaves.get("/scores"))
    refused(server.client().post("/tokens", json={"link_code": code}), 404, "not_found")
    if either.postgresql:
        assert "maintenance.md" in only_line(either.run("restore", backup))
        (either.folder / "empty").touch()
        assert "The file changed nothing" in either.succeed("restore", "empty")


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_backup_from_an_earlier_release_restores(either, release):
    load(release, either)
    backup = either.folder / "backup"
    if either.postgresql:
        either.back_up(backup)
    else:
        shutil.copy(either.database_file, backup)
    with either.database() as database:
        database.execute("UPDATE games_player SET name = 'Leaves' WHERE name LIKE 'Zo%'")
    either.succeed("migrate")
    erase = "from games import players; players.delete(player=Player.objects.get(name='Leaves'))"
    either.succeed("shell", "-c", erase)

    printed = carry_out_restore(either, backup)
    assert re.findall("Applied again, .*", printed) == ["Applied again, players erased: 1"]
    assert "kept no record of a revoked token" in printed
    server = either.serve("serve", "--workers", "1")
    tokens = list(json.loads((release / "answers.json").read_text()))
    clients = [server.client(headers={"Authorization": f"Bearer {one}"}) for one in tokens[:3]]
    assert [client.get("/scores").status_code for client in clients] == [401, 200, 200]


def test_what_an_earlier_release_decided_after_its_backup_is_applied(sqlite_installation):
    """The database that is replaced has never been upgraded."""
    old = sqlite_installation
    load(ROOT / "tests/releases/f5b80c7", old)
    shutil.copy(old.database_file, old.folder / "backup")
    with closing(sqlite3.connect(old.folder / "backup")) as backup:
        backup.executescript(
            "UPDATE auth_user SET is_superuser = 1;"
            "DELETE FROM games_block; UPDATE games_player SET suspended = 0;"
            "DELETE FROM games_suspendedaccount; DELETE FROM games_erasure;"
            "DELETE FROM games_token WHERE id NOT IN"
            " (SELECT id FROM (SELECT id, min(created_at) FROM games_token GROUP BY player_id))"
        )

    def stored():
        tables = ("block", "player WHERE suspended", "suspendedaccount", "token")
        with old.database() as database:
            return [
                database.execute(f"SELECT count(*) FROM games_{one}").fetchone() for one in tables
            ]

    before = stored()
    printed = old.succeed("restore", "backup")
    assert stored() == before
    assert re.findall("Applied again, (.*):", printed) == [
        "suspensions",
        "blocks",
        "tokens given",
        "staff accounts changed",
    ]


def test_the_docs_systemd_units(tmp_path, sqlite_installation):
    page = (ROOT / "docs/operators/public-server.md").read_text()
    page = page.replace("/opt/noughts/bin/noughts", str(NOUGHTS))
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
