"""The book: what is loaded, with its options, house rules and chances."""

from fractions import Fraction
from itertools import product

import pytest

import duelscript as api
from duelscript.i18n.languages import languages
from duelscript.render.paper.documents import BOOK_FORMATS, tables
from duelscript.render.paper.tables import percent
from render.readers import HOSTILE, duelscript, page_of, printed, tags_in, text_in

CLUB = """use hogwarts.core
option ties = defender
disable rule bad manners
forbid cast Gust "Not indoors."
rule nimble:
    ruling: "With both hands free, a dodge is one easier."
    after dodge difficulty:
        if not wizard.armed: take 1 from value
replace move pass:
    "Passing is frowned upon."
spell Gust:
    roll: 2d6
    2-5: fails
    6-9: knocks down "a shove"
    10+: disarms
spell Spark:
    roll: d6 + year
    4 or less: fails
    5-8: hits
    9 or more: knocks out
"""


def book_text(text, format_, *flags):
    return " ".join(text_in(page_of(printed("book", text, "--format", format_, *flags), format_)).split())


@pytest.mark.parametrize("format_", BOOK_FORMATS)
@pytest.mark.parametrize(
    "passage",
    [
        "Ties: defender. Who wins when a shield and an attack roll the same? Chosen for this game; the default is",
        "Switched off: bad manners. See H6.",
        "Forbidden: cast Gust. Not indoors.",
        "Nimble. With both hands free, a dodge is one easier.",
        "Pass (in place of the system's). Passing is frowned upon.",
        "H14 (rulebook §3, §4). The target answers",
        "H17 (rulebook §5, changed for this game).",
        "H15 (ruling).",
        "27.8%",
        "55.6%",
        "16.7%",
    ],
)
def test_the_book_has(passage, format_):
    assert passage in book_text(CLUB, format_)


def test_a_flag_chooses_an_option_and_the_language():
    text = book_text(CLUB, "markdown", "--option", "ties=attacker", "--lang", "ru")
    assert "Равенство: атакующий." in text
    assert "6–9 (55,6%) сбивает с ног — a shove" in text


def test_a_system_with_no_house_rules_has_no_such_chapter():
    assert "House rules" not in book_text("use hogwarts\n", "html")


def test_chances_are_those_of_counting_every_roll():
    gust, spark = tables(api.loads(CLUB), "en")
    totals = [one + other for one, other in product(range(1, 7), repeat=2)]
    assert [tier.chances for tier in gust.tiers] == [
        (Fraction(sum(total in tier for total in totals), 36),) for tier in (range(2, 6), range(6, 10), range(10, 13))
    ]
    assert spark.cases == tuple(f"year {year}" for year in range(1, 8))
    assert [tier.totals for tier in spark.tiers] == ["≤ 4", "5–8", "9+"]
    assert spark.tiers[2].chances == tuple(
        Fraction(sum(face + year >= 9 for face in range(1, 7)), 6) for year in range(1, 8)
    )


@pytest.mark.parametrize(
    ("chance", "shown"), [("0", "0%"), ("1/5000", "<0.1%"), ("1/8", "12.5%"), ("4999/5000", ">99.9%"), ("1", "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(Fraction(chance), languages()["en"]) == shown


OWN = """system ring:
    "NAME"
kind trick:
    cost: number = 2
    roll: dice
    results: table of roll
move wait:
    clause "3": "Waiting is allowed."
trick "NAME":
    text: "NAME"
    roll: d4
    odd: eliminates "NAME"
    even: brings back
"""


def test_a_system_that_describes_nothing_gets_its_fields_and_clauses():
    text = book_text(OWN, "markdown")
    assert "wait — Waiting is allowed." in text
    assert "Cost: 2 Roll d4: odd (50%) eliminates — NAME even (50%) brings back" in text


@pytest.mark.parametrize("format_", BOOK_FORMATS)
@pytest.mark.parametrize("name", HOSTILE)
def test_users_text_stays_text(name, format_):
    page, harmless = (
        page_of(printed("book", OWN.replace("NAME", one), "--format", format_), format_) for one in (name, "NAME")
    )
    assert tags_in(page) == tags_in(harmless)
    assert text_in(page) == text_in(harmless).replace("NAME", name)


@pytest.mark.parametrize("format_", BOOK_FORMATS)
def test_the_reason_for_a_ban_stays_text(format_):
    reason = "[/code][b]x[/b] ``` </pre><i>"
    page, harmless = (
        page_of(printed("book", CLUB.replace("Not indoors.", one), "--format", format_), format_)
        for one in (reason, "No.")
    )
    assert tags_in(page) == tags_in(harmless)
    assert reason in text_in(page)


def test_a_page_goes_into_a_file_but_never_over_rules(tmp_path):
    rules, page = tmp_path / "own.rules", tmp_path / "book.html"
    rules.write_text(OWN, encoding="utf-8")
    assert duelscript("book", rules, "-o", page).output == ""
    assert page.read_text(encoding="utf-8") == printed("book", OWN)
    assert duelscript("book", rules, "-o", rules).exit_code == 2
    assert rules.read_text(encoding="utf-8") == OWN


def test_a_page_that_cannot_be_written_is_an_error(tmp_path):
    result = duelscript("book", "-", "-o", tmp_path / "missing" / "book.html", text=OWN)
    assert result.exit_code == 1
    assert "[cannot-write-page]" in result.stderr
