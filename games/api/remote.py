from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games import lobby
from games.api import examples, kept, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.api.perspective import seen
from games.models import MAX_TURN_SECONDS, IdempotencyKey
from games.models.changes import Seat
from games.storage import polling, store
from noughts_api.http.fields import WholeNumber
from noughts_api.http.serializers import InputSerializer
from noughts_api.http.state import Wait
from noughts_api.http.waiting import park_or_sleep, seconds_until

# A client that is ahead of the server is answered after this long. An answer at once would set an
# app that ignores lower versions spinning.
AHEAD_SECONDS = 1
# A game can be gone for one player and not for the other, so each seat has its own query.
VERSIONS_BY_SEAT = {
    Seat.OWNER: polling.versions_for_owner,
    Seat.GUEST: polling.versions_for_guest,
    None: polling.versions_for_challenged,
}


@kept.between_requests
class JoinRequest(InputSerializer):
    invite = types.code()


@kept.between_requests
class FindMatchRequest(InputSerializer):
    variant = types.variant(
        required=False, help_text="Default `classic`, unless you have a match in another already."
    )
    turn_seconds = types.turn_seconds(help_text="The time for each move. Default 30.")
    wait_seconds = WholeNumber(
        lobby.MIN_WAIT_SECONDS,
        MAX_TURN_SECONDS,
        advice="Use a whole number from 5 up to the larger of 60 and `turn_seconds`.",
        required=False,
        help_text="How long your place is kept after this request, up to the larger of 60 and the "
        "waiting game's `turn_seconds`. Default 60, which never shortens it.",
    )


@kept.between_requests
class WaitQuery(InputSerializer):
    after = WholeNumber(0, types.MAX_VERSION, help_text="The version that you last saw.")
    timeout = types.timeout()


class Join(StrictEndpoint):
    @operation(
        "joinGame",
        "Join a friend's game",
        body=JoinRequest,
        example={"invite": "7GQ4-MZ2X-K9TD"},
        answer_example=examples.REMOTE_GAME,
        answer=GameSerializer,
        refusals=["not_found", "invite_used", "own_invite", "suspended"],
    )
    def post(self, request: Request) -> Response:
        """An invite admits one player, who may safely send it again. A challenge is accepted with
        its invite, which admits only the player who is challenged."""
        game = lobby.join(player=self.player, **self.input)
        return self.respond(seen(game, self.player))


class Match(StrictEndpoint):
    @operation(
        "findMatch",
        "Play a stranger",
        body=FindMatchRequest,
        example={"variant": "classic"},
        answer_example=examples.MATCHED_GAME,
        answer=GameSerializer,
        refusals=["suspended", "too_many_aborts", "not_found", "too_many_matches", "other_match"],
        own_transaction=True,
    )
    def post(self, request: Request) -> Response:
        """Seats you with whoever waits for the same variant and clock, or else the game is
        `waiting`. Resend the request before your place lapses, to renew it. You can have one search
        or first round for each clock, and five in all. If you have one that fits the variant and
        the clock that you name, you get that game, and the oldest if several fit. If the one with
        this clock is of another variant, the answer is `other_match`."""
        game = lobby.find_match(player=self.player, **self.input)
        return self.respond(seen(game, self.player))

    def repeat(self, key: IdempotencyKey) -> Response:
        wait_seconds = self.read_input(self.request).get("wait_seconds")
        if key.game_id:
            lobby.renew_search(player=self.player, search_id=key.game_id, wait_seconds=wait_seconds)
        # Renewing may have seated the player in a stranger's game, which the key then names.
        key.refresh_from_db()
        return super().repeat(key)


class WaitForChange(StrictEndpoint):
    @operation(
        "waitForChange",
        "Wait for a change",
        query=WaitQuery,
        answer=GameSerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A long poll. It answers as soon as the game's version is above `after`, or else after
        `timeout` seconds with the game unchanged. Give your client a longer read timeout. If
        `after` is above the version, as after a restore, it answers in about a second."""
        game = store.load_and_update_clock(id, self.player)
        while game.version <= self.input["after"]:
            timeout = self.input["timeout"]
            if game.version < self.input["after"]:
                timeout = min(timeout, AHEAD_SECONDS)
            versions = VERSIONS_BY_SEAT[game.seat_of(self.player)]
            wait = Wait(versions, game.id, game.version, seconds_until(game.due_at))
            # Under `noughts serve` this raises, and the view is run again when there is news.
            if not park_or_sleep(request, wait, self.player.id, timeout):
                break
            game = store.load_and_update_clock(id, self.player)
        return self.respond(seen(game, self.player))
