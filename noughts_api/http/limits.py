"""Limits on the size and the rate of requests. Rates are counted in each process."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from noughts_api.http.problems import Problem
from noughts_api.http.proxies import parse_address
from noughts_api.http.visits import Handler, visit_of

MAX_BODY_BYTES = 16 * 1024
MAX_CALLERS = 20_000  # remembered by each limit; those seen least recently are forgotten


class Limit:
    """Counts each caller's requests in a window that opens with their first."""

    def __init__(self, name: str, what: str) -> None:
        self.name, self.what = name, what
        self.windows: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()
        self.lock = threading.Lock()

    def count(self, request: HttpRequest, caller: Hashable) -> None:
        rate = settings.RATE_LIMITS[self.name]
        if rate is None or visit_of(request).resumed:
            return
        now = time.monotonic()
        with self.lock:
            closes_at, used = self.windows.pop(caller, (now, 0))
            if closes_at <= now:
                closes_at, used = now + rate.seconds, 0
            self.windows[caller] = closes_at, used + 1
            if len(self.windows) > MAX_CALLERS:
                self.windows.popitem(last=False)
        if used >= rate.requests:
            retry = math.ceil(closes_at - now)
            limit = f"{rate.requests} {self.what} in {rate.seconds} s"
            detail = f"The limit is {limit}. Try again in {retry} s."
            raise Problem("rate_limited", detail, headers={"Retry-After": str(retry)})


PLAYER_LIMIT = Limit("player", "requests for each player")
ADDRESS_LIMIT = Limit("address", "requests from each address")
SIGNUP_LIMIT = Limit("signup", "new players from each address")


def address_of(request: HttpRequest) -> str:
    return _subscriber(request.META.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=1024)
def _subscriber(text: str) -> str:
    """One IPv6 subscriber has a whole /64, so that counts as one address."""
    address = parse_address(text)
    if isinstance(address, IPv6Address):
        address = IPv6Network((address, 64), strict=False).network_address
    return str(address or text)


def enforce_limits(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            ADDRESS_LIMIT.count(request, address_of(request))
            length = request.META.get("CONTENT_LENGTH", "")
            if length.isdecimal() and int(length) > MAX_BODY_BYTES:
                raise Problem("body_too_large", f"Send a body of {MAX_BODY_BYTES} bytes at most.")
        except Problem as problem:
            return problem.response()
        return get_response(request)

    return middleware
