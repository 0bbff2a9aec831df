"""What every operation shares: its declaration, the validation of its input, and its answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple, NoReturn, TypeVar, cast

from django.http import HttpResponse
from drf_spectacular.drainage import get_override
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import ListSerializer, Serializer
from rest_framework.settings import api_settings
from rest_framework.views import APIView

from games.api import errors
from games.faults import Fault
from games.models import Player
from noughts_api.http.parsing import read_query, require_object
from noughts_api.http.problems import Problem, invalid
from noughts_api.http.serializers import InputSerializer
from noughts_api.http.state import state_of

Method = TypeVar("Method", bound=Callable[..., Any])
SerializerClass = type[Serializer[Any]]

RETRY_AFTER = OpenApiParameter(
    "Retry-After",
    int,
    "header",
    description="Seconds to wait. Of the 403s, only `too_many_aborts` has it.",
    response=[403, 429, 503],
)


class Operation(NamedTuple):
    name: str
    query: SerializerClass | None
    body: SerializerClass | None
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
    body: SerializerClass | None = None,
    query: SerializerClass | None = None,
    example: Mapping[str, object] | None = None,
    answer_example: Mapping[str, object] | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    refusals: Iterable[str] = (),
    needs_token: bool = True,
    cache_control: str = "no-store",
) -> Callable[[Method], Method]:
    """Declares a handler of an `Endpoint` once, for both the view and the schema.

    `body`, `query` and `answer` are serializers, and `example` is a body. `refusals` lists the
    error codes that this operation adds to those that any can give. With the default
    `cache_control`, Django's middleware neither caches the answer nor gives it an ETag.
    """
    codes = [*errors.EVERYWHERE, *refusals]
    if needs_token:
        codes.append("unauthenticated")
    success = {(int(status), *media_types): OpenApiResponse(answer, HTTPStatus(status).phrase)}
    # An operation's own examples displace its serializer's, so the answer's is listed here too.
    examples = list(get_override(answer, "examples", []))
    if answer_example is not None:
        examples = [OpenApiExample("Answer", answer_example, response_only=True)]
    if example is not None:
        examples.append(OpenApiExample(name, example, request_only=True))
    describe = extend_schema(
        operation_id=name,
        summary=summary,
        auth=None if needs_token else [],
        parameters=[*parameters, *([query] if query else []), RETRY_AFTER],
        request=body,
        examples=examples,
        responses=success | errors.responses(codes, name, filter(None, [body, query])),
    )

    def declare(method: Any) -> Any:
        method.operation = Operation(name, query, body, answer, status, needs_token, cache_control)
        return describe(method)

    return declare


class Endpoint(APIView):
    """A DRF view whose handlers may be declared with `@operation`.

    Input that an operation does not declare is left to the handler, its paginator and its filters.
    """

    input: dict[str, Any]  # The validated fields of the query and the body together.

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    @property
    def handler(self) -> Any:
        """The method that answers this request, or None if the view does not take its verb."""
        verb = str(getattr(self.request, "method", "")).lower()
        return getattr(self, verb, None) if verb in self.http_method_names else None

    @property
    def operation(self) -> Any:
        return getattr(self.handler, "operation", None)

    @property
    def is_open(self) -> bool:
        """A wrong verb and OPTIONS are open too, since their answers only list the verbs."""
        operation = self.operation
        if operation:
            return not operation.needs_token
        return self.handler is None or getattr(self.handler, "__func__", None) is Endpoint.options

    def get_authenticators(self) -> list[Any]:
        # An open operation never looks at the token, so a wrong one does no harm.
        return [] if self.is_open else super().get_authenticators()

    def get_permissions(self) -> list[Any]:
        if not self.operation:
            return [] if self.is_open else list(super().get_permissions())
        # The operation alone says whether it needs a token. The view's other permissions apply too.
        others = [one for one in super().get_permissions() if type(one) is not IsAuthenticated]
        return others if self.is_open else [IsAuthenticated(), *others]

    def check_throttles(self, request: Request) -> None:
        # A parked wait runs its view again, but it is still one request.
        if not state_of(request).has_waited:
            super().check_throttles(request)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.operation:
            self.input = self.read_input(request)

    def read_input(self, request: Request) -> dict[str, Any]:
        values: dict[str, Any] = {}
        if self.operation.query:
            query = read_query(request._request)
            for name in query.keys() - self.operation.query().fields.keys():
                del query[name]
            values |= self.validate(self.operation.query, query)
        if self.operation.body:
            values |= self.validate(self.operation.body, require_object(request.data))
        return values

    def validate(self, serializer_class: SerializerClass, data: Any) -> dict[str, Any]:
        serializer = serializer_class(data=data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"request": self.request, "format": self.format_kwarg, "view": self}

    def respond(self, result: object = None, **headers: str) -> Response:
        """Answers with the operation's status, and with `result` as its `answer` shows it."""
        answer = self.operation.answer
        context = self.get_serializer_context()
        if answer is None:
            data = None
        elif isinstance(answer, ListSerializer):
            row_class: Any = type(answer.child)
            data = row_class(result, many=True, context=context).data
        else:
            answer_class = answer if isinstance(answer, type) else type(answer)
            data = answer_class(result, context=context).data
        return Response(data, self.operation.status, headers=headers)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if self.operation:
            response.headers.setdefault("Cache-Control", self.operation.cache_control)
        return super().finalize_response(request, response, *args, **kwargs)

    def options(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        # This is not DRF's Response, which the docs' page would try to render as HTML.
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> NoReturn:
        raise Problem("method_not_allowed", f"This path takes {', '.join(self.allowed_methods)}.")


class StrictEndpoint(Endpoint):
    """An Endpoint that refuses any field that its operation does not declare, as all of ours do.

    With a `pagination_class` or `filter_backends` it is a plain Endpoint, since those read the
    query too.
    """

    def read_input(self, request: Request) -> dict[str, Any]:
        if getattr(self, "pagination_class", None) or getattr(self, "filter_backends", None):
            return super().read_input(request)
        operation = self.operation
        query_class = operation.query or InputSerializer
        body_class = operation.body or InputSerializer
        query = read_query(request._request)
        if len(self.renderer_classes) > 1:
            query.pop(api_settings.URL_FORMAT_OVERRIDE or "", None)  # It has chosen the renderer.
        body = require_object(request.data)

        misplaced = {}
        for name in query:
            if name in body_class._declared_fields:
                misplaced[name] = Fault("misplaced", "Send this in the body.")
        for name in body:
            if name in query_class._declared_fields:
                misplaced[name] = Fault("misplaced", "Send this in the query.")
        if misplaced:
            raise invalid(misplaced)

        # Most requests have no query, and none declared, so there is nothing to validate.
        values: dict[str, Any] = {}
        if query or operation.query:
            values |= self.validate(query_class, query)
        if body or operation.body:
            values |= self.validate(body_class, body)
        return values
