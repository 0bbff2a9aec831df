"""An app in another language never has to read a sentence, and the schema's errors are real."""

import ast
import json
import re
from unittest.mock import Mock
from uuid import uuid4

import pytest

from games import players, records, refusals
from games.api.errors import STATUSES
from games.models import Player
from games.players import blocks
from games.words import WordList
from noughts_api.config import Rate
from noughts_api.http.errors import FAULT_CODES
from noughts_api.outages import DatabaseLocked
from tests.client import DOCUMENTED_CODES, codes, ok
from tests.provider import id_token
from tests.servers import ROOT
from tests.steps import ask, challenge, put, report

pytestmark = pytest.mark.usefixtures("provider")

JUNK = ["", " ", "x" * 2001, "x" * 600, "\0", "\ud800", -1, 10**12, 1.5, True, [], [1], {}]


def operations(schema):
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield method, path.removeprefix("/api/v1"), operation


def resolve(schema, part):
    """Returns the component that this part refers to, or the part itself if it refers to none."""
    part = part.get("allOf", [part])[0]
    if "$ref" not in part:
        return part
    _, _, kind, name = part["$ref"].split("/")
    return schema["components"][kind][name]


def codes_in_the_source():
    """Each code that is given to a Fault, a ValidationError or an ErrorDetail."""
    for file in [*ROOT.glob("games/**/*.py"), *ROOT.glob("noughts_api/**/*.py")]:
        for call in ast.walk(ast.parse(file.read_text())):
            if not isinstance(call, ast.Call):
                continue
            name = ast.unparse(call.func).rpartition(".")[2]
            given = [one.value for one in call.keywords if one.arg == "code"]
            if name in ("Fault", "fail"):
                given += call.args[:1]
            if name in ("Fault", "fail", "ValidationError", "ErrorDetail"):
                yield from (one.value for one in given if isinstance(one, ast.Constant))


def test_the_docs_list_just_the_codes_that_the_source_has():
    assert {*codes_in_the_source(), *FAULT_CODES.values()} == DOCUMENTED_CODES


def test_junk_in_any_field_of_any_operation_gets_a_documented_code(schema, ada):
    game, seen = ada.create(), set()
    for method, path, operation in operations(schema):
        path = re.sub(r"{\w*id}", game["id"], path)
        path = path.format(
            number=1, variant="classic", board="X", squares="9", mark="X", date="X", key="k"
        )
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        fields = resolve(schema, body["schema"])["properties"] if body else []
        queries = [one["name"] for one in operation.get("parameters", []) if one["in"] == "query"]
        # The unknown field makes sure that nothing is done, and that nothing waits.
        requests = [{"params": {"nonsense": 1}}]
        for value in JUNK:
            if fields:
                requests.append({"json": dict.fromkeys(fields, value) | {"nonsense": 1}})
            if queries and value != "\ud800":
                requests.append({"params": dict.fromkeys(queries, str(value)) | {"nonsense": 1}})
        for request in requests:
            if "json" in request:
                request = {"content": json.dumps(request["json"])}
            response = ada.request(method, path, **request)
            if response.status_code != 413:
                seen |= {error["code"] for error in ok(response, 400)["errors"]}
    assert {"required", "unknown_field", "invalid", "too_long", "out_of_range"} <= seen
    assert seen <= DOCUMENTED_CODES


