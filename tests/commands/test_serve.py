import shutil
import socket
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from tests.client import at_once, ok, refused
from tests.servers import NOUGHTS, ROOT, Installation, free_port, only_line

pytestmark = pytest.mark.slow


def test_it_needs_no_configuration_and_keeps_its_data_and_key(sqlite_installation):
    sqlite_installation.program = NOUGHTS  # The installed command itself.
    first = sqlite_installation.launch().ready()
    assert f"{first.root}/api/v1/docs" in first.log
    assert str(sqlite_installation.database_file) in first.log
    assert "DEBUG" not in first.get("/nothing").text
    key_file = sqlite_installation.database_file.with_name("secret_key")
    key = key_file.read_text()
    assert (stat.S_IMODE(key_file.stat().st_mode), len(key)) == (0o600, 64)

    game = (player := first.guest()).win()
    first.process.terminate()
    assert first.process.wait(5) == 0
    sqlite_installation.serve(
        "serve", "--host", "localhost", "--port", str(first.port), port=first.port
    )
    assert (player.read(game), player.tally(), key_file.read_text()) == (game, (1, 0, 0), key)


def test_after_a_clean_stop_the_one_file_holds_everything(sqlite_installation, tmp_path):
    server = sqlite_installation.serve()
    server.guest().win()
    server.process.terminate()
    assert server.process.wait(5) == 0
    with closing(sqlite3.connect(shutil.copy(sqlite_installation.database_file, tmp_path))) as copy:
        assert copy.execute("SELECT wins FROM games_score").fetchall() == [(1,)]


def test_a_port_in_use_is_one_line(sqlite_installation, server):
    with socket.create_server(("127.0.0.1", 0)) as other:
        for port in (other.getsockname()[1], server.port):
            assert f"port {port}" in only_line(sqlite_installation.run("serve", "--port", port))


def test_a_bad_setting_is_one_line(sqlite_installation):
    assert only_line(sqlite_installation.run("serve", PORT="70000")).startswith("PORT: ")


def test_a_misspelt_setting_is_pointed_out(sqlite_installation):
    others = dict.fromkeys(["NOUGHTS_SERVICE_HOST", "NOUGHTS_PORT", "NOUGHTS_DATA_DIR"], "data")
    log = sqlite_installation.serve(NOUGHTS_ALLOWED_HOST="games.example.com", **others).log
    (warning,) = [line for line in log.splitlines() if "ignored" in line]
    assert "NOUGHTS_ALLOWED_HOST is" in warning
    assert "Did you mean NOUGHTS_ALLOWED_HOSTS?" in warning


def test_postgresql_needs_a_secret_key_and_a_database_that_answers(sqlite_installation):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        env = {"DATABASE_URL": f"postgresql://127.0.0.1:{closed.getsockname()[1]}/games"}
        env["PORT"] = str(free_port())
        assert only_line(sqlite_installation.run("serve", **env)).startswith("NOUGHTS_SECRET_KEY")
        serve_with_less_patience = (
            "from django.core.management import call_command;"
            "from noughts_api.postgresql import waking;"
            "waking.WAIT_SECONDS = 1; call_command('serve')"
        )
        command = ("shell", "--no-imports", "-c", serve_with_less_patience)
        result = sqlite_installation.run(*command, NOUGHTS_SECRET_KEY="key", **env)
        waiting, failure = (result.stdout + result.stderr).splitlines()
        assert ("Waiting for the database" in waiting, result.returncode) == (True, 1)
        assert "DATABASE_URL" in failure
        assert "Connection refused" in failure


def test_a_command_on_an_unmigrated_database_is_one_line(installation):
    assert "noughts migrate" in only_line(installation.run("prune"))


def test_help_and_version_need_no_data(sqlite_installation):
    assert all(
        word in sqlite_installation.succeed("--help") for word in ("serve", "backup", "prune")
    )
    assert sqlite_installation.succeed("--version") == "noughts 1.4.0\n"
    assert not sqlite_installation.database_file.parent.exists()


def test_the_production_set_up_passes_the_deployment_checks(installation):
    production = {"NOUGHTS_HTTPS": "on", "NOUGHTS_TRUSTED_PROXIES": "127.0.0.1"}
    report = installation.succeed("check", "--deploy", "--fail-level", "WARNING", **production)
    assert "no issues (2 silenced)" in report


def test_hsts_covers_this_host_alone(sqlite_installation):
    server = sqlite_installation.serve(NOUGHTS_HTTPS="on", NOUGHTS_TRUSTED_PROXIES="127.0.0.1")
    response = server.get("/api/v1/variants", headers={"X-Forwarded-Proto": "https"})
    assert response.headers["Strict-Transport-Security"] == "max-age=2592000"


def test_manage_py_runserver_plays_and_waits(tmp_path):
    with Installation(tmp_path, program=sys.executable) as installation:
        manage = str(ROOT / "manage.py")
        installation.copy_tables()
        installation.succeed(manage, "migrate")
        server = installation.serve(manage, "runserver", "--noreload", "{port}")
        ada, bob = server.guest(), server.guest()
        game = ada.host(bob)
        seen, _ = at_once(lambda: ok(bob.wait(game)), lambda: ada.play(game, 4))
        assert seen["board"] == "----X----"
        assert server.get("/static/admin/css/base.css").status_code == 200
        refused(bob.post("/games", content=iter([b"{}"])), 400, "malformed_request")


def test_runserver_serves_a_script_as_it_was_last_saved(tmp_path):
    manage = shutil.copy(ROOT / "manage.py", tmp_path)
    script = shutil.copytree(ROOT / "games", tmp_path / "games") / "static/games/play/api.js"
    with Installation(tmp_path, program=sys.executable) as installation:
        server = installation.serve(manage, "runserver", "--noreload", "{port}")
        script.write_text(script.read_text() + "// edited\n")
        response = server.get("/static/games/play/api.js")
        assert response.text.endswith("// edited\n")
        assert "max-age=0" in response.headers["Cache-Control"]
