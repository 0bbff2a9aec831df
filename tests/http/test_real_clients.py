"""Requests as real libraries, gateways and people send them."""

import json
import shutil
import subprocess

import pytest

from tests.client import faults, ok, refused


@pytest.mark.parametrize("zero", ["0.0", "0.", "%2B0", "-0.0", "0e0", "0.000"])
def test_a_whole_number_may_be_printed_as_a_float(ada, zero):
    game = ada.play(ada.create(), 0)
    assert ok(ada.get(f"/games/{game['id']}/wait?after={zero}")) == game
    assert ok(ada.get(f"/reviews/{zero},4.00"))["board"] == "X---O----"
    assert list(faults(ada.get("/reviews/04"))) == ["squares"]


@pytest.mark.parametrize("number", ["0.5", "1e-1", "nan", "1e999", "0x1", "4.0.0"])
def test_a_fraction_is_still_refused(ada, number):
    assert list(faults(ada.get(f"/games?limit={number}"))) == ["limit"]


@pytest.mark.parametrize("label", ["application/json", "text/plain", ""])
def test_a_null_body_is_an_empty_one(ada, label):
    game = ok(ada.post("/games", content=" null\n", headers={"Content-Type": label}), 201)
    assert list(faults(ada.post(f"/games/{game['id']}/moves", content="null"))) == ["square"]


def test_an_empty_parameter_is_a_missing_one(ada):
    game = ok(ada.post("/games", data={"difficulty": "", "seed": ""}), 201)
    assert ok(ada.get("/games?cursor=&limit=&status=&mode"))["results"] == [game]
    assert ok(ada.get("/rounds?game_id="))["results"] == []
    assert "required" in faults(ada.get(f"/games/{game['id']}/wait?after="))["after"]
    assert list(faults(ada.get("/games?cursr="))) == ["cursr"]
    assert ok(ada.patch("/players/me", data={"name": ""}))["name"] == ""


@pytest.mark.parametrize("path", ["//api/v1/players", "/api/v1//players", "///api//v1/players//"])
def test_doubled_slashes_count_as_one(server, path):
    response = server.client().post(server.root + path, headers={"Origin": "https://a.example"})
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (201, "*")


@pytest.mark.parametrize(
    "pasted",
    [
        "https://games.example.com/#invite={code}",
        "Play me! <https://example.com/noughts/?utm=chat#invite={bare}>.",
        "https://out.example.com/?to=https%3A%2F%2Fexample.com%2F%23invite%3D{code}",
        "myapp://join/{code}/",
        "my code is {code}, see you there",
    ],
)
def test_an_invite_is_found_in_what_was_pasted(ada, bob, pasted):
    game = ada.create(mode="remote")
    code = game["remote"]["invite"]
    text = pasted.format(code=code, bare=code.replace("-", "").lower())
    assert ok(bob.post("/games/join", json={"invite": text}))["id"] == game["id"]


def test_two_invites_are_ambiguous(ada, bob):
    codes = " or ".join(ada.create(mode="remote")["remote"]["invite"] for _ in "12")
    assert "more than one" in faults(bob.post("/games/join", json={"invite": codes}))["invite"]


def test_a_name_survives_a_client_that_reads_latin_1(guest):
    answer = guest(name="Zoë 🎲").get("/players/me").content.decode("latin-1")
    assert json.loads(answer)["name"] == "Zoë 🎲"


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("two\r\nlines\x1b\x85\u2028", "two lines"),
        ("\u202eevil\u2066", "evil"),
        (" \u200b\u3164Ann Lee\u00a0\ufeff", "Ann Lee"),
        ("a" * 40 + "\n", "a" * 40),
        *((blank, "") for blank in ["\u115f", "\u1160\u200d", "\u2800", "\u0301", "\U000e0041"]),
        *(
            (name, name)
            for name in [
                "👩\u200d👩\u200d👧",
                "❤\ufe0f",
                "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
                "علی\u200cرضا",
                "അവന്\u200d",
                "한글",
                "\U0001fae9",
            ]
        ),
    ],
)
def test_a_name_keeps_only_what_can_be_shown(guest, sent, kept):
    player = guest(name=sent)
    assert player.me["name"] == ok(player.patch("/players/me", json={"name": sent}))["name"] == kept


@pytest.mark.parametrize(
    ("sent", "kept"), [("gw-1:a.B_2", True), ("a b=c", False), ("a" * 129, False), ("", False)]
)
def test_a_gateways_request_id_is_kept_if_plain(anyone, sent, kept):
    answered = anyone.get("/nothing", headers={"X-Request-ID": sent}).headers["X-Request-ID"]
    assert (answered == sent, bool(answered)) == (kept, True)


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
@pytest.mark.parametrize("path", ["/api/v1/difficulties", "/api/v1/scores", "/healthz", "/"])
def test_head_over_http_2_has_no_body(server, path):
    command = ["curl", "-sS", "--noproxy", "*", "-I", "--http2-prior-knowledge", server.root + path]
    assert subprocess.check_output(command).startswith(b"HTTP/2 ")


def test_the_challenge_follows_rfc_6750(ada, anyone):
    assert anyone.get("/scores").headers["WWW-Authenticate"] == 'Bearer realm="noughts"'
    twice = ada.get("/scores", headers={"Authorization": f"Bearer Bearer {ada.me['token']}"})
    assert "token alone" in refused(twice, 401, "unauthenticated")["detail"]
    assert twice.headers["WWW-Authenticate"] == 'Bearer realm="noughts", error="invalid_token"'
