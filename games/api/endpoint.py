"""What every operation shares: its declaration, the validation of its input, and its answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from http import HTTPStatus
from typing import Any, NamedTuple, NoReturn, TypeVar, cast

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from games.api import errors
from games.models import Player
from noughts_api.http.fields import InputSerializer
from noughts_api.http.parsing import read_query
from noughts_api.http.problems import Problem, invalid

Method = TypeVar("Method", bound=Callable[..., Any])

RETRY_AFTER = OpenApiParameter(
    "Retry-After", int, "header", description="Seconds to wait.", response=[429, 503]
)


class Operation(NamedTuple):
    name: str
    query: type[InputSerializer]
    body: type[InputSerializer]
    answer: Any
    status: int
    needs_token: bool
    cache_control: str


def operation(
    name: str,
    summary: str,
    *,
    answer: Any,
    status: int = HTTPStatus.OK,
    media_types: Sequence[str] = ("application/json",),
    body: type[InputSerializer] | None = None,
    query: type[InputSerializer] | None = None,
    example: Mapping[str, object] | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    refusals: Iterable[str] = (),
    needs_token: bool = True,
    cache_control: str = "no-store",
) -> Callable[[Method], Method]:
    """Declare an operation once, for both `Endpoint` and the schema."""
    codes = [*errors.EVERYWHERE, *refusals, *(["unauthenticated"] if needs_token else [])]
    describe = extend_schema(
        operation_id=name,
        summary=summary,
        auth=None if needs_token else [],
        parameters=[*parameters, *([query] if query else []), RETRY_AFTER],
        request=body,
        examples=[OpenApiExample(name, example, request_only=True)]
        if example is not None
        else None,
        responses={
            (int(status), *media_types): OpenApiResponse(answer, HTTPStatus(status).phrase),
            **errors.responses(codes),
        },
    )

    def declare(method: Any) -> Any:
        inputs = query or InputSerializer, body or InputSerializer
        method.operation = Operation(name, *inputs, answer, status, needs_token, cache_control)
        return describe(method)

    return declare


class Endpoint(APIView):
    input: dict[str, Any]  # the validated fields of the query and the body

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    @property
    def operation(self) -> Any:
        handler = getattr(self, str(self.request.method).lower(), None)
        return getattr(handler, "operation", None)

    def perform_authentication(self, request: Request) -> None:
        """An open operation never looks at the token, so a wrong one does no harm."""
        if not (self.operation and self.operation.needs_token):
            request.user = None  # type: ignore[assignment]
        super().perform_authentication(request)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if declared := self.operation:
            query, body = read_query(request._request), dict(request.data)
            misplaced = {name: "body" for name in query if name in declared.body._declared_fields}
            misplaced |= {name: "query" for name in body if name in declared.query._declared_fields}
            if misplaced:
                raise invalid({name: f"Send this in the {to}." for name, to in misplaced.items()})
            self.input = self.validate(declared.query, query) | self.validate(declared.body, body)

    def validate(self, fields: type[InputSerializer], data: dict[str, Any]) -> dict[str, Any]:
        if fields is InputSerializer and not data:
            return {}
        serializer = fields(data=data, context={"request": self.request})
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def respond(self, result: object = None, **headers: str) -> Response:
        answer = self.operation.answer
        data = _reused(answer).to_representation(result) if answer else None
        return Response(data, self.operation.status, headers=headers)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if self.operation:
            response.headers.setdefault("Cache-Control", self.operation.cache_control)
        return super().finalize_response(request, response, *args, **kwargs)

    def options(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # a Response would need rendering

    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> NoReturn:
        raise Problem("method_not_allowed", f"This path takes {', '.join(self.allowed_methods)}.")


@cache
def _reused(serializer: type[Serializer[Any]]) -> Serializer[Any]:
    """Building a serializer costs ten times what using it does."""
    return serializer()
