"""Behind real proxies and poolers, and on other servers."""

import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import NamedTuple

import httpx
import psutil
import pytest

from noughts_api.server.supervisor import _reachable
from tests.client import X_WINS, Client, at_once, eventually, ok
from tests.servers import NOUGHTS, ROOT, Installation, Server, answer_on, free_port, raw

UNVERIFIED_TLS = ssl._create_unverified_context()


@contextmanager
def running(port, *command):
    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(list(map(str, command))) as process:
        try:
            eventually(listening)
            yield
        finally:
            process.terminate()


def make_certificate(folder):
    certify = (
        "openssl req -x509 -newkey ed25519 -nodes -subj /CN=a -keyout games.key -out games.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)


def play_a_remote_game(ada, bob):
    game = ada.host(bob)
    for turn, square in enumerate(X_WINS):
        mover, waiter = (ada, bob) if turn % 2 == 0 else (bob, ada)

        def follow(game=game, waiter=waiter):
            while (seen := ok(waiter.wait(game, timeout=55)))["version"] == game["version"]:
                pass
            return seen

        game, _ = at_once(follow, lambda: mover.play(game, square))  # noqa: B023
    assert (ada.tally(), bob.tally()) == ((1, 0, 0), (0, 1, 0))


@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_pgbouncer(cluster, on_postgresql, tmp_path, mode):
    port, config = free_port(), tmp_path / "pgbouncer.ini"
    config.write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\nserver_round_robin = 1\n"
        f"default_pool_size = {3 if mode == 'transaction' else 30}\n"
    )
    url = on_postgresql.env["DATABASE_URL"].replace(f":{cluster.port}/", f":{port}/")
    with running(port, "pgbouncer", "-q", *(["-u", "nobody"] * (os.geteuid() == 0)), config):
        launched = [on_postgresql.launch("serve", "--workers", "1", DATABASE_URL=url) for _ in "12"]
        servers = [server.ready() for server in launched]
        play_a_remote_game(*(server.guest() for server in servers))
        wins = at_once(*(server.guest().win for server in servers * 8))
        assert {game["winner"] for game in wins} == {"X"}
        assert not any("ERROR" in server.log for server in servers)


class BehindNginx(NamedTuple):
    server: Server
    port: int
    host: str
    root: str

    def guest(self):
        return Client(self.root, verify=UNVERIFIED_TLS, headers={"Host": self.host}).sign_up()


@contextmanager
def behind_the_docs_nginx(installation, folder, prefix=""):
    """Serves with the docs' settings and nginx.conf. A prefix is added as the docs say."""
    page, port = (ROOT / "docs/operators/public-server.md").read_text(), free_port()
    settings = dict(re.findall(r"^(NOUGHTS_\w+)='(.*)'", page, re.M))
    del settings["NOUGHTS_DATA_DIR"]
    server = installation.serve(**settings, NOUGHTS_URL_PREFIX=prefix)
    make_certificate(folder)
    (config,) = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
    scratch = (
        f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    certificates = "/etc/letsencrypt/live/games.example.com"
    for shown, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]:443 ssl;": "",
        ":8000;": f":{server.port};",
        f"{certificates}/fullchain.pem": str(folder / "games.pem"),
        f"{certificates}/privkey.pem": str(folder / "games.key"),
        "location / ": f"location {prefix}/ ",
        "http {": f"daemon off; pid pid; http {{ access_log off; {' '.join(scratch)}",
    }.items():
        assert shown in config
        config = config.replace(shown, here)
    (folder / "nginx.conf").write_text(config)
    with running(port, "nginx", "-p", folder, "-e", "stderr", "-c", "nginx.conf"):
        root = f"https://127.0.0.1:{port}{prefix}"
        yield BehindNginx(server, port, f"games.example.com:{port}", root)


