import sqlite3
import stat
import subprocess
import time
from contextlib import closing

import pytest

from tests.client import at_once, ok
from tests.follower import Follower
from tests.servers import ROOT


def test_a_backup_taken_during_play_can_be_restored(sqlite_installation, tmp_path):
    installation, copy = sqlite_installation, tmp_path / "backup.sqlite3"
    server = installation.serve()
    game = (player := server.guest()).win()

    def play_until_it_is_taken():
        for _ in range(2000):
            if not copy.exists():
                player.win()
                time.sleep(0.05)  # so that the backup gets its share of two cores

    at_once(play_until_it_is_taken, lambda: installation.succeed("backup", copy))
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert "exists" in installation.run("backup", copy).stderr
    assert "Cannot back up" in installation.run("backup", tmp_path / "no" / "folder").stderr
    later = player.create()
    server.kill()

    installation.succeed("restore", copy)
    installation.serve(port=server.port)

    assert player.read(game) == game
    assert player.get(f"/games/{later['id']}").status_code == 404
    with installation.database() as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert database.execute("SELECT count(*) FROM games_round").fetchone() == player.tally()[:1]


@pytest.mark.parametrize("table", ["games_player", None])
def test_a_damaged_database_is_not_backed_up(sqlite_installation, tmp_path, table):
    server = sqlite_installation.serve("serve", "--workers", "1")
    server.guest().win()
    server.kill()
    with sqlite_installation.database() as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = database.execute("PRAGMA page_size").fetchone()
        find = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(find, [table]).fetchone() if table else (1,)
    with sqlite_installation.database_file.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))

    result = sqlite_installation.run("backup", "copy")
    assert result.returncode == 1
    assert f"{sqlite_installation.database_file} is damaged" in result.stderr
    assert (f"in {table})" if table else "not a database") in result.stderr
    assert list(tmp_path.glob("copy*")) == []


@pytest.mark.parametrize("command", [["prune"], ["backup", "copy"]])
def test_without_the_services_environment_nothing_is_made(sqlite_installation, command):
    result = sqlite_installation.run(*command)
    assert (result.returncode, "no database" in result.stderr) == (1, True)
    assert list(sqlite_installation.folder.iterdir()) == []


def test_there_is_no_backup_of_an_empty_database(sqlite_installation, tmp_path):
    sqlite_installation.database_file.parent.mkdir()
    sqlite_installation.database_file.touch()
    assert "no database" in sqlite_installation.run("backup", "copy").stderr
    assert not (tmp_path / "copy").exists()


def test_a_database_that_a_stray_migrate_made_is_not_backed_up(sqlite_installation, tmp_path):
    sqlite_installation.succeed("migrate")
    result = sqlite_installation.run("backup", "copy")
    assert f"{sqlite_installation.database_file} holds 0 players and 0 games" in result.stderr
    assert (result.returncode, (tmp_path / "copy").exists()) == (1, False)
    sqlite_installation.succeed("createsuperuser", "--noinput", "--username=op", "--email=")
    sqlite_installation.succeed("backup", "copy")


@pytest.fixture
def backed_up(sqlite_installation):
    """A running server whose three players, one of whom has a game, are in the file `copy`."""
    server = sqlite_installation.serve("serve", "--workers", "1")
    server.players = [server.guest(name=name) for name in ("Stays", "Leaves", "Deleted")]
    server.players[1].win()
    printed = sqlite_installation.succeed("backup", "copy")
    assert f"{sqlite_installation.database_file} holds 3 players and 1 game." in printed
    return server


def statuses_after_restart(server):
    restarted = server.installation.serve("serve", "--workers", "1", port=server.port)
    statuses = [player.get("/scores").status_code for player in server.players]
    restarted.kill()
    return statuses


def test_a_restore_erases_again_whoever_was_erased(backed_up):
    installation = backed_up.installation
    ok(backed_up.players[1].delete("/players/me"), 204)
    installation.succeed(
        "shell",
        "-c",
        "from games import players; players.delete(player=Player.objects.get(name='Deleted'))",
    )
    backed_up.players.append(backed_up.guest(name="Later"))
    backed_up.kill()  # This leaves the latest changes in the database's log.

    for _ in range(2):  # The ids outlive a restore, so that the next one can use them too.
        printed = installation.succeed("restore", "copy")
        assert "players erased: 2" in printed
        assert f"{installation.database_file} holds 1 player and 0 games." in printed
    assert statuses_after_restart(backed_up) == [200, 401, 401, 401]
    assert stat.S_IMODE(installation.database_file.stat().st_mode) == 0o600
    assert b"Leaves" not in installation.database_file.read_bytes()

    replaced, _ = sorted(installation.database_file.parent.glob("replaced-*.sqlite3"))
    with closing(sqlite3.connect(replaced)) as kept:
        names = kept.execute("SELECT name FROM games_player ORDER BY name").fetchall()
    assert names == [("Later",), ("Stays",)]


