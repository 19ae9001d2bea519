"""The built page as a test sees it: a folder on disk is kept level with what each browser stores."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from filelock import FileLock

from duelscript.web.service import Loader, Service, Site
from web.serving import Reply

PAGE = Path(__file__).parents[2] / "page"

# Written apart from the page's own code, so it also holds every version of the page to one layout of the database.
_EXCHANGE = """async (changes) => {
    const outcome = (request) => new Promise((resolve, reject) => {
        request.onsuccess = request.oncomplete = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
    const opening = indexedDB.open("duelscript");
    opening.onupgradeneeded = () => ["files", "notes"].forEach((name) => opening.result.createObjectStore(name));
    const database = await outcome(opening);
    const transaction = database.transaction(["files", "notes"], "readwrite");
    const files = transaction.objectStore("files");
    for (const [name, hex] of changes) {
        const marks = { time: Date.now() - 1, inode: Math.random() * 2e9 >>> 0 };
        if (hex === null) files.delete(name);
        else files.put({ bytes: Uint8Array.fromHex(hex), ...marks }, name);
        transaction.objectStore("notes").put(String(Math.random()), "revision");
    }
    const [names, contents] = [files.getAllKeys(), files.getAll()];
    await outcome(transaction);
    database.close();
    return names.result.map((name, at) => [name, contents.result[at].bytes.toHex()]);
}"""


def build(into: Path) -> Path:
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("the tests of the built page were skipped: there is no Node.js or no npm on PATH")
    (PAGE / "node_modules").mkdir(exist_ok=True)
    with FileLock(PAGE / "node_modules" / ".building"):
        subprocess.run([sys.executable, PAGE / "build", into], check=True)
    (into / "blank.html").write_text("<!doctype html><title>blank</title>")
    return into


def stored(page, changes=()) -> dict[str, bytes]:
    """The files that this page's browser stores, after those changes."""
    sent = [(name, None if data is None else data.hex()) for name, data in dict(changes).items()]
    return {name: bytes.fromhex(data) for name, data in page.evaluate(_EXCHANGE, sent)}


def _differences(before, after) -> dict[str, bytes | None]:
    return {name: after.get(name) for name in before.keys() | after.keys() if before.get(name) != after.get(name)}


@dataclass
class Stored:
    """Stands where `Served` does. `ask` is answered outside the browser, as if from another tab."""

    folder: Path
    built: Path
    _seen: dict = field(default_factory=dict)

    @property
    def link(self) -> str:
        return (self.built / "duelscript.html").as_uri()

    def join(self, context) -> None:
        """Chromium gives all local files one storage, so an empty page can reach it."""
        window = context.new_page()
        window.goto((self.built / "blank.html").as_uri())
        self._seen[window] = {}
        self.sync()

    def sync(self) -> None:
        windows = [window for window in self._seen if not window.is_closed()]
        for window in windows:
            now = stored(window)
            for name, data in _differences(self._seen[window], now).items():
                self._put(self.folder / name, data)
            self._seen[window] = now
        paths = filter(Path.is_file, self.folder.rglob("*"))
        on_disk = {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}
        for window in windows:
            if changes := _differences(self._seen[window], on_disk):
                stored(window, changes)
                self._seen[window] = on_disk

    def ask(self, question: str, **fields: object) -> Reply:
        self.sync()
        status, answer = Service(Site(Loader(self.folder))).answer(question, json.loads(json.dumps(fields)))
        self.sync()
        return Reply(status, {}, json.dumps(answer).encode())

    @staticmethod
    def _put(path: Path, data: bytes | None) -> None:
        if data is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
