"""Runs fights through the Python API, as a bot would."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import duelscript
from duelscript import DuelscriptError, Reader

RULES = """
system sparring:
    default move: wait
    tactic: jab
option reach: 4
fighter:
    stamina: number from 0 [fight] = 2
    trick: number [private] = 7
    flaw: number [secret] = 1
question parry gives yes or no:
    default: stand
answer stand
answer duck:
    return roll d6 >= 5
move jab -> fighter in actor.enemies:
    per J1
    say "{actor} sees an opening." only to actor
    if not (ask target about parry) and roll d6 >= reach:
        apply lowers(stamina, 1) to target
        if target.stamina = 0: apply eliminates to target
move wait
clause J1 "2": "A jab lands on 4 or more."
fighter Ann, Анна
fighter Ben
fighter Cat
"""


@pytest.fixture(scope="module")
def game():
    return duelscript.loads(RULES)


def codes(error):
    return [found.code for found in error.value.diagnostics]


def texts(fight, reader=Reader.MASTER):
    return [event.text() for event in fight.events(reader)]


def test_a_fight_says_who_must_decide_and_what_is_legal(game):
    fight = game.start("Ann", ["Ben", "Cat"])
    assert (fight.waiting.fighter(), fight.waiting.moves()) == ("Ann", ("jab Ben", "jab Cat", "wait"))
    fight.play("Ann: jab Cat [4]")
    assert (fight.waiting.fighter(), fight.waiting.moves()) == ("Cat", ("stand", "duck"))
    assert fight.waiting.is_question
    fight.play("Cat: duck [4]")
    assert fight.fighters()["Cat"]["stamina"] == 1
    assert (fight.waiting.fighter(), fight.result, fight.round) == ("Ben", "unfinished", 1)


def test_anyone_may_open(game):
    fight = game.start("Ann", "Ben")
    fight.play("Ben: wait")
    assert (fight.waiting.fighter(), fight.waiting.fighter("ru"), fight.round) == ("Ann", "Анна", 1)


def test_a_fight_ends(game):
    fight = game.start("Ann", "Ben")
    for line in ("Ann: jab [6]", "Ben: stand", "Ben: wait", "Ann: jab [4]", "Ben: stand"):
        fight.play(line)
    assert (fight.result, fight.winners, fight.round, fight.waiting) == ("won", ("Ann",), 2, None)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ann: wait", "move-refused"),
        ("Ben: jab Ben", "move-refused"),
        ("Ben: jbb", "unknown-move"),
        ("Bob: wait", "unknown-fighter"),
        ("expect Ben.out", "expectation-failed"),
        ("Ben: wait\nAnn: wait", "not-one-line"),
        ("", "not-one-line"),
    ],
)
def test_a_refused_line_raises_and_changes_nothing_even_after_rolled_dice(game, line, code):
    fight = game.start("Ann", "Ben", seed="x")
    fight.play("Ann: jab")
    fight.play("Ben: stand")
    before = fight.to_json()
    with pytest.raises(DuelscriptError) as error:
        fight.play(line)
    assert (codes(error), fight.to_json()) == ([code], before)


def test_play_gives_the_warnings_of_its_line(game):
    assert [found.code for found in game.start("Ann", "Ben").play("Ann: wait [3]")] == ["unused-pin"]


def test_undo_takes_one_line_back_and_the_same_line_rolls_the_same_dice(game):
    fight = game.start("Ann", "Ben", seed="x")
    fight.play("Ann: jab")
    asked = fight.to_json()
    fight.play("Ben: duck")
    answered = fight.to_json()
    fight.undo()
    assert fight.to_json() == asked != answered
    fight.play("Ben: duck")
    assert fight.to_json() == answered


def test_there_is_nothing_to_undo_at_first(game):
    with pytest.raises(DuelscriptError) as error:
        game.start("Ann", "Ben").undo()
    assert codes(error) == ["no-play-to-undo"]


def test_news_are_what_the_last_line_changed_even_before_a_lost_turn():
    losing = (
        'rule r:\n    before turn is played:\n        if actor = Ben:\n            say "Lost."\n            cancel\n'
    )
    fight = duelscript.loads(RULES + losing).start("Ann", "Ben", "Cat")
    fight.play("Ann: wait")
    assert [event.text() for event in fight.news()] == ["Ann: wait", "Lost."]
    fight.play("master: remove Ben")
    assert [event.type for event in fight.news()] == ["order"]
    assert fight.lines == ("Ann: wait", "master: remove Ben")


@pytest.mark.parametrize("name", ['"Dr. Who"', "Set Piece", "Master"])
def test_the_legal_lines_can_be_played_whatever_the_actors_name(name):
    fight = duelscript.loads(f"{RULES}fighter {name}").start(name.strip('"'), "Ann")
    fight.play(fight.waiting.lines()[-1])
    assert fight.waiting.fighter() == "Ann"


def test_an_impossible_pin_is_refused_on_its_own_line_though_the_answer_comes_first(game):
    fight = game.start("Ann", "Ben")
    with pytest.raises(DuelscriptError) as error:
        fight.play("Ann: jab [7]")
    assert codes(error) == ["no-such-face"]


def test_a_pin_that_one_answer_makes_possible_is_taken():
    text = RULES.replace("roll d6 >= reach", "roll dice(1, target.trick) >= reach")
    fight = duelscript.loads(text + "answer open up:\n    set actor.trick = 20\n").start("Ann", "Ben")
    fight.play("Ann: jab [15]")
    fight.play("Ben: open up")
    assert fight.fighters()["Ben"]["stamina"] == 1


def test_a_copy_goes_its_own_way(game):
    fight = game.start("Ann", "Ben")
    fight.play("Ann: wait")
    other = fight.copy()
    other.play("set Ann.stamina = 9")
    assert (fight.fighters()["Ann"]["stamina"], other.fighters()["Ann"]["stamina"]) == (2, 9)


def test_each_reader_sees_their_own(game):
    fight = game.start("Ann", "Ben")
    fight.play("Ann: jab")
    readers = (Reader.MASTER, "Ann", "Ben", Reader.PLAYERS)
    assert ["Ann sees an opening." in texts(fight, reader) for reader in readers] == [True, True, False, False]
    seen = [{"trick", "flaw"} & set(fight.fighters(reader)["Ann"]) for reader in readers]
    assert seen == [{"trick", "flaw"}, {"trick"}, set(), set()]


def test_an_event_knows_its_clause(game):
    fight = game.start("Ann", "Ben")
    fight.play("Ann: jab")
    (move,) = (event for event in fight.events() if event.type == "move")
    assert move.why() == ("J1 (rulebook 2): A jab lands on 4 or more.",)


def test_the_same_lines_and_seed_give_what_a_file_gives(game):
    fight = game.start("Ann", "Ben", seed="monday")
    fight.play("auto")
    story = duelscript.loads(RULES + "fight Ann vs Ben:\n    auto\n").run("monday")
    assert texts(story.fights[0]) == texts(fight)
    assert fight.result == "won"


def test_a_stored_fight_can_be_taken_on():
    (fight,) = duelscript.loads(RULES + "fight Ann vs Ben:\n    Ann: jab [5]\n").run().fights
    fight.play("Ben: stand")
    assert fight.fighters()["Ben"]["stamina"] == 1


def test_options_beat_the_file_and_one_load_does_not_leak_into_the_next():
    text = RULES + "option reach = 6\nfight Ann vs Ben:\n    Ann: jab [5]\n    Ben: stand\n"
    left = [
        duelscript.loads(text, options=options).run().fights[0].fighters()["Ben"]["stamina"]
        for options in (None, {"reach": "5"}, None)
    ]
    assert left == [2, 1, 2]


def test_a_used_file_that_changes_is_read_again(tmp_path):
    (tmp_path / "main.fight").write_text('use "game.rules"\nfight Ann vs Ben\n', encoding="utf-8")
    left = []
    for stamina in (2, 3):
        (tmp_path / "game.rules").write_text(RULES.replace("[fight] = 2", f"[fight] = {stamina}"), encoding="utf-8")
        left.append(duelscript.load(tmp_path / "main.fight").run().fights[0].fighters()["Ann"]["stamina"])
    assert left == [2, 3]


def test_within_keeps_use_inside_a_folder(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "game.rules").write_text(RULES, encoding="utf-8")
    path = tmp_path / "inner" / "main.fight"
    assert duelscript.loads('use "../game.rules"', path=path, within=tmp_path).fighters == ("Ann", "Ben", "Cat")
    with pytest.raises(DuelscriptError) as error:
        duelscript.loads('use "../game.rules"', path=path, within=tmp_path / "inner")
    assert codes(error) == ["outside-folder"]


@pytest.mark.parametrize(
    ("sides", "code"),
    [
        (("Ann",), "one-side"),
        (("Ann", []), "one-side"),
        (("Ann", "Ann"), "listed-twice"),
        (("Ann", "X"), "unknown-fighter"),
    ],
)
def test_a_bad_line_up_raises(game, sides, code):
    with pytest.raises(DuelscriptError) as error:
        game.start(*sides)
    assert codes(error) == [code]


def test_fights_in_threads_go_as_they_do_alone(game):
    def fought(seed):
        fight = game.start("Ann", "Ben", seed=str(seed))
        fight.play(f"set Ben.stamina = {seed + 1}")
        fight.play(f"expect Ben.stamina = {seed + 1}")
        fight.play("auto")
        return texts(fight)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(fought, range(24)))
    assert together == [fought(seed) for seed in range(24)]


def test_an_unknown_language_is_named_with_those_that_there_are(game):
    with pytest.raises(KeyError, match=r"no language 'ru-RU'\. There are: en, ru"):
        game.start("Ann", "Ben").events()[0].text("ru-RU")
