"""What every operation shares: authentication, parsing, refusals and its entry in the schema."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, NoReturn, cast

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from games.api import errors
from games.api.auth import BearerToken
from games.models import Player
from games.refusals import Refusal, UnfitFields
from noughts_api.http.fields import Fields
from noughts_api.http.parsing import read_body, read_query
from noughts_api.http.problems import Problem, invalid

Method = Callable[..., HttpResponse]

RETRY_AFTER = OpenApiParameter(
    "Retry-After", int, "header", description="Seconds to wait.", response=[429, 503]
)


class Endpoint(APIView):
    authentication_classes = [BearerToken]

    # DRF caches it. On Python 3.11, `cached_property` would make all threads share one lock.
    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    def perform_authentication(self, request: Request) -> None:
        """Left to `operation`, so that an open one never looks at the token."""

    def options(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # a Response would need rendering

    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> NoReturn:
        allowed = ", ".join(self.allowed_methods)
        raise Problem(
            "method_not_allowed", f"This path takes {allowed}.", headers={"Allow": allowed}
        )

    def handle_exception(self, exc: Exception) -> NoReturn:
        """Every error goes up to the middleware, which answers with its problem document."""
        if isinstance(exc, Refusal):
            raise errors.as_problem(exc, self.player) from None
        if isinstance(exc, UnfitFields):
            raise invalid(exc.errors) from None
        raise exc


def operation(
    name: str,
    summary: str,
    *,
    answer: Any,
    status: int = HTTPStatus.OK,
    media_types: Sequence[str] = ("application/json",),
    body: type[Fields] | None = None,
    query: type[Fields] | None = None,
    example: Mapping[str, object] | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    refusals: Iterable[str] = (),
    needs_token: bool = True,
    cache_control: str = "no-store",
) -> Callable[[Method], Method]:
    """Declare an operation once, for both the service and its schema.

    The method is called with the parsed fields of the path, the query and the body as keywords.
    """
    query_fields, body_fields = (query or Fields)(), (body or Fields)()
    codes = [*errors.EVERYWHERE, *refusals, *(["unauthenticated"] if needs_token else [])]
    describe = extend_schema(
        operation_id=name,
        summary=summary,
        auth=None if needs_token else [],
        parameters=[*parameters, *([query] if query else []), RETRY_AFTER],
        request=body,
        examples=[OpenApiExample(name, example, request_only=True)] if example else None,
        responses={
            (int(status), *media_types): OpenApiResponse(answer, HTTPStatus(status).phrase),
            **errors.responses(codes),
        },
    )

    def decorate(method: Method) -> Method:
        @wraps(method)
        def handle(view: Endpoint, request: Request, **path: Any) -> HttpResponse:
            if needs_token:
                view.player  # noqa: B018  (reading it checks the token)
            in_query, in_body = read_query(request._request), read_body(request._request)
            body_fields.refuse_misplaced(in_query, "body")
            query_fields.refuse_misplaced(in_body, "query")
            fields = query_fields.parse(in_query) | body_fields.parse(in_body)
            response = method(view, request, **path, **fields)
            response.status_code = status
            response["Cache-Control"] = cache_control
            return response

        return describe(handle)

    return decorate
