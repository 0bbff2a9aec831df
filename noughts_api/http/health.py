"""Health checks. They come before limits, host checks and redirects, which would fail a probe."""

from functools import cache

from django.db import DatabaseError, InterfaceError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse, JsonResponse

from noughts_api.http.problems import unavailable
from noughts_api.http.visits import Handler, visit_of


def answer_health_checks(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        match request.path_info.removesuffix("/"):
            case "/healthz":
                return _ok()
            case "/readyz":
                return unavailable().response() if visit_of(request).failure else _readiness()
        return get_response(request)

    return middleware


def _readiness() -> HttpResponse:
    try:
        applied = MigrationRecorder(connection).applied_migrations()
    except (DatabaseError, InterfaceError):
        return unavailable().response()
    if not _latest_migrations() <= applied.keys():
        return unavailable("The database is not migrated; `noughts migrate` does it").response()
    return _ok()


def _ok() -> HttpResponse:
    return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})


@cache
def _latest_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())
