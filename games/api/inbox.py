from hashlib import sha256

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import records
from games.api import examples, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.api.perspective import Seen, all_seen
from games.records import remote_games
from games.storage import store
from noughts_api.http.fields import Flag, Text
from noughts_api.http.serializers import InputSerializer, OutputSerializer
from noughts_api.http.state import Wait
from noughts_api.http.waiting import park_or_sleep, seconds_until


class InboxQuery(InputSerializer):
    after = Text(64, required=False, help_text="The `version` that you last saw.")
    timeout = types.timeout()
    others = Flag(default=False, help_text="Also list and follow your other remote games.")


@types.example(examples.INBOX)
class InboxSerializer(OutputSerializer):
    version = serializers.CharField(help_text="Opaque. It changes whenever either list does.")
    games = GameSerializer(many=True, help_text="At most 100, the most urgent first.")
    others = GameSerializer(
        many=True,
        allow_null=True,
        help_text="20 of your other remote games, open ones first. Null unless asked for.",
    )


class Inbox(StrictEndpoint):
    @operation(
        "getInbox", "List the games that wait for you", query=InboxQuery, answer=InboxSerializer
    )
    def get(self, request: Request) -> Response:
        """Remote games in which it is your turn, or your opponent has offered a rematch. If
        `after` is the current version, this is a long poll, like waitForChange. To keep a list of
        all your games, use getChanges, which costs far less."""
        player_id = self.player.id
        while True:
            store.commit_timeouts(self.player)
            stamp = records.feed_of(self.player).stamp
            games, others = self.read_lists()
            version = _version(games, others)
            if self.input.get("after") == version:
                listed = [*games, *(others or [])]
                next_due = min((game.due_at for game in listed if game.due_at), default=None)
                wait = Wait(records.stamps, player_id, stamp, seconds_until(next_due))
                if park_or_sleep(request, wait, player_id, self.input["timeout"]):
                    continue
            return self.respond({"version": version, "games": games, "others": others})

    def read_lists(self) -> tuple[list[Seen], list[Seen] | None]:
        games = remote_games.waiting_for(self.player)
        if not self.input["others"]:
            return all_seen(games, self.player), None
        others = remote_games.others(self.player, besides=games)
        both = all_seen([*games, *others], self.player)
        return both[: len(games)], both[len(games) :]


def _version(games: list[Seen], others: list[Seen] | None) -> str:
    facts: list[object] = [_facts(game) for game in games]
    if others is not None:
        facts.append([_facts(game) for game in others])
    return sha256(repr(facts).encode()).hexdigest()[:24]


def _facts(game: Seen) -> tuple[object, ...]:
    """A search's expiry is left out, or a client that renews on each answer would never rest."""
    name = game.opponent_player.visible_name if game.opponent_player else ""
    return game.id, game.version, name
