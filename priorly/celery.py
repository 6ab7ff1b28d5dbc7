import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "priorly.settings")

app = Celery("priorly")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # Web threads other than the first would otherwise get an unconfigured app.
