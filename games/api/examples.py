"""The answers that the schema shows as examples. A test holds each to its serializer's fields."""

from typing import Any

from games.engine.variants.base import mover_of
from games.engine.variants.classic import Classic

NOW = "2026-01-31T09:30:00Z"
GAME_ID = "6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21"
OPPONENT = {"id": "3e7a9c14-52d8-4b6f-a0c3-9f1d2b8e7a45", "name": "Guest"}


def page_of(row: dict[str, Any]) -> dict[str, Any]:
    return {"results": [row], "next_cursor": None}


PLAYER: dict[str, Any] = {
    "id": "0b9d6c52-7a41-4f0e-8c3d-5e2f1a6b7c80",
    "name": "Guest",
    "created_at": NOW,
    "account_id": None,
    "account_provider": None,
}
NEW_PLAYER = PLAYER | {"token": "nt_..."}
TOKEN = {
    "id": "9a2f4e61-0c7b-4d38-b5a9-1e6c3f8d2b70",
    "created_at": NOW,
    "current": True,
    "label": "Kitchen tablet",
    "push_token": "fcm-...",
    "language": "fr-CA",
}
DATA_ENTRY = {"key": "settings", "value": '{"sound": false}', "version": 1, "updated_at": NOW}
LINK_CODE = {"code": "7GQ4-MZ2X-K9TD", "expires_at": "2026-01-31T09:40:00Z"}

GAME: dict[str, Any] = {
    "id": GAME_ID,
    "mode": "computer",
    "difficulty": "medium",
    "you": "X",
    "round": 1,
    "version": 1,
    "status": "in_progress",
    "message": "Player X's Turn",
    "board": "X---O----",
    "turn": "X",
    "legal_squares": [1, 2, 3, 5, 6, 7, 8],
    "moves": [
        {"mark": "X", "square": 0, "reason": None},
        {"mark": "O", "square": 4, "reason": "most_lines"},
    ],
    "winner": None,
    "winning_lines": [],
    "ending": None,
    "remote": None,
    "variant": "classic",
    "size": 3,
    "small_boards": None,
    "created_at": NOW,
    "updated_at": NOW,
}
NEW_GAME = GAME | {
    "version": 0,
    "board": "---------",
    "legal_squares": list(range(9)),
    "moves": [],
}
RESIGNED_GAME = GAME | {
    "version": 2,
    "status": "won",
    "message": "Player O Wins!",
    "turn": None,
    "legal_squares": [],
    "winner": "O",
    "ending": "resignation",
}
ULTIMATE_GAME = GAME | {
    "mode": "local",
    "difficulty": None,
    "you": None,
    "message": "Player O's Turn",
    "board": "-" * 40 + "X" + "-" * 40,
    "turn": "O",
    "legal_squares": [30, 31, 32, 39, 41, 48, 49, 50],
    "moves": [{"mark": "X", "square": 40, "reason": None}],
    "variant": "ultimate",
    "size": 9,
    "small_boards": "---------",
}
REMOTE: dict[str, Any] = {
    "invite": None,
    "invite_expires_at": None,
    "opponent_player": OPPONENT,
    "turn_seconds": 86400,
    "deadline": None,
    "rematch_offered_by": None,
    "rated": False,
    "rating_change": None,
    "matched": False,
    "last_change": {"type": "joined", "by": "you"},
    "challenged_by": None,
}
REMOTE_GAME = NEW_GAME | {"mode": "remote", "difficulty": None, "version": 1, "remote": REMOTE}
BEGUN_REMOTE_GAME = REMOTE_GAME | {
    "version": 3,
    "board": GAME["board"],
    "legal_squares": GAME["legal_squares"],
    "moves": [move | {"reason": None} for move in GAME["moves"]],
    "remote": REMOTE
    | {"deadline": "2026-02-01T09:30:00Z", "last_change": {"type": "moved", "by": "opponent"}},
}
_INVITED = {
    "invite": "7GQ4-MZ2X-K9TD",
    "invite_expires_at": "2026-02-01T09:30:00Z",
    "opponent_player": None,
    "last_change": {"type": "created", "by": "you"},
}
WAITING_GAME = REMOTE_GAME | {
    "version": 0,
    "status": "waiting",
    "message": "Waiting for an Opponent",
    "turn": None,
    "legal_squares": [],
    "remote": REMOTE | _INVITED,
}
CHALLENGE = WAITING_GAME | {
    "remote": REMOTE | _INVITED | {"opponent_player": OPPONENT, "challenged_by": "you"}
}
_MATCHED = {"turn_seconds": 30, "deadline": "2026-01-31T09:30:30Z", "rated": True, "matched": True}
MATCHED_GAME = REMOTE_GAME | {
    "remote": REMOTE | _MATCHED,
}
ABORTED_GAME = REMOTE_GAME | {
    "version": 2,
    "status": "drawn",
    "message": "Round Aborted",
    "turn": None,
    "legal_squares": [],
    "ending": "aborted",
    "remote": REMOTE | {"last_change": {"type": "aborted", "by": "you"}},
}
DECLINED_GAME = ABORTED_GAME | {
    "version": 4,
    "remote": REMOTE | {"last_change": {"type": "rematch_declined", "by": "you"}},
}
CHANGES = {
    "cursor": "3f2b8c1e5d7a4f609b1c2d3e4f5a6b7c9f86d081884c",
    "reset": False,
    "games": [REMOTE_GAME],
    "removed": [{"id": "0b9d6f52-7c1e-4a38-9d44-5e2f8a6c3b17", "by": "opponent"}],
}
INBOX = {"version": "9f86d081884c7d659a2feaa0", "games": [REMOTE_GAME], "others": None}
HINT = {
    "square": 2,
    "reason": "block",
    "explanation": "Take the top right: it stops O completing the top row.",
    "effect": "block",
    "lines": [[0, 1, 2]],
}
ROUND: dict[str, Any] = {
    "game_id": GAME_ID,
    "number": 1,
    "mode": "computer",
    "difficulty": "medium",
    "you": "X",
    "opponent_player": None,
    "board": "X-OOO-XXX",
    "squares": [0, 4, 8, 2, 6, 3, 7],
    "winner": "X",
    "ending": "line",
    "variant": "classic",
    "size": 3,
    "finished_at": NOW,
    "winning_lines": [[6, 7, 8]],
    "small_boards": None,
    "rating_change": None,
}
REVIEWED_ROUND = ROUND | {
    "moves": [
        {
            "mark": mover_of(turn),
            "square": square,
            "small_boards": None,
            "next_board": None,
            **review._asdict(),
            "turning_point": review.mistake,  # This round has just one.
        }
        for turn, (square, review) in enumerate(
            zip(ROUND["squares"], Classic().review(ROUND["squares"]), strict=True)
        )
    ]
}

