"""Finds the module that answers a question, and turns whatever goes wrong into an answer too."""

import os
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from duelscript import DuelscriptError
from duelscript.diagnostics import cause_of
from duelscript.web import Refusal, words
from duelscript.web.service.asking import Answer, Ask, Question, Tell, Work, mistakes
from duelscript.web.service.site import Site

# Each has a table of QUESTIONS, or of JOBS. They are imported in this order, and only as far as a question needs.
_MODULES = (
    "starting",
    "new_files",
    "refereeing",
    "posting",
    "ordering",
    "writing",
    "entries",
    "printing",
    "weighable",
    "analysing",
    "arranging",
    "transferring",
    "importing",
)


class Service:
    """A transport may add questions of its `own`."""

    def __init__(self, site: Site, own: Mapping[str, Question] | None = None) -> None:
        self.site, self._own = site, own or {}

    def answer(self, question: str, fields: object) -> tuple[int, Answer]:
        """An HTTP status and a JSON object. Unless the status is 200, the object has a `code` and a `message`."""
        return self._guarded(lambda ask: (self._own.get(question) or _listed("QUESTIONS", question))(ask), fields)

    def work(self, question: str, fields: object, tell: Tell) -> tuple[int, Answer]:
        """Does a long job here and now, telling how much is `done` of the `total`. Gives `result` or `diagnostics`."""
        return self._guarded(lambda ask: job_for(question, ask)(tell), fields)

    def _guarded(self, question: Question, fields: object) -> tuple[int, Answer]:
        ask = Ask(self.site, fields if isinstance(fields, dict) else {})
        try:
            if not isinstance(fields, dict):
                raise Refusal(400, "bad-request", field="JSON")
            return 200, question(ask)
        except Exception as error:
            return _explained(error, ask)


def job_for(question: str, ask: Ask) -> Work:
    """The work, on the file as it now stands. It can be sent to another process."""
    prepare: Callable[[Ask], Work] = _listed("JOBS", question)
    return prepare(ask)


def _listed(table: str, question: str) -> Any:
    for name in _MODULES:
        if found := getattr(import_module(f"{__package__}.{name}"), table, {}).get(question):
            return found
    raise Refusal(404, "bad-request", field=question)


def _explained(error: Exception, ask: Ask) -> tuple[int, Answer]:
    if isinstance(error, Refusal):
        return error.status, {"code": error.key, "message": words(error.key, ask.lang, **error.values)}
    if isinstance(error, DuelscriptError):
        found = mistakes(error.diagnostics, ask.site.folder, ask.lang)
        message = "\n".join(one["message"] for one in found if one["severity"] == "error")
        return 422, {"code": "mistakes", "message": message, "diagnostics": found}
    if isinstance(error, OSError):
        return 500, {"code": "disk", "message": words("disk", ask.lang, cause=error.strerror)}
    if os.environ.get("DUELSCRIPT_DEBUG"):
        import logging

        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return 500, {"code": "our-bug", "message": words("page-our-bug", ask.lang, cause=cause_of(error))}
