import shutil
import stat
import time

import pytest

from tests.client import at_once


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

    # The steps in docs/running.md.
    for file in installation.database_file.parent.glob("noughts.sqlite3*"):
        file.unlink()
    shutil.copy(copy, installation.database_file)
    installation.serve(port=server.port)

    assert player.read(game) == game
    assert player.get(f"/games/{later['id']}").status_code == 404
    with installation.database() as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert database.execute("SELECT count(*) FROM games_round").fetchone() == player.tally()[:1]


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
