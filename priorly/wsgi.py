"""The entry point for servers other than `priorly serve`, such as `manage.py runserver`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "priorly.settings")
application = get_wsgi_application()

from grader.sweep import start_sweeping  # noqa: E402  Models need Django to be set up.

start_sweeping()
