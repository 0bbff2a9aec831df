"""The page to play on. It is a static client of the public API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    response = render(request, "games/play.html")
    response["Content-Security-Policy"] = POLICY
    return response
