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
from duelscript.web.service.uses import Uses


def read(ask: Ask) -> Answer:
    table = ask.site.loader.table(ask.path)
    return {"text": table.text, "version": table.version}


def check(ask: Ask) -> Answer:
    """The mistakes of the text as typed. If it loads, also its tables' chances, its system's words and its users."""
    path, text, loader, folder = ask.path, ask.text("text"), ask.site.loader, ask.site.folder
    uses = Uses(folder, path, text)
    stand_in = uses.stand_in()
    try:
        game = loader.game_with(stand_in, path, text) if stand_in else loader.game(path, text)
    except DuelscriptError as error:
        return {"diagnostics": mistakes(error.diagnostics, folder, ask.lang), "entries": None, "words": None}
    return {
        "diagnostics": mistakes(game.warnings if stand_in else game.check(), folder, ask.lang),
        "entries": _entries(game, path, ask.lang),
        "words": views.system_words(game),
        "users": [folder.name_of(one) for one in uses.users() if uses.has_system(one)],
    }


def check_user(ask: Ask) -> Answer:
    """The errors that the file `user` would have, if the file that is asked about had the text as typed."""
    user = ask.site.folder.existing(ask.text("user"))
    try:
        found = ask.site.loader.game_with(user, ask.path, ask.text("text")).check()
    except DuelscriptError as error:
        found = error.diagnostics
    return {"diagnostics": mistakes((one for one in found if one.severity == "error"), ask.site.folder, ask.lang)}


def _entries(game: Game, path: Path, lang: str) -> list[Answer]:
    return [
        {
            "name": table.entry,
            "kind": table.kind,
            "line": table.place.line,
            "dice": table.dice,
            "cases": table.cases,
            "usual_case": table.usual_case,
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
    """Keeps text that could not be saved in a new file beside the old one. Asking twice makes one copy."""
    folder, old, text = ask.site.folder, PurePosixPath(ask.text("file")), ask.text("text")
    if not folder.allows(str(old)):
        raise Refusal(404, "no-such-file", name=old)
    names = (str(old.with_stem(f"{old.stem} ({words('copy-suffix', ask.lang)} {number})")) for number in count(1))
    for name in names:
        path = folder.root / name
        if not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            folder.create(name, text)
        elif not (folder.allows(name) and path.is_file() and path.read_bytes() == text.encode(errors="replace")):
            continue
        break
    return {"file": name}


QUESTIONS = {
    "read": read,
    "check": check,
    "check-user": check_user,
    "save": save,
    "save-copy": save_copy,
}
