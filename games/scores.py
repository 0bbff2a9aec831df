"""Counting finished rounds."""

from django.db.models import F
from django.utils import timezone

from games.engine.board import Mark
from games.models import HUMAN, Mode, Round, Score


def count(finished: Round) -> None:
    """Add a round to its players' scores, inside the transaction that ends it."""
    if finished.mode == Mode.LOCAL:
        return
    seats = {finished.player_x_id: Mark.X, finished.player_o_id: Mark.O}
    # Lock scores in player order, or two rounds ending at once can deadlock.
    for player_id in sorted(filter(None, seats)):
        mark = seats[player_id]
        column = {mark: "wins", mark.other: "losses", None: "draws"}[finished.winner]  # type: ignore[index]
        whose = {"player_id": player_id, "opponent": finished.difficulty or HUMAN}
        score = Score.objects.filter(**whose)
        one_more = {column: F(column) + 1, "updated_at": timezone.now()}
        if not score.update(**one_more):
            # Another of the player's games may be making the same first row.
            Score.objects.bulk_create([Score(**whose)], ignore_conflicts=True)
            score.update(**one_more)
