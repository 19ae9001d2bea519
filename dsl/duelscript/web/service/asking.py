"""One request of the page: its fields, each checked as it is read, and the files that it names."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duelscript import Diagnostic, Reader
from duelscript.diagnostics import phrase
from duelscript.fightfile import FightFile
from duelscript.i18n.languages import ENGLISH, languages
from duelscript.i18n.phrasebook import phrasebook
from duelscript.web import Refusal, words
from duelscript.web.service.folder import Folder
from duelscript.web.service.site import Site

Answer = dict[str, Any]
Question = Callable[["Ask"], Answer]
Tell = Callable[[Answer], None]
Work = Callable[[Tell], Answer]

_FIGHTER = "fighter:"


@dataclass(frozen=True)
class Ask:
    site: Site
    fields: Mapping[str, object]

    @property
    def lang(self) -> str:
        lang = self.fields.get("lang")
        return lang if isinstance(lang, str) and lang in languages() else ENGLISH

    @property
    def path(self) -> Path:
        return self.site.folder.existing(self.text("file"))

    @property
    def reader(self) -> str | Reader:
        """`master`, `players`, or `fighter:NAME`, since a fighter may be called Master."""
        named = self.text("reader", Reader.MASTER.value)
        if named.startswith(_FIGHTER):
            return named.removeprefix(_FIGHTER)
        return Reader(self.one_of("reader", [one.value for one in Reader], named))

    @property
    def fight(self) -> int | None:
        """The number of the fight on show, unless the page follows the last."""
        return (self.number("fight") or None) if self.fields.get("fight") else None

    def table(self) -> AbstractContextManager[FightFile]:
        return self.site.tables.at(self.path)

    def text(self, name: str, default: str | None = None) -> str:
        return _text(self.fields.get(name, default), name)

    def number(self, name: str) -> int:
        text = self.text(name)
        if not re.fullmatch("[0-9]{1,9}", text):
            raise Refusal(400, "bad-request", field=name)
        return int(text)

    def one_of(self, name: str, allowed: Collection[str], default: str | None = None) -> str:
        value = self.text(name, default)
        if value not in allowed:
            raise Refusal(400, "bad-request", field=name)
        return value

    def texts(self, name: str) -> list[str]:
        return [_text(one, name) for one in _list(self.fields.get(name, []), name)]

    def lists_of_texts(self, name: str) -> list[list[str]]:
        return [[_text(one, name) for one in _list(inner, name)] for inner in _list(self.fields.get(name), name)]


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise Refusal(400, "bad-request", field=name)
    return value


def _list(value: object, name: str) -> list[object]:
    if not isinstance(value, list):
        raise Refusal(400, "bad-request", field=name)
    return value


def page_message(found: Diagnostic, lang: str) -> str:
    """A sentence that speaks of the command line gives way to the page's own, `page-` and its key in `wording/`."""
    message = found.message(lang)
    for sentence in (phrase(found.code, **found.values), *found.hints):
        if (key := f"page-{sentence.key}") in phrasebook("duelscript.web"):
            message = message.replace(sentence.word(languages()[lang]), words(key, lang, **sentence.values))
    return message


def mistakes(diagnostics: Iterable[Diagnostic], folder: Folder, lang: str) -> list[Answer]:
    """Diagnostics as JSON has them, with the length to mark, and with files named as the page names them."""
    roots = {os.path.join(folder.root, ""), f"{folder.root.as_posix()}/"} if folder.root.name else set()
    shown = []
    for found in diagnostics:
        message = page_message(found, lang)
        for root in roots:
            message = message.replace(root, "")
        place = {"file": folder.name_of(found.place.source.name), "length": found.place.length} if found.place else {}
        shown.append({**found.to_json(lang), **place, "message": message})
    return shown
