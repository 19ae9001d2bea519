"""Answers the box that takes a pasted list or a spreadsheet: a preview, and then the adding."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from duelscript import Diagnostic, DuelscriptError, Game
from duelscript.diagnostics import Mistake, Source, error_boundary
from duelscript.exchange.adding import TAKEN, Addition
from duelscript.exchange.breakage import first_error
from duelscript.exchange.games import workbook
from duelscript.exchange.pasting import Choices, Reading, read_into
from duelscript.exchange.updating import Update
from duelscript.exchange.workbooks import Workbook, is_a_workbook, read_workbook
from duelscript.fightfile import FightFile
from duelscript.i18n.languages import languages
from duelscript.syntax.decoding import source_from_bytes
from duelscript.web import Refusal
from duelscript.web.service.asking import Answer, Ask, mistakes
from duelscript.web.service.import_preview import WAYS, shown
from duelscript.web.service.links import Links
from duelscript.web.service.tables import stale_refused
from duelscript.web.service.uploads import download, uploads
from duelscript.web.service.uses import Uses

# What another file of the game may mend.
_UNDECLARED = ("unknown-entry", "unknown-tactic", "unknown-fighter", "unknown-name", "unknown-effect")


class _Plan(NamedTuple):
    draft: Addition
    reading: Reading
    table: FightFile
    text: str


def preview(ask: Ask) -> Answer:
    draft, reading, table, text = _plan(ask)
    return {
        **shown(ask, draft, reading),
        "breaks": _broken_by(ask, table, text),
        "target": ask.site.folder.name_of(table.path),
        "version": table.version,
    }


def add(ask: Ask) -> Answer:
    """`version` is the preview's, so a request that comes twice adds nothing twice."""
    draft, _, table, text = _plan(ask)
    with stale_refused():
        table.save(text, ask.text("version"))
    names = [one.names[0] for one in draft.declarations if one.state in ("added", "changed")]
    return {"target": ask.site.folder.name_of(table.path), "names": names}


def _plan(ask: Ask) -> _Plan:
    """The entries go to the file of rules that the open fight uses, unless more of them work in the fight's own."""
    source, plans = _source(ask), list[_Plan]()
    if ask.one_of("taken", WAYS, WAYS[0]) == "update":
        with error_boundary():
            return max((_update(ask, path, source) for path in _updatable(ask)), key=lambda one: one[0])[1]
    with error_boundary():
        for path in _targets(ask):
            table = ask.site.loader.table(path)
            game = _game(ask, path, path, table.text) if path == ask.path else _kept_game(ask, ask.path)
            taken = next(one for one in TAKEN if one == ask.one_of("taken", TAKEN, TAKEN[0]))
            draft = Addition(game, languages()[game.language or ask.lang], taken, _games_that_use(ask, path))
            reading = read_into(draft, source, _choices(ask))
            text = draft.merged(table.text, path.as_posix(), partial(_game, ask, path, path))
            plans.append(_Plan(draft, reading, table, text))
            if not any(found.code in _UNDECLARED for one in draft.declarations for found in one.diagnostics):
                break
    return min(plans, key=_flawed)


def _update(ask: Ask, path: Path, source: Source | Workbook) -> tuple[int, _Plan]:
    """With the number of the data's rows that the file has. After a mistake, the plan changes nothing."""
    table, load = ask.site.loader.table(path), partial(_game, ask, path, path)
    game = load(table.text)
    draft = Update(game, languages()[game.language or ask.lang])
    reading = read_into(draft, source, _choices(ask))
    try:
        text = draft.merged(table.text, path.as_posix(), load)
    except DuelscriptError as error:
        text, draft.declarations = table.text, []
        for found in error.diagnostics:
            draft.report.add(found)
    return draft.matched, _Plan(draft, reading, table, text)


