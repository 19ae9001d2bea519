"""Every code is worded in every language, documented, and really raised by some input."""

import re
from functools import cache

import pytest

import duelscript
from diagnostics import page
from diagnostics.arena import found_in
from diagnostics.inputs import CASES
from duelscript.i18n.languages import languages
from duelscript.i18n.templates import Gap, split_template

CODES = [code for found in page.codes().values() for code in found]
MARK = re.compile(r"\S +# (?:error|warning):? ([a-z, -]+)$", re.MULTILINE)
MARKED = {
    code: path
    for folder in ("language", "diagnostics/marked")
    for path in sorted((page.ROOT / "tests" / folder).rglob("*.*"))
    if path.suffix in (".rules", ".fight")
    for mark in MARK.findall(path.read_text(encoding="utf-8"))
    for code in mark.split(", ")
}
SENTENCES = [(key, texts) for found in page.wording().values() for key, texts in found.items()]


@cache
def codes_in(path):
    return [found.code for found in found_in(path)]


def test_the_page_is_up_to_date():
    assert page.PAGE.read_text(encoding="utf-8") == page.page(), "Run `python tests/diagnostics/page.py`."


def test_every_code_has_an_input():
    """For a new code, mark a line in `marked/`, or add a case to `inputs.py`."""
    assert sorted(set(CODES) ^ {*CASES, *MARKED}) == []


@pytest.mark.parametrize("code", sorted({*CASES, *MARKED}))
def test_the_input_raises_the_code(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DUELSCRIPT_DEBUG", raising=False)
    try:
        found = CASES[code]() if code in CASES else codes_in(MARKED[code])
    except duelscript.DuelscriptError as error:
        found = [one.code for one in error.diagnostics]
    assert code in found


def test_every_code_that_is_raised_is_worded():
    raised = [given[0] for name, given in page.calls() if name in ("Mistake", "unknown")]
    constant = {node.value for node in raised if isinstance(getattr(node, "value", None), str)}
    assert "table-missing" in constant
    assert constant - set(CODES) == set()


def test_no_sentence_is_worded_twice():
    keys = [key for key, _ in SENTENCES]
    assert sorted(keys) == sorted(set(keys))


@pytest.mark.parametrize("code", list(languages())[1:])
def test_a_translation_has_no_gap_that_the_english_lacks(code):
    def gaps(template):
        return {piece.name for piece in split_template(template) if isinstance(piece, Gap)}

    assert [key for key, texts in SENTENCES if not gaps(texts[code]) <= gaps(texts["en"])] == []
