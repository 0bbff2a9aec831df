from django.urls import include, path
from rest_framework.routers import DefaultRouter

from noughts_api.urls import *  # noqa: F403
from noughts_api.urls import urlpatterns as existing
from tests.outsider import views

router = DefaultRouter()
router.register("stock-rounds", views.Rounds)

routes = [
    path(name, view.as_view())
    for name, view in vars(views).items()
    if hasattr(view, "as_view") and view.__module__ == views.__name__ and view is not views.Rounds
]
urlpatterns = [*existing, path("api/v1/", include([*routes, *router.urls]))]
