"""Manners for what lies outside the API: the admin and the page."""

from django.conf import settings
from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from noughts_api.http.problems import Problem, problem_for
from noughts_api.http.visits import visit_of


class PageManners(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A cookie set over HTTPS stays on HTTPS, even where plain HTTP is served as well.
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """An outage is a 503 here too, and a failure is logged with its request's id."""
        if isinstance(error, DataError | OverflowError):
            detail = "The address holds a value that the database cannot. Check its filters."
            return Problem("invalid_request", detail).response()
        refusals = (Http404, PermissionDenied, BadRequest, SuspiciousOperation)
        if settings.DEBUG or isinstance(error, refusals):
            return None
        return problem_for(error, visit_of(request).id).response()