@pytest.mark.parametrize("prefix", ["", "/noughts"])
def test_the_docs_nginx_serves_players_and_the_admin(installation, tmp_path, prefix):
    with behind_the_docs_nginx(installation, tmp_path, prefix) as site:
        installation.succeed(
            *("createsuperuser", "--noinput", "--username=op", "--email="),
            DJANGO_SUPERUSER_PASSWORD="pw",
        )
        play_a_remote_game(site.guest(), site.guest())

        browser = site.guest()
        token = browser.get(f"{site.root}/admin/login/").cookies["csrftoken"]
        form = {"username": "op", "password": "pw", "csrfmiddlewaretoken": token}
        login = f"{site.root}/admin/login/?next={prefix}/admin/"
        signed_in = browser.post(login, data=form, headers={"Origin": f"https://{site.host}"})
        assert signed_in.headers["Location"] == f"{prefix}/admin/"
        assert all(cookie.secure for cookie in signed_in.cookies.jar)
        assert "Log out" in browser.get(f"{site.root}/admin/").text
        assert site.server.get("/admin/", headers={"Host": site.host}).status_code == 301
        assert site.server.get("/readyz").json() == {"status": "ok"}


def test_the_docs_nginx_holds_a_thousand_waits(installation, tmp_path):
    with behind_the_docs_nginx(installation, tmp_path) as site, ExitStack() as stack:
        tables, waits = [(player := site.guest(), player.create()) for _ in range(50)], []
        for player, game in tables * 20:
            line = f"GET /api/v1/games/{game['id']}/wait?after=0&timeout=55"
            plain = socket.create_connection(("127.0.0.1", site.port), timeout=50)
            waits.append(stack.enter_context(UNVERIFIED_TLS.wrap_socket(plain)))
            waits[-1].sendall(raw(player, line).replace(b"localhost", site.host.encode()))
        for player, game in tables:
            player.play(game, 0)
        assert [ok(answer_on(wait))["version"] for wait in waits] == [1] * 1000


def test_gunicorn_with_one_worker_answers_waits_early(installation):
    installation.program = NOUGHTS.with_name("gunicorn")
    server = installation.serve("noughts_api.wsgi", "--bind=127.0.0.1:{port}")
    play_a_remote_game(server.guest(), server.guest())


def test_uvicorn_on_a_unix_socket(installation):
    installation.copy_tables()
    installation.program, path = NOUGHTS.with_name("uvicorn"), installation.folder / "socket"
    installation.launch("noughts_api.asgi:application", f"--uds={path}")
    eventually(path.exists)
    transport = httpx.HTTPTransport(uds=str(path), retries=5)
    play_a_remote_game(*(Client("http://localhost", transport=transport).sign_up() for _ in "12"))


def test_uvicorn_with_its_own_tls_lets_staff_sign_in(installation):
    installation.copy_tables()
    account = ("createsuperuser", "--noinput", "--username=op", "--email=")
    installation.succeed(*account, DJANGO_SUPERUSER_PASSWORD="pw")
    make_certificate(installation.folder)
    installation.program = NOUGHTS.with_name("uvicorn")
    tls = ("--ssl-keyfile=games.key", "--ssl-certfile=games.pem")
    server = installation.launch("noughts_api.asgi:application", "--port={port}", *tls)
    eventually(lambda: "running on" in server.log)
    root = f"https://127.0.0.1:{server.port}"
    browser = Client(root, verify=ssl._create_unverified_context())
    token = browser.get(f"{root}/admin/login/").cookies["csrftoken"]
    form = {"username": "op", "password": "pw", "csrfmiddlewaretoken": token}
    signed_in = browser.post(f"{root}/admin/login/", data=form, headers={"Origin": root})
    assert signed_in.headers["Location"] == "/admin/"
    assert "sessionid" in signed_in.cookies
    assert all(cookie.secure for cookie in signed_in.cookies.jar)


def test_under_daphne_which_sends_no_lifespan_events_the_jobs_run(installation):
    installation.program = NOUGHTS.with_name("daphne")
    server = installation.serve("--port={port}", "noughts_api.asgi:application")
    installation.set_deadline(server.guest().host(server.guest(), 0, 4), seconds=0)
    with installation.database() as database:
        eventually(lambda: database.execute("SELECT ending FROM games_round").fetchall())


