"""Unsaved rows, from which the schema's examples are made."""

from datetime import UTC, datetime
from uuid import UUID

from games.api.perspective import Seen
from games.models import Game, Player, Round

NOW = datetime(2026, 1, 31, 9, 30, tzinfo=UTC)
PLAYER = Player(id=UUID("0b9d6c52-7a41-4f0e-8c3d-5e2f1a6b7c80"), name="Guest", created_at=NOW)

_game = Game(id=UUID("6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21"), owner=PLAYER, version=1, squares="04")
_round = Round(game=_game, number=1, player_x=PLAYER, squares="0482637", winner="X", ending="line")
_game.mode = _round.mode = "computer"
_game.difficulty = _round.difficulty = "medium"
_game.created_at = _game.updated_at = _round.finished_at = NOW
GAME, ROUND = Seen(_game, PLAYER, None), Seen(_round, PLAYER, None)
