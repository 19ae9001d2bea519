"""Going on from a checkpoint must give what playing the same text from its start gives, on generated fights."""

import random
from contextlib import suppress

import pytest

import duelscript
from duelscript.fightfile import FightFile, revision
from duelscript.session.referee import Referee
from duelscript.session.session import Session
from fightfile.ringside import bout, write

NAMES = ("Ada", "Bob", "Cal")
ANY_LINE = [
    *(f"{one}: {move}" for one in NAMES for move in ("punch", "jab", "wait", "duck", "flinch")),
    *(f"master: {order} {one}" for one in NAMES for order in ("skip", "patch", "opener")),
    *(f"set {one}.{change}" for one in NAMES for change in ("cut = yes", "dazed = 1", "stamina = 30", "out = no")),
    *("expect round > 0", "expect round < 0", "refused Ada: duck", "refused Bob: jab", "Ada: jab Ada", "Ada: jba"),
    *("dice [2]", "dice [1, 2]", "dice [19]", "master: join Cal -> Bob", "master: remove Cal", "ожидается round > 0"),
]
# With these a question may come between turns, and may have only its default on offer.
HOUSE_RULES = """\
rule nerves:
    after turn starts:
        if actor.cut and round > 2: ask actor about guard
rule no ducking when hurt:
    before duck:
        require actor.stamina > 9 else "Too weak."
"""


def generated(chance, folder):
    """A file whose last fight has a few unpinned lines, of which some lapse."""
    head = f'use "ring.rules"\nseed {chance.randrange(10**6)}\noption toss = {chance.choice(["none", "coins"])}\n'
    head += HOUSE_RULES * (chance.random() < 0.5)
    sides, lines = chance.choice(["Ada vs Bob", "Ada, Cal vs Bob"]), []
    if chance.random() < 0.2:
        return write(folder, bout(head=head + "dice manual\n", sides=sides))
    if chance.random() < 0.3:
        head += "fight Bob vs Cal:\n    auto\nmaster: patch Bob\n"
    if chance.random() < 0.4:
        lines = ["Ada: jab Bob", *chance.choices(ANY_LINE[:15], k=chance.randrange(6))]
    path = write(folder, bout(*lines, head=head, sides=sides))
    return path if not duelscript.load(path).run(raises=False).failed else generated(chance, folder)


def some_line(chance, waiting):
    if chance.random() < 0.03:
        return "auto"
    if waiting is None or chance.random() < 0.35:
        return chance.choice(ANY_LINE)
    if waiting.dice():
        return str(chance.randint(1, 4))
    pins = f" [{', '.join(str(chance.randint(1, 4)) for _ in range(chance.randint(1, 3)))}]"
    return chance.choice(waiting.lines()) + pins * (chance.random() < 0.3)


def comparable(pause):
    """Two steps of one sort need not be equal objects."""
    point = pause and pause.point
    return pause._replace(point=point._replace(step=type(point.step))) if point else pause


def everything_in(session):
    transcript = session.transcript
    return {
        "log": [
            (one.type, one.text.word(session.scribe.language), one.turn, one.line) for one in transcript.log_entries
        ],
        "journal": list(map(repr, transcript.journal)),
        "diagnostics": [(one.code, one.place) for one in session.diagnostics],
        "outcomes": [
            (one.state, one.traits, comparable(one.pause), one.by_chance, one.log_start) for one in transcript.outcomes
        ],
        "resume point": repr(transcript.outcomes[-1].resume_point[2:]),
        "state": transcript.state,
    }


@pytest.mark.parametrize("number", range(30))
def test_a_resumed_session_is_the_one_played_from_the_start(tmp_path, number):
    """Any lines are added and cut, whether they play, lapse or fail."""
    chance = random.Random(number)
    game = duelscript.load(generated(chance, tmp_path))._compiled.fork()
    session = Session.of_story(game, game.story.seed)
    for _ in range(50):
        lines = session.fight.lines
        if chance.random() < 0.2 or any(one.severity == "error" for one in session.diagnostics):
            lines = lines[: -chance.choice([1, 1, 2, 5])]
        else:
            waiting = session.outcome.pause and duelscript.Waiting(game, session.outcome)
            typed = some_line(chance, waiting)
            with suppress(duelscript.DuelscriptError):
                lines = (*lines, game.line(f"dice [{typed}]" if typed.isdigit() else typed))
        firm = chance.random() < 0.3
        session.revised(game, (*session.fight.lines, game.line("auto")))  # A branch must leave the session as it was.
        session = session.revised(game, lines, firm=firm)
        assert everything_in(session) == everything_in(
            Session.of_story(game, game.story.seed, session.parts, firm=firm)
        )


