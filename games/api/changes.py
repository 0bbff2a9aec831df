import re
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import records
from games.api import examples, kept, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.api.perspective import games_seen
from games.storage import polling, store
from noughts_api.http.serializers import InputSerializer, OutputSerializer
from noughts_api.http.state import Wait
from noughts_api.http.waiting import park_or_sleep, seconds_until

# A cursor has only letters and digits, so a value with an escape in it is junk.
ESCAPED_CURSOR = re.compile(r"(^|&)after=[^&]*%[^&]*")


@kept.between_requests
class ChangesQuery(InputSerializer):
    # It has no limit on its length, since junk is answered with a reset and not with an error.
    after = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="The `cursor` of the previous answer. Leave it out the first time.",
    )
    timeout = types.timeout()


class RemovedGameSerializer(OutputSerializer):
    id = serializers.UUIDField()
    by = types.word(
        ["you", "opponent"], "Who removed the game, or null if the service did.", allow_null=True
    )


@types.example(examples.CHANGES)
@kept.between_requests
class ChangesSerializer(OutputSerializer):
    cursor = serializers.CharField(help_text="Send this unchanged as `after` in your next request.")
    reset = serializers.BooleanField(
        help_text="If true, replace your whole list of remote games with `games`."
    )
    games = GameSerializer(
        many=True, help_text="The games that were created or changed, in their current state."
    )
    removed = RemovedGameSerializer(many=True, help_text="The games to take out of your list.")


class Changes(StrictEndpoint):
    def read_input(self, request: Request) -> dict[str, Any]:
        # An `after` with a %-escape is blanked, so that it gets a reset. Otherwise a NUL or
        # undecodable bytes in it would get the query refused.
        query = request.META.get("QUERY_STRING", "")
        request.META["QUERY_STRING"] = ESCAPED_CURSOR.sub(r"\1after=", query)
        return super().read_input(request)

    @operation(
        "getChanges", "Follow all your remote games", query=ChangesQuery, answer=ChangesSerializer
    )
    def get(self, request: Request) -> Response:
        """A long poll. Call it in a loop, and send each answer's `cursor` as the next `after`. It
        answers as soon as one of your remote games is created, changed or removed. If nothing
        happens in `timeout` seconds, it answers with two empty lists.

        If `after` is missing or cannot be used, it answers at once with `reset: true`. `games` then
        has up to 100 games that are waiting, in progress or have an offer of a rematch, followed by
        the 20 most recently changed of your other games.
        """
        after = self.input.get("after", "")
        while True:
            next_deadline = store.commit_timeouts(self.player)
            feed = records.feed_of(self.player)
            if after != feed.cursor:
                break
            seconds = seconds_until(next_deadline)
            wait = Wait(polling.feed_stamps, self.player.id, feed.stamp, seconds)
            # Under `noughts serve` this raises, and the view is run again when there is news.
            if not park_or_sleep(request, wait, self.player.id, self.input["timeout"]):
                break
        changes = records.changes(player=self.player, feed=feed, after=after)
        games = games_seen(changes.games, self.player)
        return self.respond(changes._asdict() | {"games": games})
