"""The prompt of `play`, fed from a pipe, and its line editor."""

import re

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from duelscript.cli import prompt
from duelscript.cli.prompt_input import Completions, editing_session
from duelscript.fightfile import FightFile
from fightfile.ringside import HEAD, bout, command, text_of, write

SECRETIVE = "use schools\nfighter Ivan:\n    hits: 6\n    attacks: Sun 2\nfighter Olga:\n    hits: 5\n"


def session(path, *lines, flags=()):
    """What was printed before the first line, and after each."""
    result = command("play", path, *flags, typed="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0
    return [part.partition("\n")[2] if at else part for at, part in enumerate(re.split("(?<!-)> ", result.output))]


def test_choices_are_numbered_and_may_be_given_dice(tmp_path):
    path = write(tmp_path, bout("Ada: wait"))
    start, asked, _ = session(path, "1 [14]", "1 (15)")
    assert "Bob is to move.\n  1. punch Ada\n  2. jab Ada\n  3. wait\n" in start
    assert "Ada is to answer.\n  1. duck\n  2. flinch\n" in asked
    assert text_of(path) == bout("Ada: wait", "Bob: punch Ada [14]", "Ada: duck (15)")


def test_choices_are_shown_in_the_readers_language_and_written_in_the_files(tmp_path):
    path = write(tmp_path, bout("Ada: wait"))
    assert "3. ждёт" in session(path, "3", flags=["--lang", "ru"])[0]
    assert text_of(path) == bout("Ada: wait", "Bob: wait")


def test_a_choice_has_its_target_in_the_case_that_the_verb_takes(tmp_path):
    path = tmp_path / "a.fight"
    cast = "подключить хогвартс\nбоец Анна\nбоец Борис\nбоец Вера\nбоец Глеб\n"
    path.write_text(f"{cast}бой Анна, Борис против Вера, Глеб:\n    Вера: пас\n", encoding="utf-8")
    assert "помогает Борису" in session(path)[0]


def test_a_mistake_is_explained_each_time_and_the_prompt_goes_on(tmp_path):
    path = write(tmp_path, bout("Ada: wait"))
    _, first, second, third, _, _ = session(path, "Ada: wait", "Ada: wait", "4", "", "wait")
    assert "Bob moves now" in first
    assert second == first
    assert "no choice 4" in third
    assert text_of(path) == bout("Ada: wait", "Bob: wait")


def test_a_name_lists_that_fighters_openings(tmp_path):
    path = write(tmp_path, bout())
    start, listed, moved = session(path, "боб", "2 [1]")
    assert "Anyone may open" in start
    assert "2. jab Ada" in listed
    assert "Anyone may open" not in moved
    assert text_of(path) == bout("Bob: jab Ada [1]")


def test_the_commands_are_known_in_both_languages(tmp_path):
    path = write(tmp_path, bout("Ada: jab [2]", "Bob: punch"))
    _, why, undone, status, helped, _ = session(path, "ПОЧЕМУ", "отмена", "status", "?", "quit", "wait")
    assert "A punch is a d20 against the answer" in why
    assert "Taken back: Bob: punch" in undone
    assert "Bob — stamina: 10" in status
    assert "Tab completes names" in helped
    assert text_of(path) == bout("Ada: jab [2]")


def test_undo_takes_back_only_a_fight_that_the_prompt_began(tmp_path):
    path = write(tmp_path, bout())
    *_, undone, refused = session(path, "fight Cal vs Bob", "undo", "undo")
    assert ("Taken back: fight Cal vs Bob:" in undone, "[nothing-to-undo]" in refused) == (True, True)
    assert text_of(path) == bout()


def test_the_odds_are_those_from_the_open_decision(tmp_path):
    """A jab of 3 or 4 ends it, else Bob's surely does."""
    head = HEAD + "tactic plod:\n    jab\n"
    head += "replace fighter Ada:\n    stamina: 1\n    tactic: plod\nreplace fighter Bob:\n    tactic: plod\n"
    odds = session(write(tmp_path, bout("Bob: wait", head=head)), "set Bob.stamina = 3", "odds", "wait")[2]
    assert odds.count("50.00%") == 2


def test_the_odds_do_not_repeat_the_warnings_of_the_files(tmp_path):
    own = "use hogwarts\nspell Flipendo:\n    roll: d6\n    1-3: fails\n    4-6: knocks out\n"
    path = write(tmp_path, own + "fighter Ada\nfighter Bob\nfight Ada vs Bob:\n    Ada: pass\n")
    start, odds, *_ = session(path, "odds")
    assert "starter-overridden" in start
    assert "Ada wins" in odds
    assert "starter-overridden" not in odds


def test_manual_dice_are_asked_for_by_name(tmp_path):
    path = write(tmp_path, bout("Ada: punch", head=HEAD + "dice manual\n"))
    _, first, wrong, second, _ = session(path, "1", "21", "2", "3")
    assert "Ada is to roll d20." in first
    assert "no face 21" in wrong
    assert "Bob is to roll d20." in second
    assert text_of(path) == bout("Ada: punch [2]", "Bob: duck [3]", head=HEAD + "dice manual\n")


def test_a_number_is_not_played_on_a_file_that_was_edited_since_it_was_listed(tmp_path, monkeypatch):
    path, edited = write(tmp_path, bout("Ada: wait")), bout("Ada: wait", "Bob: punch")
    typed = iter(["2", None])

    def edit_and_type(_):
        write(tmp_path, edited)
        return next(typed)

    monkeypatch.setattr(prompt, "line_reader", lambda _: edit_and_type)
    output = command("play", path).output
    assert "changed by someone else" in output
    assert output.endswith("Ada is to answer.\n  1. duck\n  2. flinch\n")
    assert text_of(path) == edited


def test_a_player_at_the_prompt_gets_no_odds_and_no_other_hand(tmp_path):
    path = write(tmp_path, SECRETIVE + "fight Ivan vs Olga:\n")
    *_, refused = parts = session(path, "moves", "Ivan", "status", "odds", flags=["--as", "Olga"])
    assert "Sun" not in "".join(parts)
    assert "only the master" in refused
    assert "Sun 2" not in FightFile(path).names("Olga")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("un", ["undo"]),
        ("pu", ["punch Bob", "punch"]),
        ("Ada: ", ["Ada: punch Bob"]),
        ("Ада: БЬЕ", ["Ада: бьёт"]),
        ("Ada: бьёт боб", ["Ada: бьёт Боб", "Ada: бьёт Боба"]),
        ("master: patch Sir  l", ["master: patch Sir Lee"]),
        ('expect "mr. s', ['expect "Mr. Smith"']),
        ("set Bob.sta", ["set Bob.stamina"]),
        ("zzz", []),
    ],
)
def test_names_are_completed_in_either_language(tmp_path, typed, expected):
    names = FightFile(write(tmp_path, HEAD + 'fighter Sir Lee\nfighter "Mr. Smith"\n')).names()
    found = Completions(["punch Bob", "undo"], ["punch Bob"], names).of(typed)
    assert [typed[: len(typed) - length] + text for length, text in found] == expected


def test_the_line_editor_offers_the_completions():
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        editor = editing_session(lambda: Completions([], [], ["Боб"]))
        offered = list(editor.completer.get_completions(Document("jab бо"), None))
    assert [(one.text, one.start_position) for one in offered] == [("Боб", -2)]
