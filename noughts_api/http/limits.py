"""Limits on the size and the rate of requests. Rates are counted in each process."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from ipaddress import IPv6Address, IPv6Network
from typing import Any, ClassVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from rest_framework.throttling import BaseThrottle

from noughts_api.http.paths import in_admin
from noughts_api.http.problems import Problem
from noughts_api.http.proxies import parse_address
from noughts_api.http.state import Handler, state_of

MAX_CALLERS = 20_000  # remembered by each throttle; those seen least recently are forgotten


class WindowThrottle(BaseThrottle):
    """Counts each caller's requests in a window that opens with their first.

    DRF's own throttles keep a time for every request, and miscount racing ones.
    """

    scope: str
    what: str
    windows: ClassVar[OrderedDict[Hashable, tuple[float, int]]]
    lock = threading.Lock()

    def __init_subclass__(cls) -> None:
        cls.windows = OrderedDict()

    def allow_request(self, request: Any, view: Any = None) -> bool:
        """Raises instead of returning False, so that the answer can name the limit."""
        rate, counted = settings.RATE_LIMITS[self.scope], state_of(request).counted_by
        if rate is None or self.scope in counted or not (caller := self.get_ident(request)):
            return True
        counted.add(self.scope)
        now = time.monotonic()
        with self.lock:
            closes_at, used = self.windows.pop(caller, (now, 0))
            if closes_at <= now:
                closes_at, used = now + rate.seconds, 0
            self.windows[caller] = closes_at, used + 1
            if len(self.windows) > MAX_CALLERS:
                self.windows.popitem(last=False)
        if used < rate.requests:
            return True
        retry = math.ceil(closes_at - now)
        limit = f"{rate.requests} {self.what} in {rate.seconds} s"
        detail = f"The limit is {limit}. Try again in {retry} s."
        raise Problem("rate_limited", detail, headers={"Retry-After": str(retry)})

    def get_ident(self, request: Any) -> Any:
        return address_of(request)


class AddressThrottle(WindowThrottle):
    scope, what = "address", "requests from each address"


class SignUpThrottle(WindowThrottle):
    scope, what = "signup", "new players from each address"


class PlayerThrottle(WindowThrottle):
    scope, what = "player", "requests for each player"

    def get_ident(self, request: Any) -> Any:
        return request.user and request.user.pk


def address_of(request: HttpRequest) -> str:
    return subscriber_of(request.META.get("REMOTE_ADDR", ""))


def subscriber_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64, so that counts as one address."""
    parsed = parse_address(address)
    if isinstance(parsed, IPv6Address):
        parsed = IPv6Network((parsed, 64), strict=False).network_address
    return str(parsed or address)


def max_body_bytes(path: str) -> int:
    return 1024 * (512 if in_admin(path) else 16)  # the admin posts the id of each selected row


def enforce_limits(get_response: Handler) -> Handler:
    """In middleware, so that wrong tokens, wrong paths and the admin count too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            AddressThrottle().allow_request(request)
            length = request.META.get("CONTENT_LENGTH", "")
            if length.isdecimal() and int(length) > (most := max_body_bytes(request.path_info)):
                raise Problem("body_too_large", f"Send a body of {most} bytes at most.")
            if "HTTP_TRANSFER_ENCODING" in request.META:
                # The front joins chunks and drops this header. Django would read nothing.
                detail = "Only `noughts serve` can read chunks. Send a Content-Length."
                raise Problem("malformed_request", detail)
            if failure := state_of(request).failure:
                raise failure
        except Problem as problem:
            return problem.response()
        return get_response(request)

    return middleware
