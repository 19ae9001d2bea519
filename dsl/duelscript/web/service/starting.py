"""What the page asks before it shows anything: its words, the folder's files, and who is in a file."""

import hashlib
import os
from functools import cache

from duelscript.i18n.languages import ENGLISH, languages, vocabulary
from duelscript.i18n.phrasebook import phrasebook
from duelscript.model.story import Auto, Fight
from duelscript.web import words
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.uses import Uses, weighed_game, whole_table, whole_version
from duelscript.web.service.viewing import fight_summary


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


def fights(ask: Ask) -> Answer:
    """The fight files that use this file."""
    folder = ask.site.folder
    return {"files": [folder.name_of(one) for one in Uses(folder, ask.path).users() if one.suffix.lower() == ".fight"]}


def outline(ask: Ask) -> Answer:
    """`through` names the file's stand-in. `verdict` is of the fight in hand, and `played_out` tells of its `auto`.

    `fights` has that fight and the open ones.
    """
    with whole_table(ask) as table:
        fight = None if table.story.failed else table.fight
        verdicts = [one for one in fight.events() if one.type == "verdict"] if fight and not fight.waiting else []
        written = [part for part in weighed_game(ask, table).story.parts if isinstance(part, Fight)]
        fights = table.story.fights if fight else []
        return {
            "everyone": list(views.fighter_names(table.game, ask.lang).items()),
            "has_fight": bool(written),
            "fight": fight and fight._outcome.number,
            "fights": [fight_summary(one, ask.lang) for one in fights if one is fight or one in table.open_fights],
            "verdict": verdicts[-1].text(ask.lang) if verdicts else None,
            "played_out": bool(written) and any(isinstance(line.form, Auto) for line in written[-1].lines),
            "through": None if table.path == ask.path else ask.site.folder.name_of(table.path),
            "version": whole_version(table),
        }


QUESTIONS = {
    "start": start,
    "files": files,
    "fights": fights,
    "outline": outline,
}
