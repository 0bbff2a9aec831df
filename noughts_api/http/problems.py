"""Problem documents (RFC 9457): the one shape of every error."""

from collections.abc import Mapping
from http import HTTPStatus
from itertools import islice
from typing import Any

from django.http import HttpResponse, JsonResponse

MEDIA_TYPE = "application/problem+json"
CHALLENGE = 'Bearer realm="noughts"'
MAX_LISTED_FIELDS = 20
MAX_NAME_LENGTH = 100
STATUSES = {
    "malformed_request": 400,
    "invalid_request": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "body_too_large": 413,
    "unsupported_media_type": 415,
    "rate_limited": 429,
    "internal_error": 500,
    "unavailable": 503,
}
# As in RFC 9110. Python has these names only from 3.13, and answers must not depend on that.
TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


class Problem(Exception):
    def __init__(
        self,
        code: str,
        detail: str,
        *,
        status: int | None = None,
        errors: Mapping[str, str] | None = None,
        game: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status or STATUSES[code]
        self.headers = headers
        self.document = {
            "type": "about:blank",
            "title": TITLES.get(self.status) or HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": code,
            "detail": detail,
            "errors": [{"field": field, "detail": why} for field, why in (errors or {}).items()],
            "game": game,
        }

    def response(self) -> HttpResponse:
        response = JsonResponse(
            self.document, status=self.status, content_type=MEDIA_TYPE, headers=self.headers
        )
        response["Cache-Control"] = "no-store"
        if self.status == HTTPStatus.UNAUTHORIZED:
            response.headers.setdefault("WWW-Authenticate", CHALLENGE)
        response.problem = self.document  # type: ignore[attr-defined]  # for the log, and for pages
        return response


def invalid(errors: Mapping[str, str]) -> Problem:
    """Lists only the first few fields, so that a small request cannot earn a huge answer."""
    listed = {_shortened(field): why for field, why in islice(errors.items(), MAX_LISTED_FIELDS)}
    detail = " ".join(f"{field}: {why}" for field, why in listed.items())
    if len(errors) > MAX_LISTED_FIELDS:
        detail += f" More fields are at fault than these first {MAX_LISTED_FIELDS}."
    return Problem("invalid_request", detail, errors=listed)


def _shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[:MAX_NAME_LENGTH]}..."


def unavailable(why: str = "The database is not answering") -> Problem:
    return Problem("unavailable", f"{why}. Try again in a moment.", headers={"Retry-After": "1"})
