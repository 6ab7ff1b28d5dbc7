"""A light stand-in for a signed-in browser, since it shares its cores with the server."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from time import perf_counter
from urllib.parse import urlencode

_CSRF = "b" * 32


class Browser:
    def __init__(self, url: str, timeout: float = 60) -> None:
        self._connection = HTTPConnection(url.removeprefix("http://"), timeout=timeout)
        self._used_at = 0.0

    def ask(
        self, session: str, path: str, form: Mapping[str, str] | None = None, *, htmx: bool = False
    ) -> tuple[int, str]:
        """The status, and the page or else where it redirects to."""
        headers = {"Cookie": f"sessionid={session}; csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
        headers |= {"HX-Request": "true"} if htmx else {}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = None if form is None else urlencode(form).encode()
        if perf_counter() - self._used_at > 1:  # The server may have closed it.
            self._connection.close()
        try:
            self._connection.request("GET" if form is None else "POST", path, body, headers)
            reply = self._connection.getresponse()
            text = reply.read().decode(errors="replace")
        except OSError, HTTPException:
            self._connection.close()
            raise
        self._used_at = perf_counter()
        return reply.status, reply.headers.get("Location", text)


@dataclass(frozen=True, slots=True)
class Load:
    milliseconds: Sequence[float]
    seconds: float

    @property
    def rate(self) -> float:
        return len(self.milliseconds) / self.seconds

    def percentile(self, share: float) -> float:
        return sorted(self.milliseconds)[int(share * (len(self.milliseconds) - 1))]

    def __add__(self, other: Load) -> Load:
        return Load([*self.milliseconds, *other.milliseconds], self.seconds + other.seconds)


def drive(url: str, clients: int, seconds: float, work: Callable[[Browser, int], None]) -> Load:
    """Each client does the work again and again, with no pause."""
    start = perf_counter()

    def client(number: int) -> list[float]:
        browser, times = Browser(url), []
        while (began := perf_counter()) < start + seconds:
            work(browser, number)
            times.append((perf_counter() - began) * 1000)
        return times

    with ThreadPoolExecutor(clients) as pool:
        times = [one for some in pool.map(client, range(clients)) for one in some]
    return Load(times, perf_counter() - start)
