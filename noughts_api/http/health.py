"""Health checks."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from noughts_api import migrations_state
from noughts_api.http.problems import unavailable
from noughts_api.http.state import state_of
from noughts_api.postgresql.sessions import is_read_only


def answer_check(request: HttpRequest) -> HttpResponse | None:
    """Returns the response to a request for /healthz or /readyz.

    Returns None for any other path, or if the server has already refused the request as too slow.
    """
    check = check_at(request.path_info)
    state = state_of(request)
    if check is None or state.failure:
        return None
    response = check()
    if response.status_code == HTTPStatus.OK:
        state.log_level = logging.DEBUG
    return response


def check_at(path: str) -> Callable[[], HttpResponse] | None:
    checks = {"/healthz": liveness, "/readyz": readiness}
    return checks.get(path.removesuffix("/"))


def liveness() -> HttpResponse:
    return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})


def readiness() -> HttpResponse:
    try:
        problem = migrations_state.problem()
        if connection.vendor == "postgresql" and is_read_only(connection):
            problem = "The database is read-only"
    except Error:
        return unavailable().response()
    if problem:
        return unavailable(problem).response()
    return liveness()
