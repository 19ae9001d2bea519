"""Plays the small systems in this folder, each of which pins one statement of the system language's reference.

A file checks itself with `expect` and `refused`. Comments state what those cannot:

    … # error: CODE               This line draws that diagnostic (or `# warning: CODE`). No other line may draw one
    # reason: TEXT                A diagnostic contains the text
    # log: LINE                   The English log has these lines, in this order (`# log ru:` for the Russian one)
    # unsaid: TEXT                No line of the log contains the text
    # seen by Ann, Bob: TEXT      Besides the master, just they see the line with the text (or `all`, or `master`)
    # because ONE + TWO: LINE     The texts of the clauses behind that line
    # moves: ONE | TWO            What is legal where the last fight stops
"""

import re
from pathlib import Path

import pytest

import duelscript

HERE = Path(__file__).parent
FILES = sorted(HERE.rglob("*.fight"))
DIAGNOSTIC = re.compile(r"\S\s+# (error|warning): ([a-z-]+)$")
CLAIM = re.compile(r"# (reason|log|unsaid|seen by|because|moves)(?: ([^:]+))?: (.+)")


def told(path):
    """The story, if the file gets as far as one, and every diagnostic."""
    try:
        story = duelscript.load(path).run("x", raises=False)
    except duelscript.DuelscriptError as error:
        return None, error.diagnostics
    return story, story.diagnostics


def check_claim(story, sort, detail, text):
    events = story.events()
    if sort == "unsaid":
        assert [event.text() for event in events if text in event.text()] == []
    elif sort == "seen by":
        readers = {"all": None, "master": ()}.get(detail, tuple(detail.split(", ")))
        assert [event.only_to for event in events if text in event.text()] == [readers]
    elif sort == "because":
        (event,) = (event for event in events if event.text() == text)
        assert [clause["text"] for clause in event.to_json()["clauses"]] == detail.split(" + ")
    elif sort == "moves":
        assert list(story.fights[-1].waiting.moves()) == text.split(" | ")


def check_log(story, lang, wanted):
    log = [event.text(lang) for event in story.events()]
    rest = iter(log)
    for line in wanted:
        assert line in rest, "\n".join(log)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(HERE).as_posix())
def test_file_does_what_it_states(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    marked = {(number, *found.groups()) for number, line in enumerate(lines, 1) if (found := DIAGNOSTIC.search(line))}
    claims = [found.groups() for found in map(CLAIM.fullmatch, lines) if found]
    story, diagnostics = told(path)

    messages = "\n".join(f"{found.place.line}: {found.message()}" for found in diagnostics)
    assert {(found.place.line, found.severity, found.code) for found in diagnostics} == marked, messages
    for sort, detail, text in claims:
        if sort == "reason":
            assert text in messages
        else:
            check_claim(story, sort, detail, text)
    for lang in {detail for sort, detail, _ in claims if sort == "log"}:
        check_log(story, lang or "en", [text for sort, detail, text in claims if (sort, detail) == ("log", lang)])
