"""The summary as a browser prints it."""

import re
import shutil

import pytest

import duelscript
from duelscript.render.paper.documents import summary

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")

BANS = "".join(f'forbid cast if spell.year > {year} "{"ШУМЕТЬ В ЗАМКЕ нельзя. " * 4}"\n' for year in range(40))


@pytest.fixture(scope="module")
def page():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()


@pytest.mark.parametrize(
    ("rules", "is_cut"),
    [
        ("use schools\noption wounds = stay\n", False),
        ("use skirmish\n", False),
        ("use hogwarts\n", False),
        ("use hogwarts.advanced\noption spells a turn = 3\noption durations = extra\n", False),
        (f"use hogwarts.advanced\n{BANS}", True),
    ],
    ids=["schools", "skirmish", "hogwarts", "advanced", "too many house rules"],
)
def test_it_takes_one_page(page, rules, is_cut):
    game = duelscript.loads(rules)
    for lang, notice in (("en", "Not all the rules fit"), ("ru", "поместились не все")):
        page.set_content(summary(game, lang))
        assert (notice in page.inner_text("footer")) == is_cut
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 1
