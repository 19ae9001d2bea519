"""Says what a correction did to the file, for the terminal and the page alike."""

from typing import Any

from duelscript.fightfile.changes import Change
from duelscript.fightfile.messages import words
from duelscript.i18n.languages import languages


def correction_notes(change: Change, lang: str, *, to_master: bool) -> list[str]:
    """Only the master is shown lines of the file, since they may hold secrets."""
    notes = []
    for key, text in (("taken-back", change.taken_back), ("put-back", change.put_back)):
        if text and to_master:
            notes += [words(key, lang, line=line, shown=True) for line in text.split("\n")]
        elif text:
            notes.append(words(f"{key}-lines" if "\n" in text else key, lang, line="", shown=False))
    if change.amendment and not to_master:
        notes.append(words("amended-unseen", lang))
    elif told := amendment_json(change, lang):
        notes.append(words("amended", lang, number=told["line"], was=told["was"], now=told["now"]))
        notes += [words("now-a-comment", lang, **one) for one in told["set_aside"]]
        notes += [words("now-a-default", lang, **one) for one in told["defaults"]]
    return notes


def amendment_json(change: Change, lang: str) -> dict[str, Any] | None:
    amendment, language = change.amendment, languages()[lang]
    if amendment is None:
        return None
    return {
        "line": amendment.line,
        "was": amendment.was,
        "now": amendment.now,
        "set_aside": [{**one._asdict(), "reason": one.reason.word(language)} for one in amendment.set_aside],
        "defaults": [{"line": one.line, "fighter": one.fighter.word(language)} for one in amendment.defaults],
    }
