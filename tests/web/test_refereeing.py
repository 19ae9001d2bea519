"""What the Referee pane's questions do to the file: typed dice, overrides, orders, the queue and posts."""

import json

import pytest

from duelscript import DuelscriptError, loads
from duelscript.web.service import Loader, Service, Site
from web.fights import BURNING, HOGWARTS, SCHOOLS
from web.serving import DUEL, GAME


class Pane:
    """Asks as the page does, with no server between."""

    def __init__(self, folder, text):
        self.path, self.service = folder / "duel.fight", Service(Site(Loader(folder)))
        (folder / "game.rules").write_text(GAME, encoding="utf-8")
        self.path.write_text(text, encoding="utf-8")
        self.start = text

    def __call__(self, question, **fields):
        version = self.service.answer("read", {"file": "duel.fight"})[1]["version"]
        answer = self.service.answer(question, {"file": "duel.fight", "version": version, **fields})[1]
        return json.loads(json.dumps(answer))

    @property
    def added(self):
        text = self.path.read_text(encoding="utf-8")
        assert text.startswith(self.start)
        return [line.strip() for line in text.removeprefix(self.start).splitlines()]


@pytest.fixture
def pane(tmp_path):
    return lambda text: Pane(tmp_path, text)


def sheet(view, name):
    return next(dict(card["sheet"]) for side in view["fight"]["sides"] for card in side if card["name"] == name)


def test_one_face_for_two_dice_asks_for_the_other_though_they_are_rolled_after_the_answer(pane):
    ask, line = pane(HOGWARTS), "Harry: cast Twin"
    wanted = ask("move", line=line, dice="6")["die_wanted"]
    assert (wanted["shown"], wanted["roll"], wanted["number"], ask.added) == ("Harry", "2d6", 2, [])
    assert ask("move", line=line, dice="6 7")["code"] == "mistakes"
    assert ask("move", line=line, dice="6 2")["dice_left"] == []
    assert ask.added == ["Harry: cast Twin [6, 2]"]


def test_an_exploding_die_asks_for_as_many_faces_as_it_takes(pane):
    ask = pane(HOGWARTS.replace("2d6", "d6!").replace("2-6", "1-6").replace("7-12", "7+"))
    assert ask("move", line="Harry: cast Twin", dice="6 6")["die_wanted"]["number"] == 3
    assert ask("move", line="Harry: cast Twin", dice="6 6 1 4")["dice_left"] == [4]


def test_the_dodges_face_is_left_for_the_dodge_and_one_that_nothing_takes_is_not_dropped(pane):
    ask = pane(HOGWARTS)
    assert ask("move", line="Harry: cast Stupefy", dice="9 3")["dice_left"] == [3]
    assert ask("move", line="Draco: take", dice="3") == {"dice_spare": [3], "dice_used": []}
    assert ask("move", line="Draco: dodge", dice="3")["warnings"] == []
    assert ask.added == ["Harry: cast Stupefy [9]", "Draco: dodge [3]"]


def test_a_face_typed_with_the_answer_does_not_go_to_an_attack_that_was_left_to_the_seed(pane):
    ask = pane(HOGWARTS.replace("2-6: fails", "2: fails").replace("7-12", "3-12"))
    ask("move", line="Harry: cast Twin")
    ask("move", line="Draco: dodge", dice="10")
    assert ask.added[0].startswith("Harry: cast Twin [")
    assert ask.added[1] == "Draco: dodge [10]"


def test_the_seed_gives_the_rest_only_when_it_is_told_to(pane):
    ask = pane(DUEL)
    assert ask("move", line="Bob: throw Jab", every_die=True)["die_wanted"]["faces"] == [1, 2, 3, 4, 5, 6]
    ask("move", line="Bob: throw Jab", every_die=True, seed_after=True)
    by_hand = ask.added
    ask("undo")
    ask("move", line="Bob: throw Jab")
    assert ask.added == by_hand != []


