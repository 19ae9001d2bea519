"""Plugins from files and from entry points: what they add, and how their faults are told."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import duelscript
from duelscript.cli import cli

EXAMPLE = Path(__file__).parents[2] / "examples" / "plugin"
OMENS = (EXAMPLE / "omens.py").read_text(encoding="utf-8")
DEMO = (EXAMPLE / "demo.fight").read_text(encoding="utf-8")
HEADER = "from pathlib import Path\nfrom duelscript import *\n"


def hook(sort, additions):
    return f"{HEADER}@hookimpl\ndef duelscript_{sort}():\n    return [{additions}]\n"


def invoke(*arguments, text=None):
    result = CliRunner().invoke(cli, [*map(str, arguments), "--format", "json", "--lang", "en"], input=text)
    return result.exit_code, json.loads(result.stdout)


def only_error(outcome):
    status, printed = outcome
    (found,) = printed["diagnostics"]
    assert status == 1
    return found


@pytest.fixture
def plugin(tmp_path):
    def write(name, text):
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
        return "--plugin", tmp_path / f"{name}.py"

    return write


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would, on the import path."""
    site, modules = tmp_path / "site", []
    site.mkdir()
    monkeypatch.syspath_prepend(site)

    def write(name, text):
        modules.append(f"plugin_{name}")
        (site / f"plugin_{name}.py").write_text(text, encoding="utf-8")
        record = site / f"plugin_{name}-1.0.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: plugin-{name}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[duelscript]\n{name} = plugin_{name}\n")
        monkeypatch.syspath_prepend(site)
        return site

    yield write
    for module in modules:
        sys.modules.pop(module, None)


def test_a_plugin_from_a_file_adds_a_die_a_resolution_and_an_effect(plugin):
    status, printed = invoke("run", "-", *plugin("omens", OMENS), text=DEMO)
    assert (status, printed["fights"][0]["winners"]) == (0, ["Sibyl"])


def test_its_words_have_russian_names(plugin):
    text = DEMO.replace("dOmen", "дРок").replace("nearer", "ближе").replace("drains", "вытягивает")
    assert invoke("run", "-", *plugin("omens", OMENS), text=text)[0] == 0


@pytest.mark.parametrize(
    ("right", "wrong", "code"),
    [
        ("drains luck 2", "drains luck lots", "wrong-value"),
        ("drains luck 2", "drains lcuk 2", "unknown-trait"),
        ("by target, 6)", "by target, actor)", "wrong-type"),
        ("by target, 6)", "by target)", "argument-count"),
    ],
)
def test_check_catches_a_wrong_argument(plugin, right, wrong, code):
    assert only_error(invoke("check", "-", *plugin("omens", OMENS), text=DEMO.replace(right, wrong)))["code"] == code


def test_a_file_that_needs_a_missing_plugin_says_so():
    found = only_error(invoke("run", "-", text=DEMO))
    assert (found["code"], found["line"]) == ("plugin-missing", 1)


def test_an_installed_plugin_serves_the_file_that_names_it_though_another_is_broken(install):
    install("omens", OMENS)
    install("rotten", "raise RuntimeError('no')")
    assert invoke("run", "-", text=DEMO)[0] == 0
    found = only_error(invoke("run", "-", text="use plugin rotten"))
    assert (found["code"], found["line"]) == ("plugin-broken", 1)
    assert "duelscript plugins" in only_error(invoke("run", "-", text="use zzz"))["message"]  # plugins-are-broken


def test_a_file_that_forgets_to_name_the_plugin_is_told_how(install):
    install("omens", OMENS)
    _, printed = invoke("check", "-", text=DEMO.replace("use plugin omens", ""))
    assert printed["diagnostics"]
    assert all("`use plugin omens`" in found["message"] for found in printed["diagnostics"])


def test_an_installed_package_can_offer_a_system(install):
    site = install("tag", hook("systems", "System(('tag', 'салки'), Path(__file__).parent / 'tag')"))
    (site / "tag").mkdir()
    (site / "tag" / "all.rules").write_text("system tag\nmove touch -> fighter:\n    apply eliminates to target\n")
    status, printed = invoke("run", "-", text="use салки\nfighter A\nfighter B\nfight A vs B:\n    A: touch B\n")
    assert (status, printed["fights"][0]["winners"]) == (0, ["A"])


