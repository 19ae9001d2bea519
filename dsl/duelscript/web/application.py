"""The WSGI application: its addresses, and how an answer is sent."""

import json
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from duelscript import limits
from duelscript.web import assets
from duelscript.web.guarding import Guard
from duelscript.web.service import Service

# The largest file, with room for the escapes of JSON.
LARGEST_REQUEST = limits.FILE_BYTES + 2**20

# A printed page holds users' text. It is escaped, and besides it may run nothing and fetch nothing.
_PAPER_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'; sandbox allow-same-origin allow-modals"
)


def _asset(_: Service, request: Request, name: str = "index.html") -> Response:
    return assets.own_file(request, name)


def _answer(service: Service, request: Request, question: str) -> Response:
    status, answer = service.answer(question, _fields(request))
    return Response(json.dumps(answer), status, mimetype="application/json")


def _fields(request: Request) -> object:
    """Only JSON is taken, which no form on another site can send."""
    try:
        return json.loads(request.get_data()) if request.mimetype == "application/json" else None
    except (ValueError, RecursionError):
        return None


def _paper(service: Service, request: Request, document: str) -> Response:
    status, answer = service.answer("paper", {**request.args.to_dict(), "document": document})
    text, kind = (answer["html"], "text/html") if status == 200 else (answer["message"], "text/plain")
    return Response(text.encode(errors="replace"), status, {"Content-Security-Policy": _PAPER_POLICY}, kind)


_ADDRESSES = Map(
    [
        Rule("/", endpoint=_asset, methods=["GET"]),
        Rule("/static/<path:name>", endpoint=_asset, methods=["GET"]),
        Rule("/api/<question>", endpoint=_answer, methods=["POST"]),
        Rule("/paper/<any(book, cards):document>", endpoint=_paper, methods=["GET"]),
    ],
    merge_slashes=False,
)


def application(service: Service, guard: Guard) -> WSGIApplication:
    def routed(request: Request) -> Response:
        request.max_content_length = LARGEST_REQUEST
        try:
            view, parts = _ADDRESSES.bind_to_environ(request).match()
            response: Response = view(service, request, **parts)
        except HTTPException as error:
            return Response.force_type(error.get_response())
        return response

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return guard.around(routed, Request(environ))(environ, start_response)

    return respond
