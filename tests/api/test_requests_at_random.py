"""Random sequences of requests, against a simple model of the games and the score."""

from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.engine.opponents import DIFFICULTIES
from games.engine.variants import VARIANTS
from games.models import opponent_names
from tests.client import ok, refused

seats = st.sampled_from([0, 1])
picks = st.integers(0, 99)
actions = st.sampled_from(["restart", "restart", "undo", "resign", "abort", "cancel-rematch"])
new_games = st.one_of(
    st.fixed_dictionaries({"mode": st.sampled_from(["local", "remote", "remote"])}),
    st.fixed_dictionaries(
        {"variant": st.sampled_from(list(VARIANTS)), "difficulty": st.just("easy")}
    ),
    st.fixed_dictionaries(
        {
            "difficulty": st.sampled_from(list(DIFFICULTIES)),
            "mark": st.sampled_from("XO"),
            "seed": picks,
        }
    ),
)


class Table(RuleBasedStateMachine):
    """Two players. The model knows only that each round that ends is counted once."""

    def __init__(self, guest, travel):
        super().__init__()
        self.players, self.travel = [guest(), guest()], travel
        self.scores, self.finished = [Counter(), Counter()], [set(), set()]
        self.games, self.sent, self.ratings = [], [], {}

    @initialize(fields=new_games)
    def first_game(self, fields):
        self.create(0, fields)
        self.match("classic")

    @rule(seat=seats, fields=new_games)
    def create(self, seat, fields):
        key = {"Idempotency-Key": str(len(self.games))}
        game, again = (
            ok(self.players[seat].post("/games", json=fields, headers=key), 201) for _ in "12"
        )
        assert again == game
        if game["remote"]:
            ok(self.players[1 - seat].join(game))
        self.games.append((game, [0, 1] if game["remote"] else [seat]))

    @rule(variant=st.sampled_from(["classic", "five_by_five"]))
    def match(self, variant):
        answers = [one.post("/games/match", json={"variant": variant}) for one in self.players]
        # If they are in a first round of the other variant, the refusal has that game.
        game, same = (
            ok(one) if one.is_success else refused(one, 409, "other_match")["game"]
            for one in answers
        )
        assert game["id"] == same["id"]
        if all(game["id"] != known["id"] for known, _ in self.games):
            self.games.insert(0, (game, [0, 1]))

    @rule(pick=picks, squares=st.lists(picks, min_size=1, max_size=9))
    def move(self, pick, squares):
        game, seated = self.games[pick % len(self.games)]
        for square in squares:
            for seat in seated:
                if legal := self.players[seat].read(game)["legal_squares"]:
                    ok(self.change(seat, game, seated, "moves", square=legal[square % len(legal)]))

    @rule(pick=picks, seat=seats, action=actions)
    def act(self, pick, seat, action):
        game, seated = self.games[pick % len(self.games)]
        self.change(seated[seat % len(seated)], game, seated, action)

    @precondition(lambda self: self.sent)
    @rule(pick=picks)
    def resend(self, pick):
        player, game, action, fields = self.sent[-1 - pick % min(3, len(self.sent))]
        before = player.read(game)
        response = player.change(game, action, **fields)
        if before["version"] == fields["version"] + 1:
            assert ok(response) == before
        else:
            assert refused(response, 409, "stale_version")["game"] == before
        assert ok(player.wait(before, timeout=0)) == before

    @rule(seat=seats, opponent=st.none() | st.sampled_from(opponent_names()))
    def reset(self, seat, opponent):
        ok(self.players[seat].post("/scores/reset", json={"opponent": opponent}))
        kept = {key: n for key, n in self.scores[seat].items() if opponent not in (None, key[0])}
        self.scores[seat] = Counter(kept)

    @rule()
    def let_the_clocks_run_out(self):
        timed = [
            (g, s)
            for g, s in self.games
            if g["remote"] and self.players[0].read(g)["remote"]["deadline"]
        ]
        self.travel(hours=25)
        for game, seated in timed:
            ended = self.players[0].read(game)
            assert ended["ending"] == ("timeout" if len(ended["moves"]) > 1 else "aborted")
            if ended["winner"]:
                self.count(game, seated)

    @invariant()
    def scores_and_histories_match_the_model(self):
        for player, model, finished in zip(self.players, self.scores, self.finished, strict=True):
            rows = ok(player.get("/scores"))["by_opponent"]
            columns = ("wins", "losses", "draws")
            assert Counter({(row["opponent"], c): row[c] for row in rows for c in columns}) == model
            rounds = player.results("/rounds", limit=100)
            assert sorted((row["game_id"], row["number"]) for row in rounds) == sorted(finished)

    @invariant()
    def inboxes_hold_the_turns_and_offers(self):
        for player in self.players:
            due = [
                game["id"]
                for game in player.results("/games", mode="remote", limit=100)
                if game["legal_squares"]
                or game["remote"]["rematch_offered_by"] not in (None, game["you"])
            ]
            assert sorted(game["id"] for game in ok(player.get("/inbox"))["games"]) == sorted(due)

    @invariant()
    def ratings_match_the_model(self):
        for seat, player in enumerate(self.players):
            rows = {
                row["variant"]: (row["rating"], row["played"]) for row in player.results("/ratings")
            }
            sign = -1 if seat else 1
            assert rows == {
                name: (1500 + sign * lead, n) for name, (lead, n) in self.ratings.items()
            }

    def change(self, seat, game, seated, action, **fields):
        player = self.players[seat]
        before = player.read(game)
        response = player.change(
            game, action, **(fields := fields | {"version": before["version"]})
        )
        after = player.read(game)
        assert response.status_code in (200, 409)
        if after != before:
            assert (ok(response), after["version"]) == (after, before["version"] + 1)
            self.sent.append((player, game, action, fields))
            if after["ending"] not in (None, "aborted") and not before["ending"]:
                self.count(game, seated)
        return response

    def count(self, game, seated):
        view = self.players[seated[0]].read(game)
        if view["remote"] and view["remote"]["rated"]:
            # With only two players, one is as far above 1500 as the other is below.
            lead, played = self.ratings.get(view["variant"], (0, 0))
            points = {view["you"]: 1, None: 0.5}.get(view["winner"], 0)
            change = round(32 * (points - 1 / (1 + 10 ** (-2 * lead / 400))))
            assert view["remote"]["rating_change"] == change
            self.ratings[view["variant"]] = lead + change, played + 1
        for seat in seated:
            view = self.players[seat].read(game)
            self.finished[seat].add((view["id"], view["round"]))
            if view["mode"] != "local":
                column = {view["you"]: "wins", None: "draws"}.get(view["winner"], "losses")
                self.scores[seat][view["difficulty"] or "human", column] += 1


@pytest.mark.slow
def test_any_sequence_of_requests_keeps_the_score_right(guest, travel):
    budget = settings(max_examples=8, stateful_step_count=15)
    run_state_machine_as_test(lambda: Table(guest, travel), settings=budget)
