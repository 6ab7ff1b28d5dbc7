"""Redis, which carries tasks to the workers and word of their marks back. It may be down."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.conf import settings
lazy from redis import Redis

logger = logging.getLogger(__name__)

_SECONDS_OF_DISTRUST = 5
_SECONDS_FOR_MARKS = 0.25
_SECONDS_THAT_WORD_KEEPS = 5


class _Broker:
    """After a failure it is left alone for a while, or each request would wait out its timeouts."""

    _doubted_until = 0.0

    @property
    def is_trusted(self) -> bool:
        return bool(settings.REDIS_URL) and time.monotonic() > self._doubted_until

    def publish(self, task: Any, pk: int) -> bool:
        """Whether Redis took it."""
        if self.is_trusted:
            with self._watching():
                task.apply_async([pk], retry=False)
                return True
        return False

    def announce_marks(self, submission_id: int) -> None:
        if self.is_trusted:
            with self._watching(), self._redis.pipeline(transaction=False) as together:
                key = f"marked:{submission_id}"
                together.rpush(key, "").expire(key, _SECONDS_THAT_WORD_KEEPS).execute()

    def await_marks(self, submission_id: int) -> None:
        """A worker is usually so quick that waiting costs less than a second request would."""
        if self.is_trusted:
            with self._watching():
                self._redis.blpop([f"marked:{submission_id}"], _SECONDS_FOR_MARKS)

    @cached_property
    def _redis(self) -> Any:
        return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._doubted_until = time.monotonic() + _SECONDS_OF_DISTRUST
            logger.warning("Redis failed (%s), and is done without for now.", type(error).__name__)


broker = _Broker()
