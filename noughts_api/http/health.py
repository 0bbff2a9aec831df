"""Health checks. They come before limits, host checks and redirects, which would fail a probe."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from noughts_api import migrations_state
from noughts_api.http.problems import unavailable
from noughts_api.http.state import Handler, state_of


def answer_health_checks(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        check = check_at(request.path_info)
        state = state_of(request)
        if check is None or state.failure:
            return get_response(request)
        response = check()
        if response.status_code == HTTPStatus.OK:
            state.log_level = logging.DEBUG
        return response

    return middleware


def check_at(path: str) -> Callable[[], HttpResponse] | None:
    checks = {"/healthz": liveness, "/readyz": readiness}
    return checks.get(path.removesuffix("/"))


def liveness() -> HttpResponse:
    return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})


def readiness() -> HttpResponse:
    try:
        problem = migrations_state.problem()
    except Error:
        return unavailable().response()
    if problem:
        return unavailable(problem).response()
    return liveness()
