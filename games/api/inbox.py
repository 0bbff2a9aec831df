from hashlib import sha256

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import records
from games.api import examples, types
from games.api.endpoint import StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.api.perspective import Opponents, games_seen
from games.models import Game
from games.records import remote_games
from games.storage import polling, store
from noughts_api.http.fields import Flag, Text
from noughts_api.http.serializers import InputSerializer, OutputSerializer
from noughts_api.http.state import Wait
from noughts_api.http.waiting import park_or_sleep, seconds_until


class InboxQuery(InputSerializer):
    after = Text(64, required=False, help_text="The `version` of the previous answer.")
    timeout = types.timeout()
    others = Flag(
        default=False,
        help_text="If true, the answer also lists your other remote games, in `others`.",
    )


@types.example(examples.INBOX)
class InboxSerializer(OutputSerializer):
    version = serializers.CharField(
        help_text="Text that changes whenever either list does. Send it unchanged as `after`."
    )
    games = GameSerializer(
        many=True, help_text="Up to 100 games that need you, starting with the soonest deadline."
    )
    others = GameSerializer(
        many=True,
        allow_null=True,
        help_text="Up to 20 of your other remote games, with finished games last. Null unless you "
        "send `others=true`.",
    )


class Inbox(StrictEndpoint):
    @operation(
        "getInbox", "List the games that wait for you", query=InboxQuery, answer=InboxSerializer
    )
    def get(self, request: Request) -> Response:
        """Lists the remote games in which it is your turn, or in which you are offered a rematch.
        If you send the inbox's current `version` as `after`, this is a long poll, which answers
        when the list changes. Most apps should use getChanges instead, which costs the server far
        less."""
        while True:
            store.commit_timeouts(self.player)
            stamp = records.feed_of(self.player).stamp
            games, others = self.read_lists()
            listed = [*games, *(others or [])]
            opponents = records.opponents(self.player, listed)
            version = self.version_of(games, others, opponents)
            if version != self.input.get("after"):
                break
            should_read_again = self.wait_for_news(stamp, listed)
            if not should_read_again:
                break
        games = games_seen(games, self.player, opponents)
        if others is not None:
            others = games_seen(others, self.player, opponents)
        return self.respond({"version": version, "games": games, "others": others})

    def read_lists(self) -> tuple[list[Game], list[Game] | None]:
        games = remote_games.waiting_for(self.player)
        if not self.input["others"]:
            return games, None
        return games, remote_games.others(self.player, besides=games)

    def wait_for_news(self, stamp: str, listed: list[Game]) -> bool:
        """Waits for the player's feed to pass `stamp`, and returns False if the time is up.

        Under `noughts serve` it raises Parked, and the view is run again later.
        """
        next_due = min((game.due_at for game in listed if game.due_at), default=None)
        wait = Wait(polling.feed_stamps, self.player.id, stamp, seconds_until(next_due))
        return park_or_sleep(self.request, wait, self.player.id, self.input["timeout"])

    def version_of(self, games: list[Game], others: list[Game] | None, opponents: Opponents) -> str:
        """Returns a hash of each listed game's id, version and opponent's name.

        A search's expiry is left out, or a client that renews on each answer would never rest.
        """

        def facts_of(game: Game) -> tuple[object, ...]:
            opponent = opponents.get(game.opponent_of(self.player))
            return game.id, game.version, opponent.visible_name if opponent else ""

        facts: list[object] = [facts_of(game) for game in games]
        if others is not None:
            facts.append([facts_of(game) for game in others])
        return sha256(repr(facts).encode()).hexdigest()[:24]
