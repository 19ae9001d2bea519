"""The cards as a browser lays them out and prints them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from render.readers import printed

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")

FAIR = (Path(__file__).parents[3] / "examples" / "ru" / "fair.fight").read_text(encoding="utf-8")
WORD = "Длинноеслово" * 5
SPELLS = f"""подключить хогвартс.основа
заклинание {WORD}:
    бросок: 2д6 + д4 + курс
    8 или меньше: провал «достопримечательностями {WORD}»
    9+: обезоруживает
заклинание Чересполосица:
    бросок: д20
    1, 3, 5, 7, 9, 11, 13, 15, 17, 19: провал
    2, 4, 6, 8, 10, 12, 14, 16, 18, 20: обезоруживает
""" + "".join(
    f"заклинание Повесть {name}:\n    описание: «{'очень длинное описание ' * (letters // 23)}»\n"
    "    бросок: д6\n    1: провал\n    2-6: обезоруживает\n"
    for name, letters in (("А", 800), ("Б", 3900), ("В", 12000))
)
WIZARD = f"{SPELLS}боец {WORD} Младший:\n    курс: 3\n    игрок: {WORD}\n    заметки: {WORD}\n"
MM = 96 / 25.4
SPILLS = """all => all.filter(one => [one, ...one.querySelectorAll("table, td, th, p, h2, h3, header")].some(part =>
    part.scrollWidth > part.clientWidth + 1
    || part.getBoundingClientRect().right > one.getBoundingClientRect().right + 1
)).map(one => one.innerText)"""


@pytest.fixture(scope="module")
def page():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.emulate_media(media="print")
        yield page


@pytest.mark.parametrize(
    ("text", "flags"),
    [(SPELLS, ()), (SPELLS, ("--packed",)), (WIZARD, ()), (WIZARD, ("--packed",)), (WIZARD, ("--master",))],
    ids=["loose", "loose packed", "held", "held packed", "master"],
)
def test_long_dice_words_and_texts_fit_their_card_and_each_card_a_page(page, text, flags):
    page.set_content(printed("cards", text, *flags))
    parts = page.locator("tbody tr" if "--master" in flags else "article")
    assert parts.count() >= 5
    assert parts.evaluate_all(SPILLS) == []
    assert page.evaluate("document.body.scrollWidth") <= 190 * MM
    if "--master" not in flags:
        assert max(parts.evaluate_all("all => all.map(one => one.offsetHeight)")) <= 277 * MM


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext on PATH")
def test_sixteen_characters_take_a_page_each_or_few_when_packed_and_no_card_is_split(page):
    def pages(*flags):
        page.set_content(printed("cards", FAIR, *flags))
        pdf = page.pdf(prefer_css_page_size=True)
        sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert {tuple(round(float(side) / 72 * 25.4) for side in size) for size in sizes} == {(210, 297)}
        text = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True).stdout
        return ["".join(one.split()) for one in text.decode().split("\f")[:-1]]

    names = [name.replace(" ", "") for name in re.findall("^боец (.*):", FAIR, re.MULTILINE)]
    assert [[name for name in names if name in one] for one in pages()] == [[name] for name in names]
    packed = pages("--packed")
    assert len(packed) <= 7
    # A technique's card begins with its kind and ends with its boxes.
    begun = [one.count("АТАКА") + one.count("ЗАЩИТА") for one in packed]
    assert begun == [one.count("потраченовбою") for one in packed]
    assert sum(begun) == sum(line.count(",") + 1 for line in re.findall("(?:атаки|защиты): .*", FAIR))
