"""Times a piece of work, without its start-up, and prints the result as one line of JSON."""

import json
from _thread import interrupt_main
from collections.abc import Callable
from threading import Timer
from time import perf_counter


def report(peer: str, size: int, work: Callable[[], object], limit: float = 0) -> None:
    """Work that is still going after `limit` seconds is stopped, and its result is null. A limit of 0 is none."""
    start = perf_counter()
    result = _within(limit, work) if limit else work()
    seconds = perf_counter() - start
    print(json.dumps({"peer": peer, "size": size, "result": result, "seconds": seconds, "stopped": result is None}))


def _within(limit: float, work: Callable[[], object]) -> object:
    timer = Timer(limit, interrupt_main)
    timer.start()
    try:
        return work()
    except KeyboardInterrupt:
        return None
    finally:
        timer.cancel()
