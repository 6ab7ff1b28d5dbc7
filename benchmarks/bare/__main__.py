"""Serves the bare view with the site's own server and database."""

import os
import sys

import django
from django.core.management import call_command

from priorly import server
lazy from benchmarks.bare.models import Question, Work

WORKS = 500

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.bare.settings"
    django.setup()
    call_command("migrate", "bare", run_syncdb=True, verbosity=0)
    question = Question.objects.create(text="How likely is it?")
    Work.objects.bulk_create(Work(question=question) for _ in range(WORKS))
    server.run(server.listen("127.0.0.1", int(sys.argv[-1])), None, has_jobs=False)