def test_each_fault_has_its_own_code(ada, bob, anyone, settings, monkeypatch):
    settings.BANNED_WORDS = WordList(["rat"])
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 0)
    game = ada.create()
    two_codes = "7GQ4-MZ2X-K9TD or 7GQ4-MZ2X-K9TE"
    answers = [
        (ada.change(game, "moves"), "square", "required"),
        (ada.change(game, "moves", square=9), "square", "out_of_range"),
        (ada.change(game, "moves", square=-1), "square", "out_of_range"),
        (ada.change(game, "moves", square="centre"), "square", "invalid"),
        (ada.post("/games", json={"dificulty": "easy"}), "dificulty", "unknown_field"),
        (ada.post("/games?mode=local"), "mode", "misplaced"),
        (ada.post("/games", content='{"seed": 1, "seed": 2}'), "seed", "sent_twice"),
        (ada.get("/games?limit=1&limit=2"), "limit", "sent_twice"),
        (ada.post("/games", json={"mode": "local", "seed": 1}), "seed", "wrong_mode"),
        (
            ada.post("/games", json={"variant": "gomoku", "difficulty": "newell_simon"}),
            "difficulty",
            "wrong_variant",
        ),
        (ada.post("/games", headers={"Idempotency-Key": "k" * 256}), "Idempotency-Key", "too_long"),
        (ada.patch("/players/me", json={"name": "x" * 41}), "name", "too_long"),
        (ada.patch("/players/me", json={"name": "BigRat"}), "name", "banned_word"),
        (ada.post("/games/match", json={"wait_seconds": 61}), "wait_seconds", "out_of_range"),
        (ada.post("/games/join", json={"invite": two_codes}), "invite", "ambiguous"),
        (ada.put(f"/blocks/{ada.me['id']}"), "player_id", "yourself"),
        (ada.put(f"/blocks/{bob.me['id']}"), "player_id", "too_many"),
        (anyone.get("/positions/XXX------"), "board", "illegal_play"),
        (anyone.get("/positions/XO"), "board", "invalid"),
        (anyone.get("/reviews/0,0"), "squares", "illegal_play"),
        (anyone.post("/tokens", json={"id_token": id_token(exp=1)}), "id_token", "expired"),
    ]
    assert [codes(answer) for answer, _, _ in answers] == [
        {field: code} for _, field, code in answers
    ]
    assert set(codes(anyone.post("/tokens")).values()) == {"required"}
    both = {"link_code": "a", "id_token": "b"}
    assert set(codes(anyone.post("/tokens", json=both)).values()) == {"ambiguous"}


def test_too_many_aborts_says_when_to_come_back_in_a_header(ada, bob, settings, travel):
    settings.ABORT_LIMIT = Rate(1, 3600)
    ok(ada.change(ada.meet(bob)[0], "abort"))
    travel(minutes=10)
    seconds = int(ada.post("/games/match").headers["Retry-After"])
    assert 2990 <= seconds <= 3000
    travel(seconds=seconds)
    assert ada.match()["status"] == "waiting"


def test_each_error_of_each_operation_has_an_example(schema):
    for _, _, operation in operations(schema):
        for status, response in operation["responses"].items():
            response = resolve(schema, response)
            if int(status) >= 400:
                examples = response["content"]["application/problem+json"]["examples"]
                shown = [resolve(schema, example)["value"] for example in examples.values()]
                listed = re.findall(r"`(\w+)`", response["description"])
                # A code that an operator adds is a 409 with no example. Ours are all in STATUSES.
                operators_own = set(listed) - STATUSES.keys()
                assert [(one["status"], one["code"]) for one in shown] == [
                    (int(status), code) for code in listed if code not in operators_own
                ]


def test_every_refusal_of_ours_has_a_listed_status():
    reasons = [one for one in vars(refusals).values() if isinstance(one, refusals.Reason)]
    assert {reason.code for reason in reasons} - STATUSES.keys() == set() != reasons


def examples_of(schema, operation):
    for status, response in operation["responses"].items():
        if int(status) >= 400:
            examples = resolve(schema, response)["content"]["application/problem+json"]["examples"]
            yield from (resolve(schema, example)["value"] for example in examples.values())


def gist(problem):
    """Returns the problem without the ids, times and numbers that differ from run to run."""
    game = problem["game"] and [problem["game"][name] for name in ("mode", "status", "board")]
    without_numbers = re.sub(r"\S*\d\S*", "N", problem["detail"])
    return problem | {"game": game, "detail": without_numbers}


def with_bad_fields(schema, player):
    """For each operation whose example has an invalid or unknown field, the answer to that."""
    for method, path, operation in operations(schema):
        (error,) = next(examples_of(schema, operation))["errors"]
        path = re.sub(r"{\w*id}", str(uuid4()), path)
        path = path.format(
            number=1,
            variant="classic",
            board="XO",
            squares="4,4",
            mark="X",
            date="2027-02-30",
            key="k",
        )
        is_in_body = "requestBody" in operation
        request = (
            {"json": {error["field"]: []}} if is_in_body else {"params": {error["field"]: "?"}}
        )
        if error["field"] in ("board", "squares", "date"):
            request = {}
        yield player.request(method, path, **request)


