"""Health checks. They come before limits, host checks and redirects, which would fail a probe."""

import logging
from collections.abc import Callable
from functools import cache
from http import HTTPStatus

from django.db import DatabaseError, InterfaceError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse, JsonResponse

from noughts_api.http.problems import unavailable
from noughts_api.http.state import Handler, state_of


def answer_health_checks(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        check = check_at(request.path_info)
        if not check or state_of(request).failure:
            return get_response(request)
        if (response := check()).status_code == HTTPStatus.OK:
            state_of(request).log_level = logging.DEBUG
        return response

    return middleware


def check_at(path: str) -> Callable[[], HttpResponse] | None:
    return {"/healthz": liveness, "/readyz": readiness}.get(path.removesuffix("/"))


def liveness() -> HttpResponse:
    return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})


def readiness() -> HttpResponse:
    try:
        applied = MigrationRecorder(connection).applied_migrations()
    except (DatabaseError, InterfaceError):
        return unavailable().response()
    if not _latest_migrations() <= applied.keys():
        return unavailable("The database is not migrated; `noughts migrate` does it").response()
    return liveness()


@cache
def _latest_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())
