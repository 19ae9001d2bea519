"""The engine knows no game: no word of the bundled systems stands in its code, wording or grammar."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ENGLISH = """hogwarts schools? spells? spellbooks? hex hexes wands? shields? dodges? fumbles? pupils? wizards? amulets?
techniques? fates? skirmish armou?r stupefy protego incantatem deflex hit.points? saving.throws?"""
RUSSIAN = "хогвартс заклинан палочк волшебн увор[оа][тч] амулет судьб щит хит[ыоа] ученик"
GAME_WORD = re.compile(rf"\b(?:{'|'.join(ENGLISH.split())})\b|\b(?:{'|'.join(RUSSIAN.split())})", re.IGNORECASE)
SUFFIXES = {".py", ".toml", ".lark", ".rules", ".fight", ".json", ".html", ".js", ".css"}


def game_words(text):
    return GAME_WORD.findall(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", text))


def test_the_scan_finds_a_game_word_in_a_name_or_a_sentence():
    assert game_words("def drop_wand(): castSpell  # Заклинание; a spelling") == ["wand", "Spell", "Заклинан"]


@pytest.mark.parametrize("folder", ["dsl", "plugins", "grammar"])
def test_no_game_word_is_in(folder):
    paths = [path for path in (ROOT / folder).rglob("*") if path.suffix in SUFFIXES]
    found = {path.relative_to(ROOT).as_posix(): game_words(path.read_text(encoding="utf-8")) for path in paths}
    assert paths
    assert {name: words for name, words in found.items() if words} == {}
