"""The settings of a server that carries out a marked request, and then holds back its answer."""

import time

from noughts_api.settings import *  # noqa: F403
from noughts_api.settings import MIDDLEWARE

MIDDLEWARE.append(f"{__name__}.hold_back_answers")


def hold_back_answers(get_response):
    def middleware(request):
        response = get_response(request)
        if "Lose-Answer" in request.headers:
            time.sleep(60)
        return response

    return middleware
