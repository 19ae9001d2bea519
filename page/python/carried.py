"""Takes in the files that came inside a copy of the page, beside those that the browser already stores."""

import hashlib
import json

from duelscript.web import Refusal
from duelscript.web.service import placing
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.uploads import uploads


def take_in(ask: Ask) -> Answer:
    """Gives the file to open. A hidden receipt names it, so the same copy opened again goes on with that game.

    A game that has since been deleted or renamed comes back only if the copy is opened `afresh`, and not on a reload.
    """
    folder, files = ask.site.folder, dict(uploads(ask))
    receipt = folder.root / f".carried-{hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]}"
    if receipt.exists():
        earlier = json.loads(receipt.read_bytes())
        if earlier in folder.names() or not ask.fields.get("afresh"):
            return {"file": earlier}
    if outside := next((name for name in files if not folder.allows(name)), None):
        raise Refusal(400, "bad-name", name=outside)
    placed = placing.beside_the_others(folder, files)
    placing.put(folder, placed)
    first = placing.first_to_open(placed)
    receipt.write_text(json.dumps(first))
    return {"file": first}
