"""One spelling for each path, so that the API never has to redirect."""

from django.http import HttpRequest, HttpResponse

from noughts_api.http.state import Handler


def in_api(path: str) -> bool:
    return f"{path}/".startswith("/api/")


def normalized(path: str) -> str:
    return path.removesuffix("/") if in_api(path) else path


def normalize_path(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.path_info = normalized(request.path_info)
        return get_response(request)

    return middleware