def test_each_example_is_what_the_service_really_answers(
    schema, ada, bob, guest, anyone, settings, limit, monkeypatch
):
    settings.ABORT_LIMIT = Rate(1, 3600)
    settings.BANNED_WORDS = WordList(["rat"])
    medium = {"difficulty": "medium", "seed": 7}
    playing, resigned = (ada.play(ada.create(**medium), 0) for _ in "12")
    ok(ada.change(resigned, "resign"))
    waiting, remote = ada.create(mode="remote"), ada.host(bob)
    used = ada.create(mode="remote")
    ok(bob.join(used))
    ultimate = ada.play(ada.create(mode="local", variant="ultimate"), 40)
    leaver = guest()
    aborted, _, _ = ada.meet(leaver)
    ok(ada.change(aborted, "abort"))
    ok(ada.put(f"/blocks/{leaver.me['id']}"), 204)
    players.set_suspended(player=Player.objects.get(id=leaver.me["id"]), suspended=True)
    ok(bob.change(bob.host(ada), "resign"))
    challenge(ada, bob)
    searcher = guest()
    key = {"Idempotency-Key": "k"}
    ok(ada.post("/games", headers=key), 201)
    ok(ada.post("/players/me/account", json={"id_token": id_token(sub="ada")}))
    seeker = guest()
    ok(seeker.delete(f"/games/{ok(seeker.post('/games/match', headers=key))['id']}"), 204)
    seeker.meet(guest())
    ok(put(ada, "k", "first"))
    answers = [
        seeker.post("/games/match", headers=key),
        seeker.post("/games/match", json={"variant": "gomoku"}),
        ada.post("/games", json=[]),
        ada.post("/games", json={"dificulty": "easy"}),
        anyone.get("/games"),
        leaver.post("/games/match"),
        ada.post("/games/match"),
        ada.get(f"/games/{uuid4()}"),
        ada.change(remote, "undo"),
        ada.change(playing, "moves", square=1, version=7),
        ada.change(waiting, "resign"),
        ada.change(resigned, "resign"),
        bob.change(remote, "moves", square=0),
        ada.change(playing, "moves", square=4),
        ada.change(ultimate, "moves", square=0),
        ada.change(ada.create(), "undo"),
        ada.delete(f"/games/{remote['id']}"),
        ada.change(remote, "restart"),
        ada.change(aborted, "restart"),
        guest().join(used),
        ada.join(waiting),
        bob.post("/players/me/account", json={"id_token": id_token(sub="ada")}),
        ada.post("/players/me/account", json={"id_token": id_token(sub="other")}),
        bob.delete(f"/tokens/{bob.results('/tokens')[0]['id']}"),
        ada.post("/games", content=b" " * 20_000),
        ada.post("/games", content="<game/>", headers={"Content-Type": "text/xml"}),
        ada.post("/games", json={"mode": "local"}, headers=key),
        ada.patch("/players/me", json={"name": "Rat"}),
        anyone.post("/tokens", json={"id_token": id_token(exp=1)}),
        anyone.post("/tokens", json={"link_code": "wrong"}),
        ada.delete(f"/tokens/{uuid4()}"),
        ada.get("/players/me/data/none"),
        put(ada, "k", "second", version=0),
        ada.change(playing, "moves", square=9),
        ada.change(ultimate, "resign"),
        ada.change(playing, "abort"),
        ada.change(ada.host(bob, 0, 4), "abort"),
        ada.change(playing, "cancel-rematch"),
        ada.get(f"/games/{remote['id']}/hint"),
        ada.post("/games/join", json={"invite": "wrong"}),
        ada.get("/changes?timeout=56"),
        ada.put(f"/blocks/{uuid4()}"),
        ada.delete("/blocks/wrong"),
        ada.get("/leaderboards/chess"),
        ada.get("/strategy-maps/Z"),
        ada.get("/puzzles/chess/2027-01-01"),
        ask(ada, bob),
        ask(ada, guest()),
        *(searcher.post("/games/match", json={"turn_seconds": clock}) for clock in range(60, 66)),
        report(ada, bob, game_id=playing["id"]),
        *with_bad_fields(schema, ada),
    ]
    for failure in (ZeroDivisionError(), DatabaseLocked()):
        monkeypatch.setattr(records, "score_sheet", Mock(side_effect=failure))
        answers.append(ada.get("/scores"))
    limit("player", 0)
    answers.append(ada.get("/games"))

    real = [gist(answer.json()) for answer in answers if answer.is_error]
    shown = [
        gist(one)
        for _, _, operation in operations(schema)
        for one in examples_of(schema, operation)
    ]
    assert [one["detail"] for one in shown if one not in real] == []
    # No operation lists these: one is for an operator's own rules, and one for a wrong method.
    assert STATUSES.keys() - {one["code"] for one in shown} == {"forbidden", "method_not_allowed"}