def test_a_player_is_told_that_a_die_has_no_such_face(pane):
    assert "no face 7" in pane(DUEL)("move", line="Bob: throw Jab", dice="7", reader="fighter:Bob")["message"]


@pytest.mark.parametrize("amount", ["4", "d6"])
def test_a_burning_fighter_gets_the_value_that_was_typed_and_undo_takes_it_all_back(pane, amount):
    ask = pane(BURNING.replace("damage 4", f"damage {amount}"))
    shown = ask("fight")["log"]["lines"]
    view = ask("override", fighter="Draco", trait="hp", values=["20"])
    assert (sheet(view, "Draco")["hp"], view["log"]["lines"][:-1]) == ("20", shown)
    assert ask.added[-2:] == ["master: mover Draco", "set Draco.hp = 20"]
    assert sheet(ask("override", fighter="Draco", trait="hp", values=["30"]), "Draco")["hp"] == "30"
    assert ask("move", line="Draco: pass")["fight"]["waiting"]["fighter"] == "Harry"
    for _ in range(3):
        view = ask("undo")
    assert view["log"]["lines"] == shown
    assert not [line for line in ask.added if not line.startswith("dice")]


def test_an_order_and_a_pasted_line_also_come_after_the_burn(pane):
    ask = pane(BURNING)
    assert sheet(ask("order", order="heal", targets=["Draco"]), "Draco")["hp"] == "100"
    ask("undo")
    assert sheet(ask("line", line="set Draco.hp = 7"), "Draco")["hp"] == "7"


def test_a_trait_that_a_turn_changes_in_silence_gets_the_typed_value_too(pane, tmp_path):
    ask = pane(DUEL)
    (tmp_path / "game.rules").write_text(f"{GAME}rule rest:\n    after turn starts:\n        add 1 to actor.stamina\n")
    assert sheet(ask("override", fighter="Bob", trait="stamina", values=["9"]), "Bob")["stamina"] == "9"


def test_the_mover_must_be_the_one_whose_turn_it_is_and_an_order_by_that_name_wins():
    with pytest.raises(DuelscriptError, match="turn"):
        loads(f"{BURNING}    master: mover Harry\n").run()
    own = "order mover -> fighter:\n    set target.hp = 1\n"
    loads(f"{own}{BURNING}    master: mover Harry\n    expect Harry.hp = 1\n").run()


def test_the_dead_are_out_and_what_follows_the_verdict_goes_between_fights(pane):
    ask = pane(HOGWARTS)
    ended = ask("override", fighter="Draco", trait="dead", values=["yes"])["fight"]
    assert "Harry" in ended["verdict"]
    finished = ask.path.read_text()
    assert ask("override", fighter="Draco", trait="out", values=["no"])["fight"] == ended
    assert ask.path.read_text() == f"{finished}\nset Draco.out = no\n"
    assert ask("undo")["can_redo"]
    assert ask.path.read_text() == finished


def test_an_override_and_a_join_wait_for_an_open_question(pane):
    ask = pane(f"{HOGWARTS}    Harry: cast Stupefy [9]\n")
    ask("override", fighter="Harry", trait="armed", values=["no"])
    fight = ask("order", order="join", values=["Ron"], targets=["Harry"])["fight"]
    assert (fight["waiting"]["is_question"], len(fight["queued"])) == (True, 2)
    ask("withdraw", position="0")
    view = ask("move", line="Draco: dodge", dice="10")
    assert ([len(side) for side in view["fight"]["sides"]], sheet(view, "Harry")["armed"]) == ([2, 1], "yes")


def test_withdrawing_one_entry_keeps_the_others_and_brings_back_none_that_it_replaced(pane):
    ask = pane(f"{HOGWARTS}    Harry: pass\n")
    for line in ("Harry: cast Stupefy", "Harry: dodge", "Harry: take"):
        ask("line", line=line)
    assert [one["play"] for one in ask("withdraw", position="1")["fight"]["queued"]] == ["cast Stupefy"]
    assert ask("withdraw", position="1")["code"] == "bad-request"
    assert ask("withdraw", position="0", reader="players")["code"] == "master-only"


