"""The error that the schema shows for each code. A test provokes each, and compares the two.

No sentence is written here. Each example is made by the code that makes the real error.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings

from games import refusals
from games.api import auth, examples, id_tokens, names
from games.engine import board
from games.faults import Fault
from games.lobby.matching import MAX_MATCHES
from games.models import Game
from noughts_api.http import parsing, problems
from noughts_api.http.problems import Problem
from noughts_api.http.serializers import unknown_field


class Example(NamedTuple):
    code: str
    detail: str
    game: dict[str, Any] | None = None
    errors: dict[str, Fault] | None = None


def _refusal(reason: refusals.Reason, game: dict[str, Any] | None = None, **blanks: Any) -> Example:
    return Example(reason.code, reason(**blanks).detail, game)


def _problem(problem: Problem) -> Example:
    return Example(problem.code, problem.detail)


def _bad_field(field: str, fault: Fault) -> Example:
    problem = problems.invalid({field: fault})
    return Example(problem.code, problem.detail, errors={field: fault})


def _wrong_mode(phrase: str, modes: str, game: dict[str, Any]) -> Example:
    return _refusal(refusals.WRONG_MODE, game, phrase=phrase, modes=modes, mode=game["mode"])


def _complaint_of(function: Callable[[Any], object], bad_input: object) -> str:
    """Returns the sentence with which a function of the engine refuses this input."""
    try:
        function(bad_input)
    except ValueError as error:
        return str(error)
    raise AssertionError(f"{bad_input} was accepted.")


USUAL = [
    Example("malformed_request", parsing.NOT_AN_OBJECT),
    Example("unsupported_media_type", parsing.NEITHER_JSON_NOR_FORM),
    Example("unauthenticated", auth.NO_TOKEN),
    _bad_field("verbose", unknown_field("verbose", known=[])),
    _problem(problems.too_large(settings.MAX_BODY_BYTES)),
    _problem(problems.rate_limited("600 requests for each player", seconds=60, retry_after=12)),
    _problem(problems.internal_error(request_id="5b1e0c9a7d3f4862")),
    _problem(problems.unavailable()),
    _refusal(refusals.SUSPENDED),
    _refusal(refusals.TOO_MANY_ABORTS, free_at=datetime(2026, 1, 31, 10, 12, 41)),
    _refusal(refusals.NO_SUCH_GAME),
    _wrong_mode("undo a move", "computer or local", examples.REMOTE_GAME),
    _refusal(refusals.STALE_VERSION, examples.GAME, version=1),
    _refusal(refusals.INVITE_UNANSWERED, examples.WAITING_GAME),
    _refusal(refusals.GAME_OVER, examples.RESIGNED_GAME),
    _refusal(
        refusals.NOT_YOUR_TURN, examples.REMOTE_GAME | {"you": "O", "legal_squares": []}, mark="X"
    ),
    _refusal(refusals.SQUARE_TAKEN, examples.GAME, square=4, choices="1, 2, 3, 5, 6, 7, 8"),
    _refusal(
        refusals.SQUARE_CLOSED,
        examples.ULTIMATE_GAME,
        square=0,
        choices="30, 31, 32, 39, 41, 48, 49, 50",
    ),
    _refusal(refusals.NOTHING_TO_UNDO, examples.NEW_GAME),
    _refusal(refusals.ROUND_MUST_END_FIRST, examples.REMOTE_GAME),
    _refusal(refusals.TOO_EARLY_FOR_REMATCH, examples.REMOTE_GAME),
    _refusal(refusals.OPPONENT_LEFT, examples.ABORTED_GAME),
    _refusal(refusals.INVITE_USED),
    _refusal(refusals.OWN_INVITE, examples.WAITING_GAME),
    _refusal(refusals.ALREADY_CHALLENGED, examples.CHALLENGE),
    _refusal(refusals.TOO_MANY_MATCHES, limit=MAX_MATCHES),
    _refusal(refusals.OTHER_MATCH, examples.MATCHED_GAME, variant="classic"),
    _refusal(refusals.ACCOUNT_IN_USE),
    _refusal(refusals.ALREADY_LINKED),
    _refusal(refusals.LAST_TOKEN),
    _refusal(refusals.KEY_REUSED),
]

_BANNED = _bad_field("name", names.BANNED_WORD)
_EXPIRED = _bad_field("id_token", id_tokens.EXPIRED)
_NO_PLAYER = _refusal(refusals.NO_SUCH_PLAYER)
_NO_PATH = _problem(problems.no_such_path())
_NOT_A_BOARD = Fault("invalid", _complaint_of(board.parse_board, "XO"))
_ILLEGAL_MOVE = Fault("illegal_play", _complaint_of(board.replay, [4, 4]))

# Where an operation's commonest cause for a code is not the usual one.
BY_OPERATION = {
    "createPlayer": [_BANNED],
    "updatePlayer": [_BANNED],
    "linkAccount": [_EXPIRED],
    "createToken": [_EXPIRED, _refusal(refusals.NO_SUCH_LINK_CODE)],
    "revokeToken": [_refusal(refusals.NO_SUCH_TOKEN)],
    "updateToken": [_refusal(refusals.NO_SUCH_TOKEN)],
    "getData": [_refusal(refusals.NO_SUCH_DATA)],
    "putData": [_refusal(refusals.STALE_DATA, version=1)],
    "createGame": [
        _bad_field("dificulty", unknown_field("dificulty", known=["difficulty"])),
        _refusal(refusals.NOT_A_PAST_OPPONENT),
    ],
    "makeMove": [_bad_field("square", refusals.square_out_of_range(Game()))],
    "resignRound": [_wrong_mode("resign", "computer or remote", examples.ULTIMATE_GAME)],
    "abortRound": [
        _wrong_mode("abort a round", "remote", examples.GAME),
        _refusal(refusals.TOO_LATE_TO_ABORT, examples.BEGUN_REMOTE_GAME),
    ],
    "cancelRematch": [_wrong_mode("cancel a rematch", "remote", examples.GAME)],
    "getHint": [_wrong_mode("have a hint", "computer or local", examples.REMOTE_GAME)],
    "joinGame": [_refusal(refusals.NO_SUCH_INVITE)],
    "findMatch": [_refusal(refusals.CARRIED_OUT_EARLIER)],
    "getLeaderboard": [_NO_PATH],
    "blockPlayer": [_NO_PLAYER],
    "unblockPlayer": [_NO_PATH],
    "reportPlayer": [_bad_field("game_id", refusals.GAME_NOT_SHARED), _NO_PLAYER],
    "getPosition": [_bad_field("board", _NOT_A_BOARD), _NO_PATH],
    "getReview": [_bad_field("squares", _ILLEGAL_MOVE), _NO_PATH],
    "getStrategyMap": [_NO_PATH],
    "getPuzzle": [
        _bad_field("date", refusals.no_such_day("2027-02-30")),
        _refusal(refusals.NO_PUZZLES, offered="classic, five_by_five, gomoku, ultimate"),
    ],
}
# The first field of each of these takes any text, so another has to be the one at fault.
FIELD_AT_FAULT = {"getChanges": "timeout", "getInbox": "others"}


def for_operation(name: str, inputs: Iterable[Any]) -> dict[str, Example]:
    """Returns an example for each code. `inputs` are the operation's serializer classes."""
    # A later example of a code takes the place of an earlier one.
    in_order = [*USUAL, *_examples_of_bad_field(name, inputs), *BY_OPERATION.get(name, [])]
    return {example.code: example for example in in_order}


def _examples_of_bad_field(operation: str, inputs: Iterable[Any]) -> list[Example]:
    """Returns the error for a bad value in the operation's first field, if it has a field."""
    fields: dict[str, Any] = {}
    for serializer_class in inputs:
        fields |= getattr(serializer_class, "_declared_fields", {})
    writable = [name for name, field in fields.items() if not field.read_only]
    if not writable:
        return []
    name = FIELD_AT_FAULT.get(operation, writable[0])
    advice = str(fields[name].error_messages.get("invalid", ""))
    if not advice or "{" in advice:  # Only DRF could fill in such a message.
        return []
    return [_bad_field(name, Fault("invalid", advice))]
