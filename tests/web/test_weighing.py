"""The Weigh pane's pickers and charts. In SUDDEN half of the throws hit, and a hit takes 2 from a stamina of 2."""

import re

import pytest

import duelscript
from analysis.games import ROOT
from duelscript.analysis.measures import measuring
from duelscript.analysis.openings import fresh
from duelscript.analysis.variants import variants_of
from duelscript.api.loading import compiled_of
from duelscript.web.service.answering import Service
from duelscript.web.service.site import Site
from duelscript.web.service.tables import Loader
from duelscript.web.service.weighable import Offer
from web.serving import GAME
from web.test_weigh_and_print import ANN_TO_MOVE, SUDDEN, odds
from web.using import button, expect

AWKWARD = SUDDEN.replace("Ann", '"Ann and a = 1.5, ""the"" round"').replace("Bob", '"Not"')


def asked(line, lists):
    """What the page asks with, when its inputs hold the present value or every one on offer."""
    match line:
        case {"form": "number", "now": now}:
            return f"{line['written']}={now}..{now}"
        case {"form": "choice", "list": number}:
            return f"{line['written']}={', '.join(written for written, _ in lists[number][:100])}"
        case {"form": "lines", "now": now, "is_list": is_list}:
            return now and f"{line['written']}={f'[{now}]' if is_list else now}"
    return line["written"]


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("name", ["en/duel", "ru/spellbook", "skirmish/three-on-three", "games/pig", "awkward"])
def test_whatever_the_pickers_offer_is_understood(name, lang):
    if name == "awkward":
        game = duelscript.loads(GAME + AWKWARD.removeprefix('use "game.rules"'))
    else:
        game = duelscript.load(ROOT / "examples" / f"{name}.fight")
    compiled = compiled_of(game)
    offer = Offer(compiled, lang).whole()
    lines = [line for owner in offer["variable"] for line in owner["lines"]]
    assert lines
    for line in lines:
        if wish := asked(line, offer["lists"]):
            found = variants_of(compiled, [wish])
            if line["form"] == "lines":
                assert [one.reading for one in found] == [found[0].instead_of], wish
    expressions = [line["written"] for owner in offer["measurable"] for line in owner["lines"]]
    opening = fresh(compiled.start, compiled.story.parts[-1].sides)
    assert len(measuring(compiled, opening, expressions)[1]) == len(expressions) > 0


@pytest.fixture
def work(tmp_path):
    (tmp_path / "game.rules").write_text(GAME, encoding="utf-8")
    (tmp_path / "duel.fight").write_text(SUDDEN, encoding="utf-8")
    service = Service(Site(Loader(tmp_path)))
    return lambda question, **fields: service.work(question, {"file": "duel.fight", **fields}, lambda _: None)[1]


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("vary", {"vary": "Ann.stamina=1..500"}),
        ("vary", {"vary": "Jab.roll=d"}),
        ("measure", {"expression": "Ann.stamin"}),
        ("balance", {"tune": "plan"}),
        ("balance", {"fighter": "Zed"}),
    ],
)
def test_a_mistake_in_a_control_names_no_flag_and_no_place(work, question, fields):
    answer = work(question, **fields)
    for one in (answer, answer["translations"]["ru"]):
        (found,) = one["diagnostics"]
        assert (found["file"], found["line"], "--" in found["message"]) == (None, None, False)


def test_a_player_is_refused_a_hint_that_would_draw_on_secrets(work):
    answer = work("hint", fighter="Ann", reader="fighter:Ann")
    assert [one["code"] for one in answer["diagnostics"]] == ["hint-has-secrets"]
    assert "result" not in answer


def test_plays_a_measure_and_other_values_are_drawn_and_outlast_a_reload(desk, visit):
    desk.write("duel.fight", SUDDEN)
    page = visit(desk.address("weigh"))
    button(page, "Weigh the plays").click()
    expect(page.locator("#plays li")).to_have_text([re.compile("throw Jab → Bob66.7%"), re.compile("wait33.3%")])
    page.get_by_label("Whose").select_option(label="Bob")
    button(page, "Measure").click()
    expect(page.locator(".histogram tr")).to_have_text(["066.7%", "233.3%"])
    expect(page.locator("#measure .figure")).to_have_text("On average: 0.67")
    page.get_by_label("Where").select_option(label="Bob")
    page.get_by_label("From", exact=True).fill("2")
    page.get_by_label("To", exact=True).fill("3")
    button(page, "Compare").click()
    # Needing two hits, Ann must hit first (2/3), and then again when it is Bob's turn (1/3).
    rows = [re.compile("Bob.stamina = 2 as it isAnn wins 66.7%"), re.compile(r"= 3Ann wins 22.2% \(.44.4\)")]
    expect(page.locator(".stacks li")).to_have_text(rows)
    page.reload()
    expect(page.locator(".stacks li")).to_have_text(rows)
    page.get_by_label("To", exact=True).fill("4")
    expect(page.locator(".stacks")).to_have_count(0)
    expect(page.locator(".histogram tr")).to_have_count(2)
    assert desk.read() == SUDDEN


@pytest.mark.served
def test_best_play_is_chosen_once_for_all_that_is_asked_of_the_fight(desk, visit):
    desk.write("game.rules", GAME.replace("tactic:\n        throw", "tactic:\n        wait"))
    desk.write("duel.fight", SUDDEN)
    page = visit(desk.address("weigh"))
    expect(odds(page)).to_have_text([re.compile("100")])
    button(page, "Weigh the plays").click()
    expect(page.locator("#plays .chance")).to_have_text(["75.0%", "50.0%"])
    page.locator("#odds").get_by_label("Both sides play their best").check()
    expect(odds(page)).to_have_text(ANN_TO_MOVE)
    expect(page.locator("#plays .chance")).to_have_count(0)
    button(page, "Weigh the plays").click()
    expect(page.locator("#plays .chance")).to_have_text(["66.7%", "33.3%"])


def test_balance_shows_one_fighter_and_proposes_changes(desk, visit):
    uneven = SUDDEN.replace("stamina: 2\nfight ", "stamina: 3\nfight ")
    desk.write("duel.fight", uneven)
    page = visit(desk.address("weigh"))
    page.locator("#balance").get_by_label("Show").select_option(label="Ann")
    button(page, "Draw the map").click()
    # Ann needs two hits before Bob's first: 2/3 * 1/3 when she opens, and 1/3 * 1/3 when he does.
    expect(page.locator("#balance .measure")).to_have_text(["Bob16.7%opening: 22 · answering: 11"])
    page.locator("#balance").get_by_label("Show").select_option(label="Everyone")
    page.get_by_label("Even out by").select_option(label="stamina")
    page.locator("#balance").get_by_label("Both sides play their best").check()
    button(page, "Draw the map").click()
    expect(page.locator(".changes .chance")).to_have_text(["83.3% → 50.0%", "16.7% → 50.0%"])
    expect(page.locator(".changes .tag")).to_have_text([re.compile("stamina (3 → 2|2 → 3)")])
    expect(page.locator("#balance")).to_contain_text("with best play")
    assert desk.read() == uneven


def test_a_measure_of_a_fight_that_never_ends_says_so(work, tmp_path):
    (tmp_path / "game.rules").write_text(
        GAME.replace("tactic:\n        throw", "tactic:\n        wait"), encoding="utf-8"
    )
    found = work("measure", expression="Ann.stamina")["result"]
    assert (found["values"], bool(found["mean"]), len(found["notes"])) == ([], False, 2)
