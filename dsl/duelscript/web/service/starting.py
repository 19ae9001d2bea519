"""What the page asks before it shows anything: its words, the folder's files, and who is in a file."""

import hashlib
import os
from functools import cache

from duelscript.api.loading import compiled_of
from duelscript.fightfile.reloading import used_files
from duelscript.i18n.languages import ENGLISH, languages, vocabulary
from duelscript.i18n.phrasebook import phrasebook
from duelscript.web import words
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask


@cache
def _wording(lang: str) -> dict[str, str]:
    return {key: sentence.get(lang, sentence[ENGLISH]) for key, sentence in phrasebook("duelscript.web").items()}


def start(ask: Ask) -> Answer:
    """The language is the one chosen on the page, else the flag's, else the browser's."""
    preferred = (tag.partition("-")[0].lower() for tag in ask.texts("preferred"))
    wanted = (ask.fields.get("lang"), ask.site.lang, *preferred, ENGLISH)
    lang = next(code for code in wanted if isinstance(code, str) and code in languages())
    return {
        "lang": lang,
        "languages": [(code, words("language-name", code)) for code in languages()],
        "wording": _wording(lang),
        "folder": hashlib.sha256(os.fsencode(ask.site.folder.root)).hexdigest()[:12],
        "keywords": list(vocabulary("keywords")),
    }


def files(ask: Ask) -> Answer:
    return {"files": ask.site.folder.names()}


def outline(ask: Ask) -> Answer:
    """`version` changes with the file and with any that it uses."""
    with ask.table() as table:
        texts = (table.version, [source.lines for source in used_files(compiled_of(table.game))])
        return {
            "everyone": list(views.fighter_names(table.game, ask.lang).items()),
            "has_fight": bool(table.story.fights),
            "version": hashlib.sha256(ascii(texts).encode()).hexdigest(),
        }


QUESTIONS = {
    "start": start,
    "files": files,
    "outline": outline,
}
