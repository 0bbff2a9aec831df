"""Our three middleware, from the outermost in. `settings.MIDDLEWARE` puts Django's between them."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.admin import links, sessions
from games.web import metrics
from noughts_api import gates
from noughts_api.http import errors, health, limits, paths, proxies
from noughts_api.http.problems import Problem, unavailable
from noughts_api.http.state import begin_log_line, end_log_line, state_of

logger = logging.getLogger(__name__)

ASYNC_STREAM = "A view streams from an async iterator, which is not supported. Use a generator."


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response


class ArrivalMiddleware(Middleware):
    """Works out the caller's address and the request's path, and logs the request.

    It answers health checks itself, because a rate limit, the check of the Host header or a
    redirect to HTTPS would make a healthy service look down.
    """

    def __call__(self, request: HttpRequest) -> HttpResponse:
        proxies.believe_trusted_proxies(request)
        paths.normalize_path(request)
        begin_log_line(request)

        response = health.answer_check(request)
        if response is None:
            response = self.get_response(request)

        end_log_line(request, response)
        proxies.keep_cookies_on_https(request, response)
        return response


class ProblemMiddleware(Middleware):
    """Enforces the limits on each address and on bodies, and turns errors into problem documents.

    DRF's throttles and exception handler cover only requests that reach a DRF view. This also
    covers requests with a wrong token or a wrong path, the admin, and DEBUG mode.
    """

    def __call__(self, request: HttpRequest) -> HttpResponse:
        problem = limits.refusal_of(request)
        if problem:
            response = problem.response()
        elif metrics.is_scrape(request):
            # Prometheus calls each server by its IP address, so it is answered before Django checks
            # the Host header.
            response = metrics.scrape(request)
        else:
            response = self.get_response(request)
        return errors.suit_to_reader(request, response)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.response_to(request, error)


class SlowViewMiddleware(Middleware):
    """Queues admin pages and streamed answers at their gates, so that they cannot slow the API.

    It also gives the admin's pages their time zone, and the user whose permissions decide their
    links.
    """

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            with links.drawn_for(request):
                response = self.run_view(request)
            if response.streaming:
                return self.admit_stream(request, response)
        except gates.Busy:
            return unavailable(gates.TOO_BUSY).response()
        return response

    def run_view(self, request: HttpRequest) -> HttpResponse:
        if not paths.in_admin(request.path_info):
            return self.get_response(request)
        with gates.ADMIN.turn(), timezone.override(settings.ADMIN_TIME_ZONE):
            response = self.get_response(request)
        return sessions.note_lost_action(request, response) if settings.ADMIN else response

    def admit_stream(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Reserves a thread for a streamed response and returns the response, or raises Busy.

        A stream keeps its thread until it ends. `server.calls.Run` sends the chunks once Django has
        returned, and then frees the thread. An async stream is closed, and a 500 takes its place.
        """
        state = state_of(request)
        if getattr(response, "is_async", False):
            # Django would collect all of it in memory first, and an endless one would never end.
            response.close()
            logger.error(ASYNC_STREAM, extra={"fields": {"request_id": state.id}})
            return Problem("internal_error", ASYNC_STREAM).response()
        try:
            gates.STREAMS.reserve_thread()
        except gates.Busy:
            response.close()
            raise
        state.streaming = True
        return response
