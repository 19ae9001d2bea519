"""Times a piece of work, without its start-up, and prints the result as one line of JSON."""

import gc
import json
import signal
from _thread import interrupt_main
from collections.abc import Callable
from threading import Event, Thread
from time import perf_counter, process_time


def report(peer: str, size: int, work: Callable[[], object], limit: float = 0) -> None:
    """Work that is still going after `limit` seconds of CPU is stopped, with a null result. A limit of 0 is none."""
    gc.collect()  # Or the work may pay for what the start-up left.
    start, spent = perf_counter(), process_time()
    result = _within(limit, work) if limit else work()
    times = {"seconds": perf_counter() - start, "cpu": process_time() - spent}
    print(json.dumps({"peer": peer, "size": size, "result": result, **times}))


def _within(limit: float, work: Callable[[], object]) -> object:
    finished, deadline = Event(), process_time() + limit

    def watch() -> None:
        while not finished.wait(0.1):
            if process_time() > deadline:
                return interrupt_main()
        return None

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
    Thread(target=watch, daemon=True).start()
    try:
        return work()
    except KeyboardInterrupt:
        return None
    finally:
        finished.set()
