"""Django's and DRF's error handlers, which answer with problem documents."""

import logging
import sys
import traceback
from typing import Any
from urllib.parse import quote

from django.core import exceptions
from django.core.exceptions import DisallowedHost
from django.db import DataError, ProgrammingError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import views
from rest_framework.exceptions import ValidationError

from noughts_api import gates
from noughts_api.http.paths import in_admin, in_api
from noughts_api.http.problems import STATUSES, Problem, invalid, unavailable
from noughts_api.http.state import state_of
from noughts_api.http.waiting import Parked
from noughts_api.logs import OUTAGES, first_line

logger = logging.getLogger(__name__)

BAD_VALUES = (
    *(ValueError, TypeError, IndexError, OverflowError, DataError, ProgrammingError),
    *(exceptions.FieldError, exceptions.ValidationError),
)


def exception_handler(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """None leaves the error to Django, which logs it and calls `server_error`."""
    match error:
        case Problem() | Parked():
            return error.response()
        case gates.Busy():
            return unavailable(gates.TOO_BUSY).response()
        case ValidationError(detail=dict(fields)):
            return invalid({name: _sentences(why) for name, why in fields.items()}).response()
        case ValidationError():
            return Problem("invalid_request", _sentences(error.detail)).response()
    if (stock := views.exception_handler(error, context)) is None:
        return None
    status, headers = stock.status_code, dict(stock.headers)
    del headers["Content-Type"]
    ours = (code for code in STATUSES if STATUSES[code] == status)
    code = next(ours, getattr(error, "default_code", "error"))
    return Problem(code, _sentences(stock.data), status=status, headers=headers).response()


def _sentences(detail: Any) -> str:
    if isinstance(detail, dict | list):
        return " ".join(map(_sentences, detail.values() if isinstance(detail, dict) else detail))
    return str(detail)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        state = state_of(request)
        state.log_level = logging.WARNING
        state.facts = {"host": quote(request.META.get("HTTP_HOST", "")[:100], safe=":")}
        state.facts["not_in"] = "NOUGHTS_ALLOWED_HOSTS"
    if not in_api(request.path_info):
        return defaults.bad_request(request, exception)
    if isinstance(exception, DisallowedHost):
        return invalid(
            {"Host": "Use a host name that this service is set up to answer."}
        ).response()
    return Problem("malformed_request", "The request cannot be read.").response()


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not in_api(request.path_info):
        return defaults.permission_denied(request, exception)
    return Problem("forbidden", str(exception) or "You may not do this.").response()


@csrf_exempt
def not_found(request: HttpRequest, exception: Any = None) -> HttpResponse:
    if not in_api(request.path_info):
        return defaults.page_not_found(request, exception)
    detail = f"There is nothing at this path. {reverse('docs')} lists every path and its ids."
    return Problem("not_found", detail).response()


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), OUTAGES):
        # Free its SQLite cursor now. Collected by another thread, it would make that thread wait
        # for as long as this one next waits for the lock.
        traceback.clear_frames(error.__traceback__)
        return unavailable().response()
    detail = f"The server failed. Report request {state_of(request).id}."
    return Problem("internal_error", detail).response()


class PageErrorMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGES):  # here too, since DEBUG bypasses `server_error`
            fields = {"request_id": state_of(request).id}
            logger.error("Database unavailable: %s", first_line(error), extra={"fields": fields})
            return server_error(request)
        if isinstance(error, gates.Busy):
            return unavailable(gates.TOO_BUSY).response()
        if isinstance(error, BAD_VALUES) and in_admin(request.path_info):
            # The admin puts what it is sent into queries, and checks only some of it first.
            sent = bool(request.GET or request.POST) or isinstance(error, DataError | OverflowError)
            if sent:
                # Where, in case it is a bug, but not the message, which may repeat the query.
                frames = "".join(traceback.format_tb(error.__traceback__)[-3:])
                logger.warning("The admin refused a value: %r\n%s", type(error), frames.rstrip())
                detail = "The address or the form holds a value that cannot be used. Check it."
                return Problem("invalid_request", detail).response()
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """People read the admin and the page, so there a problem document becomes HTML."""
        for_people = in_admin(request.path_info) or request.path_info == "/"
        if for_people and (problem := getattr(response, "problem", None)):
            response.content = render_to_string("problem.html", problem)
            response["Content-Type"] = "text/html; charset=utf-8"
            response["Content-Length"] = len(response.content)
        return response
