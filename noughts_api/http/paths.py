"""One spelling for each path, so that the API never has to redirect."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from noughts_api.http.state import Handler


def in_api(path: str) -> bool:
    return f"{path}/".startswith("/api/")


def in_admin(path: str) -> bool:
    return f"{path}/".startswith("/admin/")


def normalized(path: str) -> str:
    """Without the URL prefix or doubled slashes, and in the API without a trailing slash."""
    path = re.sub("//+", "/", path)
    if f"{path}/".startswith(f"{settings.URL_PREFIX}/") and not path.startswith("/api/v1"):
        path = path.removeprefix(settings.URL_PREFIX) or "/"
    return path.removesuffix("/") if in_api(path) else path


def normalize_path(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.path_info = normalized(request.path_info)
        request.path = request.META.get("SCRIPT_NAME", "") + request.path_info
        return get_response(request)

    return middleware
