"""Django's application: behind the front in production, and alone under `runserver`."""

import os

from django.core.wsgi import get_wsgi_application

from noughts_api.http.request import Request

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "noughts_api.settings")

application = get_wsgi_application()
application.request_class = Request
