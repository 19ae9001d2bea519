"""Serves the page's own files."""

import gzip
import hashlib
from functools import lru_cache
from pathlib import Path

from werkzeug import Request, Response
from werkzeug.exceptions import NotFound

_OWN = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def own_file(request: Request, name: str) -> Response:
    """The name is looked for among the files, and never made into a path."""
    found = next((path for path in _OWN.rglob("*.*") if path.relative_to(_OWN).as_posix() == name), None)
    if found is None or found.suffix not in _TYPES:
        raise NotFound
    return _sent(request, found)


def _sent(request: Request, path: Path) -> Response:
    packed, tag = _packed(path, path.stat().st_mtime_ns)
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return Response(status=304, headers=headers)
    kind = f"{_TYPES[path.suffix]}; charset=utf-8"
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(packed, content_type=kind, headers={**headers, "Content-Encoding": "gzip"})
    return Response(path.read_bytes(), content_type=kind, headers=headers)


@lru_cache(maxsize=128)
def _packed(path: Path, _changed: int) -> tuple[bytes, str]:
    data = path.read_bytes()
    return gzip.compress(data, compresslevel=3), f'W/"{hashlib.sha256(data).hexdigest()[:20]}"'