def result_of(act, fight_file):
    try:
        change = act(fight_file)
    except duelscript.DuelscriptError as error:
        return [found.to_json() for found in error.diagnostics]
    return {
        "new": [event.to_json() for event in change.events()],
        "warnings": [found.to_json() for found in change.warnings],
        "fights": [fight.to_json() for fight in change.story.fights],
        "turns": [event.turn for event in change.story.events()],
        "diagnostics": [found.to_json() for found in change.story.diagnostics],
        "language": fight_file.language,
    }


@pytest.mark.parametrize("number", range(10))
def test_a_file_that_is_taken_on_is_the_one_that_is_loaded_each_time(tmp_path, monkeypatch, number):
    chance = random.Random(number)
    path = generated(chance, tmp_path)
    quick, plain = FightFile(path), FightFile(path)
    for _ in range(20):
        line, before = some_line(chance, quick.fight.waiting), path.read_bytes()
        act = FightFile.undo if chance.random() < 0.2 else lambda one, line=line: one.play(line)
        with monkeypatch.context() as patch:
            patch.setattr(revision, "reloaded", lambda *_: None)
            expected = result_of(act, plain), path.read_bytes()
        path.write_bytes(before)
        assert (result_of(act, quick), path.read_bytes()) == expected, before.decode()


@pytest.mark.parametrize("number", range(10))
def test_a_fight_played_by_a_program_is_the_file_of_its_lines(tmp_path, number):
    chance = random.Random(number)
    head = f'use "ring.rules"\nseed {number}\n' + HOUSE_RULES * (number % 2) + "dice manual\n" * (number % 3 == 0)
    fight = duelscript.load(write(tmp_path, head)).start("Ada", "Bob")
    for _ in range(40):
        with suppress(duelscript.DuelscriptError):
            fight.undo() if chance.random() < 0.2 else fight.play(some_line(chance, fight.waiting))
    (written,) = duelscript.load(write(tmp_path, bout(*fight.lines, head=head))).run().fights
    assert [event.text() for event in fight.events()] == [event.text() for event in written.events()]
    assert (fight.fighters(), fight.result) == (written.fighters(), written.result)


@pytest.fixture
def lines_played(monkeypatch):
    played, play_next = [], Referee.play_next
    monkeypatch.setattr(Referee, "play_next", lambda self: played.append(1) or play_next(self))
    return played


def test_a_move_late_in_a_fight_neither_replays_nor_reloads_it(tmp_path, monkeypatch, lines_played):
    fight_file = FightFile(write(tmp_path, bout(*["Ada: wait", "Bob: wait"] * 100)))
    fight = fight_file.fight
    fight.play("Ada: wait")
    monkeypatch.setattr(revision, "compile_game", None)
    for act in (
        lambda: fight.play("Bob: punch"),
        fight.undo,
        lambda: fight_file.play("Ada: punch"),
        lambda: fight_file.play("duck"),
        fight_file.undo,
    ):
        lines_played.clear()
        act()
        assert 0 < len(lines_played) < 10


def test_an_outside_edit_is_played_from_the_start(tmp_path):
    fight_file = FightFile(write(tmp_path, bout("Ada: jab [1]", "Bob: wait")))
    fight_file.play("Ada: jab [1]")
    write(tmp_path, bout("Ada: jab [4]", "Bob: wait", "Ada: jab [1]"))
    assert fight_file.play("wait").story.fights[0].fighters()["Bob"]["stamina"] == 12 - 4 - 1


def test_a_program_may_type_what_a_master_may(tmp_path):
    fight = duelscript.load(write(tmp_path, 'use "ring.rules"\ndice manual\n')).start("Ada", "Bob")
    fight.play("jab")
    fight.play("3")
    assert (fight.lines, fight.fighters()["Bob"]["stamina"]) == (("Ada: jab", "dice [3]"), 9)
