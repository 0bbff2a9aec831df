import json
import logging
import re

import jwt

from noughts_api.logs import JsonFormatter
from tests.client import ok
from tests.steps import describe, put


def test_each_request_has_one_line_with_its_status_duration_and_id(server):
    player = server.guest()
    game = player.create()
    request_id = player.wait(game, timeout=1).headers["X-Request-ID"]
    (line,) = [line for line in server.log.splitlines() if request_id in line]
    assert re.fullmatch(
        rf"\S+Z INFO request method=GET path=/api/v1/games/{game['id']}/wait address=127.0.0.1 "
        rf"status=200 duration_ms=\d+\.\d request_id={request_id}",
        line,
    )


def test_a_path_cannot_forge_a_line(server):
    server.get("/api/v1/a%0Ab=c%20d")
    assert "path=/api/v1/a%0Ab%3Dc%20d " in server.log


def test_no_data_and_no_push_token_is_logged(server):
    ada = server.guest()
    ok(describe(ada, push_token="private-push"))
    ok(put(ada, "private-key", "private-value"))
    request_id = put(ada, "private", "private-value", version=9).headers["X-Request-ID"]
    assert request_id in server.log
    assert "private" not in server.log


def test_no_token_or_invite_is_logged_wherever_a_client_puts_it(server):
    ada, bob = server.guest(), server.guest()
    game = ada.create(mode="remote")
    ok(bob.join(game))
    for secret in (
        ada.me["token"],
        game["remote"]["invite"],
        ok(ada.post("/link-codes"), 201)["code"],
        jwt.encode({"sub": "a"}, "k" * 32),
    ):
        for path in (
            "/api/v1/games/join/",
            "/api/v1/positions/",
            "/api/v1/games?x=",
            "/",
            "/admin/",
        ):
            preflight = {"Origin": "https://app.example", "Access-Control-Request-Method": "POST"}
            for method, headers in [
                ("GET", {}),
                ("POST", {}),
                ("OPTIONS", {}),
                ("OPTIONS", preflight),
            ]:
                ada.request(method, server.root + path + secret, headers=headers)
        assert secret not in server.log


def test_in_json_every_line_is_json(installation):
    server = installation.serve(NOUGHTS_LOG_FORMAT="JSON")
    request_id = server.get("/api/v1/scores").headers["X-Request-ID"]
    entry = [json.loads(line) for line in server.log.splitlines()][-1]
    assert (entry["status"], entry["request_id"], entry["level"]) == (401, request_id, "INFO")
    assert entry["duration_ms"] >= 0


def test_a_traceback_is_kept_but_a_token_in_it_is_not():
    error = ValueError("nt_" + "a" * 43)
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (ValueError, error, None)})
    assert json.loads(JsonFormatter().format(record))["exception"] == "ValueError: nt_[hidden]"


def test_a_refusals_line_has_its_code_and_a_passing_health_check_has_no_line(server):
    ids = [server.get(path).headers["X-Request-ID"] for path in ("/readyz", "/api/v1/scores")]
    assert ids[0] not in server.log
    assert re.search(f"code=unauthenticated status=401 .*{ids[1]}", server.log)
