"""The jobs in real processes."""

import re
import subprocess
import sys
from ast import literal_eval

import pytest

from games.models import EventType
from tests.client import X_WINS, eventually, ok
from tests.receiver import SECRET
from tests.servers import ROOT, free_port
from tests.steps import describe, new_device

NEW_SECRET = "whsec_" + "bmV3" * 8
BOTH_SECRETS = f"{SECRET},{NEW_SECRET}"


def test_a_hung_receiver_delays_nothing_and_kill_9_loses_no_event(installation, receiver):
    receiver.awake.clear()
    server = installation.serve("serve", "--workers", "1", **receiver.env)
    game = server.guest().host(server.guest(), 0, 4)
    eventually(lambda: receiver.events)
    installation.set_deadline(game, seconds=0)
    with installation.database() as database:
        eventually(lambda: database.execute("SELECT ending FROM games_round").fetchall(), 8)
        server.kill()
        receiver.awake.set()
        database.execute("UPDATE games_event SET next_try_at = created_at")  # the leases run out
        worker = installation.launch("worker", **receiver.env)
        eventually(lambda: not database.execute("SELECT id FROM games_event").fetchall())
    kinds = {event["id"]: event["type"] for event in receiver.events}
    assert sorted(kinds.values()) == ["round.ended"] * 2 + ["turn.started"] * 3
    worker.process.terminate()
    assert worker.process.wait(5) == 0


def test_serve_deletes_what_has_expired(installation):
    server = installation.serve("serve", "--workers", "1")
    server.guest().post("/link-codes")
    with installation.database() as database:
        assert database.execute("UPDATE games_linkcode SET expires_at = '2020-01-01'").rowcount
        eventually(lambda: not database.execute("SELECT 1 FROM games_linkcode").fetchall())


def test_old_events_go_though_webhooks_are_off(installation, receiver):
    receiver.status = 500
    server = installation.serve("serve", "--workers", "1", **receiver.env)
    server.guest().delete("/players/me")
    server.guest().host(server.guest())
    server.kill()
    with installation.database() as database:
        database.execute(
            "UPDATE games_event SET created_at = '2026-01-01 00:00:00' WHERE type = 'player.erased'"
        )
        installation.launch("worker")
        left = "SELECT type FROM games_event"
        eventually(lambda: database.execute(left).fetchall() == [("turn.started",)])


@pytest.mark.parametrize(
    ("service_secrets", "receiver_secrets"),
    [(BOTH_SECRETS, SECRET), (NEW_SECRET, BOTH_SECRETS)],
    ids=["begun", "nearly over"],
)
def test_the_docs_relay_throughout_a_change_of_secret(
    installation, tmp_path, service_secrets, receiver_secrets
):
    page, port = (ROOT / "docs/apps/push.md").read_text(), str(free_port())
    (program,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    env = {
        "NOUGHTS_WEBHOOK_URL": f"http://127.0.0.1:{port}/",
        "NOUGHTS_WEBHOOK_SECRET": service_secrets,
    }
    command, printed = [sys.executable, "-uc", program.replace("9000", port)], tmp_path / "printed"
    receiver_env = {"NOUGHTS_WEBHOOK_SECRET": receiver_secrets}
    with (
        printed.open("w") as output,
        subprocess.Popen(command, env=receiver_env, stdout=output) as receiver,
    ):
        try:
            # No jobs run beside this server, so its events pile up as in a receiver's outage.
            server = installation.serve("runserver", "--noreload", "{port}", **env)
            ada, bob = server.guest(), server.guest(name="Bob {name}")
            for device, push_token, language in [
                (ada, "ada-phone", "fr-CA"),
                (new_device(ada, server.client()), "ada-tablet", "de"),
                (sold := new_device(ada, server.client()), "ada-sold", "en"),
                (bob, "bob-phone", ""),
            ]:
                ok(describe(device, push_token=push_token, language=language))
            ada.host(bob, *X_WINS)
            ada.host(bob)
            ok(sold.delete("/tokens/current"), 204)
            ok(server.guest().delete("/players/me"), 204)
            installation.launch("worker", **env)
            with installation.database() as database:
                eventually(lambda: not database.execute("SELECT id FROM games_event").fetchall())
            assert set(re.findall(r"[\w-]+: .*?\.", printed.read_text())) == {
                "ada-phone: Vous avez gagné contre Bob {name}.",
                "ada-tablet: You won against Bob {name}.",
                "bob-phone: You lost against your opponent.",
                "ada-phone: À vous de jouer contre Bob {name}.",
                "ada-tablet: It is your move against Bob {name}.",
            }
        finally:
            receiver.terminate()


def test_the_docs_relay_has_words_for_every_event_in_each_language():
    (program,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/apps/push.md").read_text(), re.S)
    words = literal_eval(re.search(r"^WORDS = (.*?^})", program, re.S | re.M)[1])
    topics = {*EventType.values, "win", "loss", "draw", "aborted", "no name"}
    topics -= {"round.ended", "player.erased"}
    assert [set(phrases) for phrases in words.values()] == [topics, topics]
