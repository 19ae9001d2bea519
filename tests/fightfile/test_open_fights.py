"""Several fights that go on at once in one file, things that change hands, and the characters' state."""

import random

import pytest

import duelscript
from duelscript.fightfile import FightFile
from fightfile.ringside import as_json, command, face, refusal, text_of, write

SHEET = "    hits: 4\n    attacks: Sun 2, Storm 3, Shadow 2\n    defences: Storm 2\n"
CAMP = (
    'use schools\nseed "s"\nitem Key\n'
    f"fighter Ann:\n{SHEET}    amulets: Wolf's Fang\nfighter Bob:\n{SHEET}fighter Cy:\n{SHEET}    items: Key\n"
    + "".join(f"fighter {name}:\n{SHEET}" for name in ("Di", "Ed", "Flo"))
)
PUPILS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
SCHOOL = 'use hogwarts\nseed "s"\n' + "".join(f"fighter {name}\n" for name in PUPILS)
CY_WINS = ["Cy: attack Storm 3", "Di: take", "Di: pass", "Cy: attack Sun 2", "Di: take"]


def day(tmp_path, *posts, head=CAMP):
    table = FightFile(write(tmp_path, head))
    for post in ("fight Ann vs Bob", "fight Cy vs Di", *posts):
        table.post(post)
    return table


def story_of(table):
    text = text_of(table.path)
    return [line for line in text[text.index("\nfight ") :].splitlines() if line]


def test_a_post_goes_to_its_actors_fight_and_a_move_to_the_last(tmp_path):
    table = day(tmp_path)
    change = table.post("Ann: attack Sun 2\nCy: attack Storm 3\nBob: take")
    assert [event.details["fighter"] for event in change.events() if "play" in event.details] == ["Ann", "Bob", "Cy"]
    assert command("play", table.path, "--move", "Bob: pass").exit_code == 1
    assert command("play", table.path, "--move", "take").exit_code == 0
    assert command("play", table.path, "--fight", "Bob", "--move", "pass").exit_code == 0
    assert story_of(table) == [
        *("fight Ann vs Bob:", "    Ann: attack Sun 2", "    Bob: take", "    Bob: pass"),
        *("fight Cy vs Di:", "    Cy: attack Storm 3", "    Di: take"),
    ]
    shown = command("play", table.path, "--post", "Ann: pass").stdout
    assert "Ann passes" in shown
    assert "Cy" not in shown


def test_each_fight_has_the_dice_of_its_own_number(tmp_path):
    table = day(tmp_path, "Cy: cast Stupefy", "Ann: cast Stupefy", "Bob: take", "Di: take", head=SCHOOL)
    assert f"    Ann: cast Stupefy [{face(0, 10, fight=1)}]" in story_of(table)
    assert f"    Cy: cast Stupefy [{face(0, 10, fight=2)}]" in story_of(table)


@pytest.mark.parametrize("number", range(3))
def test_a_random_day_leaves_the_other_fights_alone_and_is_what_run_tells(tmp_path, number):
    chance, table = random.Random(number), day(tmp_path, "fight Ed vs Flo", head=CAMP if number else SCHOOL)
    for _ in range(30):
        if not table.open_fights:
            break
        fight = chance.choice(table.open_fights)
        at, before = table.story.fights.index(fight), [one.to_json() for one in table.story.fights]
        if fight.lines and chance.random() < 0.15:
            table.turn_to(at + 1)
            table.undo()
        else:
            table.post(chance.choice(fight.waiting.lines()))
        for other, (was, now) in enumerate(zip(before, table.story.fights, strict=True)):
            if other != at:
                assert [event["text"] for event in was["events"]] == [event.text() for event in now.events()]
                assert (was["fighters"], was["waiting"]) == (now.fighters(), now.to_json()["waiting"])
    fresh = duelscript.load(table.path).run()
    assert [one.to_json() for one in fresh.fights] == [one.to_json() for one in table.story.fights]
    assert fresh.diagnostics == ()


