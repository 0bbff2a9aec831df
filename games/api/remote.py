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
        required=False,
        help_text="The variant to play. If you leave it out, a match of yours in any variant can "
        "fit the request, and a new match is `classic`.",
    )
    turn_seconds = types.turn_seconds(
        help_text="The seconds allowed for each move. The default is 30."
    )
    wait_seconds = WholeNumber(
        lobby.MIN_WAIT_SECONDS,
        MAX_TURN_SECONDS,
        advice="Use a whole number from 5 up to the larger of 60 and `turn_seconds`.",
        required=False,
        help_text="How long to keep your place after this request. It can be up to 60 seconds, or "
        "up to the game's `turn_seconds` if that is longer. If you leave it out, your "
        "place is kept for another 60 seconds, or until the time that you asked for "
        "earlier, whichever is later.",
    )


@kept.between_requests
class WaitQuery(InputSerializer):
    after = WholeNumber(
        0, types.MAX_VERSION, help_text="The game's `version` when you last saw it."
    )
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
        """One player can join with an invite, and that player can safely send it again. To accept a
        challenge, send the challenge's `remote.invite`. Only the challenged player can use that
        invite."""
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
        """Pairs you with a stranger who is waiting for the same `variant` and `turn_seconds`. If
        nobody is, you get a `waiting` game, which is called a search. To keep searching, resend the
        request with its key before `remote.invite_expires_at`.

        You can have up to five matches, each with a different `turn_seconds`. A match is a search,
        or a matched game in its first round. If you already have a match that fits the request, you
        get that game. If your match with this `turn_seconds` is in another variant, you get
        `other_match`.
        """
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
        """A long poll for one game. Most apps should use getChanges instead.

        It answers as soon as the game's version is higher than `after`. If that has not happened in
        `timeout` seconds, it answers with the unchanged game. If `after` is higher than the game's
        version, as it can be after the server is restored from a backup, it answers in about a
        second.
        """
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
