"""Runs inside Pyodide while the page is built, and does ahead what would otherwise be done at each start."""

import importlib
import json
import os
import py_compile
import sys
import zipfile
from pathlib import Path
from typing import Any

PACKAGES = Path("/app/packages")
# Parts of the standard library that serve a programmer or a network. Any that is imported all the same stays.
_TOOLS = ("_pyrepl/", "bdb", "doctest", "multiprocessing/", "pdb", "pickletools", "pydoc", "unittest/", "xmlrpc/")
# Large libraries that no start needs. They stay as source, which is smaller, and are compiled when first used.
_SELDOM_USED = ("openpyxl", "et_xmlfile")


def compile_in_place(source: Path, *, lean: bool = True) -> None:
    """Lean code has neither docstrings nor assertions."""
    target, undated = str(source.with_suffix(".pyc")), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), target, doraise=True, optimize=2 if lean else 0, invalidation_mode=undated)
    source.unlink()


def compile_ours() -> None:
    for source in [*PACKAGES.glob("duelscript*/**/*.py"), *PACKAGES.glob("*.py")]:
        compile_in_place(source, lean=False)
    # The caches of syntax trees are stamped with these times, and the worker unpacks every file with the same one.
    for path in PACKAGES.rglob("*"):
        os.utime(path, (0, 0))
    sys.path_importer_cache.clear()


def ask(question: str, **fields: object) -> Any:
    import resident

    status, answer = json.loads(resident.answer(question, json.dumps(fields)))
    if status != 200:
        raise RuntimeError(f"{question} {fields} failed in Pyodide: {answer}")
    return answer


def rehearse() -> None:
    """Starts a game of each system, which fills the caches, and shows that the service runs here."""
    for lang, _ in ask("start")["languages"]:
        ask("start", lang=lang)
        systems = [name for name, _ in ask("templates")["templates"] if name.startswith("system:")]
        for number, template in enumerate(systems):
            ask("new", template=template, name=f"{lang}{number}", lang=lang)
    for file in ask("files")["files"]:
        if file.endswith(".fight"):
            ask("fight", file=file, lang="ru")


def import_everything() -> None:
    """The build fails if Pyodide cannot import something that the service may come to need."""
    for name in Path("/imports.txt").read_text().split():
        importlib.import_module(name)


def compile_imported(library: Path) -> None:
    """Of other people's code, only what was imported is compiled, since source is smaller."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for source in list(PACKAGES.rglob("*.py")):
        if str(source) in imported and source.relative_to(PACKAGES).parts[0] not in _SELDOM_USED:
            compile_in_place(source)
    # What is compiled is left uncompressed here: it is quicker to import, and the whole is compressed later.
    with zipfile.ZipFile(library) as old, zipfile.ZipFile("/stdlib.zip", "w") as new:
        for name in old.namelist():
            if f"{library}/{name}" in imported and name.endswith(".py"):
                source = Path("/stdlib", name)
                source.parent.mkdir(parents=True, exist_ok=True)
                source.write_bytes(old.read(name))
                compile_in_place(source)
                new.writestr(zipfile.ZipInfo(f"{name}c"), source.with_suffix(".pyc").read_bytes())
            elif not name.startswith(_TOOLS):
                new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)


compile_ours()
rehearse()
import_everything()
compile_imported(next(Path("/lib").glob("python*.zip")))
Path("/python-licence.txt").write_text(f"==== Python {sys.version.split()[0]} ====\n\n{sys.copyright}")
