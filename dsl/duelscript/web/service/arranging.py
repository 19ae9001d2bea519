"""Renames, deletes and puts back files and games."""

import posixpath
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import PurePosixPath

from duelscript import renaming
from duelscript.diagnostics import error_boundary
from duelscript.fightfile.store import Store
from duelscript.web import Refusal
from duelscript.web.service import placing
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.folder import Folder
from duelscript.web.service.links import Links, following, top_folder
from duelscript.web.service.trash import Trash


def belonging(ask: Ask) -> Answer:
    """The open file and its game: the `files` of each, and the other files that need them."""
    name, links = ask.site.folder.name_of(ask.path), Links(ask.site.folder)
    game = links.game(name)
    return {
        "file": {"name": PurePosixPath(name).stem, "files": [name], "users": links.users([name])},
        "game": {"name": top_folder(name), "files": game, "users": links.users(game)},
    }


def rename(ask: Ask) -> Answer:
    """Gives the file's new name. The `use` lines of the other files follow."""
    folder, file, name = ask.site.folder, ask.text("file"), ask.text("name").strip()
    old, top = PurePosixPath(file), top_folder(file)
    is_game = ask.one_of("what", ("file", "game")) == "game"
    if not is_game and name.casefold().endswith(old.suffix.casefold()):
        name = name[: -len(old.suffix)]

    def renamed(one: str) -> str:
        return (
            f"{name}/{one.partition('/')[2]}" if is_game else posixpath.join(posixpath.dirname(one), name + old.suffix)
        )

    if not name or "/" in name or name.endswith(".") or (is_game and not top) or not folder.allows(renamed(file)):
        raise Refusal(400, "bad-name", name=name)
    with placing.one_at_a_time:
        links = Links(folder)
        is_done = renamed(file) in links.names and (file not in links.names or file == renamed(file))
        if not is_done:
            folder.existing(file)
            if is_game and not _differs_in_case(folder, str(top), name):
                folder.new_folder(name)
            _move(folder, links, {one: renamed(one) for one in (links.game(file) if is_game else [file])})
            if is_game and _differs_in_case(folder, str(top), name):
                renaming.rename(folder.root / str(top), folder.root / name)
    return {"file": renamed(file)}


def _differs_in_case(folder: Folder, old: str, new: str) -> bool:
    """True only on a disk that ignores case, where the new name seems to be taken by the thing itself."""
    paths = folder.root / old, folder.root / new
    return old.casefold() == new.casefold() and all(one.exists() for one in paths) and paths[0].samefile(paths[1])


def _move(folder: Folder, links: Links, moves: Mapping[str, str]) -> None:
    """All of it or none."""
    for old, new in moves.items():
        if not _differs_in_case(folder, old, new):
            folder.vacant(new)
    touched = [name for name, used in links.uses.items() if used and (name in moves or moves.keys() & set(used))]
    with ExitStack() as undoing:
        for name in touched:
            data = folder.read(name)
            if (mended := following(name, data, moves)) != data:
                _replace(folder, name, data, mended)
                undoing.callback(_replace, folder, name, mended, data)
        for old, new in moves.items():
            undoing.callback(folder.prune, new)
            (folder.root / new).parent.mkdir(parents=True, exist_ok=True)
            renaming.rename(folder.root / old, folder.root / new)
            undoing.callback(renaming.rename, folder.root / new, folder.root / old)
        undoing.pop_all()
    for old in moves:
        folder.prune(old)


def _replace(folder: Folder, name: str, old: bytes, new: bytes) -> None:
    store = Store(folder.root / name)
    with error_boundary(), store.locked():
        store.replace(old, new)


def delete(ask: Ask) -> Answer:
    """Takes the `names` that the user was shown. `batch` is null if they have all gone already."""
    folder = ask.site.folder
    with placing.one_at_a_time:
        names = [name for name in dict.fromkeys(ask.texts("names")) if not folder.allows(name) or folder.is_taken(name)]
        return {"batch": Trash(folder).take(names) if names else None}


def deleted(ask: Ask) -> Answer:
    return {"batches": [{"batch": batch, "files": names} for batch, names in Trash(ask.site.folder).batches().items()]}


def restore(ask: Ask) -> Answer:
    with placing.one_at_a_time:
        names = Trash(ask.site.folder).restore(ask.text("batch"))
    return {"files": names, "file": placing.first_to_open(names)}


QUESTIONS = {
    "belonging": belonging,
    "rename": rename,
    "delete": delete,
    "deleted": deleted,
    "restore": restore,
}