def test_a_plugin_can_add_a_format(plugin):
    flag = plugin("loud", hook("formats", "Format('loud', lambda lines: '|'.join(t.upper() for _, t in lines))"))
    text = "system s\nmove wait\nfighter A\nfighter B\nfight A vs B"
    assert duelscript.loads(text, plugins=[flag[1]]).formats["loud"]([("title", "a"), ("play", "b")]) == "A|B"
    result = CliRunner().invoke(cli, ["run", "-", "--format", "loud", "--lang", "en", *map(str, flag)], input=text)
    assert "A VS B|" in result.stdout


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("import no_such_module", "plugin-broken"),
        ("def broken(:", "plugin-broken"),
        ("raise SystemExit(3)", "plugin-broken"),
        (hook("effects", "1 / 0"), "plugin-broken"),
        (hook("dice", "NamedDie(('X',), ())"), "plugin-bad-addition"),
        (hook("dice", "NamedDie(('1 2',), (1,))"), "plugin-broken"),
        (hook("efects", ""), "plugin-unknown-hook"),
        ("def duelscript_effects(): return []", "plugin-unmarked-hook"),
        ("x = 1", "plugin-has-no-hooks"),
        (hook("effects", "'zap'"), "plugin-bad-addition"),
        (hook("effects", "Effect('zap', '', print)"), "plugin-bad-addition"),
        (hook("effects", "Effect(('Eliminates',), '', print)"), "plugins-clash"),
        (hook("dice", "NamedDie(('F',), (1, 2))"), "plugins-clash"),
    ],
)
def test_a_faulty_plugin_is_named(plugin, text, code):
    found = only_error(invoke("check", "-", *plugin("faulty", text), text="system s"))
    assert found["code"] == code
    assert "`faulty`" in found["message"]


def test_a_wrong_type_in_a_plugins_parameters_points_at_the_plugin(plugin):
    flag = plugin("faulty", hook("effects", "Effect(('zap',), 'n: numbr', print)"))
    found = only_error(invoke("check", "-", *flag, text="system s"))
    assert (found["code"], found["file"]) == ("unknown-type", "plugin faulty")


@pytest.mark.parametrize(
    ("added", "statement"),
    [
        (hook("effects", "Effect(('zap',), '', lambda scene: 1 / 0)"), "apply zap to actor"),
        (
            hook("effects", "Effect(('zap',), '', lambda scene: scene.set(scene.target, 'out', 3))"),
            "apply zap to actor",
        ),
        (hook("resolutions", "Resolution(('zap',), 'n: number', 'number', str)"), "let x = zap(1)"),
        (hook("dice", "DiceModifier(('zz',), lambda dice: 1 / 0)"), "let x = roll 2d6zz"),
    ],
)
def test_a_plugin_that_fails_in_a_fight_is_named_at_the_rules_line(plugin, added, statement):
    text = f"system s\nmove go:\n    {statement}\nfighter A\nfighter B\nfight A vs B:\n    A: go\n"
    found = only_error(invoke("run", "-", *plugin("faulty", added), text=text))
    assert (found["code"], found["line"]) == ("plugin-failed", 3)
    assert "`faulty`" in found["message"]


ROLLING = hook("effects", "Effect(('zap',), '', lambda scene: scene.set(scene.target, 'out', scene.roll('d4') == 4))")
ZAPPING = (
    "system s\nmove go -> fighter in actor.enemies:\n    apply zap to target\nfighter A\nfighter B\nfight A vs B:\n"
)


def test_an_effects_dice_take_pins_and_wait_under_dice_manual(plugin):
    flag = plugin("zaps", ROLLING)
    assert invoke("run", "-", *flag, text=ZAPPING + "    A: go [3]\n    B: go [4]")[1]["fights"][0]["winners"] == ["B"]
    waiting = invoke("run", "-", *flag, text=ZAPPING + "    A: go\ndice manual")[1]["fights"][0]["waiting"]
    assert waiting == {"fighter": "A", "dice": "d4"}


def test_an_effects_dice_count_in_the_odds(plugin):
    _, printed = invoke("odds", "-", "--exact", *plugin("zaps", ROLLING), text=ZAPPING + "    auto")
    # The opener wins with p = 1/4 + (3/4)(3/4)p.
    assert {one["winners"][0]: one["fraction"] for one in printed["outcomes"]} == {"A": "4/7", "B": "3/7"}


def test_plugins_lists_each_with_what_it_adds(install):
    install("omens", OMENS)
    install("rotten", "raise RuntimeError('no')")
    outcome = invoke("plugins")
    assert "`rotten`" in only_error(outcome)["message"]
    listed = {one["name"]: one for one in outcome[1]["plugins"]}
    assert (listed["dice"]["origin"], listed["omens"]["origin"]) == ("bundled", "installed")
    assert [one["names"][0] for added in listed["omens"]["adds"].values() for one in added] == [
        "dOmen",
        "nearer",
        "drains",
    ]


def test_roll_knows_an_installed_plugins_die(install):
    install("omens", OMENS)
    outcomes = invoke("roll", "dOmen", "--odds")[1]["outcomes"]
    assert {one["total"]: one["fraction"] for one in outcomes} == {0: "1/6", 1: "1/3", 2: "1/6", 3: "1/6", 5: "1/6"}