SKIRMISH = (
    'use skirmish\nseed "s"\n'
    + "".join(f"fighter {name}:\n    hit points: 9\n" for name in ("Ann", "Bob", "Cid"))
    + "fight Ann vs Bob:\n"
)


@pytest.mark.parametrize("text", [BURNING, SCHOOLS, SKIRMISH], ids=["hogwarts", "schools", "skirmish"])
def test_whatever_the_pickers_offer_is_a_line_that_the_file_takes(pane, text):
    ask = pane(text)
    for order, _ in ask("fight")["orders"]:
        form = ask("order-form", order=order, lang="ru")
        values = [part["options"][0][0] for part in form["parts"] if part["options"]]
        answers = (ask("order", order=order, values=values, targets=[one]) for one, _ in form["targets"])
        taken = next((one for one in answers if "log" in one), None)
        assert bool(taken) != bool(form["reason"]), order
        assert not taken or "log" in ask("undo")
    form = ask("override-form", lang="ru")
    owner = form["owners"][0]
    for trait, now in zip(form["traits"], owner["now"], strict=True):
        for values in (now, [trait["options"][0][0]] if trait["options"] else now):
            answer = ask("override", fighter=owner["name"], trait=trait["name"], values=values)
            assert "log" in answer, (trait["name"], values, answer["message"])
            ask("undo")


def test_a_post_is_read_line_by_line_with_nothing_saved_and_no_die_given_away(pane):
    ask, post = pane(f"{HOGWARTS}    Harry: cast Stupefy\n"), "dodges\nThe hall falls silent.\nExpelliarmus at Harry!"
    lines = ask("read-post", author="Draco", line=post)["lines"]
    assert [(one["written"], bool(one["errors"])) for one in lines[:2]] == [("Draco: dodge", False), (None, True)]
    assert ask("line", author="Draco", line=post)["code"] == "mistakes"
    assert ask.added == []
    assert ask("read-post", author="Harry", line="dodges")["lines"][0]["is_queued"]


def test_a_change_that_is_sent_again_is_made_once(pane):
    ask = pane(DUEL)
    again = {"line": "Bob: wait", "name": "one", "version": ask("fight")["version"]}
    assert ask("move", **again) == ask("move", **again)
    assert ask.added == ["Bob: wait"]
    assert ask("move", **again | {"name": "another"})["code"] == "stale"


def test_a_copy_has_all_that_is_new_after_a_skip_an_undo_and_a_new_fight(pane):
    ask = pane(f"{HOGWARTS}    Harry: cast Expelliarmus [6]\n")

    def copy(since, span="new"):
        answer = ask("post", format="text", span=span, reader="players", since=since)
        return answer["mark"], answer["posts"][0]

    mark, _ = copy("")
    ask("move", line="master: skip Draco")
    later, post = copy(mark)
    assert ("casts" in post, "loses the wand" in post) == (False, True)
    assert "loses the wand" in copy("", "turn")[1]
    ask("undo")
    ask("move", line="Draco: dodge", dice="9")
    ask("start-fight", break_off=True, sides=[["Ron"], ["Harry"]], title='The "final"')
    post = copy(later)[1]
    assert ("casts" in post, "d10: 9" in post, 'The "final"' in post) == (False, True, True)


def test_the_reason_for_a_missing_move_gives_no_secret_away(pane):
    ask = pane(f"{SCHOOLS}    Robber: attack Shadow 2\n")

    def absent(reader):
        return {name for name, _ in ask("why-not", fighter="Ivan", reader=reader)["absent"]}

    assert absent("fighter:Robber") == absent("players") == set()
    assert "defend Sun 5" in absent("master") - absent("fighter:Ivan")


def test_a_reply_is_no_longer_late_in_a_fight(pane):
    rounds = "    Bob: throw Jab -> Ann [1]\n    Ann: throw Jab -> Bob [1]\n"
    early, late = (len(json.dumps(pane(DUEL + rounds * count)("fight"))) for count in (10, 200))
    assert late < early * 1.02
