"""The tutorial, followed from top to bottom as it is printed."""

import json
import re
import subprocess
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from tests.client import eventually, ok
from tests.contract.tutorial import PAGE, Terminal, blocks_of, save
from tests.servers import ROOT, free_port

REFUSED_BY_RELAY = "Refused a webhook. Does the Noughts API have the same secret?"


def set_up(commands, folder):
    """Returns the app's folder. Its packages are the locked ones, so that CI is repeatable."""
    (install,) = re.findall(r"^npm install (.*)", commands, re.M)
    locked = json.loads((ROOT / "tests" / "package.json").read_text())["devDependencies"]
    for package in install.split():
        name, major_version = re.fullmatch(r"(@?[^@]+)@?(.*)", package).groups()
        assert locked[name].startswith(major_version)
    link = f"ln -s {ROOT / 'tests' / 'node_modules'} node_modules"
    script = commands.replace(f"npm install {install}", link)
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True, timeout=120)
    return folder / "noughts-app"


def make_run(installation, session, port):
    """Restarts the service as `make run` would, with the settings that the session gives it."""
    (command,) = re.findall(r"^\$ (.*)make run$", session, re.M)
    settings = dict(setting.split("=", 1) for setting in command.split())
    for server in installation.servers:
        server.kill()
    installation.serve("serve", "--workers", "1", port=port, **settings)


def test_each_step_compiles_and_prints_what_the_tutorial_says(installation, tmp_path):
    port, relay_port = free_port(), free_port()
    ports = {"8000": str(port), "9000": str(relay_port)}
    page = re.sub(r"\b[89]000\b", lambda shown: ports[shown[0]], PAGE.read_text())
    real_values = {}
    terminals = {
        name: Terminal(tmp_path / f"{name}.log", installation.env, real_values)
        for name in ("ada", "bob", "tablet", "relay")
    }
    steps = re.split(r"^## ", page, flags=re.M)
    for step in steps:
        with ExitStack() as at_end_of_step:
            for terminal in terminals.values():
                at_end_of_step.callback(terminal.stop)
            for block in blocks_of(step):
                if block.language == "sh":
                    app = set_up(block.text, tmp_path)
                elif block.language == "ts":
                    save(block, app)
                elif block.terminal == "service":
                    make_run(installation, terminals["relay"].with_real_values(block.text), port)
                else:
                    terminals[block.terminal].follow(block.text, app)
            if "relay.ts" in step:
                assert httpx.post(f"http://127.0.0.1:{relay_port}/", json={}).status_code == 401
                terminals["relay"].expect(REFUSED_BY_RELAY)
            for terminal in terminals.values():
                terminal.check_nothing_else_happened()

    assert "To adas-phone: It is your move against bob." in terminals["relay"].printed()
    numbered = [step for step in steps if step[0].isdecimal()]
    assert [step.count("$ npx tsc\n") for step in numbered] == [1] * 6
    check_an_offer_of_a_rematch(app, port, terminals)
    check_mistakes_in_linking(app)


def check_an_offer_of_a_rematch(app, port, terminals):
    """The printed sessions never finish the game with Bob, so Ada resigns it here."""
    headers = {"Authorization": f"Bearer {(app / 'ada.token').read_text()}"}
    with httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", headers=headers) as ada:
        (game,) = ok(ada.get("/changes"))["games"]
        ok(ada.post(f"/games/{game['id']}/resign"))
        ok(ada.post(f"/games/{game['id']}/restart"))
    check_first_game_shows("You have offered a rematch.", terminals["ada"], "ada", app)
    check_first_game_shows("Type restart to accept a rematch.", terminals["bob"], "bob", app)


def check_first_game_shows(line, terminal, device, app):
    try:
        terminal.start(f"node app.js {device}", app)
        eventually(lambda: "Your games:" in terminal.printed(), 60)
        terminal.follow("> open 1", app)
        eventually(lambda: line in terminal.printed(), 60)
    finally:
        terminal.stop()


def printed_by(command, app):
    done = subprocess.run(command.split(), cwd=app, text=True, capture_output=True, timeout=60)
    assert done.stderr == ""
    return done.stdout.splitlines()


def check_mistakes_in_linking(app):
    assert printed_by("node link.js phone", app) == ["Usage: node link.js DEVICE CODE"]
    (wrong_code,) = printed_by("node link.js phone AAAA-AAAA-AAAA", app)
    assert "wrong, used or expired" in wrong_code
    (has_player,) = printed_by("node link.js bob AAAA-AAAA-AAAA", app)
    assert "delete bob.token" in has_player


@pytest.fixture
def bad_network(server):
    """The address of a proxy that passes on every request, but spoils the first three answers."""
    faults = ["lost", "cut off", "bad gateway"]

    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            answer = httpx.post(server.root + self.path, content=body, headers=dict(self.headers))
            fault = faults.pop(0) if faults else None
            if fault == "lost":
                return
            self.send_response(502 if fault == "bad gateway" else answer.status_code)
            self.send_header("Content-Length", str(len(answer.content)))
            self.end_headers()
            self.wfile.write(answer.content[:20] if fault == "cut off" else answer.content)

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


def test_its_client_resends_a_request_which_then_acts_once(server, bad_network, tmp_path):
    page = PAGE.read_text()
    _, commands, api, *_ = blocks_of(page)
    app = set_up(commands.text.replace("http://127.0.0.1:8000", server.root), tmp_path)
    ada = server.guest()
    (app / "api.ts").write_text(
        api.text.replace("http://127.0.0.1:8000", bad_network)
        + f"""
        const headers = {{ Authorization: "Bearer {ada.me["token"]}" }};
        console.log((await ok(api.POST("/api/v1/games", {{ headers, body: {{}} }}))).id);"""
    )
    run = "npx tsc && node api.js"
    printed = subprocess.check_output(run, shell=True, cwd=app, text=True, timeout=120)
    (game,) = ok(ada.get("/games"))["results"]
    retries = ["The service is not available. Trying again."] * 3
    assert printed.splitlines() == [*retries, game["id"]]
