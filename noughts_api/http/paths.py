"""Reduces the ways of spelling a path to one, so that the API never has to redirect."""

import re

from django.conf import settings
from django.http import HttpRequest
from django.urls import is_valid_path

DATA_PREFIX = "/api/v1/players/me/data/"


def in_api(path: str) -> bool:
    return f"{path}/".startswith("/api/")


def in_admin(path: str) -> bool:
    return f"{path}/".startswith("/admin/")


def takes_long_text(path: str) -> bool:
    return path.startswith((DATA_PREFIX, "/api/v1/tokens/"))


def normalized(path: str) -> str:
    """Returns the path without doubled slashes, and without NOUGHTS_URL_PREFIX."""
    path = re.sub("//+", "/", path)
    has_prefix = f"{path}/".startswith(f"{settings.URL_PREFIX}/")
    # The prefix may itself be /api. A path that starts with /api/v1 then looks prefixed, but the
    # proxy has already removed its prefix, so nothing more is removed.
    if has_prefix and not path.startswith("/api/v1"):
        return path.removeprefix(settings.URL_PREFIX) or "/"
    return path


def normalize_path(request: HttpRequest) -> None:
    path = normalized(request.path_info)
    # The API's own routes have no trailing slash, but those of a DRF router have one.
    if in_api(path) and path.endswith("/") and not is_valid_path(path):
        path = path.removesuffix("/")
    request.path_info = path
    request.path = request.META.get("SCRIPT_NAME", "") + path
