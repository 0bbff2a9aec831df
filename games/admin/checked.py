"""Checks what an admin page is sent, before Django puts it into a query.

Django checks only some of it, so an edited address would be a 500 that looks like a bug.
"""

from datetime import datetime, timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import prepare_lookup_value
from django.core.exceptions import EmptyResultSet, FieldError, ValidationError
from django.http import HttpRequest, HttpResponse

from noughts_api.http.problems import Problem

BAD_VALUE = "The address or the form holds a value that cannot be used. Check it."


class CheckedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # With a filter on one of these, a reader could spell out its value a letter at a time.
    secret_fields: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Only the database could tell whether a regular expression is valid.
        if {"regex", "iregex", *self.secret_fields} & set(lookup.split("__")):
            return False
        return super().lookup_allowed(lookup, value, request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.check_parameters(request)
        return super().changelist_view(request, extra_context)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if "\0" in object_id:
            return None
        return super().get_object(request, object_id, from_field)

    def check_parameters(self, request: HttpRequest) -> None:
        field_names = {"pk", *(field.name for field in self.opts.get_fields())}
        for name, values in request.GET.lists():
            for value in values:
                if "\0" in value:  # PostgreSQL cannot store one, and so cannot look for one.
                    raise Problem("invalid_request", BAD_VALUE)
                if name.partition("__")[0] in field_names:
                    self._check_lookup(name, prepare_lookup_value(name, value, ","))
        if ACTION_CHECKBOX_NAME in request.POST:
            self._check_lookup("pk__in", request.POST.getlist(ACTION_CHECKBOX_NAME))

    def _check_lookup(self, name: str, value: object) -> None:
        """Raises a Problem if the database could not take this value in this filter.

        It builds the SQL of that filter alone, so any error must come from the value.
        """
        try:
            _, parameters = self.model._base_manager.filter((name, value)).query.sql_with_params()
            # PostgreSQL refuses an offset of 16 hours or more, which Python allows.
            offsets = [one.utcoffset() for one in parameters if isinstance(one, datetime)]
            if any(offset and abs(offset) >= timedelta(hours=16) for offset in offsets):
                raise ValueError
            # SQLite's driver cannot send a larger number.
            if any(isinstance(one, int) and one.bit_length() > 63 for one in parameters):
                raise OverflowError
        except (EmptyResultSet, FieldError):
            # Django's list handles both errors. A FieldError may also mean only that `name` is a
            # list filter's parameter.
            pass
        except (IndexError, OverflowError, TypeError, ValidationError, ValueError):
            raise Problem("invalid_request", BAD_VALUE) from None
