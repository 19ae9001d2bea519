"""The server lets in only its own page, and reaches only the folder's rules and fights."""

import json
import os

import pytest

from web.serving import DUEL, serving

SECRET = "fighter Outsider\n"


@pytest.fixture
def outside(tmp_path):
    path = tmp_path / "outside.rules"
    path.write_text(SECRET)
    return path


def link(path, target):
    try:
        path.symlink_to(target, target_is_directory=target.is_dir())
    except OSError:
        pytest.skip("this system does not let us make symbolic links")


def test_it_listens_on_loopback_with_no_token(served):
    assert served.link == f"http://127.0.0.1:{served.port}/"


@pytest.mark.parametrize("host", ["other.example:{}", "localhost.other.example:{}", "127.0.0.1:1", "localhost", ""])
def test_a_foreign_host_is_refused(served, host):
    header = {"Host": host.format(served.port)}
    assert served.request("GET", "/", **header).status == 403
    assert served.ask("files", header).status == 403


def test_localhost_is_not_foreign(served):
    own = f"localhost:{served.port}"
    assert served.ask("files", {"Host": own, "Origin": f"http://{own}"}).status == 200


@pytest.mark.parametrize(
    "header",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_write(desk, header):
    version = desk.ask("read").json["version"]
    assert desk.ask("save", headers=header, text="", version=version).status == 403
    assert desk.served.request("GET", f"/paper/cards?file={desk.name}/duel.fight", **header).status == 403
    assert desk.read() == DUEL


def test_only_posted_json_changes_anything(desk):
    body = json.dumps({"file": f"{desk.name}/duel.fight", "version": desk.ask("read").json["version"]}).encode()
    assert desk.served.request("POST", "/api/undo", body, Content_Type="text/plain").status == 400
    assert desk.served.request("GET", "/api/undo", body, Content_Type="application/json").status == 405
    assert desk.read() == DUEL


def test_host_asks_for_a_token_and_shows_it_as_a_link_and_a_code(served, tmp_path):
    import segno

    with serving(tmp_path, "--host", "127.0.0.1") as shared:
        token = shared.link.partition("?token=")[2]
        assert len(token) >= 22
        for path in ("/", "/static/main.js", "/?token=", f"/?token={token[:-1]}", "/?token=%D1%8F"):
            assert shared.request("GET", path).status == 403
        assert shared.ask("files").status == 403
        welcome = shared.request("GET", f"/?token={token}")
        assert (welcome.status, welcome.headers["Location"]) == (302, "/")
        assert "HttpOnly" in welcome.headers["Set-Cookie"]
        cookie = welcome.headers["Set-Cookie"].partition(";")[0]
        assert shared.ask("files", {"Cookie": cookie}).json == {"files": []}
        assert shared.ask("files", {"Cookie": cookie + "x"}).status == 403
        assert shared.ask("files", {"Cookie": cookie, "Host": "other.example"}).status == 403

    rows = [row for row in shared.said.splitlines() if row.startswith("█")]
    dark = [[mark not in light for mark in row[2:-2]] for row in rows for light in ("█▀", "█▄")]
    wanted = [list(map(bool, row)) for row in segno.make(shared.link, micro=False).matrix]
    assert dark[2 : 2 + len(wanted)] == wanted


def test_a_file_outside_the_folder_cannot_be_named(desk, outside):
    climbing = os.path.relpath(outside, desk.served.folder)
    for name in (str(outside), climbing, f"{desk.name}/../{climbing}", climbing.replace("/", "\\"), "", "a\0.rules"):
        for question in ("read", "check", "save", "save-copy", "fight", "odds"):
            assert desk.served.ask(question, file=name, text="", version="").status == 404, (name, question)
    assert [path.read_text() for path in outside.parent.iterdir()] == [SECRET]


@pytest.mark.parametrize("name", ["notes.txt", ".hidden.rules", "rules"])
def test_only_rules_and_fights_are_read_or_written(desk, name):
    desk.write(name, SECRET)
    assert desk.ask("read", name).status == 404
    assert desk.ask("save", name, text="", version="").status == 404
    assert f"{desk.name}/{name}" not in desk.ask("files").json["files"]
    assert desk.read(name) == SECRET


def test_a_link_leads_neither_out_of_the_folder_nor_to_another_sort_of_file(desk, outside):
    desk.write("notes.txt", SECRET)
    link(desk.path / "out.rules", outside)
    link(desk.path / "away", outside.parent)
    link(desk.path / "notes.rules", desk.path / "notes.txt")
    link(desk.path / "same.rules", desk.path / "game.rules")
    for name in ("out.rules", "away/outside.rules", "notes.rules"):
        assert desk.ask("read", name).status == 404
        assert desk.ask("save", name, text="", version="").status == 404
        assert desk.ask("save-copy", name, text="").status == 404
        found = desk.ask("check", text=f'use "game.rules"\nuse "{name}"\n').json["diagnostics"]
        assert [one["code"] for one in found] == ["outside-folder"]
    listed = [name for name in desk.ask("files").json["files"] if name.startswith(desk.name)]
    assert listed == [f"{desk.name}/{name}" for name in ("duel.fight", "game.rules", "same.rules")]
    assert [path.read_text() for path in outside.parent.iterdir()] == [SECRET]


def test_use_cannot_leave_the_folder(desk, outside):
    desk.write("duel.fight", f'use "{outside.as_posix()}"\n{DUEL}')
    for question in ("fight", "outline", "odds", "balance"):
        assert [one["code"] for one in desk.ask(question).json["diagnostics"]] == ["outside-folder"]
    assert b"Outsider" not in desk.served.request("GET", f"/paper/cards?file={desk.name}/duel.fight").body


@pytest.mark.parametrize("template", ["blank", "system:hogwarts"])
@pytest.mark.parametrize("name", ["../up", "a/b", "a\\b", ".hidden", "..", "", "c:d", "nul", "x" * 300, "\ud800"])
def test_a_new_file_needs_a_plain_name(served, template, name):
    before = sorted(served.folder.iterdir())
    assert served.ask("new", template=template, name=name).json["code"] == "bad-name"
    assert sorted(served.folder.iterdir()) == before


def test_a_request_that_is_too_large_is_refused_before_it_is_read(served):
    assert served.request("POST", "/api/check", Content_Length=str(7 * 2**20)).status == 413


def test_a_text_over_the_limit_of_a_file_is_not_saved(desk):
    reply = desk.change("save", text="#" * (5 * 2**20 + 1))
    assert [one["code"] for one in reply.json["diagnostics"]] == ["file-too-large"]
    assert desk.read() == DUEL


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff", b"[" * 100_000, b'{"file": 1}'], ids=range(6))
def test_a_malformed_request_gets_a_reason(served, body):
    reply = served.request("POST", "/api/read", body, Content_Type="application/json")
    assert (reply.status, reply.json["code"]) == (400, "bad-request")


def test_a_save_must_name_its_version(desk):
    assert desk.ask("save", text="", version=None).status == 400
    assert desk.ask("save", text="", version="").status == 409
    assert desk.read() == DUEL


@pytest.mark.parametrize("path", ["/static/..%2Fsite.py", "/static/..%5Csite.py", "/site.py"])
def test_only_the_pages_own_files_are_served(served, path):
    assert served.request("GET", path).status == 404


def test_the_browser_is_told_to_run_only_our_scripts(desk):
    policy = desk.served.request("GET", "/").headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
    paper = desk.served.request("GET", f"/paper/book?file={desk.name}/duel.fight")
    assert paper.status == 200
    assert "script" not in paper.headers["Content-Security-Policy"]
    assert "default-src 'none'" in paper.headers["Content-Security-Policy"]
