"""Days and times in the admin, which are in NOUGHTS_TIME_ZONE. The API stays in UTC."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import Q


def between(field: str, first: date | None, last: date | None) -> Q:
    """From the start of one day to the end of another, as a range that an index can serve."""
    zone = settings.ADMIN_TIME_ZONE
    condition = Q()
    # The calendar's own first and last days rule nothing out, and would overflow in some zones.
    if first and first > date.min:
        condition &= Q((f"{field}__gte", datetime.combine(first, time(), zone)))
    if last and last < date.max:
        day_after = last + timedelta(days=1)
        condition &= Q((f"{field}__lt", datetime.combine(day_after, time(), zone)))
    return condition
