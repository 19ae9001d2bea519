"""Reads and replaces a file so that nothing is lost to a crash, a full disk or another writer."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from duelscript import limits
from duelscript.diagnostics import Mistake
from duelscript.renaming import retried

_PATIENCE_SECONDS = 20


def version_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


class Store:
    """One file. A link is followed, so that it stays a link."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = Path(os.path.realpath(path))

    def read(self) -> bytes:
        try:
            if not self._path.is_file():
                raise Mistake("not-a-file" if self._path.exists() else "file-not-found", name=self.name)
            with self._path.open("rb") as stream:
                return stream.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise Mistake("file-unreadable", name=self.name, cause=error.strerror) from None

    def spare_seed(self) -> str:
        """A seed that nobody else can guess, and that stays the same until the file is changed.

        So a file that has no seed yet shows the same dice to every command, though none of them writes to it.
        """
        try:
            found = self._path.stat()
        except OSError as error:
            raise Mistake("file-unreadable", name=self.name, cause=error.strerror) from None
        return version_of(repr((str(self._path), found.st_ino, found.st_mtime_ns, found.st_ctime_ns)).encode())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps our other processes and threads out. The system frees the lock of a process that is killed."""
        from filelock import FileLock, Timeout  # Slow to import, and only writers need it.

        lock_path = self._beside("lock")
        lock = FileLock(lock_path, timeout=_PATIENCE_SECONDS, poll_interval=0.01)
        try:
            lock.acquire()
        except Timeout:
            raise Mistake("file-busy", name=self.name) from None
        except OSError as error:
            raise self._unwritable(error) from None
        try:
            yield
        finally:
            # Safe while the lock is held: a waiter that wins a deleted file starts again. Windows refuses,
            # and there the library deletes the file itself.
            with suppress(OSError):
                lock_path.unlink()
            lock.release()

    def replace(self, old: bytes, new: bytes) -> None:
        """Call it inside `locked()`. An editor takes no lock, so `old` is compared at the last moment."""
        spare = self._beside("new")

        def swap() -> None:
            if self.read() != old:
                raise Mistake("file-changed", name=self.name)
            os.replace(spare, self._path)

        try:
            if not os.access(self._path, os.W_OK):
                raise Mistake("file-read-only", name=self.name)
            self._write(spare, new)
            retried(swap)
        except OSError as error:
            raise self._unwritable(error) from None
        finally:
            with suppress(OSError):
                spare.unlink(missing_ok=True)
        self._sync_folder()

    def _write(self, spare: Path, data: bytes) -> None:
        original = self._path.stat()
        spare.unlink(missing_ok=True)
        # The file holds secrets, so its copy is private until it has the original's owner and mode.
        with open(spare, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(spare, original.st_uid, original.st_gid)
        with suppress(OSError):
            spare.chmod(stat.S_IMODE(original.st_mode))

    def _sync_folder(self) -> None:
        """Makes the renaming outlast a power cut, on systems that can open a folder."""
        with suppress(OSError):
            folder = os.open(self._path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def _beside(self, suffix: str) -> Path:
        """A hidden name that is short enough however long the file's is."""
        return self._path.with_name(f".duelscript-{version_of(os.fsencode(self._path.name.casefold()))}.{suffix}")

    def _unwritable(self, error: OSError) -> Mistake:
        return Mistake("file-unwritable", name=self.name, cause=error.strerror or error)
