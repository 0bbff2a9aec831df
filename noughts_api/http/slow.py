"""Sends the admin and streamed answers through their gates."""

from django.http import HttpRequest, HttpResponse

from noughts_api import gates
from noughts_api.http.paths import in_admin
from noughts_api.http.problems import unavailable
from noughts_api.http.state import Handler, state_of


def gate_slow_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            if in_admin(request.path_info):
                with gates.ADMIN.turn():
                    response = get_response(request)
            else:
                response = get_response(request)
            if response.streaming:
                _reserve_thread(request, response)
        except gates.Busy:
            return unavailable(gates.TOO_BUSY).response()
        return response

    return middleware


def _reserve_thread(request: HttpRequest, response: HttpResponse) -> None:
    try:
        gates.STREAMS.reserve_thread()
    except gates.Busy:
        response.close()
        raise
    state_of(request).streaming = True
