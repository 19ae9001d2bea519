"""Each file in `marked/` draws exactly the diagnostics that it marks, as `# error CODE` or `# warning CODE`."""

import re

import pytest

from diagnostics.arena import FOLDER, found_in

MARK = re.compile(r"\S  # (error|warning) ([a-z, -]+)$")
PROGRAMMERS_WORDS = re.compile(r"\b(?:[A-Z]{2,}_[A-Z_]+|WORD|STRING|NUMBER|REST|None|True|False|Token)\b|\w\(\w+=|['<]")


@pytest.mark.parametrize("path", sorted((FOLDER / "marked").iterdir()), ids=lambda path: path.name)
def test_file_draws_what_it_marks(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marks = [(number, mark) for number, line in lines if (mark := MARK.search(line))]
    expected = [(number, mark[1], code) for number, mark in marks for code in mark[2].split(", ")]
    found = found_in(path)
    assert expected
    assert sorted((one.place.line, one.severity, one.code) for one in found) == sorted(expected)
    for one in found:
        english, russian = one.message("en"), one.message("ru")
        assert not PROGRAMMERS_WORDS.search(re.sub(r"'s\b", "", f"{english} {russian}"))
        assert re.search("[а-я]", russian)
        assert not re.search("[а-я]", english)
