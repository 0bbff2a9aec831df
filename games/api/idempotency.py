"""The Idempotency-Key header, with which a request that creates something can be resent."""

import re

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from games.faults import Fault
from noughts_api.http.problems import invalid


def parameter(effect: str) -> OpenApiParameter:
    description = f"1 to 255 printable ASCII characters. {effect}"
    return OpenApiParameter("Idempotency-Key", str, "header", description=description)


def key_of(request: Request) -> str | None:
    key: str | None = request.META.get("HTTP_IDEMPOTENCY_KEY")
    advice = "Use 1 to 255 printable ASCII characters."
    if key is not None and len(key) > 255:
        raise invalid({"Idempotency-Key": Fault("too_long", advice)})
    if key is not None and not re.fullmatch("[ -~]+", key):
        raise invalid({"Idempotency-Key": Fault("invalid", advice)})
    return key
