"""For each POST: a request, a way for the world to move on, and what a resend must then get.

Each case is named for its operation, and takes the player who sends it and another player.
"""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from tests.client import X_WINS, ok
from tests.provider import SIGN_IN_SECRET, id_token
from tests.steps import keyed, report

# These need no case. They answer with a secret, which is not stored, so a resend makes a fresh one.
ACT_AGAIN = {"createPlayer", "createLinkCode", "createToken"}


class Case(NamedTuple):
    path: str
    fields: dict
    # This takes the first answer, and changes the world so that the request could act again.
    move_on: Callable
    # This takes the first answer too, and returns what a resend must now be answered with.
    as_it_is_now: Callable


def in_game(player, game, action, move_on, **fields):
    return Case(f"/games/{game['id']}/{action}", fields, move_on, player.read)


def createGame(ada, bob):
    return Case("/games", {"difficulty": "easy"}, lambda game: ada.play(game, 0), ada.read)


def makeMove(ada, bob):
    return in_game(ada, ada.create(), "moves", lambda game: ok(ada.change(game, "undo")), square=0)


def restartGame(ada, bob):
    return in_game(ada, ada.win(), "restart", lambda game: ada.play(game, 0))


def undoMove(ada, bob):
    return in_game(ada, ada.play(ada.create(), 0), "undo", lambda game: ada.play(game, 1))


def resignRound(ada, bob):
    return in_game(ada, ada.create(), "resign", lambda game: ok(ada.change(game, "restart")))


def abortRound(ada, bob):
    def begin_rematch(game):
        ok(bob.change(ok(ada.change(game, "restart")), "restart"))

    return in_game(ada, ada.host(bob), "abort", begin_rematch)


def cancelRematch(ada, bob):
    def offer(game):
        return ok(bob.change(game, "restart"))

    return in_game(ada, offer(ada.host(bob, *X_WINS)), "cancel-rematch", offer)


def joinGame(ada, bob):
    invite = bob.create(mode="remote")["remote"]["invite"]
    return Case("/games/join", {"invite": invite}, lambda game: bob.play(game, 0), ada.read)


def findMatch(ada, bob):
    return Case("/games/match", {}, lambda _: ok(bob.change(bob.match(), "resign")), ada.read)


def resetScores(ada, bob):
    ada.win()
    return Case("/scores/reset", {}, lambda _: ada.win(), lambda _: ok(ada.get("/scores")))


def linkAccount(ada, bob):
    def rename(_):
        ok(ada.patch("/players/me", json={"name": "Adelaide"}))

    fields = {"id_token": id_token("HS256", key=SIGN_IN_SECRET, sub=ada.me["id"])}
    return Case("/players/me/account", fields, rename, lambda _: ok(ada.get("/players/me")))


def reportPlayer(ada, bob):
    def say_more(_):
        ok(report(ada, bob, note="And more."), 204)

    return Case("/reports", {"player_id": bob.me["id"], "reason": "name"}, say_more, lambda _: None)


CASES = [
    createGame,
    makeMove,
    restartGame,
    undoMove,
    resignRound,
    abortRound,
    cancelRematch,
    joinGame,
    findMatch,
    resetScores,
    linkAccount,
    reportPlayer,
]
for_every_post = pytest.mark.parametrize("make_case", CASES, ids=lambda case: case.__name__)


def send(player, case, key="k"):
    return keyed(player, case.path, key, **case.fields)


def body_of(response):
    assert response.is_success, response.text
    return response.json() if response.content else None