def test_a_restore_resets_even_a_cursor_that_the_backup_knows(backed_up):
    player = backed_up.players[0]
    game = player.create(mode="remote")
    app = Follower(player)
    backed_up.installation.succeed("backup", "later")
    backed_up.kill()
    backed_up.installation.succeed("restore", "later")
    backed_up.installation.serve("serve", "--workers", "1", port=backed_up.port)
    answer = app.ask()
    assert (answer["reset"], answer["games"]) == (True, [game])


def test_restoring_a_later_backup_does_not_bring_back_a_lifted_suspension(backed_up):
    installation = backed_up.installation
    backed_up.kill()
    suspend_and_erase = (
        "from games import players;"
        "leaver = Player.objects.get(name='Leaves');"
        "players.link_account(player=leaver, identity=players.Identity('sub', ['issuer']));"
        "players.set_suspended(player=leaver, suspended=True);"
        "players.delete(player=leaver)"
    )
    lift = (
        "from games import players;"
        "players.lift_from_accounts(erased_player_id=SuspendedAccount.objects.get().player_id)"
    )

    def suspended_accounts():
        with installation.database() as database:
            return database.execute("SELECT hash, player_id FROM games_suspendedaccount").fetchall()

    installation.succeed("shell", "-c", suspend_and_erase)
    before = suspended_accounts()
    installation.succeed("backup", "suspended")
    installation.succeed("restore", "copy")
    assert suspended_accounts() == before != []
    installation.succeed("shell", "-c", lift)
    for backup in ("suspended", "copy"):
        installation.succeed("restore", backup)
        assert suspended_accounts() == []


def test_a_restore_refuses_while_the_service_runs_and_a_copy_that_is_not_whole(backed_up):
    installation, folder = backed_up.installation, backed_up.installation.folder
    backed_up.players.append(backed_up.guest())
    assert "The service is running" in installation.run("restore", "copy").stderr
    backed_up.kill()

    # An earlier release that is running shows only as an open connection to the database.
    with installation.database() as database:
        database.execute("SELECT count(*) FROM games_game").fetchall()
        assert "The service is running" in installation.run("restore", "copy").stderr
    assert "itself" in installation.run("restore", installation.database_file).stderr

    whole = (folder / "copy").read_bytes()
    (folder / "cut").write_bytes(whole[: len(whole) // 2])
    (folder / "zeroed").write_bytes(whole[:-4096] + bytes(4096))
    (folder / "text").write_text("Not a database.")
    (folder / "empty").touch()
    for name in ("cut", "zeroed", "text", "empty", "missing"):
        result = installation.run("restore", name)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), name
    assert statuses_after_restart(backed_up) == [200] * 4


@pytest.mark.parametrize("damage", ["damaged", "lost", "lost and made anew"])
def test_a_restore_says_so_if_it_cannot_read_the_safeguards(backed_up, damage):
    installation = backed_up.installation
    backed_up.kill()
    for file in installation.database_file.parent.glob("noughts.sqlite3*"):
        file.unlink()
    if damage == "damaged":
        installation.database_file.write_bytes(b"junk" * 5000)
    elif damage == "lost and made anew":
        installation.succeed("migrate")
    assert "Cannot read all the safeguards" in installation.succeed("restore", "copy")
    assert statuses_after_restart(backed_up) == [200] * 3


def test_only_its_owner_can_read_the_database_or_a_dump(sqlite_installation, tmp_path):
    sqlite_installation.succeed("migrate")
    (tmp_path / "old.jsonl").touch(mode=0o644)
    for name in ("old.jsonl", "noughts.jsonl"):
        sqlite_installation.succeed("dumpdata", "games", "--format", "jsonl", "--output", name)
    files = [sqlite_installation.database_file, *tmp_path.glob("*.jsonl")]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3


def test_a_dump_that_fails_leaves_the_earlier_one(sqlite_installation, tmp_path):
    sqlite_installation.database_file.parent.mkdir()
    sqlite_installation.database_file.touch()
    (tmp_path / "kept.jsonl").write_text("The only copy.")
    failed = sqlite_installation.run("dumpdata", "games.safeguard", "--output", "kept.jsonl")
    assert (failed.returncode, (tmp_path / "kept.jsonl").read_text()) == (1, "The only copy.")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["noughts.jsonl", "games/noughts.jsonl", "backup.sqlite3"])
def test_git_and_the_image_ignore_a_dump(name):
    subprocess.run(["git", "check-ignore", "--quiet", name], cwd=ROOT, check=True)
    patterns = (ROOT / ".dockerignore").read_text().splitlines()
    assert any(line.startswith(f"**/*.{name.partition('.')[2]}") for line in patterns)
