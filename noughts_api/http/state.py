"""The state of one request from arrival to answer, however many times Django is called for it."""

import logging
import re
import secrets
import time
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from noughts_api import metrics

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]
Poll = Callable[[Collection[Any]], Mapping[Any, object]]  # gives the current version of each key

ENVIRON_KEY = "noughts.state"


class Wait(NamedTuple):
    """Call again when `poll` finds `key` at another version, or in `seconds` at the latest."""

    poll: Poll
    key: Hashable
    version: object
    seconds: float


@dataclass
class RequestState:
    # True under `noughts serve`, whose front parks waits and finishes the request itself.
    has_front: bool = False
    # Throttles that have already counted this request. A parked wait runs the view twice.
    counted_by: set[str] = field(default_factory=set)
    # True once the front will park this request no longer.
    out_of_time: bool = False
    # Set by a view that wants to be parked, and run again later.
    wait: Wait | None = None
    release_wait_slot: Callable[[], None] | None = None
    # True if the answer is to be sent chunk by chunk.
    streaming: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    arrived_at: float = field(default_factory=time.monotonic)
    # If the front sets this, middleware answers with it instead of calling the view.
    failure: Exception | None = None
    # The request's label in the metrics.
    operation: str = "other"
    log_level: int = logging.INFO
    facts: dict[str, object] = field(default_factory=dict)

    @property
    def age(self) -> float:
        return time.monotonic() - self.arrived_at

    def finish(self, status: int) -> None:
        if self.release_wait_slot:
            self.release_wait_slot()
            metrics.count_waits(-1)
        metrics.count_request(self.operation, status, self.age)
        outcome = {"status": status, "duration_ms": round(self.age * 1000, 1)}
        fields = self.facts | outcome | {"request_id": self.id}
        logger.log(self.log_level, "request", extra={"fields": fields})


def state_of(request: HttpRequest) -> RequestState:
    if ENVIRON_KEY not in request.META:
        request.META[ENVIRON_KEY] = RequestState()
    state: RequestState = request.META[ENVIRON_KEY]
    return state


def log_request(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        state = state_of(request)
        if _PLAIN_ID.fullmatch(sent := request.META.get("HTTP_X_REQUEST_ID", "")):
            state.id = sent
        state.facts = {}
        response = get_response(request)
        response["X-Request-ID"] = state.id
        state.facts = {
            "method": request.method,
            "path": _loggable_path(request, response),
            "address": request.META.get("REMOTE_ADDR"),
        } | state.facts
        if problem := getattr(response, "problem", None):
            state.facts["code"] = problem["code"]
        if settings.METRICS_TOKEN:
            state.operation = _operation(request)
        if not state.has_front:
            state.finish(response.status_code)
        return response

    return middleware


def _operation(request: HttpRequest) -> str:
    """One of a fixed set of names, also for a request that was refused before its view."""
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return "other"
    handler: Any = getattr(
        getattr(match.func, "view_class", None), str(request.method).lower(), None
    )
    elsewhere = "admin" if match.route.startswith("admin/") else "other"
    return str(handler.operation.name) if hasattr(handler, "operation") else elsewhere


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


_PLAIN_ID = re.compile(r"[\w.:=+/-]{1,128}", re.ASCII)
_UUID = re.compile(r"\w{8}(-\w{4}){3}-\w{12}")
