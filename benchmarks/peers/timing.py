"""Times a peer's work, without its start-up, and prints the result as one line of JSON."""

import json
import signal
from collections.abc import Callable
from time import perf_counter


class _OutOfTime(BaseException):
    """Stops the work. An `except Exception` in a library lets it through."""


def report(peer: str, size: int, work: Callable[[], object], limit: float = 0) -> None:
    """Work that is still going after `limit` seconds is stopped, and its result is null. A limit of 0 is none."""
    start = perf_counter()
    try:
        result = _within(limit, work) if limit else work()
    except _OutOfTime:
        result = None
    seconds = perf_counter() - start
    print(json.dumps({"peer": peer, "size": size, "result": result, "seconds": seconds, "stopped": result is None}))


def _within(limit: float, work: Callable[[], object]) -> object:
    def stop(*_: object) -> None:
        raise _OutOfTime

    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