def test_nobody_is_in_two_fights_but_a_survivor_goes_on(tmp_path):
    table = day(tmp_path, "fight Ed vs Flo")
    assert refusal(lambda: table.post("fight Cy vs Ed")) == "still-fighting"
    assert refusal(lambda: table.post("master: join Ed -> Ann")) == "still-fighting"
    table.post("\n".join([*CY_WINS, "master: remove Bob"]))
    table.post("fight Cy vs Ann")
    assert [one.sides for one in table.open_fights] == [(("Ed",), ("Flo",)), (("Cy",), ("Ann",))]
    table.turn_to("2")
    assert refusal(table.undo) == "fight-is-past"
    assert refusal(lambda: table.turn_to("5")) == "no-such-fight"


def test_one_who_has_fought_since_cannot_join_an_earlier_fight(tmp_path):
    table = day(tmp_path, *CY_WINS)
    assert refusal(lambda: table.post("master: join Cy -> Ann")) == "joins-too-late"
    assert refusal(lambda: table.turn_to("Ed")) == "has-not-fought"
    table.post("master: join Ed -> Ann")
    assert table.fight.sides == (("Ann", "Ed"), ("Bob",))


def test_an_order_that_waits_holds_those_whom_it_names(tmp_path):
    table = day(tmp_path, "Ann: attack Sun 2", "master: hand over Wolf's Fang Ann -> Ed")
    assert refusal(lambda: table.post("fight Ed vs Flo")) == "order-still-waits"
    table.post("Bob: take\nfight Ed vs Flo")
    assert table.fight.fighters()["Ed"]["amulets"] == ["Wolf's Fang"]


def test_a_gift_does_not_reach_back_into_a_later_fight(tmp_path):
    """With the amulet from the start, Di would have been asked about it."""
    table = day(tmp_path, "Cy: attack Storm 3", "Di: take", "master: hand over Wolf's Fang from Ann to Di")
    assert story_of(table)[-1] == "    master: hand over Wolf's Fang Ann -> Di"
    table.turn_to(1)
    assert refusal(lambda: table.play("master: give Red Thread -> Di")) == "changes-what-follows"
    table.post("Bob: attack Sun 2\nAnn: take")
    assert refusal(lambda: table.post("Ann: amulet Wolf's Fang")) == "changes-what-follows"


def test_an_order_about_those_in_no_fight_goes_below_and_is_the_first_to_be_undone(tmp_path):
    table = day(tmp_path, "Ann: pass", "master: give Key -> Ed")
    assert story_of(table)[-1] == "master: give Key -> Ed"
    assert table.undo().taken_back == "master: give Key -> Ed"
    assert table.undo().taken_back == "Ann: pass"


def test_loot_from_a_later_fight_counts_once_the_earlier_one_is_over(tmp_path):
    table = day(tmp_path, *CY_WINS, "master: give Red Thread -> Cy")
    notes = table.post("master: hand over Red Thread Cy -> Bob").notes("en")
    assert notes == ["Bob is in fight 1, which goes on as it was: for them this counts once it is over."]
    table.post("master: remove Ann\nfight Bob vs Ed")
    assert table.fight.fighters()["Bob"]["amulets"] == ["Red Thread"]


def test_corrections_of_one_fight_leave_the_next(tmp_path):
    table = day(tmp_path, "Cy: pass", "Ann: pass", "Bob: attack Sun 2", "Ann: take")
    first = table.numbered_lines()[1][0]
    assert all("Cy" not in event.text() for event in table.amend(first + 1, "attack Storm 3").events())
    table.undo_to(first)
    assert story_of(table) == ["fight Ann vs Bob:", "    Ann: pass", "fight Cy vs Di:", "    Cy: pass"]
    table.redo()
    assert story_of(table)[2] == "    Bob: attack Storm 3"


def test_fights_wait_for_their_own_dice(tmp_path):
    table = day(
        tmp_path, "Ann: cast Stupefy", "Bob: take", "Cy: cast Stupefy", "Di: take", head=SCHOOL + "dice manual\n"
    )
    assert [one.waiting.dice() for one in table.open_fights] == ["d10", "d10"]
    table.turn_to(1)
    table.post("2")
    assert [one.waiting.dice() for one in table.open_fights] == [None, "d10"]


