"""Limits on the size and the rate of requests. Rates are counted in each process."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network
from typing import Any, ClassVar, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from rest_framework.throttling import BaseThrottle

from noughts_api.http.paths import in_admin, takes_long_text
from noughts_api.http.problems import Problem, rate_limited, too_large
from noughts_api.http.proxies import parse_address
from noughts_api.http.state import state_of

# Each throttle remembers this many callers, and forgets those that it saw least recently.
MAX_CALLERS = 20_000


class Window(NamedTuple):
    closes_at: float
    requests: int


class WindowThrottle(BaseThrottle):
    """A fixed-window rate limit. Each caller's window starts at their first request.

    DRF's own throttles store the time of every request, and miscount requests that arrive together.
    """

    scope: str  # This is its key in settings.RATE_LIMITS.
    counts_what: str
    windows: ClassVar[OrderedDict[Hashable, Window]]
    lock = threading.Lock()

    def __init_subclass__(cls) -> None:
        cls.windows = OrderedDict()

    def allow_request(self, request: Any, view: Any = None) -> bool:
        """Counts the request once, and raises a 429 Problem if the caller is over the limit.

        Raises instead of returning False, so that the answer can name the limit.
        """
        rate = settings.RATE_LIMITS[self.scope]
        counted_by = state_of(request).counted_by
        # A rate of None means unlimited. A long poll runs its view again when there is news, and
        # must not be counted a second time.
        if rate is None or self.scope in counted_by:
            return True
        caller = self.get_ident(request)
        if not caller:
            return True
        counted_by.add(self.scope)

        now = time.monotonic()
        window = self._count(caller, now, rate.seconds)
        if window.requests <= rate.requests:
            return True
        retry = math.ceil(window.closes_at - now)
        limit = f"{rate.requests} {self.counts_what}"
        raise rate_limited(limit, seconds=rate.seconds, retry_after=retry)

    def get_ident(self, request: Any) -> Any:
        return address_of(request)

    def _count(self, caller: Hashable, now: float, seconds: int) -> Window:
        """Adds a request to the caller's window, and returns the window."""
        with self.lock:
            window = self.windows.pop(caller, None)
            if window is None or window.closes_at <= now:
                window = Window(closes_at=now + seconds, requests=0)
            window = Window(window.closes_at, window.requests + 1)
            self.windows[caller] = window
            if len(self.windows) > MAX_CALLERS:
                self.windows.popitem(last=False)
        return window


class AddressThrottle(WindowThrottle):
    scope = "address"
    counts_what = "requests from each address"


class SignUpThrottle(WindowThrottle):
    scope = "signup"
    counts_what = "new players from each address"


class PlayerThrottle(WindowThrottle):
    scope = "player"
    counts_what = "requests for each player"

    def get_ident(self, request: Any) -> Any:
        return request.user.pk if request.user else None


def address_of(request: HttpRequest) -> str:
    return subscriber_of(request.META.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=1024)  # Parsing an address is slow, and each request does it twice.
def subscriber_of(address: str) -> str:
    """Returns the address that limits count by, which for IPv6 is the start of its /64.

    One IPv6 subscriber has a whole /64, so that counts as one address.
    """
    parsed = parse_address(address)
    if isinstance(parsed, IPv6Address):
        parsed = IPv6Network((parsed, 64), strict=False).network_address
    return str(parsed or address)


def max_body_bytes(path: str) -> int:
    if in_admin(path):
        return settings.MAX_ADMIN_BODY_BYTES
    if takes_long_text(path):
        return settings.MAX_LONG_TEXT_BODY_BYTES
    return settings.MAX_BODY_BYTES


def refusal_of(request: HttpRequest) -> Problem | None:
    """Returns the Problem that keeps the request from its view, or None if there is none.

    It counts the request against its address's rate limit, and checks the body's size. It also
    returns any refusal that `noughts serve` made before calling Django.
    """
    try:
        AddressThrottle().allow_request(request)
        _check_body(request)
    except Problem as problem:
        return problem
    # The server may have refused this request already, as when it queued for too long. It still
    # passes the request through middleware, so that the answer gets the usual headers.
    return state_of(request).failure


def _check_body(request: HttpRequest) -> None:
    length = request.META.get("CONTENT_LENGTH", "")
    most = max_body_bytes(request.path_info)
    if length.isdecimal() and int(length) > most:
        raise too_large(most)
    # `noughts serve` joins the chunks of a body, and removes this header. If the header is still
    # here, we are under a WSGI server, where Django would silently read an empty body.
    if "HTTP_TRANSFER_ENCODING" in request.META:
        detail = "Only `noughts serve` can read chunks. Send a Content-Length."
        raise Problem("malformed_request", detail)
