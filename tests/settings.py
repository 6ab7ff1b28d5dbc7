"""The site's settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile

os.environ["PRIORLY_DATA"] = tempfile.mkdtemp(prefix="priorly-tests-")
atexit.register(shutil.rmtree, os.environ["PRIORLY_DATA"], ignore_errors=True)
for name in (
    "DATABASE_URL",
    "REDIS_URL",
    "PRIORLY_URL",
    "PRIORLY_SECRET_KEY",
    "PRIORLY_DEBUG",
    "EMAIL_URL",
    "OIDC_ISSUER",
):
    os.environ.pop(name, None)

from priorly.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SECRET_KEY = "for tests that have no database"
