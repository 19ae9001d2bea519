"""Takes in the files that came inside a copy of the page, beside those that the browser already stores."""

import base64
import hashlib
import json
from itertools import count
from pathlib import Path

from duelscript.web import Refusal
from duelscript.web.service.asking import Answer, Ask


def take_in(ask: Ask) -> Answer:
    """Gives the files' names here. A hidden receipt holds them, so the same copy opened again adds nothing."""
    root, listed = ask.site.folder.root, ask.lists_of_texts("files")
    receipt = root / f".carried-{hashlib.sha256(json.dumps(sorted(listed)).encode()).hexdigest()[:16]}"
    earlier = json.loads(receipt.read_bytes()) if receipt.exists() else []
    if kept := [name for name in earlier if (root / name).is_file()]:
        return {"files": kept}
    if bad := [name for name, _ in listed if not ask.site.folder.allows(name)]:
        raise Refusal(400, "bad-name", name=bad[0])
    files = {name: base64.b64decode(data) for name, data in listed}
    if not all(_fits(root / name, data) for name, data in files.items()):
        files = _moved_aside(files, root)
    for name, data in files.items():
        if not (root / name).exists():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
    receipt.write_text(json.dumps(list(files)))
    return {"files": list(files)}


def _fits(path: Path, data: bytes) -> bool:
    if path.exists():
        return path.is_file() and path.read_bytes() == data
    return not any(parent.is_file() for parent in path.parents)


def _moved_aside(files: dict[str, bytes], root: Path) -> dict[str, bytes]:
    """All go into one new folder, so that their `use` lines still find each other."""
    first = Path(next(iter(files)))
    shared = f"{first.parts[0]}/"
    title, prefix = (first.parts[0], shared) if all(name.startswith(shared) for name in files) else (first.stem, "")
    folder = next(name for number in count(2) if not (root / (name := f"{title}-{number}")).exists())
    return {f"{folder}/{name.removeprefix(prefix)}": data for name, data in files.items()}
