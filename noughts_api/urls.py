from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from games.admin.overview import overview
from games.web.page import Play
from noughts_api.http import errors

handler400 = errors.bad_request
handler403 = errors.permission_denied
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/v1/", include("games.api.urls")),
]
if settings.PAGE:
    urlpatterns.append(path("", Play.as_view(), name="play"))
if settings.ADMIN:
    urlpatterns += [
        path("admin/", admin.site.admin_view(overview)),
        path("admin/", admin.site.urls),
    ]
