"""What every operation shares: its declaration, the validation of its input, and its answer."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple, NoReturn, TypeVar, cast

from django.http import HttpResponse, QueryDict
from drf_spectacular.drainage import get_override
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import ListSerializer
from rest_framework.settings import api_settings
from rest_framework.views import APIView

from games.api import errors, idempotency, kept
from games.api.kept import SerializerClass
from games.faults import Fault
from games.models import IdempotencyKey, Player
from noughts_api.http.parsing import read_query, require_object
from noughts_api.http.problems import Problem, invalid
from noughts_api.http.serializers import InputSerializer
from noughts_api.http.state import state_of

Method = TypeVar("Method", bound=Callable[..., Any])

RETRY_AFTER = [
    OpenApiParameter(
        "Retry-After",
        int,
        "header",
        description="The seconds until you may try again.",
        response=[429, 503],
    ),
    OpenApiParameter(
        "Retry-After",
        int,
        "header",
        description="The seconds until you may try again. It is sent only with `too_many_aborts`.",
        response=[403],
    ),
]


class NoFields(InputSerializer):
    """Stands for a query or a body that an operation does not declare."""


class Operation(NamedTuple):
    name: str
    query: SerializerClass | None
    body: SerializerClass | None
    answer: Any
    status: int
    needs_token: bool
    cache_control: str
    honours_key: bool
    own_transaction: bool

    @property
    def answer_class(self) -> Any:
        """The class of `answer`, which may have been declared as a class or as an instance."""
        return self.answer if isinstance(self.answer, type) else type(self.answer)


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
    gives_secret: bool = False,
    own_transaction: bool = False,
) -> Callable[[Method], Method]:
    """Declares a handler of an `Endpoint` once, for both the view and the schema.

    `body`, `query` and `answer` are serializers, and `example` is a body. `refusals` lists the
    error codes that this operation adds to those that any can give. With the default
    `cache_control`, Django's middleware neither caches the answer nor gives it an ETag.

    A POST that needs a token honours an Idempotency-Key, unless it `gives_secret`, which must not
    be stored. With a key, the whole handler runs in the transaction that stores the key. A handler
    that has slow work to do first says `own_transaction`, and makes its change with an `@action` or
    inside `keys.atomic()`.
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
    honours_key = needs_token and not gives_secret

    def declare(method: Any) -> Any:
        own_parameters = list(parameters)
        own_codes = list(codes)
        if method.__name__ == "post" and honours_key:
            own_parameters.insert(0, idempotency.parameter(idempotency.ACTS_ONCE))
            own_codes.append("idempotency_key_reused")
        describe = extend_schema(
            operation_id=name,
            summary=summary,
            auth=None if needs_token else [],
            parameters=[*own_parameters, *([query] if query else []), *RETRY_AFTER],
            request=body,
            examples=examples,
            responses=success | errors.responses(own_codes, name, filter(None, [body, query])),
        )
        method.operation = Operation(
            name=name,
            query=query,
            body=body,
            answer=answer,
            status=status,
            needs_token=needs_token,
            cache_control=cache_control,
            honours_key=honours_key,
            own_transaction=own_transaction,
        )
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
    def refuses_undeclared_input(self) -> bool:
        return False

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
        """Whether this request needs no token.

        A wrong verb and OPTIONS need none, since their answers only list the verbs.
        """
        operation = self.operation
        if operation:
            return not operation.needs_token
        is_wrong_verb = self.handler is None
        handler_function = getattr(self.handler, "__func__", None)
        return is_wrong_verb or handler_function is Endpoint.options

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
        if not self.operation:
            return
        has_key = request.method == "POST" and idempotency.HEADER in request.META
        if has_key and self.operation.honours_key:
            # DRF looks up the handler after this. The new handler reads the input for itself.
            self.post = idempotency.once(self, self.handler)
        else:
            self.input = self.read_input(request)

    def read_input(self, request: Request) -> dict[str, Any]:
        """Returns the validated fields of the query and the body together."""
        query_class = self.operation.query or NoFields
        body_class = self.operation.body or NoFields
        if self.refuses_undeclared_input:
            query = read_query(request._request)
            if len(self.renderer_classes) > 1:
                query.pop(api_settings.URL_FORMAT_OVERRIDE or "", None)  # It chose the renderer.
            body = require_object(request.data)
            _refuse_misplaced(query, body, query_class=query_class, body_class=body_class)
        else:
            query = read_query(request._request) if self.operation.query else QueryDict()
            for name in query.keys() - query_class().fields.keys():
                del query[name]
            body = require_object(request.data) if self.operation.body else {}
        return self.validate(query_class, query) | self.validate(body_class, body)

    def validate(self, serializer_class: SerializerClass, data: Any) -> dict[str, Any]:
        if serializer_class is NoFields and not data:
            return {}  # Most requests have no query, and none declared.
        context = self.get_serializer_context()
        if kept.is_kept(serializer_class):
            with kept.borrow(serializer_class, context) as serializer:
                return dict(serializer.run_validation(data))
        serializer = serializer_class(data=data, context=context)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"request": self.request, "format": self.format_kwarg, "view": self}

    def respond(self, result: object = None, **headers: str) -> Response:
        """Answers with the operation's status, and with `result` as its `answer` shows it."""
        return Response(self.serialize(result), self.operation.status, headers=headers)

    def repeat(self, key: IdempotencyKey) -> Response:
        """Answers a request that has been carried out already, and changes nothing.

        A Game is sent as it is now, and any other answer as it was. Override this to send another
        kind of answer as it is now.
        """
        if key.game_id and idempotency.answers_with_game(self):
            data = self.serialize(idempotency.game_as_it_is_now(key.game_id, self.player))
        elif key.body or self.operation.answer is None:
            data = json.loads(key.body or "null")
        else:
            raise NotImplementedError("With `own_transaction`, no answer is stored. Add repeat().")
        headers = {"Location": key.location} if key.location else {}
        return Response(data, key.status, headers=headers)

    def serialize(self, result: object) -> Any:
        """Returns `result` as data, made by the serializer that the operation has as `answer`.

        As in drf-spectacular, `answer` may be a serializer's class, an instance or None.
        """
        answer = self.operation.answer
        context = self.get_serializer_context()
        if answer is None:
            return None
        if kept.is_kept(answer):
            with kept.borrow(answer, context) as serializer:
                return serializer.to_representation(result)
        if isinstance(answer, ListSerializer):
            row_class: Any = type(answer.child)
            return row_class(result, many=True, context=context).data
        return self.operation.answer_class(result, context=context).data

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
    """An Endpoint that refuses any field that its operation does not declare, as all of ours do."""

    @property
    def refuses_undeclared_input(self) -> bool:
        """True unless the view has a paginator or a filter.

        A paginator and a filter read the query too, so their parameters must be let through.
        """
        paginator = getattr(self, "pagination_class", None)
        filters = getattr(self, "filter_backends", None)
        return not (paginator or filters)


def _refuse_misplaced(
    query: Iterable[str],
    body: Iterable[str],
    *,
    query_class: SerializerClass,
    body_class: SerializerClass,
) -> None:
    misplaced = {}
    for name in query:
        if name in body_class._declared_fields:
            misplaced[name] = Fault("misplaced", "Send this in the body.")
    for name in body:
        if name in query_class._declared_fields:
            misplaced[name] = Fault("misplaced", "Send this in the query.")
    if misplaced:
        raise invalid(misplaced)
