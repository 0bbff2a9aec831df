"""Django's application: behind the front in production, and alone under `runserver`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "noughts_api.settings")

application = get_wsgi_application()
