"""The API's description of itself."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.plumbing import get_lib_doc_excludes
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerView
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from games.api.endpoint import Endpoint, StrictEndpoint, operation
from noughts_api import gates
from noughts_api.http.serializers import InputSerializer, OutputSerializer


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = "games.api.auth.BearerToken"
    name = "bearerAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        advice = 'Paste the token from "Become a guest" alone, without the word "Bearer".'
        return {"type": "http", "scheme": "bearer", "description": advice}


def base_classes() -> list[Any]:
    """Their docstrings are for maintainers, so a subclass with none must not show them."""
    ours = [InputSerializer, OutputSerializer, Endpoint, StrictEndpoint]
    return [*get_lib_doc_excludes(), *ours]


@cache
def generate() -> Any:
    return JSONRenderer().render(SchemaGenerator().get_schema(public=True))


class Schema(StrictEndpoint):
    @extend_schema(exclude=True)
    @operation("getSchema", "Read it", answer=dict, needs_token=False, cache_control="no-cache")
    def get(self, request: Request) -> HttpResponse:
        with gates.DOCUMENTS.turn():
            return HttpResponse(generate(), "application/json")


class Docs(SpectacularSwaggerView, StrictEndpoint):
    url_name = "schema"

    @extend_schema(exclude=True)
    @operation("getDocs", "Browse it", answer=str, needs_token=False, cache_control="no-cache")
    def get(self, request: Request) -> Any:
        response = super().get(request)  # type: ignore[no-untyped-call]
        response.data["csrf_token"] = ""  # Otherwise the page would set a cookie.
        return response
