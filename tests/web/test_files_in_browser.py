"""The first visit, the Files menu and the import box in a browser, also when replies are late, lost or repeated."""

import zipfile

import pytest
from openpyxl import load_workbook

from exchange.books import book_of, saved
from web.serving import DUEL, GAME
from web.shelf import Shelf, zipped
from web.test_looks import assert_sound

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect

HOOK = "Hook - a swing\n1d6 (1-3) misses\n1d6 (4-6) hurts 3"


def tap(page, *names):
    for name in names:
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def menu(page, *names):
    page.keyboard.press("Escape")
    page.locator("#files-menu").click()
    tap(page, *names)


def downloaded(page, act):
    with page.expect_download() as caught:
        act()
    return caught.value


def lose_one_reply(page, question):
    """The request is carried out, and the page never hears of it."""
    page.route(f"**/api/{question}", lambda route: (route.fetch(), route.abort()), times=1)


def files_of(desk):
    return Shelf(desk.served.folder).files() if desk.served.ask("files").json["files"] else {}


def drop(page, files):
    script = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(script, files)


def test_a_first_visit_on_a_phone_is_one_tap_from_a_fight_and_a_pasted_spell_plays(empty_desk, visit):
    page = visit(empty_desk.served.link, phone=True, locale="ru")
    game = page.get_by_role("button", name="Хогвартс")
    expect(game).to_be_in_viewport()
    assert_sound(page)
    game.dblclick()
    expect(page.locator("#moves")).to_contain_text("Ватные ноги")
    assert sorted(files_of(empty_desk)) == ["Хогвартс/duel.fight", "Хогвартс/spells.rules"]
    menu(page)
    assert_sound(page)
    tap(page, "Вставить список или таблицу", "Добавить в игру")
    expect(page.get_by_role("dialog")).to_contain_text("Поле пусто")
    page.locator("dialog textarea").fill("Заклинание\tКубик\t1-3\t4-6\nПорыв\tд6\tпровал\tсбивает с ног")
    page.get_by_label("Кубик д6").select_option(label="бросок")
    expect(page.get_by_role("dialog")).to_contain_text("1 из 1")
    assert_sound(page)
    tap(page, "Добавить в игру", "К бою")
    expect(page.locator("#moves")).to_contain_text("Порыв")


def test_ones_own_zip_goes_in_and_out_and_can_be_renamed_deleted_and_put_back(empty_desk, visit):
    files = {"Игра/game.rules": GAME.encode("cp1251"), "Игра/бой.fight": DUEL.encode()}
    page = visit(empty_desk.served.link)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open files or a zip").click()
    archive = zipped({**files, "Игра/map.png": ""}, "cp866")
    chooser.value.set_files({"name": "игра.zip", "mimeType": "application/zip", "buffer": archive})
    expect(page.locator("#log")).to_contain_text("Jab")
    expect(page.get_by_role("dialog")).to_contain_text("map.png — not rules or a fight")
    assert_sound(page)
    page.keyboard.press("Escape")

    with zipfile.ZipFile(downloaded(page, lambda: menu(page, "This game, as a zip")).path()) as saved:
        assert {name: saved.read(name) for name in saved.namelist()} == files == files_of(empty_desk)
    assert downloaded(page, lambda: tap(page, "This file")).path().read_bytes() == DUEL.encode()

    drop(page, {"game (1).rules": GAME + "# theirs\n"})
    expect(page.get_by_role("dialog")).to_contain_text("Игра/game.rules")
    assert_sound(page)
    assert files_of(empty_desk) == files
    tap(page, "Keep both")
    expect(page.locator("#file")).to_have_value("Игра/game 2.rules")

    menu(page, "Rename")
    page.get_by_label("New name").fill("Cup")
    assert_sound(page)
    page.keyboard.press("Enter")
    expect(page.locator("#file")).to_have_value("Cup/game 2.rules")
    tap(page, "Undo")
    expect(page.locator("#file")).to_have_value("Игра/game 2.rules")

    before = files_of(empty_desk)
    menu(page, "Delete")
    page.get_by_label("What").select_option("game")
    page.get_by_role("dialog").get_by_role("button", name="Delete").dblclick()
    expect(page.locator(".first-visit")).to_be_visible()
    assert files_of(empty_desk) == {}
    menu(page, "Deleted files")
    expect(page.locator(".deleted-batch")).to_have_count(1)
    assert_sound(page)
    tap(page, "Put back")
    expect(page.locator("#file")).to_have_value("Игра/бой.fight")
    assert files_of(empty_desk) == before


