"""The built page loses nothing: not to a second tab, a dead worker, a browser that stores nothing, or a copy."""

import pytest

from web.serving import DUEL, FIGHTERS
from web.storing import stored

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect
pytestmark = pytest.mark.offline

REFUSING = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
# Before the next message goes to a worker, or before its reply is taken in, the test's own code runs.
MEDDLING = """Worker = class extends Worker {
    postMessage(message) {
        const meddle = message.question === "move" ? window.meddling?.shift() : null;
        const deliver = this.onmessage;
        if (meddle) this.onmessage = (event) => {
            this.onmessage = deliver;
            meddle(this, () => deliver(event));
        };
        super.postMessage(message);
    }
};"""
DIE = "(worker) => worker.dispatchEvent(new ErrorEvent('error', { message: 'out of memory' }))"


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def waits(page, next_to_move):
    tap(page, "wait")
    expect(page.locator("#prompt")).to_have_text(f"{next_to_move} to move")


def copy_of(page, path):
    with page.expect_download() as download:
        page.locator("#files-menu").click()
        tap(page, "Save a copy with this game")
    download.value.save_as(path)
    page.keyboard.press("Escape")
    return path.as_uri()


def games(page):
    return {name: data.decode() for name, data in stored(page).items() if name.endswith(".fight")}


def test_a_move_is_not_shown_while_it_cannot_be_written_nor_written_over_another_tabs(desk, visit):
    page = visit(desk.address("referee"), script=MEDDLING)
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    page.evaluate("window.meddling = [(_, deliver) => (window.deliver = deliver)], null")
    tap(page, "wait")
    page.wait_for_function("() => window.deliver !== undefined")
    assert desk.change("move", line="Bob: throw Jab -> Ann [1]").status == 200
    page.evaluate("deliver()")
    expect(page.locator("#refused")).to_contain_text("moved on elsewhere")
    theirs = f"{DUEL}    Bob: throw Jab -> Ann [1]\n"
    assert desk.read() == theirs

    # A transaction that is kept busy holds back the page's own, as a slow disk would.
    page.evaluate("""window.meddling = [(_, deliver) => {
        indexedDB.open("duelscript").onsuccess = ({ target }) => {
            const notes = target.result.transaction(["files", "notes"], "readwrite").objectStore("notes");
            const spin = () => window.released || (notes.get("revision").onsuccess = spin);
            spin();
            deliver();
            setTimeout(() => (window.held = true), 500);
        };
    }], null""")
    tap(page, "wait")
    page.wait_for_function("() => window.held")
    assert page.locator("#prompt").inner_text() == "Ann to move"
    page.evaluate("window.released = true")
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    assert desk.read() == f"{theirs}    Ann: wait\n"


def test_a_worker_that_dies_is_replaced_and_the_move_is_made_once(desk, visit):
    page = visit(desk.address("referee"), script=MEDDLING)
    page.evaluate(f"window.meddling = [{DIE}, {DIE}], null")
    tap(page, "wait")
    expect(page.get_by_text("The program stopped while doing that (out of memory)")).to_be_visible()
    assert page.evaluate("meddling") == []
    assert desk.read() == DUEL
    waits(page, "Ann")
    assert desk.read() == f"{DUEL}    Bob: wait\n"


def test_a_fight_with_no_seed_shows_the_same_dice_after_a_reload(desk, visit):
    unseeded = FIGHTERS.replace('seed "test"\n', "").replace("fighter Bob, Боб", "fighter Bob:\n    stamina: 99")
    desk.write("duel.fight", f"{unseeded}fight Ann vs Bob:\n" + "    Ann: throw Jab -> Bob\n    Bob: wait\n" * 6)
    page = visit(desk.address("referee"))
    expect(page.locator("#prompt")).to_have_text("Ann to move")
    told = page.locator("#log").inner_text()
    page.reload()
    expect(page.locator("#prompt")).to_have_text("Ann to move")
    assert told.count("d6") == 6
    assert page.locator("#log").inner_text() == told


def test_a_full_storage_is_told_of_until_there_is_room_and_then_nothing_is_lacking(desk, visit):
    page = visit(desk.address("referee"))
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    page.evaluate("""window.put = IDBObjectStore.prototype.put,
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }, null""")
    waits(page, "Ann")
    expect(page.locator("#unstored")).to_contain_text("storage is full")
    waits(page, "Bob")
    expect(page.locator("#unstored")).to_be_in_viewport()
    assert desk.read() == DUEL
    desk.write("duel.fight", f"{DUEL}# from another tab\n")
    page.evaluate("IDBObjectStore.prototype.put = put, dispatchEvent(new Event('focus'))")
    expect(page.locator("#unstored")).to_be_hidden()
    assert desk.read() == f"{DUEL}# from another tab\n"
    assert desk.read("duel-2.fight") == f"{DUEL}    Bob: wait\n    Ann: wait\n"


def test_a_refused_storage_is_told_of_at_once_and_the_games_can_be_carried_off(empty_desk, visit, tmp_path):
    page = visit(empty_desk.served.link, script=REFUSING, phone=True, locale="ru")
    expect(page.locator("#unstored")).to_contain_text("скачайте файлы")
    page.locator(".game-to-try").first.tap()
    expect(page.locator("#prompt")).not_to_be_empty()
    expect(page.locator("#unstored")).to_be_in_viewport()
    with page.expect_download() as download:
        page.locator("#unstored button").tap()
    download.value.save_as(tmp_path / "rescued.html")
    assert empty_desk.served.ask("files").json["files"] == []
    rescued = visit((tmp_path / "rescued.html").as_uri(), locale="ru")
    expect(rescued.locator("#prompt")).to_have_text(page.locator("#prompt").inner_text())


def test_a_copy_joins_the_stored_games_once_and_can_be_copied_in_its_turn(desk, visit, tmp_path):
    text = f"# </script><!--<script>\n{DUEL}"
    desk.write("duel.fight", text)
    page = visit(desk.address("referee"))
    copy = copy_of(page, tmp_path / "copy.html")
    waits(page, "Ann")
    mine, theirs = desk.named("duel.fight"), f"{desk.name} 2/duel.fight"

    page.goto(copy)
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    assert games(page) == {mine: f"{text}    Bob: wait\n", theirs: text}
    waits(page, "Ann")
    waits(page, "Bob")
    played = games(page)
    page.goto("about:blank")
    page.goto(copy)
    expect(page.locator("#file")).to_have_value(theirs)
    assert games(page) == played

    second = visit(copy_of(page, tmp_path / "second.html"))
    expect(second.locator("#prompt")).to_have_text("Bob to move")
    assert games(second) == {theirs: f"{text}    Bob: wait\n    Ann: wait\n"}
    assert abs((tmp_path / "second.html").stat().st_size - (tmp_path / "copy.html").stat().st_size) < 100
    assert "feint left" not in (tmp_path / "second.html").read_text(encoding="utf-8")
