from importlib import import_module

from django.apps import AppConfig


class PriorlyConfig(AppConfig):
    name = "priorly"

    def ready(self) -> None:
        # Loaded here, not by the package, so that commands with no database need no Celery.
        import_module("priorly.celery")
