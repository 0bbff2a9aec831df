"""The page to play on. It is a static client of the public API."""

from typing import Any

from django.http import HttpResponse
from django.views.generic import TemplateView

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Play(TemplateView):
    template_name = "games/play.html"
    http_method_names = ["get", "head"]

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return super().render_to_response(context, headers={"Content-Security-Policy": POLICY})
