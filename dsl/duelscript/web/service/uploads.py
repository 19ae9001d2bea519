"""Files as they travel between the page and the service: `{name, data}`, with the bytes in base64."""

from base64 import b64decode, b64encode

from duelscript.web import Refusal
from duelscript.web.service.asking import Answer, Ask


def uploads(ask: Ask) -> list[tuple[str, bytes]]:
    listed = ask.fields.get("uploads", [])
    if not isinstance(listed, list) or not all(isinstance(one, dict) for one in listed):
        raise Refusal(400, "bad-request", field="uploads")
    files = [Ask(ask.site, one) for one in listed]
    try:
        return [(one.text("name"), b64decode(one.text("data"), validate=True)) for one in files]
    except ValueError:
        raise Refusal(400, "bad-request", field="data") from None


def download(name: str, data: bytes) -> Answer:
    return {"name": name, "data": b64encode(data).decode()}
