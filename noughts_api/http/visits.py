"""A visit: one request from arrival to answer, however many times Django is called for it."""

import logging
import re
import secrets
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

ENVIRON_KEY = "noughts.visit"


class Wait(NamedTuple):
    """Call again when `key` is no longer at `version`, or in `seconds` at the latest."""

    key: Hashable
    version: int
    seconds: float


@dataclass
class Visit:
    has_front: bool = False  # which may call Django again, and finishes the visit itself
    resumed: bool = False  # it has been through Django before
    out_of_time: bool = False  # the front will hold it no longer
    wait: Wait | None = None
    release: Callable[[], None] | None = None  # gives back its place among the waiting
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    arrived_at: float = field(default_factory=time.monotonic)
    failure: Exception | None = None  # to answer with, instead of calling the view
    facts: dict[str, object] = field(default_factory=dict)

    @property
    def age(self) -> float:
        return time.monotonic() - self.arrived_at

    def finish(self, status: int) -> None:
        if self.release:
            self.release()
        outcome = {"status": status, "duration_ms": round(self.age * 1000, 1)}
        logger.info("request", extra={"fields": self.facts | outcome | {"request_id": self.id}})


def visit_of(request: HttpRequest) -> Visit:
    visit: Visit = request.META[ENVIRON_KEY]
    return visit


def record_visit(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        visit = request.META[ENVIRON_KEY] = request.META.get(ENVIRON_KEY) or Visit()
        response = get_response(request)
        response["X-Request-ID"] = visit.id
        visit.facts = {
            "method": request.method,
            "path": _loggable_path(request, response),
            "address": request.META.get("REMOTE_ADDR"),
        }
        if not visit.has_front:
            visit.finish(response.status_code)
        return response

    return middleware


def _loggable_path(request: HttpRequest, response: HttpResponse) -> str:
    """Never the query; and of a path not served, nothing that could be a misplaced secret."""
    path = request.path
    if response.status_code >= 300:
        route = request.resolver_match.route.split("/") if request.resolver_match else []
        path = "/".join(
            part if len(part) < 12 or part in route or _UUID.fullmatch(part) else "*"
            for part in path.split("/")
        )
    return quote(path[:200], safe="/*,")


_UUID = re.compile(r"\w{8}(-\w{4}){3}-\w{12}")
