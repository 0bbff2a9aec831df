"""Days and times in the admin, which are in NOUGHTS_TIME_ZONE. The API stays in UTC."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from noughts_api.http.paths import in_admin
from noughts_api.http.state import Handler


def use_admin_time_zone(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not in_admin(request.path_info):
            return get_response(request)
        with timezone.override(settings.ADMIN_TIME_ZONE):
            return get_response(request)

    return middleware


def between(field: str, first: date | None, last: date | None) -> Q:
    """From the start of one day to the end of another, as a range that an index can serve."""
    ends = {"gte": first, "lt": last and last + timedelta(days=1)}
    zone = settings.ADMIN_TIME_ZONE
    return Q(
        *(
            (f"{field}__{end}", datetime.combine(day, time(), zone))
            for end, day in ends.items()
            if day
        )
    )
