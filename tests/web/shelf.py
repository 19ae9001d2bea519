"""A folder with the page's service on it, in this process, and zips as other programs make them."""

import io
import zipfile
from base64 import b64decode, b64encode

from duelscript.web.service import Loader, Service, Site


class Shelf:
    def __init__(self, root, files=()):
        self.root = root
        root.mkdir(exist_ok=True)
        for name, content in dict(files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(as_bytes(content))
        self._service = Service(Site(Loader(root)))

    def ask(self, question, **fields):
        status, answer = self._service.answer(question, fields)
        assert status == 200, answer
        return answer

    def refusal(self, question, **fields):
        """It must leave every file as it was."""
        before = self.files(hidden=True)
        status, answer = self._service.answer(question, fields)
        assert status != 200
        assert self.files(hidden=True) == before
        return answer

    def bring(self, files, **fields):
        return self.ask("bring-in", uploads=uploads(files), **fields)

    def files(self, hidden=False):
        names = (path.relative_to(self.root).as_posix() for path in self.root.rglob("*") if path.is_file())
        return {name: (self.root / name).read_bytes() for name in names if hidden or not name.startswith(".")}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def uploads(files):
    return [{"name": name, "data": b64encode(as_bytes(content)).decode()} for name, content in files.items()]


def zipped(files, encoding=None, method=zipfile.ZIP_DEFLATED):
    """With an `encoding`, the names are written in it and not marked, as Explorer and Finder write them."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            unmarked = self.flag_bits & ~0x800  # Newer Pythons mark every name as UTF-8.
            return (self.filename.encode(encoding), unmarked) if encoding else super()._encodeFilenameFlags()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(Member(name), content, method)
    return packed.getvalue()


def unzipped(answer):
    with zipfile.ZipFile(io.BytesIO(b64decode(answer["data"]))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
