"""Brings files into the folder, and gives them out: alone, as a zip, or as a player's page."""

import io
import posixpath
import zipfile
from collections.abc import Iterable
from pathlib import PurePosixPath

from duelscript import Reader
from duelscript.render.players_page import Sheet, players_page
from duelscript.web import Refusal, words
from duelscript.web.service import placing, views
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.folder import Folder, is_portable
from duelscript.web.service.links import Links, top_folder, used_by
from duelscript.web.service.trash import Trash
from duelscript.web.service.unpacking import Unpacked, unpack
from duelscript.web.service.uploads import download, uploads
from duelscript.web.service.viewing import sound_fight


def bring_in(ask: Ask) -> Answer:
    """If names are taken and `taken` does not say what to do, it gives them as `clashes` and changes nothing."""
    folder, found = ask.site.folder, unpack(uploads(ask))
    choice = ask.one_of("taken", ("ask", "both", "replace"), "ask")
    with placing.one_at_a_time:
        home = _home(ask, found)
        files = {posixpath.join(home, name): data for name, data in found.files.items()}
        if outside := next((name for name in files if not folder.allows(name)), None):
            raise Refusal(400, "bad-name", name=outside)
        clashes = placing.clashes(folder, files)
        if clashes and choice == "ask":
            return {"clashes": clashes}
        replaced = [name for name in clashes if (folder.root / name).is_file()] if choice == "replace" else []
        trash = Trash(folder)
        batch = trash.take(replaced) if replaced else ""
        try:
            placed = placing.beside_the_others(folder, files)
            added = placing.put(folder, placed)
        except Exception:
            trash.restore(batch)
            raise
    lacking = {used for name, data in placed.items() for used in used_by(name, data)} - set(folder.names())
    names = zip(found.files, placed, strict=True)
    return {
        "file": placing.first_to_open(placed),
        "added": added,
        "same": [name for name in placed if name not in added],
        "replaced": replaced,
        "renamed": [(found.came_as[old], new) for old, new in names if posixpath.join(home, found.came_as[old]) != new],
        "passed": [(name, words(why, ask.lang)) for name, why in found.passed.items()],
        "lacking": sorted(lacking),
    }


def _home(ask: Ask, found: Unpacked) -> str:
    """Single files go beside the open one if they are its folder's own files come back, or use one of those."""
    opened, names = ask.fields.get("file"), set(ask.site.folder.names())
    if found.has_zip or not isinstance(opened, str) or opened not in names or any(map(top_folder, found.files)):
        return ""
    home = posixpath.dirname(opened)
    lacking = {used for name, data in found.files.items() for used in used_by(name, data)} - found.files.keys()

    def is_there(name: str) -> bool:
        return posixpath.normpath(posixpath.join(home, name)) in names

    return home if all(map(is_there, found.files)) or any(map(is_there, lacking)) else ""


def take_out(ask: Ask) -> Answer:
    folder = ask.site.folder
    match ask.one_of("what", ("file", "game", "everything")):
        case "file":
            return download(ask.path.name, folder.read(ask.text("file")))
        case "game":
            return download(f"{_title(ask)}.zip", _zipped(folder, _whole_game(ask)))
    return download("duelscript.zip", _zipped(folder, folder.names()))


def game_files(ask: Ask) -> Answer:
    return {"title": _title(ask), "files": [download(name, ask.site.folder.read(name)) for name in _whole_game(ask)]}


def _whole_game(ask: Ask) -> list[str]:
    links = Links(ask.site.folder)
    return links.with_used(links.game(ask.site.folder.name_of(ask.path)))


def _title(ask: Ask) -> str:
    return top_folder(ask.text("file")) or PurePosixPath(ask.text("file")).stem


def _zipped(folder: Folder, names: Iterable[str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(folder.existing(name), name)
    return packed.getvalue()


def players_copy(ask: Ask) -> Answer:
    """The reader is the players or one fighter, and never the master."""
    reader, lang = ask.reader, ask.lang
    if reader is Reader.MASTER:
        raise Refusal(400, "bad-request", field="reader")
    with ask.table() as table:
        fight = sound_fight(table)
        cards = views.cards(fight, lang, reader).values() if fight else ()
        page = players_page(table.story, lang, reader, [Sheet(card.shown, card.sheet) for card in cards])
        names = views.fighter_names(table.game, lang)
    whose = names.get(reader, reader) if isinstance(reader, str) else words("copy-for-players", lang)
    name = f"{_title(ask)} - {whose}"
    return download(f"{name if is_portable(name) else 'duelscript'}.html", page.encode(errors="replace"))


QUESTIONS = {
    "bring-in": bring_in,
    "take-out": take_out,
    "game-files": game_files,
    "players-copy": players_copy,
}
