from contextlib import suppress
from math import nan

from django.conf import settings
from django.db import Error
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from games.models import Event
from noughts_api import metrics
from noughts_api.http.problems import Problem


def is_scrape(request: HttpRequest) -> bool:
    return bool(settings.METRICS_TOKEN) and request.path_info.removesuffix("/") == "/metrics"


@require_safe
def scrape(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_right = constant_time_compare(token, settings.METRICS_TOKEN)
    if scheme.lower() != "bearer" or not is_right:
        detail = "Send NOUGHTS_METRICS_TOKEN as a bearer token."
        return Problem("unauthenticated", detail).response()
    metrics.set_webhook_age(_webhook_age())
    return HttpResponse(
        metrics.exposition(),
        "text/plain; version=0.0.4; charset=utf-8",
        headers={"Cache-Control": "no-store"},
    )


def _webhook_age() -> float:
    """Returns the age in seconds of the oldest unsent webhook, or 0 if there is none.

    Returns NaN if the database cannot be read.
    """
    with suppress(Error):  # An outage is when the other metrics matter most.
        # A `turn.expiring` that is dated in the future is no backlog.
        backlog = Event.objects.filter(created_at__lte=timezone.now())
        oldest = backlog.aggregate(at=Min("created_at"))["at"]
        return (timezone.now() - oldest).total_seconds() if oldest else 0
    return nan