def test_the_prompt_turns_to_a_fight_and_weighs_that_one(tmp_path):
    table = day(tmp_path)
    shown = command("play", table.path, typed="fights\nfight Bob\nodds\nhint\npass\nstatus Cy\n").stdout
    assert "Fight 1: Ann — Bob. Ann is to move." in shown
    odds = shown[shown.index("Exact") : shown.index("Ann passes")]
    assert "Ann" in odds or "Bob" in odds
    assert "attack Storm 3" in odds
    assert "Cy" not in odds
    assert "Cy — in fight 2; 4 of 4 hits" in shown
    assert story_of(table)[1] == "    Ann: pass"


@pytest.mark.parametrize("name", ["odds", "solve"])
def test_an_earlier_fight_is_weighed_as_if_it_were_the_last(tmp_path, name):
    table = day(tmp_path, "Bob: attack Sun 2", "Ann: take", "Ann: take")
    weighed, last = (command(name, table.path, *flags).stdout for flags in (("--fight", "Ann"), ()))
    alone = write(tmp_path, text_of(table.path).removesuffix("fight Cy vs Di:\n"))
    assert last != weighed == command(name, alone).stdout


@pytest.mark.parametrize(
    "line",
    [
        "master: hand over Key Cy -> Ed",
        "master: hand over Key from Cy to Ed",
        "master: hand Key from Cy to Ed",
        "master: Cy hands Key to Ed",
    ],
)
def test_only_the_two_learn_of_a_hand_over(line):
    story = duelscript.loads(f"{CAMP}{line}\nexpect Key in Ed.items and Key not in Cy.items\n").run()
    assert [bool(story.events(reader)) for reader in ("Cy", "Ed", "Ann")] == [True, True, False]


@pytest.mark.parametrize("system", ["школы", "хогвартс.расширенный"])
def test_an_item_changes_hands_in_russian_in_a_fight_and_after_it(system):
    sheet, key = (
        (":\n    хиты: 3\n", "предмет Ключ") if system == "школы" else ("\n", "зелье Ключ:\n    эффект: heals 1")
    )
    story = duelscript.loads(
        f"подключить {system}\n{key}\nбоец Пётр{sheet}боец Ольга{sheet}мастер: выдать Ключ -> Пётр\n"
        "бой Пётр против Ольга:\n    мастер: передать Ключ от Петра Ольге\n"
        "    refused мастер: передать Ключ Пётр -> Ольга\n    refused мастер: передать Ключ Ольга -> Ольга\n"
        f"мастер: Ольга передаёт Ключ Петру\nожидается Ключ in Пётр.items and Ключ not in Ольга.items\n"
    ).run()
    assert story.events()[-1].text("ru") in (f"Ольга передаёт {noun} «Ключ» Петру." for noun in ("вещь", "предмет"))


def test_status_shows_each_reader_what_they_may_know(tmp_path):
    table = day(tmp_path, *CY_WINS, "Bob: attack Sun 2", "Ann: take", "Ann: take")
    public = command("status", table.path, "--as", "players").stdout
    assert "Ann — in fight 1; 2 of 4 hits" in public
    assert "Di — 4 of 4 hits\n" in public
    own = command("status", table.path, "Cy", "Ann", "--as", "Cy").stdout
    assert [word in shown for shown in (public, own) for word in ("Key", "Fang")] == [False, False, True, False]
    [ann] = as_json("status", table.path, "Ann", "--as", "Cy")[1]["characters"]
    assert (ann["fight"], ann["traits"]["hits"], "amulets" in ann["traits"]) == (1, 2, False)
    assert "Di — 0 of 4 hits" in command("status", table.path, "--option", "wounds=stay").stdout
    assert command("status", table.path, "Nobody").exit_code == 1


def test_a_fight_that_a_fate_ended_at_once_is_not_told_again(tmp_path):
    doomed = "fate Doom:\n    when: Key in enemy.items\n    then: dies\nfighter Gus:\n    hits: 3\n    fates: Doom\n"
    path = write(tmp_path, CAMP + doomed)
    assert "Gus" in command("play", path, "--post", "fight Gus vs Cy").stdout
    assert "Gus" not in command("play", path, "--post", "fight Ann vs Bob").stdout
