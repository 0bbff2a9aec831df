"""What a player can read. The player's timeouts that are due are committed first."""

from games.records.history import (
    PAGE_SIZE,
    Cursor,
    ScoreSheet,
    blocks,
    games,
    opponents,
    rounds,
    score_sheet,
)
from games.records.inbox import inbox, inbox_changes, other_remote_games, remote_game_changes
from games.records.ratings import Place, leaderboard, ratings
from games.records.reviews import PastMove, one_round, reviewed_moves
