"""The entry point for servers other than `priorly serve`, such as `manage.py runserver`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "priorly.settings")
application = get_wsgi_application()

from priorly.background import start_background_jobs  # noqa: E402  It needs Django set up.

start_background_jobs()