def _updatable(ask: Ask) -> list[Path]:
    """The open file and those that it uses. The likeliest come first."""
    folder = ask.site.folder
    used = map(folder.existing, Links(folder).with_used([folder.name_of(ask.path)]))
    return list(dict.fromkeys([*_targets(ask), *used]))


def _kept_game(ask: Ask, path: Path) -> Game:
    with ask.site.tables.at(path) as table:
        return table.game


def _games_that_use(ask: Ask, path: Path) -> Iterator[Game]:
    folder = ask.site.folder
    for user in Links(folder).users([folder.name_of(path)]):
        with suppress(DuelscriptError):
            yield _kept_game(ask, folder.existing(user))


def _flawed(plan: _Plan) -> int:
    return sum(one.state == "flawed" for one in plan.draft.declarations)


def _source(ask: Ask) -> Source | Workbook:
    """A word processor copies a line break inside a paragraph as a vertical tab."""
    name, data = next(iter(uploads(ask)), ("", ask.text("text", "").replace("\v", "\n").encode(errors="replace")))
    if is_a_workbook(name, data):
        try:
            return read_workbook(name, data)
        except Mistake as mistake:
            raise Refusal(422, "import-workbook", name=name, cause=mistake.diagnostic.message(ask.lang)) from None
    try:
        source = source_from_bytes(name, data)
    except Mistake as mistake:
        found = mistake.diagnostic
        raise Refusal(422, f"import-{found.code}", **found.values, name=name, line=found.line) from None
    if not any(map(str.strip, source.lines)):
        raise Refusal(422, "import-empty-file" if name else "import-empty", name=name)
    return source


def _choices(ask: Ask) -> Choices:
    chosen = {at: holds for at, holds in enumerate(ask.texts("columns")) if holds}
    return Choices(ask.text("kind", "") or None, ask.text("like", "") or None, chosen, ask.text("sheet", "") or None)


def _is_fight(path: Path) -> bool:
    return path.suffix.casefold() == ".fight"


def _targets(ask: Ask) -> Iterator[Path]:
    folder = ask.site.folder
    if _is_fight(ask.path):
        links = Links(folder)
        used = [name for name in links.uses.get(folder.name_of(ask.path), ()) if name in links.uses]
        yield from [folder.existing(name) for name in used if name.casefold().endswith(".rules")][-1:]
    yield ask.path


def _game(ask: Ask, viewed: Path, path: Path, text: str) -> Game:
    """The `viewed` file as it would be if the one at `path` had that text."""
    loader = ask.site.loader
    user = Uses(ask.site.folder, path, text).stand_in() if viewed == path else viewed
    return loader.game_with(user, path, text) if user else loader.game(path, text)


def _broken_by(ask: Ask, table: FightFile, text: str) -> list[Answer]:
    """The files that play now and would not afterwards, each with its first error."""
    if text == table.text:
        return []
    folder, broken = ask.site.folder, []
    name = folder.name_of(table.path)
    # The file itself has just been loaded, and needs another look only if it has a story.
    for user in (*[name] * _is_fight(table.path), *Links(folder).users([name])):
        path = folder.existing(user)
        if (error := _first_error(ask, path, table.path, text)) and not _first_error(ask, path, table.path, table.text):
            broken.append({"file": user, "message": mistakes([error], folder, ask.lang)[0]["message"]})
    return broken


def _first_error(ask: Ask, viewed: Path, path: Path, text: str) -> Diagnostic | None:
    return first_error(partial(_game, ask, viewed, path, text))


def save_workbook(ask: Ask) -> Answer:
    """The entries, fighters and tactics of the open file, and of those that it uses."""
    with error_boundary():
        game = _game(ask, ask.path, ask.path, ask.site.loader.table(ask.path).text)
    return download(f"{ask.path.stem}.xlsx", workbook(game, game.language or ask.lang))


QUESTIONS = {
    "import-preview": preview,
    "import-add": add,
    "export-workbook": save_workbook,
}
