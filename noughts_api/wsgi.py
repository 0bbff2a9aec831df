"""Django's application: behind the front in production, and alone under `runserver`."""

import os
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application


class Request(WSGIRequest):
    def __init__(self, environ: Any) -> None:
        try:
            super().__init__(environ)
        except (ValueError, LookupError, SuspiciousOperation):
            # A nonsensical charset fails here, before any middleware could answer for it.
            environ["CONTENT_TYPE"] = environ.get("CONTENT_TYPE", "").partition(";")[0]
            super().__init__(environ)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "noughts_api.settings")

application = get_wsgi_application()
application.request_class = Request
