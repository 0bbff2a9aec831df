"""Django's settings. docs/operators/settings.md describes the environment variables."""

import sys
from datetime import timedelta
from importlib.metadata import version

from corsheaders.defaults import default_headers

from games import words
from noughts_api import config, database_url, logs, providers
from noughts_api.config import list_of, setting

DEBUG = setting("NOUGHTS_DEBUG", config.switch, "off")
ADMIN = setting("NOUGHTS_ADMIN", config.switch, "on")
PAGE = setting("NOUGHTS_PAGE", config.switch, "on")

# How long a write may wait for a lock. The server's other time limits follow from it.
LOCK_SECONDS = setting("NOUGHTS_LOCK_SECONDS", config.seconds, "5")

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
ADMIN_TIME_ZONE = setting("NOUGHTS_TIME_ZONE", config.time_zone, "UTC")
FORMAT_MODULE_PATH = "noughts_api.formats"
USE_I18N = False

# Requests

INSTALLED_APPS = [
    "noughts_api",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "whitenoise.runserver_nostatic",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "noughts_api.middleware.ArrivalMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "noughts_api.middleware.ProblemMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "noughts_api.middleware.SlowViewMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "noughts_api.urls"
WSGI_APPLICATION = "noughts_api.wsgi.application"

# These paths need no database. The server gives them their own slots, so that they are still
# answered while the database is frozen.
NO_DATABASE_URLS_REGEX = (
    r"^/($|healthz|static/"
    r"|api/v1/(variants|difficulties|positions|reviews|strategy-maps|puzzles|openapi\.json|docs)"
    r"(/|$))"
)
# A request to this path may wait for a sign-in provider. It gets a queue of its own, so that it
# does not hold up other requests from the same address.
SIGN_IN_PATH = "/api/v1/tokens"

ALLOWED_HOSTS = setting("NOUGHTS_ALLOWED_HOSTS", list_of(config.host), "*")
TRUSTED_PROXIES = setting("NOUGHTS_TRUSTED_PROXIES", list_of(config.network))
PROXY_HOPS = setting("NOUGHTS_PROXY_HOPS", config.hops, "0")
if PROXY_HOPS and TRUSTED_PROXIES:
    raise SystemExit("NOUGHTS_PROXY_HOPS: set either this or NOUGHTS_TRUSTED_PROXIES, not both.")
MAX_BODY_BYTES = 16 * 1024
# The longest stored value or push token takes 24 KiB when JSON escapes every character of it.
MAX_LONG_TEXT_BODY_BYTES = 32 * 1024
MAX_ADMIN_BODY_BYTES = 512 * 1024  # The admin posts the id of each selected row.
URL_PREFIX = setting("NOUGHTS_URL_PREFIX", config.url_prefix)
FORCE_SCRIPT_NAME = URL_PREFIX or None
RATE_LIMITS = {
    "player": setting("NOUGHTS_PLAYER_LIMIT", config.rate, "600/min"),
    "address": setting("NOUGHTS_ADDRESS_LIMIT", config.rate, "6000/min"),
    "signup": setting("NOUGHTS_SIGNUP_LIMIT", config.rate, "60/min"),
}

# These two rates are counted in the database. The three above are counted in each process.
CHALLENGE_LIMIT = setting("NOUGHTS_CHALLENGE_LIMIT", config.rate, "10/hour")
ABORT_LIMIT = setting("NOUGHTS_ABORT_LIMIT", config.rate, "5/hour")
BANNED_WORDS = setting("NOUGHTS_BANNED_WORDS", words.read_word_list)

_origins = setting("NOUGHTS_CORS_ORIGINS", list_of(config.origin), "*")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [] if CORS_ALLOW_ALL_ORIGINS else _origins
CORS_URLS_REGEX = r"^/api/"
# The wildcard allows the headers that SDKs and tracing tools add. Browsers do not apply it to
# Authorization, so the default headers are listed too.
CORS_ALLOW_HEADERS = [*default_headers, "idempotency-key", "*"]
CORS_EXPOSE_HEADERS = ["Location", "Retry-After", "Date", "X-Request-ID"]

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.auth.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["noughts_api.http.limits.PlayerThrottle"],
    "DEFAULT_PARSER_CLASSES": ["noughts_api.http.parsing.LenientParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "noughts_api.http.negotiation.LenientNegotiation",
    "EXCEPTION_HANDLER": "games.api.errors.exception_handler",
    # Answers escape non-ASCII characters, since some clients decode any JSON as Latin-1.
    "UNICODE_JSON": False,
    "NON_FIELD_ERRORS_KEY": "request",
    "DATETIME_FORMAT": "%Y-%m-%dT%H:%M:%SZ",  # Fractions would break Swift's default decoder.
    "DEFAULT_SCHEMA_CLASS": "noughts_api.http.schema.Schema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Noughts API",
    "DESCRIPTION": (
        "Noughts and crosses over REST. Create a player, store their token, and send it with each "
        "request as `Authorization: Bearer <token>`. Squares are numbered from 0, row by row from "
        "the top left."
    ),
    "VERSION": version("noughts-api"),
    "SERVERS": [{"url": URL_PREFIX}] if URL_PREFIX else [],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "PATH_CONVERTER_OVERRIDES": {"id": {"type": "string", "format": "uuid"}},
    # These three give the cleanest types in generated SDKs.
    "COMPONENT_SPLIT_REQUEST": True,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "POSTPROCESSING_HOOKS": [
        "games.api.webhook_event.add_to_schema",
        "noughts_api.http.schema.share_problems",
    ],
    "GET_LIB_DOC_EXCLUDES": "games.api.reference.base_classes",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "persistAuthorization": True},
}

