"""Problem documents (RFC 9457): the one shape of every error."""

import logging
import traceback
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.db import InterfaceError, InternalError, NotSupportedError, OperationalError
from django.http import HttpResponse, JsonResponse

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
STATUSES = {
    "malformed_request": 400,
    "invalid_request": 400,
    "unauthenticated": 401,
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
# The database is down, locked, full, read-only or just migrated: no fault of the request's.
OUTAGES = (OperationalError, InterfaceError, InternalError, NotSupportedError)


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
            response["WWW-Authenticate"] = "Bearer"
        return response


def invalid(errors: Mapping[str, str]) -> Problem:
    detail = " ".join(f"{field}: {why}" for field, why in errors.items())
    return Problem("invalid_request", detail, errors=errors)


def unavailable(why: str = "The database is not answering") -> Problem:
    return Problem("unavailable", f"{why}. Try again in a moment.", headers={"Retry-After": "1"})


def problem_for(error: Exception, request_id: str) -> Problem:
    """What to tell a client about any exception. The log gets the rest."""
    if isinstance(error, Problem):
        return error
    extra = {"fields": {"request_id": request_id}}
    if isinstance(error, OUTAGES):
        logger.error("Database unavailable: %s", str(error).partition("\n")[0], extra=extra)
        # Free its SQLite cursor now. Collected by another thread, it would make that thread wait
        # for as long as this one next waits for the lock.
        traceback.clear_frames(error.__traceback__)
        return unavailable()
    logger.error("Unhandled error", exc_info=error, extra=extra)
    return Problem("internal_error", f"The server failed. Report request {request_id}.")