@pytest.mark.parametrize("error", ["OSError", "RuntimeError"])
def test_no_failure_while_announcing_affects_serving(tmp_path, error):
    script = tmp_path / "emulated.py"
    script.write_text(
        f"import psutil, noughts_api.cli\ndef fail(): raise {error}\npsutil.net_if_stats = fail\n"
        "from noughts_api.server import supervisor\nreachable = supervisor._reachable\n"
        "supervisor._reachable = lambda address: reachable('0.0.0.0')\nnoughts_api.cli.main()"
    )
    with Installation(tmp_path, program=sys.executable) as installation:
        installation.copy_tables()
        server = installation.launch(str(script), "serve", "--workers", "1")
        said = f"Play at http://127.0.0.1:{server.port}/\n" if error == "OSError" else "announce"
        eventually(lambda: said in server.log)
        server.ready(announced=True)
        server.process.terminate()
        assert server.process.wait(10) == 0


def test_an_idle_connection_outlasts_a_load_balancers_minute(server):
    request = raw(server.guest(), "GET /healthz")
    with server.connect(request) as connection:
        ok(answer_on(connection))
        time.sleep(62)
        connection.sendall(request)
        ok(answer_on(connection))


def test_the_images_health_check_ignores_a_proxy_variable(server):
    (check,) = re.findall(r'CMD (\["python".*)', (ROOT / "Dockerfile").read_text())
    env = {"PORT": str(server.port), "http_proxy": f"http://127.0.0.1:{free_port()}"}
    subprocess.run([sys.executable, *json.loads(check)[1:]], env=env, check=True)


def test_a_wildcard_is_announced_as_this_machines_own_addresses(monkeypatch):
    cards = {"lo": "127.0.0.1", "wifi": "192.168.1.5", "unplugged": "10.0.0.2"}
    states = {card: SimpleNamespace(isup=card != "unplugged") for card in cards}
    own = {card: [SimpleNamespace(family=socket.AF_INET, address=cards[card])] for card in cards}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: own)
    assert _reachable("0.0.0.0") == ["192.168.1.5", "127.0.0.1"]


def test_it_stops_when_its_terminal_closes_even_with_no_signal(installation):
    installation.copy_tables()
    ours, theirs = os.openpty()
    command = [NOUGHTS, "serve", "--workers=1", f"--port={free_port()}"]
    with subprocess.Popen(command, env=installation.env, stdout=theirs) as server:
        try:
            eventually(lambda: b"Data in" in os.read(ours, 4096))
            os.close(ours)
            server.wait(10)
        finally:
            server.terminate()


def test_it_answers_once_announced_even_with_spawned_workers_and_outlives_nohup(tmp_path):
    script = tmp_path / "spawn.py"
    script.write_text(
        "import multiprocessing, noughts_api.cli\nif __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n    noughts_api.cli.main()"
    )
    with Installation(tmp_path, program="nohup") as installation:
        installation.copy_tables()
        server = installation.launch(sys.executable, str(script), "serve", "--workers", "1")
        eventually(lambda: "Play at" in server.log)
        ok(server.get("/healthz"))
        server.process.send_signal(signal.SIGHUP)
        time.sleep(1)
        ok(server.get("/healthz"))


def test_the_docs_script_gives_commands_the_services_settings(tmp_path):
    page = (ROOT / "docs/operators/public-server.md").read_text()
    (settings,) = re.findall(r"```sh\n(# /etc/noughts.env\n.*?)```", page, re.DOTALL)
    (script,) = re.findall(r"```sh\n(#!/bin/sh\n.*?)```", page, re.DOTALL)
    url = "postgresql://user:pa$s@/name?host=one,two&port=5432,5433"
    (tmp_path / "noughts.env").write_text(f"{settings}DATABASE_URL='{url}'\n")
    for shown, here in {
        "/etc/noughts.env": f"{tmp_path}/noughts.env",
        "/var/lib/noughts-backups": str(tmp_path),
        "runuser -u noughts -- /opt/noughts/bin/noughts": "printenv",
    }.items():
        assert shown in script
        script = script.replace(shown, here)
    command = [
        "sh",
        "-c",
        script,
        "noughts",
        "NOUGHTS_HTTPS",
        "DATABASE_URL",
        "NOUGHTS_DATA_DIR",
        "PWD",
    ]
    env = {"PATH": os.environ["PATH"], "NOUGHTS_DATA_DIR": "old copy"}
    printed = subprocess.check_output(command, env=env, text=True)
    assert printed.splitlines() == ["on", url, "old copy", str(tmp_path)]
