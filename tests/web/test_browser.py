"""The page in a real browser, used as a master would use it."""

import re

from click.testing import CliRunner

from duelscript.cli import cli
from web.serving import serving
from web.using import button, expect, type_at_the_end


def test_write_a_spell_mend_it_fight_undo_reload_and_copy_the_post(desk, visit):
    pupils = "fighter Harry:\n    year: 5\nfighter Draco:\n    year: 5\n"
    desk.write("duel.fight", f'use hogwarts.core\nseed "test"\n\n{pupils}\n')
    page = visit(desk.address("write"))
    type_at_the_end(page, "spell Jelly Legs:\nyear: 2\nroll: d10\n1-3: fails\n4-8: lasts 30 seconds\n9-10: knocks dwon")
    expect(page.locator("#mistakes")).to_contain_text(re.compile("line 14.*knocks down"))
    expect(page.locator("#editor .mark.error")).to_have_count(1)
    for _ in "won":
        page.keyboard.press("Backspace")
    page.keyboard.type("own")
    expect(page.locator("#verdict")).to_have_text("No mistakes")
    expect(page.locator("#editor .mark")).to_have_count(0)
    expect(page.locator("#tiers .chance")).to_have_text(["30%", "50%", "20%"])
    expect(page.locator("#editor .system").last).to_have_text("knocks down")

    page.get_by_role("link", name="Referee").click()
    for name in ("Start a new fight", "Harry: side 1", "Draco: side 2", "Start"):
        button(page, name).click()
    page.get_by_label("Dice").fill("9")
    button(page, "Jelly Legs").click()
    expect(page.locator("#prompt")).to_have_text("Draco to answer")
    asked = desk.read()
    page.get_by_label("Dice").fill("3")
    button(page, "dodge").click()
    expect(page.locator("#log")).to_contain_text("Draco rolls d10: 3")
    assert desk.read().endswith("fight Harry vs Draco:\n    Harry: cast Jelly Legs -> Draco [9]\n    Draco: dodge [3]")

    button(page, "Undo").click()
    expect(page.locator("#prompt")).to_have_text("Draco to answer")
    assert desk.read() == asked
    page.reload()
    page.get_by_label("Dice").fill("8")
    button(page, "dodge").click()
    expect(page.locator("#prompt")).to_have_text("Draco to move")

    button(page, "Copy as forum post").click()
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    run = CliRunner().invoke(cli, ["run", str(desk.path / "duel.fight"), "--format", "bbcode"])
    post = page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")
    assert "Draco rolls d10: 8" in post
    assert post.partition("Draco rolls d10: 8")[0] == run.stdout.partition("Draco rolls d10: 8")[0]


def test_an_empty_folder_starts_from_a_template_and_a_restart_loses_nothing(served, tmp_path, visit):
    with serving(tmp_path) as first:
        page = visit(first.link, locale="ru")
        page.locator("#obstacle").get_by_role("button", name="Новая игра или файл").click()
        page.get_by_label("Что создать").select_option("system:schools")
        page.get_by_label("Название").fill("турнир")
        button(page, "Создать").click()
        expect(page.locator("#editor .keyword").first).to_have_text("подключить")
        type_at_the_end(page, "// моё")
    button(page, "Сохранить").click()
    expect(page.locator("#notice")).to_contain_text("не отвечает")
    with serving(tmp_path, "--host", "127.0.0.1", port=first.port) as second:
        page.goto(second.link)
        page.get_by_role("link", name="Редактор").click()
        page.get_by_label("Файл", exact=True).select_option("турнир/techniques.rules")
        expect(page.locator("#saved")).to_have_text("Не сохранено")
        page.get_by_role("link", name="Бой").click()
        expect(page.locator("#write")).to_be_hidden()
        expect(page.locator("#fight-title")).to_contain_text("Бой 1")
    assert (tmp_path / "турнир" / "techniques.rules").read_text(encoding="utf-8").endswith("// моё")