# Webhooks and sign-in

WEBHOOK_URL = setting("NOUGHTS_WEBHOOK_URL", config.url)
WEBHOOK_SECRETS = setting("NOUGHTS_WEBHOOK_SECRET", config.webhook_secrets)
config.together(NOUGHTS_WEBHOOK_URL=WEBHOOK_URL, NOUGHTS_WEBHOOK_SECRET=WEBHOOK_SECRETS)

JWT_PROVIDERS = providers.read_all()

# The admin and the page

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = f"{URL_PREFIX}/static/"
WHITENOISE_USE_FINDERS = True  # With this, nobody has to run collectstatic.
if "runserver" in sys.argv:
    # A developer edits static files while `runserver` is running, so they must not be cached.
    WHITENOISE_AUTOREFRESH = True
    WHITENOISE_MAX_AGE = 0

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # The admin posts a field for each selected row.
# The default storage would make a cookie signer for every request, the API's included.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
LOGIN_REDIRECT_URL = "admin:index"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_TEMPLATE = "lockout.html"
AXES_CLIENT_IP_CALLABLE = "noughts_api.http.limits.address_of"
AXES_USERNAME_CALLABLE = "games.admin.staff.name_to_record"
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_ENABLE_ACCESS_FAILURE_LOG = True
AXES_RESET_ON_SUCCESS = True
AXES_SENSITIVE_PARAMETERS = ["username", "user_agent", "path_info"]  # These are not logged.

if setting("NOUGHTS_HTTPS", config.switch, "off"):
    if not (TRUSTED_PROXIES or PROXY_HOPS):
        raise SystemExit("NOUGHTS_HTTPS: also set NOUGHTS_TRUSTED_PROXIES or NOUGHTS_PROXY_HOPS.")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # A redirected POST loses its body, so the API never redirects.
    SECURE_REDIRECT_EXEMPT = [rf"^{URL_PREFIX[1:]}/?api(/|$)"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # HSTS covers this host alone. Subdomains and preloading would bind the operator's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Logs and metrics

METRICS_TOKEN = setting("NOUGHTS_METRICS_TOKEN", str)
_log_format = setting("NOUGHTS_LOG_FORMAT", config.one_of("text", "json"), "text")
_log_level = setting(
    "NOUGHTS_LOG_LEVEL", config.one_of("debug", "info", "warning", "error"), "info"
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "noughts_api.logs.TextFormatter"},
        "json": {"()": "noughts_api.logs.JsonFormatter"},
    },
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": _log_format,
        }
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "noughts_api": {"level": "INFO"},
        "noughts_api.http": {"level": _log_level.upper()},
        "django": {"handlers": [], "level": "INFO"},
        # Our own log line for the request already names the host.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "django.security.DisallowedModelAdminLookup": {"level": "CRITICAL"},
        "django.security.DisallowedModelAdminToField": {"level": "CRITICAL"},
        "django.security.csrf": {"filters": [logs.without_path]},
        "django.request": {"level": "ERROR", "filters": [logs.keep_failures]},
        "psycopg.pool": {"level": "ERROR"},  # Each request logs an outage for itself.
        "django.server": {"level": "CRITICAL"},
    },
}

# The database comes last, because this creates the data folder. If any other setting is bad, the
# service has then stopped without creating anything.

SECRET_KEY = setting("NOUGHTS_SECRET_KEY", str)
_postgresql = setting("DATABASE_URL", database_url.settings_for)
if _postgresql:
    if not SECRET_KEY:
        raise SystemExit("NOUGHTS_SECRET_KEY: set it with PostgreSQL, so that instances agree.")
    DATABASES = {"default": _postgresql}
else:
    _folder = config.writable(config.data_dir())
    SECRET_KEY = SECRET_KEY or config.stored_secret_key(_folder)
    DATABASES = {"default": config.sqlite(_folder)}
