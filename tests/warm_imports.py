"""What warm_start.py imports once for all its forks. None of it may read Django's settings."""

import gc
from importlib import import_module

from games.engine import opponents

LIBRARIES = """
    django.contrib.admin django.core.management.commands.migrate django.core.wsgi
    django.db.backends.postgresql.base django.db.backends.sqlite3.base django.template.defaulttags
    django.test django.views.generic games.engine.variants games.words granian.server.mp httpx
    jsonschema jwt psutil psycopg_pool rest_framework.compat standardwebhooks tests.warm_start
    uvloop
"""

for name in LIBRARIES.split():
    import_module(name)
opponents.prepare()
# A fork that collected these objects would have to copy every page that holds one.
gc.freeze()
# Collecting this seldom takes a quarter off the time of a migration.
gc.set_threshold(50_000)
