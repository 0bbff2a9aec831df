"""The API's short way to its views, past the sessions, cookies and redirects of the admin."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import Resolver404, resolve
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.renderers import BaseRenderer

from noughts_api.http.problems import Problem, invalid, problem_for
from noughts_api.http.visits import Handler, visit_of


def answer_api(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not f"{request.path_info}/".startswith("/api/"):
            return get_response(request)
        try:
            response = _call_view(request)
        except Exception as error:
            response = problem_for(error, visit_of(request).id).response()
        response["X-Content-Type-Options"] = "nosniff"
        return response

    return middleware


def _call_view(request: HttpRequest) -> HttpResponse:
    if failure := visit_of(request).failure:
        raise failure
    try:
        request.get_host()
        match = request.resolver_match = resolve(request.path_info.removesuffix("/"))
    except DisallowedHost:
        raise invalid({"Host": "Use a host name that this service is set up to answer."}) from None
    except Resolver404:
        detail = "There is nothing at this path. /api/v1/docs lists every path and its ids."
        raise Problem("not_found", detail) from None
    response: HttpResponse = match.func(request, **match.kwargs)
    return response.render() if isinstance(response, SimpleTemplateResponse) else response


class IgnoreAccept(BaseContentNegotiation):
    """Each view has one kind of answer, so no `Accept` header is a reason to refuse it."""

    def select_renderer(
        self, request: Any, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
