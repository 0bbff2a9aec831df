"""What a player can read. Each function first commits the player's timeouts that are due."""

from games.records.history import PAGE_SIZE, Cursor, Page, Row, games, opponents, rounds, scores
from games.records.inbox import inbox, inbox_changes
from games.records.ratings import Place, leaderboard, ratings