@pytest.mark.served
def test_what_is_done_again_after_a_lost_reply_is_done_once(empty_desk, visit):
    page = visit(empty_desk.served.link)
    lose_one_reply(page, "try-game")
    page.get_by_role("button", name="Schools").click()
    expect(page.locator(".first-visit .alert")).to_be_visible()
    page.get_by_role("button", name="Schools").click()
    expect(page.locator("#moves")).to_contain_text("Noon Blade")
    lose_one_reply(page, "bring-in")
    drop(page, {"x.rules": "# x"})
    tap(page, "Try again")
    expect(page.locator("#file")).to_have_value("x.rules")
    lose_one_reply(page, "rename")
    menu(page, "Rename")
    page.get_by_label("New name").fill("y")
    tap(page, "Rename")
    expect(page.locator("dialog .alert:visible")).to_be_visible()
    tap(page, "Rename")
    expect(page.locator("#file")).to_have_value("y.rules")
    assert sorted(files_of(empty_desk)) == ["Schools/duel.fight", "Schools/techniques.rules", "y.rules"]


@pytest.mark.offline
def test_a_copy_of_the_page_opens_with_the_game_in_another_browser(desk, visit, tmp_path):
    page = visit(desk.address("referee"))
    downloaded(page, lambda: menu(page, "Save a copy with this game")).save_as(tmp_path / "copy.html")
    expect(visit((tmp_path / "copy.html").as_uri()).locator("#log")).to_contain_text("Jab")


@pytest.mark.served
def test_a_late_preview_is_not_drawn_and_a_lost_reply_adds_nothing_twice(desk, visit):
    page = visit(desk.address("write", "game.rules"))
    page.locator("#import-open").click()
    held = []
    page.route("**/api/import-preview", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/import-preview"):
        page.locator("dialog textarea").fill(HOOK.replace("Hook", "Stale"))
    page.locator("dialog textarea").fill(HOOK)
    page.route("**/api/import-preview", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/import-preview"):
        held[0].continue_()
    expect(page.locator(".import-entry")).to_have_count(0)
    held[1].continue_()
    expect(page.locator(".import-entry h3")).to_have_text("Hook")
    lose_one_reply(page, "import-add")
    tap(page, "Add to the game")
    expect(page.locator("dialog .alert:visible")).to_be_visible()
    tap(page, "Add to the game")
    expect(page.locator(".import-entry")).to_contain_text("In the game already")
    assert (desk.read("game.rules").count("trick Hook"), desk.read("game.rules").count("Stale")) == (1, 0)


def test_a_workbook_is_added_and_updated_and_saved(desk, visit):
    page = visit(desk.address("write", "game.rules"), phone=True)

    def choose(level):
        tricks = [("name", "roll", "1-3", "4-6"), ("Hook", "d6", "misses", f"hurts {level}")]
        data = saved(book_of(Memo=[("Bring tea",)], Tricks=tricks))
        menu(page, "Paste a list or a table")
        with page.expect_file_chooser() as chooser:
            tap(page, "Or choose a file: .xlsx, CSV or JSON")
        chooser.value.set_files({"name": "tricks.xlsx", "mimeType": "application/octet-stream", "buffer": data})
        expect(page.locator(".import-entry h3")).to_have_text("Hook")

    choose(3)
    tap(page, "Add to the game")
    expect(page.get_by_role("dialog")).to_contain_text("Added to")
    choose(2)
    page.locator("dialog select[name=taken]").select_option("update")
    expect(page.locator(".import-entry")).to_contain_text("+ 4-6: hurts 2")
    assert_sound(page)
    tap(page, "Update the game")
    expect(page.get_by_role("dialog")).to_contain_text("Changed or added")
    assert desk.read("game.rules").count("trick Hook") == 1
    assert "4-6: hurts 2" in desk.read("game.rules").partition("trick Hook")[2]
    book = downloaded(page, lambda: menu(page, "Entries and fighters as a workbook (.xlsx)"))
    with book.path().open("rb") as stream:
        assert "Hook" in [cell.value for cell in load_workbook(stream)["Trick"]["A"]]


def test_a_players_copy_reads_on_a_phone(desk, visit):
    page = visit(desk.address("referee"), phone=True)
    menu(page, "A player's copy")
    page.get_by_role("dialog").get_by_label("For").select_option(label="Ann")
    got = downloaded(page, lambda: tap(page, "Save"))
    assert got.suggested_filename == f"{desk.name} - Ann.html"
    copy = page.context.new_page()
    copy.set_content(got.path().read_text(encoding="utf-8"))
    expect(copy.locator("main")).to_contain_text("feint left")
    assert_sound(copy)
