"""Finds the rules and fights among uploaded files and inside zips, under the names that they were meant to have."""

import io
import posixpath
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import PureWindowsPath

from duelscript import limits
from duelscript.diagnostics import Mistake
from duelscript.syntax.decoding import source_from_bytes
from duelscript.web import Refusal
from duelscript.web.service.folder import is_portable
from duelscript.web.service.links import used_by

MOST_BYTES = 50 * 2**20
_MOST_MEMBERS = 20_000
_ENCRYPTED = 0x1
# The other methods unpack a block whole, however large it turns out.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_COPY = r"\s?\(\d{1,3}\)"
_OURS = re.compile(rf"(?P<stem>.+?)(?P<copy>{_COPY})?(?P<suffix>\.rules|\.fight)({_COPY})?(\.txt|\.bin)?", re.I)
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")


@dataclass
class Unpacked:
    """`came_as` has each file's uploaded name, and `passed` the key of the reason for each that is left out."""

    files: dict[str, bytes] = field(default_factory=dict)
    came_as: dict[str, str] = field(default_factory=dict)
    passed: dict[str, str] = field(default_factory=dict)
    has_zip: bool = False


def unpack(uploads: Iterable[tuple[str, bytes]]) -> Unpacked:
    found = Unpacked()
    for name, data in uploads:
        if name.casefold().endswith(".zip"):
            found.has_zip = True
            _unzip(found, name, data)
        elif _is_wanted(found, path := _inside(name, name), len(data)):
            _take(found, path, data, was_downloaded="/" not in path)
    _name_as_used(found)
    return found


def _unzip(found: Unpacked, name: str, data: bytes) -> None:
    try:
        with _opened(data) as archive:
            members = archive.infolist()
            if len(members) > _MOST_MEMBERS:
                raise _too_much()
            for member in members:
                path = _inside(member.filename, name)
                if member.filename.endswith(("/", "\\")) or not _is_wanted(found, path, member.file_size):
                    continue
                if member.flag_bits & _ENCRYPTED:
                    raise Refusal(422, "zip-encrypted", name=name)
                if member.compress_type not in _METHODS:
                    raise Refusal(422, "zip-method", name=name)
                if stat.S_ISLNK(member.external_attr >> 16):
                    found.passed[path] = "passed-other"
                    continue
                with archive.open(member) as stream:
                    _take(found, path, stream.read(limits.FILE_BYTES + 1), was_downloaded=False)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError):
        raise Refusal(422, "zip-damaged", name=name) from None


def _opened(data: bytes) -> zipfile.ZipFile:
    """Neither macOS, which writes names in UTF-8, nor Russian Windows, which uses cp866, marks the encoding."""
    try:
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding="cp866")


def _inside(path: str, upload: str) -> str:
    path = unicodedata.normalize("NFC", path).replace("\\", "/")
    if path.startswith("/") or PureWindowsPath(path).drive or ".." in path.split("/"):
        raise Refusal(422, "path-leaves", name=upload, path=path)
    return posixpath.normpath(path)


def _is_wanted(found: Unpacked, path: str, size: int) -> bool:
    """What a system hides in folders is passed over without a word."""
    parts = path.split("/")
    if any(part.startswith(".") or part.casefold() in _LITTER for part in parts):
        return False
    if not _OURS.fullmatch(parts[-1]):
        is_archive = path.casefold().endswith((*_OTHER_ARCHIVES, ".zip"))
        found.passed[path] = "passed-archive" if is_archive else "passed-other"
    elif not all(map(is_portable, parts)):
        found.passed[path] = "passed-name"
    elif size > limits.FILE_BYTES:
        raise Refusal(413, "file-over-limit", name=path, limit=limits.FILE_BYTES // 2**20)
    elif len(found.files) >= limits.FILES or size + sum(map(len, found.files.values())) > MOST_BYTES:
        raise _too_much()
    else:
        return True
    return False


def _too_much() -> Refusal:
    return Refusal(413, "too-much-inside", files=limits.FILES, size=MOST_BYTES // 2**20)


def _take(found: Unpacked, path: str, data: bytes, *, was_downloaded: bool) -> None:
    try:
        source_from_bytes(path, data)
    except Mistake as mistake:
        found.passed[path] = "passed-office" if mistake.diagnostic.code == "office-document" else "passed-not-text"
        return
    parts = _OURS.fullmatch(path)
    assert parts
    stem, suffix = parts["stem"] + ("" if was_downloaded else parts["copy"] or ""), parts["suffix"]
    names = (f"{stem}{f' {number}' * (number > 1)}{suffix}" for number in count(1))
    name = next(name for name in names if found.files.get(name, data) == data)
    found.files[name], found.came_as[name] = data, path


def _name_as_used(found: Unpacked) -> None:
    """A file that nothing uses takes the name that a `use` line asks for in vain, if it is that name disguised."""
    used = {one for name, data in found.files.items() for one in used_by(name, data)}
    spare = {_likeness(name): name for name in found.files if name not in used}
    for wanted in sorted(used - found.files.keys()):
        is_plain = all(part and not part.startswith(".") and is_portable(part) for part in wanted.split("/"))
        if is_plain and (name := spare.pop(_likeness(wanted), None)):
            moves_folder = posixpath.dirname(name).casefold() != posixpath.dirname(wanted).casefold()
            if not (moves_folder and "/" in name):
                found.files[wanted], found.came_as[wanted] = found.files.pop(name), found.came_as.pop(name)


def _likeness(name: str) -> str:
    """Windows ignores case, messengers turn spaces into underscores, and a file sent alone loses its folder."""
    return re.sub(rf"{_COPY}(?=\.\w+$)", "", posixpath.basename(name)).replace("_", " ").casefold()
