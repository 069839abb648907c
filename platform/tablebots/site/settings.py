"""Settings. All that differs between sites comes from the environment: see docs/guide/hosting.md."""

from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from robots import languages
from tablebots.site import data_folder
from tablebots.site import environment as env

django_stubs_ext.monkeypatch()

DATA_DIR = data_folder.prepare(Path(env.text("TABLEBOTS_DATA_DIR", "data")))
SECRET_KEY = env.text("TABLEBOTS_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
DEBUG = False
REGISTRATION_OPEN = env.read("TABLEBOTS_REGISTRATION_OPEN", env.yes_or_no, True)
QUOTAS: dict[str, int] = env.read("TABLEBOTS_QUOTAS", env.limits, {})

# Without a public address, the site answers to whatever name a phone on the same network uses for it.
SITE_URL: str = env.read("TABLEBOTS_URL", env.origin, "")
SITE_HOST: str = urlsplit(SITE_URL).netloc.removesuffix(f":{urlsplit(SITE_URL).port}")
ALLOWED_HOSTS = [SITE_HOST, "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
HTTPS = SITE_URL.startswith("https://")
# Waitress speaks no TLS, so an https address means a proxy, which is on this machine unless it is named.
TRUSTED_PROXY: str = env.read("TABLEBOTS_PROXY", env.proxy, "127.0.0.1" if HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS
SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds()) if HTTPS else 0
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None  # Over plain HTTP, browsers reject it.

INSTALLED_APPS = [
    "tablebots.site",
    "tablebots.site.workshop",
    "tablebots.site.privacy",
    "tablebots.site.sending",
    "tablebots.site.operations",
    "leagues",
    "leagues.challenges",
    "leagues.classes",
    "leagues.teaching",
    "leagues.tournaments",
    "tablebots.missions",
    "tablebots.bots",
    "tablebots.host",
    "tablebots.party",
    "tablebots.accounts",
    "tablebots.jobs",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tablebots.site.operations.request_log.log_requests",
    "tablebots.host.middleware.note_visits",
    "tablebots.site.middleware.guard_headers",
    "tablebots.accounts.languages.speak_for_browser",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "tablebots.site.middleware.limit_request_size",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tablebots.accounts.languages.speak_for_player",
    "tablebots.site.marks.mark_answers",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tablebots.accounts.tablets.tell_tablet",
    "tablebots.site.sending.middleware.check_sender",
    "tablebots.site.sending.middleware.lead_to_login",
    "tablebots.site.middleware.ShowRefusals",
    "leagues.addresses.FollowMoves",
]
ROOT_URLCONF = "tablebots.site.urls"
CSRF_FAILURE_VIEW = "tablebots.site.errors.stale_form"
FORM_RENDERER = "tablebots.site.rendering.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "tablebots.site.rendering.Templates",
        "NAME": "django",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tablebots.kit.tags",
                "tablebots.site.sending.seals",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tablebots.accounts.context.registration",
            ],
        },
    }
]
# In each process: odds, and small and large parts of pages. A key holds all that its value rests on, so none is stale.
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name, "OPTIONS": {"MAX_ENTRIES": n}}
    for name, n in {"default": 3000, "template_fragments": 3000, "large": 100}.items()
}
LANGUAGE_CODE = languages.SOURCE
LANGUAGES = [(code, code) for code in languages.codes()]
LOCALE_PATHS = [languages.FOLDER]
languages.compile_all()  # In a checkout, a catalogue may have been pulled or edited since the last start.
TIME_ZONE = env.read("TABLEBOTS_TIME_ZONE", env.time_zone, "UTC")

# Static files are served from where they were installed, so there is nothing to collect.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "photos"
STORAGES: dict[str, dict[str, Any]] = {
    "default": env.read("TABLEBOTS_S3_URL", env.s3_store, {"BACKEND": "django.core.files.storage.FileSystemStorage"}),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

_mail: dict[str, Any] = env.read("TABLEBOTS_MAIL_URL", env.mail_server, {})
MAIL_ENABLED = bool(_mail)
EMAIL_BACKEND = _mail.get("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend")
EMAIL_HOST, EMAIL_PORT = _mail.get("EMAIL_HOST"), _mail.get("EMAIL_PORT")
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_USER"), _mail.get("EMAIL_HOST_PASSWORD")
EMAIL_USE_TLS, EMAIL_USE_SSL = "EMAIL_USE_TLS" in _mail, "EMAIL_USE_SSL" in _mail
EMAIL_FILE_PATH = _mail.get("EMAIL_FILE_PATH")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.read(
    "TABLEBOTS_MAIL_FROM", env.mail_sender, f"Tablebots <tablebots@{SITE_HOST or 'localhost'}>"
)
if MAIL_ENABLED and not SITE_URL:
    # Otherwise a reset link would point wherever the request's Host header says.
    raise env.SettingError("TABLEBOTS_MAIL_URL", "it needs TABLEBOTS_URL too, for the links in the mail")

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _database := env.read("DATABASE_URL", env.postgresql, None):
    DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "tablebots.sqlite3",
            "CONN_MAX_AGE": 600,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # A deleted name must stay neither in a free page nor in a temporary file.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY",
            },
        }
    }

CELERY_BROKER_URL = env.read("REDIS_URL", env.redis, "")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if CELERY_BROKER_URL:
    # A page must not wait for a broker that is down.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5}
    # An acknowledgement sent while Redis is down fails quietly and keeps its slot. With all its slots gone, a worker
    # would never read again. Rings need none.
    CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "tablebots.jobs.transport:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(DATA_DIR / "broker"), "polling_interval": 0.1}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # With a limit, a polling worker stalls for 2 s each time it reaches it.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Only quiets a warning: no task acknowledges late.
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 60  # With the usual 4 s, a busy machine kills each new process as it starts.
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # It keeps no file: schedules are rows in the database.
SWEEP_SECONDS = 2
CELERY_BEAT_SCHEDULE = {
    f"sweep-{queue}": {
        "task": "tablebots.sweep",
        "args": [queue],
        "schedule": SWEEP_SECONDS,
        "options": {"queue": queue, "expires": 30},
    }
    for queue in ("photos", "matches")
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "tablebots.accounts.passwords.UnlikeNameValidator"},
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # A class shares one address.
AXES_USERNAME_CALLABLE = "tablebots.accounts.throttling.attempted_name"
AXES_CLIENT_IP_CALLABLE = "tablebots.accounts.visitors.address"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
SILENCED_SYSTEM_CHECKS = [
    "axes.W002",  # `check_login` words the lock-out, so axes's middleware is not needed.
    "security.W021",  # HSTS preloading binds a whole domain for years. That is its owner's decision.
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "tablebots.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "tablebots.kit.api.JSONParser",
        "rest_framework.parsers.MultiPartParser",
        "rest_framework.parsers.FormParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tablebots.kit.api.Negotiation",
    "DEFAULT_PAGINATION_CLASS": "tablebots.kit.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tablebots.kit.api.error_response",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tablebots API",
    "DESCRIPTION": "Register with `POST /accounts/`, then send `Authorization: Token …` with each request.",
    "VERSION": version("tablebots"),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/site/favicon.svg",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "POSTPROCESSING_HOOKS": ["tablebots.kit.api.describe_errors"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}[{process}] {message}", "style": "{"}},
    "filters": {"outages": {"()": "tablebots.jobs.outages.OutagesInOneLine"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["outages"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "tablebots": {"level": env.read("TABLEBOTS_LOG_LEVEL", env.log_level, "WARNING")},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # Scanners try other names all day.
        "waitress.queue": {"level": "ERROR"},
    },
}
