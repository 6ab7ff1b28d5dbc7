import os

from celery import Celery
from celery.signals import task_postrun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "priorly.settings")

app = Celery("priorly")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # Web threads other than the first would otherwise get an unconfigured app.

# Left to itself, Celery would open a new pool of connections for every task.
app.conf["CELERY_DB_REUSE_MAX"] = 100_000
task_postrun.connect(lambda **_: close_old_connections(), weak=False)
