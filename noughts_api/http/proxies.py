"""Who is really calling: forwarded headers count only when a trusted proxy sent them."""

import logging
import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from noughts_api.http.state import Handler

logger = logging.getLogger(__name__)

Address = IPv4Address | IPv6Address

MAX_WARNINGS = 20  # since any client can send these headers
_warned: set[str] = set()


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
    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        peer = meta["REMOTE_ADDR"] = meta.get("REMOTE_ADDR") or "127.0.0.1"  # a Unix socket's
        if settings.PROXY_HOPS or (settings.TRUSTED_PROXIES and _trusted(parse_address(peer))):
            _apply_forwarded_headers(meta)
        elif "HTTP_X_FORWARDED_FOR" in meta or "HTTP_X_FORWARDED_PROTO" in meta:
            _warn_once(
                f"Forwarded headers from {peer} are ignored. If that is your proxy, add it to "
                "NOUGHTS_TRUSTED_PROXIES, or set NOUGHTS_PROXY_HOPS."
            )
        response = get_response(request)
        # A cookie set over HTTPS stays on HTTPS, even where plain HTTP is served as well.
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def _apply_forwarded_headers(meta: dict[str, Any]) -> None:
    """Each proxy appends to these headers, so read from the right: the client wrote the rest."""

    def forwarded(name: str) -> str:
        values = meta.get(f"HTTP_X_FORWARDED_{name}", "").split(",")
        return str(values[-(settings.PROXY_HOPS or 1) :][0].strip())

    caller = parse_address(meta["REMOTE_ADDR"])
    if (scheme := forwarded("PROTO").lower()) in ("http", "https"):
        meta["wsgi.url_scheme"] = scheme
    elif settings.SECURE_SSL_REDIRECT and "HTTP_X_FORWARDED_FOR" in meta:
        _warn_once(f"The proxy at {caller} sends no X-Forwarded-Proto, which NOUGHTS_HTTPS needs.")
    if host := forwarded("HOST"):
        meta["HTTP_HOST"] = host
    if settings.PROXY_HOPS:
        caller = parse_address(forwarded("FOR")) or caller
    hops = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while _trusted(caller) and hops and (hop := parse_address(hops.pop())):
        caller = hop
    meta["REMOTE_ADDR"] = str(caller)


def _warn_once(message: str) -> None:
    if message not in _warned and len(_warned) < MAX_WARNINGS:
        _warned.add(message)
        logger.warning(message)


def _trusted(address: Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)
