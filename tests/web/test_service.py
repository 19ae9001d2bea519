"""What the server does to the files for each of the page's requests, and what it tells each reader."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from duelscript.cli import cli
from web.serving import DUEL, FIGHTERS, GAME


def log_of(view):
    return [line["text"] for line in view["log"]["lines"]]


def stamina_of(view):
    return {card["name"]: dict(card["sheet"])["stamina"] for side in view["fight"]["sides"] for card in side}


def result_of(desk, job):
    while (news := desk.ask("job", job=job).json)["state"] == "running":
        time.sleep(0.05)
    return news


def test_a_move_is_saved_as_play_would_save_it(desk):
    desk.write("twin.fight", DUEL)
    desk.change("move", line="Bob: throw Jab -> Ann")
    played = CliRunner().invoke(cli, ["play", str(desk.path / "twin.fight"), "--move", "Bob: throw Jab -> Ann"])
    assert played.exit_code == 0
    assert desk.read() == desk.read("twin.fight") != DUEL


def test_buttons_are_in_the_pages_language_and_the_file_keeps_its_own(desk):
    jab, wait = desk.ask("fight", lang="ru").json["fight"]["waiting"]["choices"]
    assert (jab["action"], jab["argument"], jab["targets"], wait["action"]) == ("проводит", "Тычок", ["Анна"], "ждёт")
    desk.change("move", lang="ru", line=jab["line"], dice="6")
    assert desk.read() == f"{DUEL}    Bob: throw Jab -> Ann [6]\n"


@pytest.mark.parametrize(("dice", "code"), [("7", "mistakes"), ("six", "bad-dice"), ("4] # x", "bad-dice")])
def test_dice_that_cannot_be_change_nothing(desk, dice, code):
    assert desk.change("move", line="Bob: throw Jab -> Ann", dice=dice).json["code"] == code
    assert desk.read() == DUEL


def test_of_two_moves_made_to_one_version_only_one_is_saved(desk):
    version = desk.ask("fight").json["version"]
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda _: desk.ask("move", line="Bob: wait", version=version).status, range(2))
    assert sorted(replies) == [200, 409]
    assert desk.read() == f"{DUEL}    Bob: wait\n"


def test_a_wrong_line_up_can_be_taken_back(desk):
    desk.change("start-fight", sides=[["Bob"], ["Ann"]], break_off=True)
    assert desk.read() == f"{DUEL}\nfight Bob vs Ann:\n"
    desk.change("undo")
    assert desk.read() == DUEL


def test_a_change_to_a_used_file_shows_at_once(desk):
    assert stamina_of(desk.ask("fight").json) == {"Ann": "4", "Bob": "2"}
    desk.write("game.rules", GAME.replace("hurts 2", "hurts 3"))
    assert stamina_of(desk.ask("fight").json) == {"Ann": "4", "Bob": "1"}


@pytest.mark.parametrize(
    ("reader", "knows"),
    [("master", True), ("fighter:Ann", True), ("fighter:Bob", False), ("players", False), ("fighter:Gone", False)],
)
def test_a_secret_is_not_even_sent_to_those_who_may_not_see_it(desk, reader, knows):
    assert (b"feint left" in desk.ask("fight", reader=reader).body) is knows


def test_the_fights_own_traits_are_shown_to_those_who_may_see_them(desk):
    traits = "fight:\n    pot: number = 3\n    trap: number [secret] = 5\n    tally: number [internal] = 7\n"
    desk.write("game.rules", GAME + traits)
    assert desk.ask("fight").json["fight"]["notes"] == ["pot: 3", "trap: 5"]
    assert desk.ask("fight", reader="fighter:Ann").json["fight"]["notes"] == ["pot: 3"]


def test_only_the_master_reads_the_files_mistakes(desk):
    desk.write("duel.fight", f'{DUEL}    expect Ann.plan = "flee"\n')
    assert b"feint left" in desk.ask("fight").body
    for question in ("fight", "post"):
        hidden = desk.ask(question, reader="players", format="text", span="fight")
        assert (hidden.status, b"feint left" in hidden.body) == (422, False)


def test_a_post_tells_the_last_turn_the_round_or_the_whole_fight(desk):
    later = ["Bob: wait", "Ann: throw Jab -> Bob [1]", "Bob: throw Jab -> Ann [5]"]
    desk.write("duel.fight", DUEL + "".join(f"    {line}\n" for line in later))

    def faces(span):
        (post,) = desk.ask("post", format="text", span=span, reader="players").json["posts"]
        return [face for face in "415" if f"d6: {face}" in post]

    assert [faces("turn"), faces("round"), faces("fight")] == [["5"], ["1", "5"], ["4", "1", "5"]]


def test_a_long_fight_is_sent_from_its_end_and_posted_in_parts(desk):
    desk.write("duel.fight", DUEL + "    Bob: throw Jab -> Ann [1]\n    Ann: throw Jab -> Bob [1]\n" * 100)
    recent, whole = desk.ask("fight").json, desk.ask("fight", whole_log=True).json
    assert recent["log"]["earlier"] > 0
    assert log_of(recent) == log_of(whole)[recent["log"]["earlier"] :]
    posts = desk.ask("post", format="markdown", span="fight", reader="players").json["posts"]
    assert len(posts) > 1
    assert max(map(len, posts)) <= 2_000


def test_saving_keeps_the_encoding_and_the_line_ends(desk):
    path = desk.path / "duel.fight"
    path.write_bytes(DUEL.replace("\n", "\r\n").encode("cp1251"))
    assert desk.ask("read").json["text"] == DUEL
    desk.change("save", text=f"{DUEL}# ещё\n")
    assert path.read_bytes() == f"{DUEL}# ещё\n".replace("\n", "\r\n").encode("cp1251")


def test_text_for_a_file_that_has_gone_can_be_kept_as_copies(desk):
    version = desk.ask("read").json["version"]
    (desk.path / "duel.fight").unlink()
    assert desk.ask("save", text="one", version=version).json["code"] == "stale"
    for text in ("one", "two"):
        desk.ask("save-copy", text=text)
    assert [desk.read("duel (copy 1).fight"), desk.read("duel (copy 2).fight")] == ["one", "two"]


def test_a_mistake_in_a_used_file_is_placed_in_that_file(desk):
    desk.write("game.rules", GAME.replace("hurts 2", "hurst 2"))
    (found,) = desk.ask("check", text=DUEL).json["diagnostics"]
    assert (found["file"], found["line"]) == (f"{desk.name}/game.rules", GAME.count("\n"))


def test_a_table_on_the_page_has_its_clauses_in_words_and_its_own_chances(desk):
    desk.write("tricks.rules", "")
    desk.write("duel.fight", f'use "tricks.rules"\n{DUEL}')
    trick = "trick Hook:\n    roll: d4\n    1: misses\n    2-4: hurts 4 with chance 30%\n"
    tier = desk.ask("check", "tricks.rules", text=trick).json["entries"][0]["tiers"][1]
    assert (tier["effects"], tier["chances"]) == ("hurts 4 with a 30% chance", [0.75])


def test_a_file_that_names_no_system_is_checked_as_typed_through_one_that_uses_it(desk):
    desk.write("tricks.rules", "")
    desk.write("duel.fight", f'use "tricks.rules"\n{DUEL}')
    trick = "trick Hook:\n    roll: 2d6\n    2-9: misses\n    10-12: hurts 4\n"
    found = desk.ask("check", "tricks.rules", text=trick).json
    assert found["diagnostics"] == []
    assert [tier["chances"] for tier in found["entries"][0]["tiers"]] == [[30 / 36], [6 / 36]]
    (mistake,) = desk.ask("check", "tricks.rules", text=trick.replace("misses", "mises")).json["diagnostics"]
    assert (mistake["file"], mistake["line"], mistake["column"]) == (f"{desk.name}/tricks.rules", 3, 10)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(("template", "file"), [("fight", "more.fight"), ("rules", "more.rules")])
def test_a_new_file_builds_on_the_open_one_and_overwrites_nothing(desk, lang, template, file):
    fields = {"template": template, "name": "more", "lang": lang}
    assert desk.ask("new", "game.rules", **fields).json == {"file": f"{desk.name}/{file}"}
    assert desk.ask("check", file, text=desk.read(file) + "fighter Cid:\n    stamina: 1\n").json["diagnostics"] == []
    desk.write(file, "mine")
    assert desk.ask("new", "game.rules", **fields).json["code"] == "name-taken"
    assert desk.read(file) == "mine"


def test_work_that_the_file_does_not_allow_ends_with_the_reason(desk):
    desk.write("duel.fight", FIGHTERS.replace("fighter Bob, Боб\n", ""))
    news = result_of(desk, desk.ask("balance").json["job"])
    assert [one["code"] for one in news["diagnostics"]] == ["too-few-to-balance"]
    assert str(desk.served.folder) not in json.dumps(news)


def test_work_is_refused_for_a_version_that_has_passed(desk):
    version = desk.ask("outline").json["version"]
    desk.write("game.rules", GAME.replace("hurts 2", "hurts 3"))
    assert desk.ask("odds", version=version).json["code"] == "stale"


def test_a_file_is_checked_through_a_chain_of_files_with_no_system(desk):
    desk.write("inner.rules", "")
    desk.write("outer.rules", 'use "inner.rules"\n')
    desk.write("duel.fight", f'use "outer.rules"\n{DUEL}')
    assert desk.ask("check", "outer.rules", text='use "inner.rules"\n').json["diagnostics"] == []
    assert desk.ask("check", "inner.rules", text="fighter Cid\n").json["users"] == [desk.named("duel.fight")]
