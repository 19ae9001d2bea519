"""The service as a worker in the browser calls it: JSON text in, and JSON text out."""

import gc
import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

# Imports make many objects and no garbage, so looking for it would only slow the start.
gc.disable()

from duelscript.web.service import Loader, Service, Site  # noqa: E402

FOLDER = Path("/games")

FOLDER.mkdir(exist_ok=True)
_service = Service(Site(Loader(FOLDER)), {"carried": lambda ask: import_module("carried").take_in(ask)})
gc.freeze()
gc.set_threshold(50_000)
gc.enable()


def answer(question: str, fields: str) -> str:
    return json.dumps(_service.answer(question, json.loads(fields)))


def work(question: str, fields: str, report: Callable[[str], None]) -> str:
    return json.dumps(_service.work(question, json.loads(fields), lambda progress: report(json.dumps(progress))))
