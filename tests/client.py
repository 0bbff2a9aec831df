"""A player's view of the API, in process or over the wire, and the checks that tests share."""

import re
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import httpx
from django.db import connection

X_WINS = (0, 3, 1, 4, 2)
DRAW = (0, 4, 8, 1, 7, 6, 2, 5, 3)
BEATS_MEDIUM = {"difficulty": "medium", "seed": 7}, (0, 8, 6, 7)

_CLIENT_DOCS = (Path(__file__).parent.parent / "docs/reference/requests.md").read_text()
_TABLE_OF_FIELD_CODES = _CLIENT_DOCS.partition("| `code` | It means that the field |")[2]
DOCUMENTED_CODES = set(re.findall(r"^\| `(\w+)` \| [A-Z]", _TABLE_OF_FIELD_CODES, re.M))

_UNUSED_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # httpx's own takes 30 ms to load


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if status != 204 else None


def refused(response, status, code):
    """The problem document, checked against the contract."""
    assert response.headers["Content-Type"] == "application/problem+json", response.text
    problem = ok(response, status)
    assert list(problem) == ["type", "title", "status", "code", "detail", "errors", "game"]
    assert (problem["type"], problem["status"], problem["code"]) == ("about:blank", status, code)
    assert problem["detail"].endswith((".", "?"))
    assert {error["code"] for error in problem["errors"]} <= DOCUMENTED_CODES
    return problem


def faults(response):
    problem = refused(response, 400, "invalid_request")
    return {error["field"]: error["detail"] for error in problem["errors"]}


def codes(response):
    """Returns the code of each field that a 400 names."""
    problem = refused(response, 400, "invalid_request")
    return {error["field"]: error["code"] for error in problem["errors"]}


def at_once(*calls):
    """Run each call on a real thread of its own, all released together."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def eventually(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return result


class Client(httpx.Client):
    def __init__(self, root, **options):
        options.setdefault("verify", _UNUSED_TLS)
        super().__init__(base_url=f"{root}/api/v1", timeout=40, trust_env=False, **options)

    def sign_up(self, **fields):
        self.me = ok(self.post("/players", json=fields), 201)
        self.headers["Authorization"] = f"Bearer {self.me['token']}"
        return self

    def create(self, **fields):
        return ok(self.post("/games", json=fields), 201)

    def read(self, game):
        return ok(self.get(f"/games/{game['id']}"))

    def change(self, game, action, **fields):
        return self.post(f"/games/{game['id']}/{action}", json=fields)

    def play(self, game, *squares):
        for square in squares:
            game = ok(self.change(game, "moves", square=square))
        return game

    def win(self):
        fields, squares = BEATS_MEDIUM
        return self.play(self.create(**fields), *squares)

    def join(self, game):
        return self.post("/games/join", json={"invite": game["remote"]["invite"]})

    def host(self, friend, *squares, **fields):
        """A remote game, joined, with these squares played in turn from the host's X."""
        game = ok(friend.join(self.create(mode="remote", **fields)))
        for turn, square in enumerate(squares):
            (self, friend)[turn % 2].play(game, square)
        return self.read(game)

    def match(self, **fields):
        return ok(self.post("/games/match", json=fields))

    def meet(self, stranger, *squares, **fields):
        """A matched game with these squares played, and who has X and O in it."""
        game = self.match(**fields)
        # Marks are drawn at the pairing, so only the second player's answer has the real one.
        strangers_mark = stranger.match(**fields)["you"]
        game["you"] = "O" if strangers_mark == "X" else "X"
        seats = (self, stranger) if game["you"] == "X" else (stranger, self)
        for turn, square in enumerate(squares):
            seats[turn % 2].play(game, square)
        return game, *seats

    def wait(self, game, **query):
        return self.get(f"/games/{game['id']}/wait", params={"after": game["version"], **query})

    def tally(self):
        scores = ok(self.get("/scores"))
        return scores["wins"], scores["losses"], scores["draws"]

    def results(self, path, **query):
        return ok(self.get(path, params=query))["results"]
