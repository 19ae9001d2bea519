"""Builds the page that needs no server: `python page/build [FOLDER]` writes `duelscript.html` and `site/` there."""

import hashlib
import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from gather import PAGE, ROOT, gather

WORK = PAGE / "node_modules" / ".cache" / "duelscript"


def run(program: str, *arguments: str | Path) -> None:
    found = shutil.which(program) or sys.exit(f"building the page needs {program}, and there is none on PATH")
    if status := subprocess.run([found, *arguments], cwd=PAGE).returncode:
        sys.exit(status)


def fingerprint(*folders: Path) -> str:
    digest = hashlib.sha256((PAGE / "package.json").read_bytes())
    for path in sorted(path for folder in folders for path in folder.rglob("*") if path.is_file()):
        if "__pycache__" not in path.parts:
            digest.update(bytes(path) + path.read_bytes())
    return digest.hexdigest()


def main(into: Path) -> None:
    run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
    gather(WORK / "gathered")
    # Compiling is most of the build's time, so it is done again only when what goes into it has changed.
    stamp, wanted = WORK / "stamp", fingerprint(WORK / "gathered", PAGE / "build", PAGE / "worker")
    if not stamp.exists() or stamp.read_text() != wanted:
        stamp.unlink(missing_ok=True)
        run("node", "build/precompile.js", WORK)
        stamp.write_text(wanted)
    wording = tomllib.loads((ROOT / "dsl/duelscript/web/wording/offline.toml").read_text(encoding="utf-8"))
    (WORK / "wording.json").write_text(json.dumps(wording), encoding="utf-8")
    run("node", "build/assemble.js", WORK, into)


main(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist")
