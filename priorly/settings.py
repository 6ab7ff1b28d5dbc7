"""Safe with nothing set. docs/operating.md lists the environment variables."""

from datetime import timedelta
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.utils.csp import CSP
from django.utils.functional import lazy

from priorly.data_folder import data_folder, private_file
from priorly.secret import site_secret

django_stubs_ext.monkeypatch()  # Lets annotations subscript the classes of Django.
env = environ.Env()

DATA_FOLDER = data_folder()
DEBUG = env.bool("PRIORLY_DEBUG", default=False)
SECRET_KEY = env.str("PRIORLY_SECRET_KEY", default="") or lazy(site_secret, str)()

# Addresses

PUBLIC_URL = env.str("PRIORLY_URL", default="").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS, SECURE_HSTS_INCLUDE_SUBDOMAINS = 180 * 24 * 60 * 60, True
    SILENCED_SYSTEM_CHECKS = ["security.W021"]  # Preloading is for the domain's owner to ask for.

ROOT_URLCONF = "priorly.urls"
WSGI_APPLICATION = "priorly.wsgi.application"

# Database and queue

database: dict[str, Any]
if env.str("DATABASE_URL", default=""):
    database = env.db_url("DATABASE_URL")
else:
    path = private_file(DATA_FOLDER / "priorly.sqlite3")
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
if database["ENGINE"].endswith("sqlite3"):
    database["CONN_MAX_AGE"] = None
    database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
    }
else:
    database["CONN_HEALTH_CHECKS"] = True
    database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 12, "timeout": 5}
DATABASES = {"default": database}

# Sign-in limits are counted here, so every process must share it.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

REDIS_URL = env.str("REDIS_URL", default="")
CELERY_BROKER_URL = REDIS_URL or "memory://"
# Without both timeouts, publishing to a paused Redis would hang the student's request.
REDIS_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}
CELERY_BROKER_TRANSPORT_OPTIONS = {
    **REDIS_TIMEOUTS,
    "max_retries": 0,
    "queue_order_strategy": "sorted",  # "answers" comes before "bulk".
}
CELERY_TASK_DEFAULT_QUEUE = "answers"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    "answers": {"routing_key": "answers"},
    "bulk": {"routing_key": "bulk"},
}
CELERY_TASK_ROUTES = {"grader.tasks.continue_regrade": {"queue": "bulk"}}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Applications

INSTALLED_APPS = [
    "priorly",
    "priorly.lti",
    "grader",
    "exercises",
    "courses",
    "whitenoise.runserver_nostatic",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "rest_framework",
    "knox",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "priorly.middleware.SignInRequiredMiddleware",
    "priorly.middleware.PutAwayMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "priorly.templatetags.typesetting",
                "priorly.templatetags.grading",
                "priorly.templatetags.navigation",
                "django.templatetags.static",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "APP_DIRS": True,
        "OPTIONS": {"environment": "priorly.jinja.environment"},
    },
]
FORM_RENDERER = "priorly.pages.forms.Renderer"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # A network is edited as one field for each entry.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000  # A roster's preview carries its cells.
WHITENOISE_MAX_AGE = 600
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves from the installed packages, with no collectstatic.
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

SECURE_CSP: dict[str, list[str]] = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "style-src-attr": [CSP.UNSAFE_INLINE],  # Typeset maths aligns itself with style attributes.
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

# Signing in

AUTH_USER_MODEL = "courses.User"
AUTHENTICATION_BACKENDS = ["priorly.sessions.Backend"]
SESSION_ENGINE = "priorly.sessions"
PASSWORD_HASHERS = ["priorly.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
# Limits are for each account: a whole lecture hall may share one address.
ACCOUNT_RATE_LIMITS = {"login": None, "login_failed": "10/5m/key"}

OIDC_ISSUER = env.str("OIDC_ISSUER", default="").rstrip("/")
OIDC_NAME = env.str("OIDC_NAME", default="") or "your university account"
# Accounts are kept under this, so that a change of provider gives nobody another's.
OIDC_ID = sha256(OIDC_ISSUER.encode()).hexdigest()[:16]
provider = {
    "provider_id": OIDC_ID,
    "name": OIDC_NAME,
    "client_id": env.str("OIDC_CLIENT_ID", default=""),
    "secret": env.str("OIDC_CLIENT_SECRET", default=""),
    "settings": {
        "server_url": f"{OIDC_ISSUER}/.well-known/openid-configuration",
        "oauth_pkce_enabled": True,
    },
}
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [provider] if OIDC_ISSUER else []}}
SOCIALACCOUNT_ADAPTER = "priorly.sso.Adapter"
SOCIALACCOUNT_LOGIN_ON_GET = True  # The security policy lets no form lead to another site.

# Email

SENDS_EMAIL = bool(env.str("EMAIL_URL", default=""))
mail = env.email_url("EMAIL_URL") if SENDS_EMAIL else {}
MAILERS = {
    "default": {
        "OPTIONS": {
            "host": mail.get("EMAIL_HOST"),
            "port": mail.get("EMAIL_PORT"),
            "username": mail.get("EMAIL_HOST_USER"),
            "password": mail.get("EMAIL_HOST_PASSWORD"),
            "use_tls": mail.get("EMAIL_USE_TLS"),
            "use_ssl": mail.get("EMAIL_USE_SSL"),
            "timeout": 20,
        }
    }
}
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", default="") or f"priorly@{ALLOWED_HOSTS[-1]}"

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "knox.auth.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["priorly.api.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "priorly.api.errors.handle_error",
}
REST_KNOX = {"TOKEN_TTL": timedelta(days=30)}
SPECTACULAR_SETTINGS = {
    "TITLE": "Priorly",
    "DESCRIPTION": "Rationals are strings such as `19/217`. Text is Markdown with `$maths$`.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {"GradeStatus": "grader.grades.STATUSES"},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "priorly.faults.WithoutSecrets",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "celery.worker.strategy": {"level": "WARNING"},  # One line a task is enough.
    },
}
