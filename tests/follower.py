"""An app that knows its player's remote games only from `GET /changes`."""

from tests.client import ok


class Follower:
    def __init__(self, player):
        self.player = player
        self.cursor = None
        self.games = {}
        self.resets = 0
        self.ask()

    def ask(self, timeout=0):
        """Applies one answer, and returns it."""
        answer = ok(self.player.get("/changes", params={"after": self.cursor, "timeout": timeout}))
        ids = [one["id"] for one in answer["games"] + answer["removed"]]
        assert len(ids) == len(set(ids))
        if answer["reset"]:
            self.games = {}
            # The first answer is always a reset, so it is not counted.
            if self.cursor is not None:
                self.resets += 1
        self.games |= {game["id"]: game for game in answer["games"]}
        for removed in answer["removed"]:
            self.games.pop(removed["id"], None)
        self.cursor = answer["cursor"]
        return answer

    def news(self):
        """The games and the removals of the next answer, which must not be a reset."""
        answer = self.ask()
        assert not answer["reset"]
        return answer["games"], answer["removed"]


def versions(games):
    return {game["id"]: (game["version"], game["board"], game["updated_at"]) for game in games}
