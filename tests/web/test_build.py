"""What `make page` writes holds all the Python that the service can need, and answers as the server does."""

import base64
import gzip
import json
import re
import subprocess
from pathlib import Path

import grimp
import pytest
from click.testing import CliRunner

from duelscript.cli import cli
from duelscript.web.service import Loader, Service, Site
from web.serving import DUEL, GAME
from web.storing import PAGE

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect

IMPORTING = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import { APP, ENVIRONMENT, unpack } from "./worker/archive.js";

const [folder, ...names] = process.argv.slice(1);
const python = await loadPyodide({ stdLibURL: `${folder}/stdlib`, env: { ...ENVIRONMENT } });
unpack(python.FS, APP, readFileSync(`${folder}/app`));
python.runPython("import sys; sys.path_importer_cache.clear(); import resident");
const lacking = names.filter((name) => {
    try { python.pyimport(name); } catch { return true; }
});
console.log(JSON.stringify(lacking));
"""
# Puts questions to a worker of the page's own making.
ASKING = """async (questions) => {
    const pieces = (name) => [...document.querySelectorAll(`[data-part=${name}]`)].map((one) => one.textContent);
    const worker = new Worker(workerAddress, { type: "module" });
    const post = (message) => new Promise((done) => {
        worker.onmessage = ({ data }) => data.progress || done(data);
        worker.postMessage(message);
    });
    await post({ parts: { wasm: pieces("wasm"), stdlib: pieces("stdlib"), app: pieces("app") } });
    const replies = [];
    for (const [question, fields, long] of questions) {
        const { result, failure } = await post({ question, fields: JSON.stringify(fields), changes: [], long });
        replies.push(failure ?? JSON.parse(result.reply));
    }
    return replies;
}"""
WATCHING = "Worker = class extends Worker { constructor(at, how) { super(at, how); window.workerAddress = at; } }"


def part(built, name):
    pieces = re.findall(f'data-part="{name}">(.*?)<', (built / "duelscript.html").read_text(encoding="utf-8"))
    return gzip.decompress(b"".join(map(base64.b64decode, pieces)))


def upload(name, text, encoding="utf-8"):
    return {"name": name, "data": base64.b64encode(text.encode(encoding)).decode()}


def test_every_module_that_the_service_can_reach_imports_in_the_build(built, tmp_path):
    graph = grimp.build_graph("duelscript", "duelscript_plugins", include_external_packages=True, cache_dir=None)
    needed = graph.find_upstream_modules("duelscript.web.service", as_package=True)
    needed |= graph.find_descendants("duelscript.web.service") | graph.find_descendants("duelscript_plugins")
    assert {"lark", "jsonschema", "icepool"} <= needed
    for name in ("stdlib", "app"):
        (tmp_path / name).write_bytes(part(built, name))
    command = ["node", "--input-type=module", "--eval", IMPORTING, tmp_path, *sorted(needed), "werkzeug"]
    assert json.loads(subprocess.check_output(command, cwd=PAGE)) == ["werkzeug"]


def test_the_file_is_small_enough_and_carries_its_licences_and_no_trace_of_this_computer(built):
    page = (built / "duelscript.html").read_bytes()
    assert len(page) <= 15_000_000
    for library in (b"Pyodide", b"Python", b"lark", b"attrs"):
        assert b"==== " + library in page
    for content in (page, part(built, "worker"), part(built, "app")):
        assert bytes(PAGE) not in content


def questions():
    examples = Path(__file__).parents[2] / "examples" / "ru"
    deep = f"fighter Cid:\n    stamina: 1\nfight Cid vs Bob:\n    expect {'(' * 99}1{'+1' * 55}{')' * 99} = 56\n"
    recursive = GAME + "event echo\nrule again:\n    after echo: echo\nmove shout:\n    echo\n"
    files = [upload("game.rules", GAME, "cp1251"), upload("duel.fight", DUEL, "utf-16")]
    files += [upload(f"ru/{path.name}", path.read_text(encoding="utf-8")) for path in sorted(examples.glob("*.*"))]
    exported = CliRunner().invoke(cli, ["export", str(examples / "spellbook.rules")]).stdout
    yield "bring-in", {"uploads": files, "taken": "both"}
    yield "check", {"file": "duel.fight", "text": DUEL + deep}
    yield "check", {"file": "duel.fight", "text": DUEL + deep.replace("(", "((").replace(")", "))")}
    yield "check", {"file": "duel.fight", "text": DUEL.replace("Jab", "Jba")}
    yield "check", {"file": "duel.fight", "text": recursive + "fighter A\nfighter B\nfight A vs B:\n    A: shout\n"}
    yield "import-preview", {"file": "game.rules", "text": "name,roll,1-3,4-6\nHook,d6,misses,hurts 1\n"}
    for text in (exported, exported.replace('"names"', '"nomes"', 1)):
        yield "import-preview", {"file": "ru/duel.fight", "uploads": [upload("book.json", text)]}
    yield from (("fight", {"file": one["name"]}) for one in files if one["name"].endswith(".fight"))
    yield from (("paper", {"file": "duel.fight", "document": one}) for one in ("book", "cards"))
    yield from ((job, {"file": "duel.fight"}) for job in ("odds", "balance"))


def test_the_browser_answers_as_the_server_does(built, visit, tmp_path):
    asked = [(name, {**fields, "lang": "ru"}, name in ("odds", "balance")) for name, fields in questions()]
    page = visit((built / "duelscript.html").as_uri(), script=WATCHING)
    expect(page.locator("html")).to_have_attribute("data-ready", "")
    service = Service(Site(Loader(tmp_path)))
    for (name, fields, is_long), reply in zip(asked, page.evaluate(ASKING, asked), strict=True):
        wanted = service.work(name, fields, lambda _: None) if is_long else service.answer(name, fields)
        assert wanted[0] == 200, wanted
        assert reply == json.loads(json.dumps(wanted)), name


def test_a_file_that_was_cut_short_says_so_in_the_browsers_language(built, visit, tmp_path):
    (tmp_path / "half.html").write_bytes((built / "duelscript.html").read_bytes()[:5_000_000])
    page = visit((tmp_path / "half.html").as_uri(), locale="ru-RU")
    expect(page.locator("#starting")).to_contain_text("Страница загрузилась не целиком")
    assert 0 < page.locator("#starting progress").evaluate("(bar) => bar.value") < 0.5
