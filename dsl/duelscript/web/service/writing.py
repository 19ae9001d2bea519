"""Answers the Write pane: reads, checks and saves files."""

import os
from itertools import count
from pathlib import Path, PurePosixPath

from duelscript import DuelscriptError, Game
from duelscript.render.paper import documents
from duelscript.web import Refusal, words
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask, mistakes
from duelscript.web.service.tables import stale_refused
from duelscript.web.service.uses import user_of


def read(ask: Ask) -> Answer:
    table = ask.site.loader.table(ask.path)
    return {"text": table.text, "version": table.version}


def check(ask: Ask) -> Answer:
    """The mistakes of the text as typed. If it loads, also its tables' chances and its system's words."""
    path, text, loader = ask.path, ask.text("text"), ask.site.loader
    user = user_of(path, text, ask.site.folder)
    try:
        game = loader.game_with(user, path, text) if user else loader.game(path, text)
    except DuelscriptError as error:
        return {"diagnostics": mistakes(error.diagnostics, ask.site.folder, ask.lang), "entries": None, "words": None}
    return {
        "diagnostics": mistakes(game.warnings if user else game.check(), ask.site.folder, ask.lang),
        "entries": _entries(game, path, ask.lang),
        "words": views.system_words(game),
    }


def _entries(game: Game, path: Path, lang: str) -> list[Answer]:
    return [
        {
            "name": table.entry,
            "kind": table.kind,
            "line": table.place.line,
            "dice": table.dice,
            "cases": table.cases,
            "tiers": [{**tier._asdict(), "chances": list(map(float, tier.chances))} for tier in table.tiers],
        }
        for table in documents.tables(game, lang)
        if Path(table.place.source.name) == path
    ]


def save(ask: Ask) -> Answer:
    name = ask.text("file")
    if ask.site.folder.allows(name) and not os.path.lexists(ask.site.folder.root / name):
        raise Refusal(409, "stale")
    table = ask.site.loader.table(ask.path)
    with stale_refused():
        table.save(ask.text("text"), ask.text("version"))
    return {"version": table.version}


def save_copy(ask: Ask) -> Answer:
    """Keeps text that could not be saved in a new file beside the old one."""
    folder, old, text = ask.site.folder, PurePosixPath(ask.text("file")), ask.text("text")
    if not folder.allows(str(old)):
        raise Refusal(404, "no-such-file", name=old)
    names = (str(old.with_stem(f"{old.stem} ({words('copy-suffix', ask.lang)} {number})")) for number in count(1))
    name = next(name for name in names if not os.path.lexists(folder.root / name))
    folder.create(name, text)
    return {"file": name}


QUESTIONS = {
    "read": read,
    "check": check,
    "save": save,
    "save-copy": save_copy,
}
