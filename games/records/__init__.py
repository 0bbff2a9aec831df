"""What a player can read. The player's timeouts that are due are committed first."""

from games.records.history import (
    PAGE_SIZE,
    Cursor,
    Page,
    Row,
    blocks,
    games,
    opponents,
    rounds,
    scores,
)
from games.records.inbox import inbox, inbox_changes
from games.records.ratings import Place, leaderboard, ratings
from games.records.reviews import PastMove, one_round, reviewed_moves
