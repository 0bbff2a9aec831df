"""Django's own pages for staff accounts, with the same checks as the rest of the admin."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from games.admin.checked import CheckedAdmin

NOT_STAFF = "(not a staff account)"


def name_to_record(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Returns the typed username if it is a staff account's, or else NOT_STAFF.

    django-axes records the sign-in under this name. An unknown name is not recorded, because it
    might be a password typed in the wrong box.
    """
    model = get_user_model()
    typed = credentials or request.POST
    name = str(typed.get("username") or typed.get(model.USERNAME_FIELD) or "")
    if "\0" in name:  # PostgreSQL cannot look for one.
        return NOT_STAFF
    is_staff = model.objects.filter(is_staff=True, **{model.USERNAME_FIELD: name}).exists()
    return name if is_staff else NOT_STAFF


class UserAdmin(CheckedAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    readonly_fields = ["date_joined"]  # A safeguard knows its account by this time.


class GroupAdmin(CheckedAdmin, auth_admin.GroupAdmin):
    pass


for model, model_admin in [(User, UserAdmin), (Group, GroupAdmin)]:
    # A project with a user model of its own has not registered Django's.
    if admin.site.is_registered(model):
        admin.site.unregister(model)
        admin.site.register(model, model_admin)
