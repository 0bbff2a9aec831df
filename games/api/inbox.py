from hashlib import sha256

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import records
from games.api import examples, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.api.perspective import Seen, all_seen
from noughts_api.http.fields import Text
from noughts_api.http.serializers import InputSerializer, OutputSerializer
from noughts_api.http.state import Wait
from noughts_api.http.waiting import park_or_sleep, seconds_until


class InboxQuery(InputSerializer):
    after = Text(64, required=False, help_text="The `version` that you last saw.")
    timeout = types.timeout()


@types.example(examples.INBOX)
class InboxSerializer(OutputSerializer):
    version = serializers.CharField(help_text="Opaque. It changes whenever `games` does.")
    games = GameSerializer(many=True, help_text="At most 100, the most urgent first.")


class Inbox(StrictEndpoint):
    @operation(
        "getInbox", "List the games that wait for you", query=InboxQuery, answer=InboxSerializer
    )
    def get(self, request: Request) -> Response:
        """Remote games in which it is your turn, or your opponent has offered a rematch. If
        `after` is the current version, this is a long poll, like waitForChange."""
        player_id = self.player.id
        while True:
            # This is read before the games, so that a change in between wakes the wait.
            changes = records.inbox_changes([player_id])[player_id]
            games = all_seen(records.inbox(player=self.player), self.player)
            version = _version(games)
            if self.input.get("after") != version:
                break
            next_deadline = games[0].deadline if games else None
            wait = Wait(records.inbox_changes, player_id, changes, seconds_until(next_deadline))
            if not park_or_sleep(request, wait, player_id, self.input["timeout"]):
                break
        return self.respond({"version": version, "games": games})


def _version(games: list[Seen]) -> str:
    """A hash of all that can change in these games, including an opponent's name."""
    facts = []
    for game in games:
        name = game.opponent_player.visible_name if game.opponent_player else ""
        facts.append((game.id, game.version, name))
    return sha256(repr(facts).encode()).hexdigest()[:24]
