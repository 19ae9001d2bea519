"""A player is told of their own typo, and the hint names nothing that they may not know."""

import pytest

from render.readers import duelscript

GAME = """\
use schools
attack Doom Ray:
    school: Sun
    level: 4
attack Own Ray:
    school: Sun
    level: 1
fighter Ann:
    hits: 5
    attacks: Sun 1, Own Ray
fighter Bob:
    hits: 5
    attacks: Doom Ray
fight Ann vs Bob:
"""


def complaint(tmp_path, flag, line, text=GAME, reader="Ann"):
    (tmp_path / "a.fight").write_text(text, encoding="utf-8")
    result = duelscript("play", tmp_path / "a.fight", "--as", reader, flag, line)
    assert result.exit_code == 1
    return result.stderr


@pytest.mark.parametrize("flag", ["--move", "--post"])
@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Ann: atack Sun 1", "Did you mean `attack`?"),
        ("Ann: attack Own Rey", "Did you mean `Own Ray`?"),
        ("Ann: attack Sun 1 -> Bbo", "Did you mean `Bob`?"),
        ("Ann: attack Sun 1 [1", "`]` should come next"),
        ("Ann: атака Солнце 9", "There is no `Солнце 9`"),
    ],
)
def test_a_typo_is_told(tmp_path, flag, line, said):
    assert said in complaint(tmp_path, flag, line)


@pytest.mark.parametrize("line", ["Ann: attack Doom Rey", "Ann: attack Dom Ray", "Ann: attack Вщщь Кфн"])
def test_the_hint_keeps_anothers_secret(tmp_path, line):
    assert "Doom Ray" in complaint(tmp_path, "--move", line, reader="master")
    said = complaint(tmp_path, "--move", line)
    assert "Doom Ray" not in said
    assert "hidden-mistake" not in said


def test_a_typo_that_was_in_the_file_stays_the_masters(tmp_path):
    said = complaint(tmp_path, "--move", "Ann: attack Sun 1", GAME + "    Bob: attack Doom Rey\n")
    assert ("hidden-mistake" in said, "Doom" in said) == (True, False)


def test_a_refusal_does_not_complete_a_secret_name(tmp_path):
    assert "does not know Doom Ray" in complaint(tmp_path, "--move", "Ann: attack Doom Ray")
    assert "does not know …" in complaint(tmp_path, "--move", "Ann: attack Doom")
