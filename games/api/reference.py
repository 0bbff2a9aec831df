"""The API's description of itself."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerView
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.endpoint import Endpoint, operation


@cache
def generate() -> Any:
    return SchemaGenerator().get_schema(public=True)


class Schema(Endpoint):
    @extend_schema(exclude=True)
    @operation(
        "getSchema", "Read the schema", answer=dict, needs_token=False, cache_control="no-cache"
    )
    def get(self, request: Request) -> Response:
        return Response(generate())


class Docs(SpectacularSwaggerView, Endpoint):
    url = "/api/v1/openapi.json"

    @extend_schema(exclude=True)
    @operation("getDocs", "Browse it", answer=str, needs_token=False, cache_control="no-cache")
    def get(self, request: Request) -> Any:
        return super().get(request)  # type: ignore[no-untyped-call]
