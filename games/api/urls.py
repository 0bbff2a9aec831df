from django.urls import path, register_converter
from django.urls.converters import StringConverter, UUIDConverter

from games.api import (
    changes,
    data,
    games,
    inbox,
    moves,
    opponents,
    players,
    ratings,
    reference,
    remote,
    rounds,
    safety,
    scores,
    tokens,
    variants,
)
from games.api.analysis import difficulties, positions, puzzles, reviews, strategy_maps


class AnyCaseUUID(UUIDConverter):
    """Swift writes its UUIDs in capitals."""

    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")


class IdOrCurrent(StringConverter):
    regex = f"{AnyCaseUUID.regex}|{tokens.CURRENT}"


class DataKey(StringConverter):
    """Takes the rest of the path, so that a key with a slash gets a 400 that says what is wrong."""

    regex = r"[\s\S]*[^/]"


register_converter(AnyCaseUUID, "id")
register_converter(IdOrCurrent, "id_or_current")
register_converter(DataKey, "key")

urlpatterns = [
    path("players", players.Players.as_view()),
    path("players/me", players.Me.as_view()),
    path("players/me/account", players.Account.as_view()),
    path("players/me/data", data.Data.as_view()),
    path("players/me/data/<key:key>", data.OneEntry.as_view()),
    path("link-codes", tokens.LinkCodes.as_view()),
    path("tokens", tokens.Tokens.as_view()),
    path("tokens/<id_or_current:id>", tokens.OneToken.as_view()),
    path("games", games.Games.as_view()),
    path("games/<id:id>", games.OneGame.as_view(), name="game"),
    path("games/<id:id>/moves", moves.Moves.as_view()),
    path("games/<id:id>/restart", moves.Restart.as_view()),
    path("games/<id:id>/undo", moves.Undo.as_view()),
    path("games/<id:id>/resign", moves.Resign.as_view()),
    path("games/<id:id>/abort", moves.Abort.as_view()),
    path("games/<id:id>/cancel-rematch", moves.CancelRematch.as_view()),
    path("games/<id:id>/hint", variants.Hint.as_view()),
    path("games/<id:id>/rounds/<int:number>", rounds.OneRound.as_view()),
    path("games/match", remote.Match.as_view()),
    path("games/join", remote.Join.as_view()),
    path("games/<id:id>/wait", remote.WaitForChange.as_view()),
    path("changes", changes.Changes.as_view()),
    path("inbox", inbox.Inbox.as_view()),
    path("rounds", rounds.Rounds.as_view()),
    path("opponents", opponents.Opponents.as_view()),
    path("searches", opponents.Searches.as_view()),
    path("scores", scores.Scores.as_view()),
    path("scores/reset", scores.Reset.as_view()),
    path("ratings", ratings.Ratings.as_view()),
    path("leaderboards/<variant>", ratings.Leaderboard.as_view()),
    path("blocks", safety.Blocks.as_view()),
    path("blocks/<id:player_id>", safety.OneBlock.as_view()),
    path("reports", safety.Reports.as_view()),
    path("variants", variants.Variants.as_view()),
    path("difficulties", difficulties.Difficulties.as_view()),
    path("positions/<board>", positions.Position.as_view()),
    path("reviews/<squares>", reviews.Review.as_view()),
    # A round can be resigned before its first move, and then its squares are an empty path.
    path("reviews", reviews.Review.as_view(schema=None)),
    path("strategy-maps/<mark>", strategy_maps.StrategyMap.as_view()),
    path("puzzles/<variant>/<date>", puzzles.Puzzle.as_view()),
    path("openapi.json", reference.Schema.as_view(), name="schema"),
    path("docs", reference.Docs.as_view(), name="docs"),
]
