"""The problem that the schema shows for each code. A test provokes each, and compares the two."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from games.api import auth, examples
from games.faults import Fault

SEND_JSON = 'Send a JSON object such as {"name": "value"}.'


class Example(NamedTuple):
    detail: str
    game: dict[str, Any] | None = None
    errors: dict[str, Fault] | None = None


def _faulty(field: str, code: str, detail: str) -> Example:
    return Example(f"{field}: {detail}", errors={field: Fault(code, detail)})


BY_CODE = {
    "malformed_request": Example(f"The body is JSON, but not an object. {SEND_JSON}"),
    "invalid_request": _faulty("verbose", "unknown_field", "There is no such field. Leave it out."),
    "unauthenticated": Example(auth.NO_TOKEN),
    "suspended": Example("You are suspended from playing strangers."),
    "too_many_aborts": Example(
        "You have left too many games. You may look again at 2026-01-31T10:12:41Z."
    ),
    "not_found": Example("You have no game with this id. GET /api/v1/games lists yours."),
    "wrong_mode": Example(
        "You can undo a move in a computer or local game, but not in a remote one.",
        examples.REMOTE_GAME,
    ),
    "stale_version": Example(
        "The game is at version 1. Redraw it, then send that version.", examples.GAME
    ),
    "waiting_for_opponent": Example(
        "Nobody has joined yet. Share the invite.", examples.WAITING_GAME
    ),
    "game_over": Example(
        "This round is over. Restart the game to play another.", examples.RESIGNED_GAME
    ),
    "not_your_turn": Example(
        "It is X's turn. Wait for their move.",
        examples.REMOTE_GAME | {"you": "O", "legal_squares": []},
    ),
    "square_taken": Example("Square 4 is taken. Choose from: 1, 2, 3, 5, 6, 7, 8.", examples.GAME),
    "square_closed": Example(
        "Square 0 is closed. Choose from: 30, 31, 32, 39, 41, 48, 49, 50.", examples.ULTIMATE_GAME
    ),
    "nothing_to_undo": Example("You have not moved in this round. Move first.", examples.NEW_GAME),
    "game_has_history": Example(
        "This game is kept because it has a finished round. You can play on, or create another.",
        examples.RESIGNED_GAME,
    ),
    "round_in_progress": Example(
        "Finish or resign this round before a rematch.", examples.REMOTE_GAME
    ),
    "opponent_left": Example("Your opponent has left. Create a new game.", examples.ABORTED_GAME),
    "invite_used": Example("Somebody has used this invite. Ask for a new one."),
    "own_invite": Example("This is your own invite. Send it to a friend.", examples.WAITING_GAME),
    "already_challenged": Example(
        "A challenge between you two is open. It must be answered or withdrawn.",
        examples.CHALLENGE,
    ),
    "too_many_matches": Example("You have 5 searches or first rounds. End one before another."),
    "account_in_use": Example(
        "This account has a player already. Sign in to it with POST /tokens."
    ),
    "already_linked": Example("You have another account, and cannot change it."),
    "last_token": Example(
        "This is your only token, and without an account you could never come back. "
        "Link an account or another device first. "
        "To erase yourself, send DELETE /api/v1/players/me."
    ),
    "body_too_large": Example("Send a body of 16384 bytes at most."),
    "unsupported_media_type": Example(f"The body is neither JSON nor a form. {SEND_JSON}"),
    "idempotency_key_reused": Example(
        "This Idempotency-Key was sent with other fields. Use a new key for a new game."
    ),
    "rate_limited": Example(
        "The limit is 600 requests for each player in 60 s. Try again in 12 s."
    ),
    "internal_error": Example("The server failed. Report request 5b1e0c9a7d3f4862."),
    "unavailable": Example("The database is not answering. Try again in a moment."),
}

_BANNED = _faulty(
    "name", "banned_word", "This name has a word that is not allowed. Choose another."
)
_EXPIRED = _faulty("id_token", "expired", "It has expired. Get a fresh one.")
_NO_PLAYER = Example("There is no player with this id. They may have been erased.")
_NO_PATH = Example("There is nothing at this path. /api/v1/docs lists every path and its ids.")

# Where an operation's usual cause for a code is not the one above.
BY_OPERATION = {
    "createPlayer": {"invalid_request": _BANNED},
    "updatePlayer": {"invalid_request": _BANNED},
    "linkAccount": {"invalid_request": _EXPIRED},
    "createToken": {
        "invalid_request": _EXPIRED,
        "not_found": Example("This link code is wrong, used or expired. Make a new one."),
    },
    "revokeToken": {
        "not_found": Example("You have no token with this id. It may be revoked already.")
    },
    "createGame": {
        "invalid_request": _faulty(
            "dificulty", "unknown_field", "There is no such field. Did you mean difficulty?"
        ),
        "not_found": Example(
            "You have no recorded round with this player. listOpponents says whom you have."
        ),
    },
    "makeMove": {"invalid_request": _faulty("square", "out_of_range", "Squares are 0 to 8.")},
    "resignRound": {
        "wrong_mode": Example(
            "You can resign in a computer or remote game, but not in a local one.",
            examples.ULTIMATE_GAME,
        )
    },
    "abortRound": {
        "wrong_mode": Example(
            "You can abort a round in a remote game, but not in a computer one.", examples.GAME
        ),
        "round_in_progress": Example(
            "You have both moved. Play on, or resign.", examples.BEGUN_REMOTE_GAME
        ),
    },
    "cancelRematch": {
        "wrong_mode": Example(
            "You can cancel a rematch in a remote game, but not in a computer one.", examples.GAME
        )
    },
    "getHint": {
        "wrong_mode": Example(
            "You can have a hint in a computer or local game, but not in a remote one.",
            examples.REMOTE_GAME,
        )
    },
    "joinGame": {"not_found": Example("No game has this invite. Check it, or ask for a new one.")},
    "getChanges": {
        "invalid_request": _faulty("timeout", "out_of_range", "Use a whole number from 0 to 55.")
    },
    "getInbox": {"invalid_request": _faulty("others", "invalid", "Use true or false.")},
    "getLeaderboard": {"not_found": _NO_PATH},
    "blockPlayer": {"not_found": _NO_PLAYER},
    "unblockPlayer": {"not_found": _NO_PATH},
    "reportPlayer": {
        "invalid_request": _faulty(
            "game_id", "not_shared", "Use a game of yours with that player, or leave it out."
        ),
        "not_found": _NO_PLAYER,
    },
    "getPosition": {
        "invalid_request": _faulty(
            "board", "invalid", "A board is nine characters, each X, O or -, such as X---O---X."
        ),
        "not_found": _NO_PATH,
    },
    "getReview": {
        "invalid_request": _faulty(
            "squares", "illegal_play", "Move 2 is not legal: square 4 is taken."
        ),
        "not_found": _NO_PATH,
    },
    "getStrategyMap": {"not_found": _NO_PATH},
    "getPuzzle": {
        "invalid_request": _faulty("date", "invalid", "The calendar has no 2027-02-30."),
        "not_found": Example(
            "This variant has no puzzles. Use one of: classic, five_by_five, gomoku, ultimate."
        ),
    },
}


def for_operation(name: str, inputs: Iterable[Any]) -> dict[str, Example]:
    """By code. Unless another cause is listed, the invalid request has a bad first field."""
    declared = [getattr(one, "_declared_fields", {}) for one in inputs]
    writable = [
        (key, field) for one in declared for key, field in one.items() if not field.read_only
    ]
    found = dict(BY_CODE)
    if writable:
        field_name, field = writable[0]
        advice = str(field.error_messages.get("invalid", ""))
        if advice and "{" not in advice:  # Only DRF could fill in such a message.
            found["invalid_request"] = _faulty(field_name, "invalid", advice)
    return found | BY_OPERATION.get(name, {})
