"""Django's own pages for staff accounts, with the same checks as the rest of the admin."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User

from games.admin.checked import CheckedAdmin


class UserAdmin(CheckedAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    pass


class GroupAdmin(CheckedAdmin, auth_admin.GroupAdmin):
    pass


for model, model_admin in [(User, UserAdmin), (Group, GroupAdmin)]:
    # A project with a user model of its own has not registered Django's.
    if admin.site.is_registered(model):
        admin.site.unregister(model)
        admin.site.register(model, model_admin)
