"""The service's own settings, on throwaway data. TEST_DATABASE_URL selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

# A developer's own settings must not reach the tests, nor the servers that they start.
for name in list(os.environ):
    if name.startswith("NOUGHTS_") or name in ("DATABASE_URL", "PORT"):
        del os.environ[name]

folder = os.environ["NOUGHTS_DATA_DIR"] = tempfile.mkdtemp(prefix="noughts-test-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
# The process that starts a run names its own folder here, and its workers inherit that.
os.environ.setdefault("TEST_RUN_FOLDER", folder)
if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ.update(DATABASE_URL=url, NOUGHTS_SECRET_KEY="test")

from noughts_api.settings import *  # noqa: E402, F403
from noughts_api.settings import DATABASES, RATE_LIMITS  # noqa: E402

if url:
    # Tests race more threads than a server admits, and each keeps its connection to the end.
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 40
else:
    # A real file, so that threads meet real locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
# A second database, such as an operator's copy of a backup. Only tests that name it make it.
DATABASES["copy"] = {"ENGINE": "django.db.backends.sqlite3", "TEST": {"MIGRATE": False}}
RATE_LIMITS = dict.fromkeys(RATE_LIMITS)
# Otherwise each client of the admin would list all static files first. Real servers still do.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
