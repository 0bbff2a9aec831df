"""What a player can read. The player's timeouts that are due are committed first."""

from games.records.data import data_entries, data_entry
from games.records.feed import changes, feed_of
from games.records.head_to_head import past_opponents
from games.records.history import (
    PAGE_SIZE,
    Cursor,
    ScoreSheet,
    blocks,
    games,
    opponents,
    reports,
    rounds,
    score_sheet,
)
from games.records.ratings import Place, leaderboard, ratings
from games.records.reviews import PastMove, one_round, reviewed_moves
