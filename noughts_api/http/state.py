"""The state of one request, from its arrival to its answer.

Under `noughts serve`, Django can be called several times for one request. When a long poll has no
news, the server parks it: it keeps the connection open without a thread, and calls Django again
later. This state is shared by all of those calls.
"""

import logging
import re
import secrets
import time
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve

from noughts_api import metrics
from noughts_api.http.paths import DATA_PREFIX

if TYPE_CHECKING:
    from noughts_api.http.problems import Problem

logger = logging.getLogger(__name__)

# A Poll takes the ids of the games or feeds that are watched, and returns the version of each.
Poll = Callable[[Collection[Any]], Mapping[Any, object]]

ENVIRON_KEY = "noughts.state"
PLAIN_ID = re.compile(r"[\w.:=+/-]{1,128}", re.ASCII)
UUID = re.compile(r"\w{8}(-\w{4}){3}-\w{12}")
SHORTEST_SECRET = 12  # An invite has this many characters.


class Wait(NamedTuple):
    """A long poll's request to be run again when `poll` finds `key` at another `version`.

    If that has not happened after `seconds`, it is run again anyway.
    """

    poll: Poll
    key: Hashable
    version: object
    seconds: float


@dataclass
class RequestState:
    # This is true under `noughts serve`, where `server.front` parks long polls and calls
    # `finish()`.
    has_front: bool = False
    # These throttles have counted the request, and must not count it if the view is run again.
    counted_by: set[str] = field(default_factory=set)
    # Once this is true, a long poll must answer, even if it has no news.
    out_of_time: bool = False
    # A view sets this when it has no news, and wants to be run again later.
    wait: Wait | None = None
    # This is true once a long poll has begun to wait, so a later run is not a new request.
    has_waited: bool = False
    # These contexts stay open until `finish()`, however many times the view is run.
    until_finished: ExitStack = field(default_factory=ExitStack)
    # `SlowViewMiddleware` sets this, and `server.calls.Run` then sends the answer chunk by chunk.
    streaming: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    arrived_at: float = field(default_factory=time.monotonic)
    # If the server sets this error, middleware answers with it instead of calling the view.
    failure: "Problem | None" = None
    # The request's label in the metrics.
    operation: str = "other"
    log_level: int = logging.INFO
    # These are added to the request's line in the log.
    facts: dict[str, object] = field(default_factory=dict)

    @property
    def age(self) -> float:
        return time.monotonic() - self.arrived_at

    def finish(self, status: int) -> None:
        self.until_finished.close()
        metrics.count_request(self.operation, status, self.age)
        outcome = {"status": status, "duration_ms": round(self.age * 1000, 1)}
        fields = self.facts | outcome | {"request_id": self.id}
        logger.log(self.log_level, "request", extra={"fields": fields})


def state_of(request: HttpRequest) -> RequestState:
    if ENVIRON_KEY not in request.META:
        request.META[ENVIRON_KEY] = RequestState()
    state: RequestState = request.META[ENVIRON_KEY]
    return state


def begin_log_line(request: HttpRequest) -> None:
    """Adopts the request's X-Request-ID if it is well formed, and clears the log's fields."""
    state = state_of(request)
    sent_id = request.META.get("HTTP_X_REQUEST_ID", "")
    if PLAIN_ID.fullmatch(sent_id):
        state.id = sent_id
    state.facts = {}


def end_log_line(request: HttpRequest, response: HttpResponse) -> None:
    """Sets X-Request-ID on the response, gathers the request's fields, and logs them.

    Under `noughts serve` the server writes the line later, since a long poll may pass through
    Django several times.
    """
    state = state_of(request)
    response["X-Request-ID"] = state.id
    state.facts = {
        "method": request.method,
        "path": _loggable_path(request, response),
        "address": request.META.get("REMOTE_ADDR"),
        **state.facts,
    }
    problem_code = getattr(response, "problem_code", None)
    if problem_code:
        state.facts["code"] = problem_code
    if settings.METRICS_TOKEN:
        state.operation = _operation_name(request)
    # A long poll passes through here more than once, so `noughts serve` logs it after the last
    # time.
    if not state.has_front:
        state.finish(response.status_code)


def _route_of(request: HttpRequest) -> ResolverMatch | None:
    """Returns the request's route, even if middleware answered before Django had resolved it."""
    try:
        return request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return None


def _operation_name(request: HttpRequest) -> str:
    """Returns the label for the metrics: the name of the API's operation, `admin` or `other`."""
    match = _route_of(request)
    if match is None:
        return "other"
    view_class = getattr(match.func, "view_class", None)
    handler: Any = getattr(view_class, str(request.method).lower(), None)
    if hasattr(handler, "operation"):
        return str(handler.operation.name)
    return "admin" if match.route.startswith("admin/") else "other"


def _loggable_path(request: HttpRequest, response: HttpResponse) -> str:
    """Returns the path for the log, with a * for each part that could be a secret.

    If a view has accepted the path, its parts are ids and known words, and are logged. The key of a
    player's data is the exception, because an app can put any text there.
    """
    if request.path_info.startswith(DATA_PREFIX):
        return f"{settings.URL_PREFIX}{DATA_PREFIX}*"
    parts = request.path.split("/")
    # A success does not vouch for the path if middleware gave it, or if the method was OPTIONS.
    was_checked = request.resolver_match is not None and request.method != "OPTIONS"
    if not was_checked or response.status_code >= 300:
        match = _route_of(request)
        route = match.route.split("/") if match else []
        for index, part in enumerate(parts):
            is_harmless = len(part) < SHORTEST_SECRET or part in route or UUID.fullmatch(part)
            if not is_harmless:
                parts[index] = "*"
    return quote("/".join(parts)[:200], safe="/*,")
