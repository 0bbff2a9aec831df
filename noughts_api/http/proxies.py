"""Who is really calling: forwarded headers count only when a trusted proxy sent them."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from noughts_api.http.state import Handler

Address = IPv4Address | IPv6Address


def parse_address(text: str) -> Address | None:
    """An address with or without a port. IPv4 written as IPv6 counts as IPv4."""
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", text := text.strip())
    try:
        address = ip_address((with_port[1] or with_port[2]) if with_port else text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        # Made anew to drop any zone, which is free text.
        return address.ipv4_mapped or IPv6Address(address.packed)
    return address


def believe_trusted_proxies(get_response: Handler) -> Handler:
    if not settings.TRUSTED_PROXIES:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        caller = parse_address(meta.get("REMOTE_ADDR", ""))
        if _trusted(caller):
            scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip().lower()
            if scheme in ("http", "https"):
                meta["wsgi.url_scheme"] = scheme
            # Each proxy appends its caller, so read from the right: the client wrote the rest.
            hops = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")
            while _trusted(caller) and hops and (hop := parse_address(hops.pop())):
                caller = hop
            meta["REMOTE_ADDR"] = str(caller)
        response = get_response(request)
        # A cookie set over HTTPS stays on HTTPS, even where plain HTTP is served as well.
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def _trusted(address: Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)
