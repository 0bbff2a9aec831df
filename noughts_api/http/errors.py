"""Django's and DRF's error handlers, which answer with problem documents."""

import logging
import sys
import traceback
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from django.core.exceptions import DisallowedHost
from django.core.exceptions import ValidationError as DjangoValidationError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults
from rest_framework import views
from rest_framework.exceptions import ValidationError
from rest_framework.fields import get_error_detail
from rest_framework.response import Response
from rest_framework.settings import api_settings

from games.faults import Fault
from noughts_api import gates
from noughts_api.http.paths import in_admin, in_api
from noughts_api.http.problems import (
    STATUSES,
    Problem,
    ProblemResponse,
    internal_error,
    invalid,
    no_such_path,
    unavailable,
)
from noughts_api.http.state import state_of
from noughts_api.http.waiting import Parked
from noughts_api.logs import first_line
from noughts_api.outages import is_outage

logger = logging.getLogger(__name__)

# Our names for DRF's codes. Any other code, such as a serializer's own, is passed on as it is.
FAULT_CODES = {
    "max_length": "too_long",
    "min_value": "out_of_range",
    "max_value": "out_of_range",
    "max_string_length": "invalid",
    "blank": "invalid",
    "invalid_choice": "invalid",
}


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    """Returns the problem response for a DRF view's error, or None if it is unexpected.

    Returning None leaves the error to Django, which logs it and calls `server_error`.
    """
    if isinstance(error, Parked):
        # The 202 passes through middleware, but the server holds the request and never sends it.
        return Response(status=HTTPStatus.ACCEPTED)
    problem = _as_problem(error, context)
    if problem is None:
        return None
    views.set_rollback()
    return ProblemResponse(problem)


def _as_problem(error: Exception, context: dict[str, Any]) -> Problem | None:
    """Returns the problem document for an error that a view may raise, or None for a bug."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, gates.Busy):
        return unavailable(gates.TOO_BUSY)
    if isinstance(error, DjangoValidationError):  # A model's `save()` may raise this.
        error = ValidationError(get_error_detail(error))
    if isinstance(error, ValidationError):
        faults = dict(_faults(error.detail))
        # An error that was raised with only a message names no field, so its path is empty.
        if list(faults) == [""] and not isinstance(error.detail, dict):
            return Problem("invalid_request", faults[""].detail)
        return invalid(faults)

    stock = views.exception_handler(error, context)
    if stock is None:
        return None
    # If we have error codes for this status, the first of them is used. Otherwise DRF's code is.
    our_codes = [code for code, status in STATUSES.items() if status == stock.status_code]
    code = our_codes[0] if our_codes else getattr(error, "default_code", "error")
    detail = " ".join(fault.detail for _, fault in _faults(stock.data))
    headers = {name: value for name, value in stock.items() if name != "Content-Type"}
    return Problem(code, detail, status=stock.status_code, headers=headers)


def _faults(detail: Any, path: str = "") -> Iterator[tuple[str, Fault]]:
    """Flattens DRF's nested errors into paths such as `items[1].name`, each with its fault."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _faults(inner, _path_to(key, within=path))
    elif not isinstance(detail, list):
        yield path, _as_fault([detail])
    elif any(isinstance(inner, dict | list) for inner in detail):
        yield from _faults(dict(enumerate(detail)), path)
    elif detail:
        yield path, _as_fault(detail)


def _as_fault(sentences: list[Any]) -> Fault:
    """Joins a field's errors into one fault, which has the code of the first error."""
    code = getattr(sentences[0], "code", None) or "invalid"
    return Fault(FAULT_CODES.get(code, code), " ".join(map(str, sentences)))


def _path_to(key: str | int, *, within: str) -> str:
    """Returns a nested field's name, such as `items[1]` or `items[1].name`."""
    if isinstance(key, int):
        return f"{within}[{key}]"
    if not within:
        return key
    if key == api_settings.NON_FIELD_ERRORS_KEY:
        return within
    return f"{within}.{key}"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        state = state_of(request)
        state.log_level = logging.WARNING
        state.facts["host"] = quote(request.META.get("HTTP_HOST", "")[:100], safe=":")
        state.facts["not_in"] = "NOUGHTS_ALLOWED_HOSTS"
    if not in_api(request.path_info):
        return defaults.bad_request(request, exception)
    if isinstance(exception, DisallowedHost):
        advice = "Use a host name that this service is set up to answer."
        return invalid({"Host": Fault("invalid", advice)}).response()
    return Problem("malformed_request", "The request cannot be read.").response()


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not in_api(request.path_info):
        return defaults.permission_denied(request, exception)
    return Problem("forbidden", str(exception) or "You may not do this.").response()


def not_found(request: HttpRequest, exception: Any = None) -> HttpResponse:
    if not in_api(request.path_info):
        return defaults.page_not_found(request, exception)
    return no_such_path().response()


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if error and is_outage(error):
        # The traceback's frames still hold a SQLite cursor, so it is freed here. If the garbage
        # collector freed it on another thread, that thread would need this thread's connection, and
        # would be blocked whenever this thread was waiting for a lock.
        traceback.clear_frames(error.__traceback__)
        return unavailable().response()
    return internal_error(state_of(request).id).response()


def response_to(request: HttpRequest, error: Exception) -> HttpResponse | None:
    """Returns the answer to an error from a view that is not DRF's, or None for a bug."""
    if isinstance(error, Problem):
        return error.response()
    if isinstance(error, gates.Busy):
        return unavailable(gates.TOO_BUSY).response()
    if is_outage(error):
        fields = {"request_id": state_of(request).id}
        logger.error("Database unavailable: %s", first_line(error), extra={"fields": fields})
        return server_error(request)
    return None


def suit_to_reader(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Renders a problem as HTML for the admin and the home page.

    It also replaces Django's 404 for an unknown path of the API with a problem document, even in
    DEBUG mode. Other responses are returned unchanged.
    """
    path = request.path_info
    if not isinstance(response, ProblemResponse):
        is_not_found = response.status_code == HTTPStatus.NOT_FOUND
        has_no_route = is_not_found and not request.resolver_match
        return not_found(request) if has_no_route and in_api(path) else response
    if in_admin(path) or path == "/":
        response.content = render_to_string("problem.html", response.data)
        response["Content-Type"] = "text/html; charset=utf-8"
        response["Content-Length"] = len(response.content)
    return response
