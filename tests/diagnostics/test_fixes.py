"""Whoever does what a hint says is rid of the mistake, and gets no other."""

import re
import shlex
from pathlib import Path

import pytest

from diagnostics import page
from diagnostics.arena import USE, command, diagnostics
from diagnostics.fixes import FIXES, NO_FIX, NO_FIX_PREFIXES, OPEN_FIGHT
from diagnostics.inputs import plugin
from duelscript.cli.printing import Printer
from duelscript.diagnostics import phrase
from duelscript.i18n.languages import languages
from exchange.books import book_of, saved

WRONG = re.compile("‹(.*)›", re.DOTALL)
QUOTED = re.compile("`([^`]*)`")
CAMP = 'use schools\nseed "s"\n' + "".join(f"fighter {name}:\n    hits: 3\n" for name in ("Ann", "Bob", "Cy", "Di"))
GIVEN = (
    f"{CAMP}master: give Wolf's Fang -> Ann\nfight Ann vs Bob\n"
    "fight Cy vs Di:\n    master: hand over Wolf's Fang Ann -> Cy\n"
)
FILES = {
    "own.rules": lambda: b"use schools\namulet Odd Stone\n",
    "day.fight": lambda: (USE + OPEN_FIGHT).encode(),
    "given.fight": GIVEN.encode,
    "cars.xlsx": lambda: saved(book_of(Cast=[("name", "hits"), ("Ann", 3)], Cars=[("name", "text"), ("Van", "red")])),
    "renamed.xlsx": lambda: saved(
        book_of(Cast=[("name", "hits"), ("Ann", 3)], Items=[("name", "text"), ("Van", "red")])
    ),
}


def test_every_hint_has_its_fix_tried_or_offers_none():
    """A diagnostic's own sentence counts as a hint if it builds something to type, as in `{name} = {value}`."""
    codes = {code for found in page.codes().values() for code in found}
    sentences = {key: texts["en"] for found in page.wording().values() for key, texts in found.items()}

    def builds_a_line(text):
        return any("{" in part and not re.fullmatch(r"\{\w+\}", part) for part in QUOTED.findall(text))

    hints = {key for key, text in sentences.items() if key not in codes or builds_a_line(text)}
    tried = {key for key, *_ in FIXES}
    assert sorted(key for key in hints - tried - set(NO_FIX) if not key.startswith(NO_FIX_PREFIXES)) == []
    assert sorted(set(NO_FIX) - (hints - tried)) == []


@pytest.fixture
def found_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # An installed plugin that no file uses yet.
    Path("zz_dice.py").write_text(plugin("dice", "DiceModifier(('zz',), lambda dice: dice.faces)"))
    Path("zz-1.dist-info").mkdir()
    Path("zz-1.dist-info/METADATA").write_text("Name: zz\nVersion: 1\n")
    Path("zz-1.dist-info/entry_points.txt").write_text("[duelscript]\nzz = zz_dice\n")
    monkeypatch.syspath_prepend(tmp_path)

    def found(text):
        if not text.startswith("$"):
            return diagnostics(USE + text)
        line, _, stdin = text.partition("\n")
        reported = []
        for name in FILES.keys() & set(line.split()):
            Path(name).write_bytes(FILES[name]())
        monkeypatch.setattr(Printer, "report", lambda _, more, advice=(): reported.extend([*more, *advice]))
        for words in map(shlex.split, line[1:].split(" ; ")):
            assert command(*words, stdin=stdin).exit_code == 0
        return reported

    return found


@pytest.mark.parametrize(("key", "text", "fix"), FIXES, ids=[key for key, *_ in FIXES])
def test_the_fix_works(found_in, key, text, fix):
    found = found_in(WRONG.sub(r"\1", text))
    sentences = (sentence for one in found for sentence in (phrase(one.code, **one.values), *one.hints))
    hint = next((sentence for sentence in sentences if sentence.key == key), None)
    assert hint, [one.message() for one in found]
    fixes = zip(("en", "ru"), fix if isinstance(fix, tuple) else (fix, fix), strict=True)
    for right in {template.format(*QUOTED.findall(hint.word(languages()[lang]))) for lang, template in fixes}:
        before, _, after = WRONG.split(text)
        assert [one.message() for one in found_in(before + right + after)] == [], right
