"""Django's request class, changed to tolerate odd headers that real clients send."""

import re
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.core.handlers.wsgi import WSGIRequest
from django.http.request import validate_host


def wsgi_server_of(environ: Any) -> str:
    """Returns the WSGI server's name, which is empty under `noughts serve` and in a test client."""
    return str(environ.get("SERVER_SOFTWARE") or environ.get("uwsgi.version") or "")


class Request(WSGIRequest):
    def __init__(self, environ: Any) -> None:
        if environ.get("HTTP_HOST") == "":
            # HTTP/1.0 needs no Host header, but Django would refuse an empty one.
            del environ["HTTP_HOST"]
        try:
            super().__init__(environ)
        except (ValueError, LookupError, BadRequest):
            # A nonsensical charset fails here, before any middleware could answer for it.
            environ["CONTENT_TYPE"] = environ.get("CONTENT_TYPE", "").partition(";")[0]
            super().__init__(environ)

    @property
    def encoding(self) -> str | None:
        return None

    @encoding.setter
    def encoding(self, charset: str | None) -> None:
        """Ignores the body's charset, with which Django would otherwise decode the query too."""

    def get_host(self) -> str:
        # Django refuses a host name with an underscore, but containers often have such names.
        named = re.fullmatch(r"([\w.-]+)(:\d+)?", self.META.get("HTTP_HOST", ""), re.ASCII)
        if named and validate_host(named[1].lower(), settings.ALLOWED_HOSTS):
            return named[0]
        return super().get_host()
