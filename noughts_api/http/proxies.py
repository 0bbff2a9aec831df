"""Finds the real caller. X-Forwarded headers are believed only if a trusted proxy sent them."""

import logging
import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

Address = IPv4Address | IPv6Address

# Any client can cause these warnings, so there is a limit to keep the log from filling up.
MAX_WARNINGS = 20
_warned: set[str] = set()


def parse_address(text: str) -> Address | None:
    """Returns the IP address without any port, or None. An IPv4-mapped address becomes IPv4."""
    text = text.strip()
    with_port = re.fullmatch(r"\[(?P<v6>.+)\](?::\d+)?|(?P<v4>[\d.]+):\d+", text)
    if with_port:
        text = with_port["v6"] or with_port["v4"]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        # Rebuilding the address drops its zone, such as %eth0, in which a caller could put any
        # text.
        return address.ipv4_mapped or IPv6Address(address.packed)
    return address


def believe_trusted_proxies(request: HttpRequest) -> None:
    """Sets the request's address, scheme and host from a trusted proxy's headers."""
    meta = request.META
    if _came_through_proxy(meta):
        _apply_scheme_and_host(meta)
    elif "HTTP_X_FORWARDED_FOR" in meta or "HTTP_X_FORWARDED_PROTO" in meta:
        _warn_once(
            f"Forwarded headers from {_peer(meta)} are ignored. If that is your proxy, add it "
            "to NOUGHTS_TRUSTED_PROXIES, or set NOUGHTS_PROXY_HOPS."
        )
    meta["REMOTE_ADDR"] = client_address(meta)


def keep_cookies_on_https(request: HttpRequest, response: HttpResponse) -> None:
    """Marks the cookies of an HTTPS response as Secure, even if NOUGHTS_HTTPS is off."""
    if response.cookies and request.is_secure():
        for cookie in response.cookies.values():
            cookie["secure"] = True


def client_address(meta: dict[str, Any]) -> str:
    """Returns the address of whoever called the first trusted proxy, or else of the peer.

    X-Forwarded-For is read from the right, for as long as each address is a trusted proxy's.
    """
    if not _came_through_proxy(meta):
        return _peer(meta)
    caller = parse_address(_peer(meta))
    if settings.PROXY_HOPS:
        forwarded_for = parse_address(_forwarded(meta, "FOR"))
        return str(forwarded_for or caller)
    for entry in reversed(meta.get("HTTP_X_FORWARDED_FOR", "").split(",")):
        earlier = parse_address(entry)
        if not (_trusted(caller) and earlier):
            break
        caller = earlier
    return str(caller)


def _peer(meta: dict[str, Any]) -> str:
    return meta.get("REMOTE_ADDR") or "127.0.0.1"  # A Unix socket's peer has no address.


def _came_through_proxy(meta: dict[str, Any]) -> bool:
    if settings.TRUSTED_PROXIES and _trusted(parse_address(_peer(meta))):
        return True
    return bool(settings.PROXY_HOPS)


def _forwarded(meta: dict[str, Any], name: str) -> str:
    """Returns what our outermost proxy wrote in the header X-Forwarded-<name>.

    Each proxy appends an entry, so entries are counted from the right. Any entry further left came
    from the client, and cannot be trusted.
    """
    entries = meta.get(f"HTTP_X_FORWARDED_{name}", "").split(",")
    by_proxies = entries[-(settings.PROXY_HOPS or 1) :]
    return str(by_proxies[0].strip())


def _apply_scheme_and_host(meta: dict[str, Any]) -> None:
    scheme = _forwarded(meta, "PROTO").lower()
    if scheme in ("http", "https"):
        meta["wsgi.url_scheme"] = scheme
    elif settings.SECURE_SSL_REDIRECT and "HTTP_X_FORWARDED_FOR" in meta:
        proxy = _peer(meta)
        _warn_once(f"The proxy at {proxy} sends no X-Forwarded-Proto, which NOUGHTS_HTTPS needs.")
    host = _forwarded(meta, "HOST")
    if host:
        meta["HTTP_HOST"] = host


def _warn_once(message: str) -> None:
    if message not in _warned and len(_warned) < MAX_WARNINGS:
        _warned.add(message)
        logger.warning(message)


def _trusted(address: Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)
