import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from django.contrib.auth.hashers import Argon2PasswordHasher


class Hasher(Argon2PasswordHasher):
    """OWASP's settings, one hash at a time. Django's take 100 MB for each student signing in."""

    memory_cost, time_cost, parallelism = 19_456, 2, 1

    def encode(self, password: str, salt: str) -> str:
        return _thread(os.getpid()).submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _thread(os.getpid()).submit(super().verify, password, encoded).result()


@cache
def _thread(process: int) -> ThreadPoolExecutor:
    """Always the same one, because each thread keeps the memory that it has used."""
    return ThreadPoolExecutor(1)
