"""Problem documents (RFC 9457): the one shape of every error."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from itertools import islice
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from games.faults import Fault

MEDIA_TYPE = "application/problem+json"
CHALLENGE = 'Bearer realm="noughts"'
SENT_TWICE = Fault("sent_twice", "This was sent twice. Send it once.")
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
# Python renamed these two statuses in 3.13. They are spelled out here, so that an answer is the
# same on every version of Python.
TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


class Problem(Exception):
    """An error answer. Its status is the one that STATUSES has for its code, or else 400."""

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        status: int | None = None,
        errors: Mapping[str, Fault] | None = None,
        game: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status or STATUSES.get(code, 400)
        self.headers = headers
        self.document = {
            "type": "about:blank",
            "title": TITLES.get(self.status) or HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": code,
            "detail": detail,
            "errors": [
                {"field": field, **fault._asdict()} for field, fault in (errors or {}).items()
            ],
            "game": game,
        }

    def response(self) -> HttpResponse:
        """Returns a rendered response. Django does not render what middleware returns."""
        response = ProblemResponse(self)
        response.render()
        return response


class ProblemResponse(Response):
    """A DRF response that is always JSON, whichever renderer its view has."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.document, problem.status, headers=problem.headers)
        self.problem_code = problem.code
        self["Content-Type"] = MEDIA_TYPE
        self["Cache-Control"] = "no-store"
        if problem.status == HTTPStatus.UNAUTHORIZED:
            self.headers.setdefault("WWW-Authenticate", CHALLENGE)

    @property
    def rendered_content(self) -> Any:
        return json.dumps(self.data, cls=JSONEncoder).encode()


def invalid(errors: Mapping[str, Fault]) -> Problem:
    """Returns the 400 problem that lists each field at fault.

    Lists only the first few fields, so that a small request cannot earn a huge answer.
    """
    first_few = islice(errors.items(), MAX_LISTED_FIELDS)
    listed = {_shortened(field): fault for field, fault in first_few}
    detail = " ".join(f"{field}: {fault.detail}" for field, fault in listed.items())
    if len(errors) > MAX_LISTED_FIELDS:
        detail += f" More fields are at fault than these first {MAX_LISTED_FIELDS}."
    return Problem("invalid_request", detail, errors=listed)


def _shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[:MAX_NAME_LENGTH]}..."


def no_such_path() -> Problem:
    docs = f"{settings.URL_PREFIX}/api/v1/docs"
    return Problem(
        "not_found", f"There is nothing at this path. {docs} lists every path and its ids."
    )


def too_large(max_bytes: int) -> Problem:
    return Problem("body_too_large", f"Send a body of {max_bytes} bytes at most.")


def rate_limited(limit: str, *, seconds: int, retry_after: int) -> Problem:
    detail = f"The limit is {limit} in {seconds} s. Try again in {retry_after} s."
    return Problem("rate_limited", detail, headers={"Retry-After": str(retry_after)})


def internal_error(request_id: str) -> Problem:
    return Problem("internal_error", f"The server failed. Report request {request_id}.")


def unavailable(why: str = "The database is not answering") -> Problem:
    return Problem("unavailable", f"{why}. Try again in a moment.", headers={"Retry-After": "1"})
