"""The game's refusals as problem documents, and every problem's place in the schema."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, NotAuthenticated
from rest_framework.response import Response

from games.api import auth, error_examples, game_state, perspective
from games.models import Player, StaleGame
from games.refusals import Refusal, UnfitFields
from noughts_api.http import errors, problems
from noughts_api.http.problems import Problem
from noughts_api.http.serializers import OutputSerializer

CONFLICTS = [
    "wrong_mode",
    "stale_version",
    "waiting_for_opponent",
    "game_over",
    "not_your_turn",
    "square_taken",
    "square_closed",
    "nothing_to_undo",
    "game_has_history",
    "round_in_progress",
    "opponent_left",
    "invite_used",
    "own_invite",
    "already_challenged",
    "too_many_matches",
    "other_match",
    "account_in_use",
    "already_linked",
    "last_token",
]
STATUSES = {
    **problems.STATUSES,
    **dict.fromkeys(CONFLICTS, 409),
    "suspended": 403,
    "too_many_aborts": 403,
    "idempotency_key_reused": 422,
}
# Any operation can give these.
EVERYWHERE = sorted(
    code for code, status in STATUSES.items() if status in (400, 413, 415, 429, 500, 503)
)


def status_of(code: str) -> int:
    """A refusal with a code that is not listed here is a conflict."""
    return STATUSES.get(code, 409)


class FieldErrorSerializer(OutputSerializer):
    field = serializers.CharField()
    code = serializers.CharField(
        help_text="What is wrong with the field, such as `required`, `unknown_field`, `too_long`, "
        "`banned_word` or `invalid`. Treat a code that you do not know as `invalid`."
    )
    detail = serializers.CharField()


class ProblemSerializer(OutputSerializer):
    """An error, as an RFC 9457 problem document. The request has changed nothing, except that it
    may have been carried out if the status is 503."""

    type = serializers.CharField(help_text="Always `about:blank`.")
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(
        help_text="The kind of error, for your code to act on. Each operation lists its codes."
    )
    detail = serializers.CharField(
        help_text="A sentence for developers, which says what was wrong and what would work."
    )
    errors = FieldErrorSerializer(many=True, help_text="The fields at fault, if any.")  # type: ignore[assignment]
    game = game_state.GameSerializer(
        allow_null=True,
        help_text="If the error is a 409 about one of your games, the current state of that game.",
    )


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, NotAuthenticated) and error.detail == NotAuthenticated.default_detail:
        error.detail = ErrorDetail(auth.NO_TOKEN, error.default_code)
    elif isinstance(error, UnfitFields):
        error = problems.invalid(error.errors)
    elif isinstance(error, StaleGame):
        error = Problem("stale_version", str(error), status=status_of("stale_version"))
    elif isinstance(error, Refusal):
        error = _as_problem(error, context)
    return errors.exception_handler(error, context)


def _as_problem(refusal: Refusal, context: dict[str, Any]) -> Problem:
    return Problem(
        refusal.code,
        refusal.detail,
        status=status_of(refusal.code),
        game=_game_as_seen(refusal, context),
        headers={"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None,
    )


def _game_as_seen(refusal: Refusal, context: dict[str, Any]) -> dict[str, Any] | None:
    player = context["request"].user
    if refusal.game is None or not isinstance(player, Player):
        return None
    game = perspective.seen(refusal.game, player)
    return game_state.GameSerializer(game, context=context).data


def responses(
    codes: Iterable[str], operation: str, inputs: Iterable[Any]
) -> dict[Any, OpenApiResponse]:
    """The schema's entry for each status that these codes have. `inputs` are serializer classes."""
    examples = error_examples.for_operation(operation, inputs)
    by_status: dict[int, list[str]] = {}
    for code in codes:
        by_status.setdefault(status_of(code), []).append(code)
    return {
        (status, problems.MEDIA_TYPE): _response(by_status[status], examples)
        for status in sorted(by_status)
    }


def _response(codes: list[str], examples: dict[str, error_examples.Example]) -> OpenApiResponse:
    # The code of an operator's own refusal has no example.
    shown = [_as_openapi(examples[code]) for code in codes if code in examples]
    return OpenApiResponse(ProblemSerializer, ", ".join(f"`{code}`" for code in codes), shown)


def _as_openapi(example: error_examples.Example) -> OpenApiExample:
    code, detail, game, faults = example
    problem = Problem(code, detail, status=status_of(code), game=game, errors=faults)
    return OpenApiExample(code, problem.document, summary=code, media_type=problems.MEDIA_TYPE)