_COUNTS: dict[str, Any] = {"played": 3, "wins": 2, "losses": 0, "draws": 1}
SCORES = _COUNTS | {
    "by_opponent": [_COUNTS | {"opponent": "easy"}],
    "by_variant": [_COUNTS | {"variant": "classic"}],
}
PAST_OPPONENT = {"player": OPPONENT, **_COUNTS, "last_played_at": NOW}
SEARCH = {"variant": "gomoku", "turn_seconds": 30, "players": 1}
RATING = {"variant": "gomoku", "rating": 1532, "played": 8, "rank": 12, "opponents_needed": 0}
BLOCK = {"player": OPPONENT, "created_at": NOW}
REPORT = {
    "player_id": OPPONENT["id"],
    "reason": "stalling",
    "note": "They let the clock run down on every move.",
    "game_id": GAME_ID,
    "created_at": NOW,
}
LEADERBOARD_ENTRY = {"rank": 1, "player": OPPONENT, "rating": 1710, "played": 64}

VARIANT = {
    "name": "classic",
    "description": "Three in a row wins, on 3 by 3 squares.",
    "size": 3,
    "difficulties": [{"name": "beginner", "description": "Plays anywhere, at random."}],
}
DIFFICULTY = {
    "name": "easy",
    "description": "Wins and blocks when it can, but falls to a fork.",
    "rules": ["win", "block", "random"],
    "unbeatable": False,
    "win_rate_as_x": 0.8955,
    "win_rate_as_o": 0.6997,
}
