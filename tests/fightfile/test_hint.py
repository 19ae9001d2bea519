"""`hint` at the prompt of `play`."""

import pytest

from analysis.test_moves import WAITING
from duelscript.analysis import moves
from fightfile.test_prompt import session

DUEL = f'seed "s"\n{WAITING}fighter Ann\nfighter Bob\nfight Ann vs Bob:\n'
SECRET = DUEL.replace("handicap: number", "handicap: number [private]")


def fight(tmp_path, text):
    (tmp_path / "a.fight").write_text(text, encoding="utf-8")
    return tmp_path / "a.fight"


def ranking(said):
    return [" ".join(line.replace("█", "").split()) for line in said.splitlines() if "%" in line]


def test_a_hint_has_the_numbers_of_the_choices_and_writes_nothing(tmp_path):
    path = fight(tmp_path, DUEL.replace("move shoot", "move rest\nmove shoot"))
    before = path.read_bytes()
    _, hinted, _, other, best, helped = session(path, "hint", "Bob", "Подсказка", "hint best", "help")
    assert ranking(hinted) == ["2. shoot Bob 60.00%", "1. rest 40.00%", "3. wait 40.00%", "4. yield 0.00%"]
    assert ranking(other)[0] == ranking(best)[0] == "2. shoot Ann 60.00%"
    assert "play their best" in best
    assert "hint best" in helped
    assert path.read_bytes() == before


def test_a_hint_is_for_the_fight_as_it_stands_after_its_auto(tmp_path):
    over = f"{DUEL}    Ann: wait\n    auto\n"
    assert "Nobody has a play" in session(fight(tmp_path, over), "hint")[1]


@pytest.mark.parametrize(
    ("move", "typed"),
    [("move hint", "hint"), ("fighter best\nmove hint -> fighter", "hint best"), ("move подсказка",) * 2],
)
def test_a_games_own_move_of_that_name_is_played(tmp_path, move, typed):
    typed = typed.removeprefix("move ")
    path = fight(
        tmp_path, DUEL.replace("move wait", move).replace("vs Bob", "vs Bob, best" if "best" in move else "vs Bob")
    )
    session(path, typed)
    assert path.read_text(encoding="utf-8").endswith(f"    Ann: {typed}\n")


def test_a_fighter_of_that_name_is_still_called_on(tmp_path):
    assert "1. shoot Ann" in session(fight(tmp_path, DUEL.replace("Bob", "Hint")), "hint")[1]


@pytest.mark.parametrize(
    ("text", "reader", "is_given"),
    [(SECRET, "Ann", False), (SECRET, "players", False), (SECRET, "master", True), (DUEL, "Ann", True)],
)
def test_only_the_master_gets_a_hint_in_a_game_with_secrets(tmp_path, text, reader, is_given):
    said = session(fight(tmp_path, text), "hint", flags=["--as", reader])[1]
    assert ("60.00%" in said, "only the master" in said) == (is_given, not is_given)


@pytest.mark.parametrize("reader", ["master", "Bob"])
def test_only_the_master_is_told_of_the_queue(tmp_path, reader):
    path = fight(tmp_path, f"{DUEL}    Ann: wait\n    queue Ann: yield\n")
    assert ("queue" in session(path, "hint", flags=["--as", reader])[1]) == (reader == "master")


def test_ctrl_c_goes_back_to_the_prompt(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(moves, "exact_by_branch", interrupted)
    path = fight(tmp_path, DUEL)
    assert "Interrupted" in session(path, "hint", "wait")[1]
    assert path.read_text(encoding="utf-8").endswith("    Ann: wait\n")
