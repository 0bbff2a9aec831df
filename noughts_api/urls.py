from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from games import page

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/v1/", include("games.api.urls")),
    path("", page.play),
]
if settings.ADMIN:
    urlpatterns.append(path("admin/", admin.site.urls))
