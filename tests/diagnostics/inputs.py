"""For each diagnostic that no marked file draws, the smallest use of the product that does.

A case is a function of no arguments, run in an empty folder. It gives the codes that reached the user, or raises
`DuelscriptError`.
"""

import json
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from openpyxl.styles import Font

import duelscript
from diagnostics.arena import ARENA, USE, codes, command
from duelscript import dice, limits
from duelscript.analysis import branch_samples, moves
from duelscript.diagnostics import error_boundary
from duelscript.exchange import games
from duelscript.fightfile import FightFile, store
from exchange.books import book_of, rewritten, saved
from fightfile.ringside import HEAD, bout, write
from fightfile.test_open_fights import CY_WINS, day


def put(files):
    for name, content in files.items():
        content = content() if callable(content) else content
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def cli(*words, text=None, files=None):
    """A command. `text` is its standard input."""

    def run():
        put(files or {})
        output = json.loads(command(*words, "--format", "json", stdin=text).stdout)
        return [found["code"] for found in output["diagnostics"]]

    return run


def shown(*words, text=None, files=None):
    """A command that has no JSON, or whose format matters."""

    def run():
        put(files or {})
        lines = command(*words, stdin=text).stderr.splitlines()
        return [line.rpartition("[")[2][:-1] for line in lines if line.endswith("]")]

    return run


def rules(text):
    return lambda: codes(USE + text)


def patched(target, name, value, case):
    def run():
        with patch.object(target, name, value):
            return case()

    return run


def fight(*lines, sides="Ann vs Bob"):
    return f"fighter Ann\nfighter Bob\nfight {sides}:\n" + "".join(f"    {line}\n" for line in lines)


def game(body="", *lines):
    """A system whose one move has that body, or wins."""
    move = body or "apply eliminates to target"
    head = "system s\nfighter:\n    hp: number = 3\n    low: yes or no [derived] = owner.hp < 2\n"
    return f"{head}move go -> fighter in actor.enemies:\n    {move}\n{fight(*lines or ['auto'])}"


def plugin(sort, additions):
    return f"from duelscript import *\n@hookimpl\ndef duelscript_{sort}():\n    return [{additions}]\n"


def with_plugin(source, *words, text=None):
    return cli(*words or ("roll", "d6"), "--plugin", "p.py", text=text, files={"p.py": source})


def notation(*additions):
    return error_boundary()(lambda: dice.Notation(additions))


def sheet(data, *flags, name="a.csv", system=ARENA, kind=("--kind", "trick")):
    return cli("import", name, "--system", system, *kind, *flags, files={name: data})


def workbook(*rows, change=lambda _: None, flags=(), **others):
    def data():
        book = book_of(Cast=[("name", "level"), *rows], **others)
        change(book.active)
        return saved(book)

    return sheet(data, *flags, name="a.xlsx", kind=() if others else ("--kind", "trick"))


def pasted(text, *flags, system="hogwarts"):
    return sheet(text, *flags, name="a.txt", system=system, kind=())


def schema(text):
    return cli("check", "-", "--schema", "s.json", text=USE + "trick T", files={"s.json": text})


def season(*texts, flags=(), run=cli):
    return run("standings", ".", *flags, files={f"{at}.fight": text for at, text in enumerate(texts)})


def at_table(content, action, **terms):
    """Something done to a fight file of the small boxing system."""
    return lambda: action(FightFile(write(Path(), content), **terms))


def in_camp(*posts, last, turn_to=None):
    """Two fights go on at once, and then the posts come."""

    def run():
        table = day(Path(), *posts)
        table.turn_to(turn_to)
        return last(table)

    return run


def while_locked(table):
    with patch.object(store, "_PATIENCE_SECONDS", 0), store.Store(table.path).locked():
        table.play("wait")


def spoilt_entry():
    loaded = duelscript.loads(USE + "trick T:\n    level: 2")
    loaded._compiled.system.columns["level"][-1] = 9
    return [found.code for found in games.validate(loaded, [])]


@error_boundary()
def broken_modifier():
    additions = [duelscript.NamedDie(("f",), (1, 2)), duelscript.DiceModifier(("zz",), lambda _: 1 / 0)]
    dice.roll(dice.Notation(additions).read("dfzz"), lambda _: 1)


def hint(text, **how):
    return lambda: moves.hint(duelscript.loads(text), "s", None, **how)


def refuse(*_, **__):
    raise PermissionError(13, "Permission denied")


COIN = game("if roll d2 = 1: apply eliminates to target")
SLOW = game("take 1 from target.hp\n    if target.hp = 0: apply eliminates to target")
WON = game("", "Ann: go")
TABLE = "\nTier 1: 1d6 (1-3) failure\nTier 2: 1d6 (4-5) falls down\nTier 3: 1d6 (6) "
GUST = f"Gust - air{TABLE}"
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
SWING = (
    "move swing -> fighter:\n    let reply = ask target about guard\n    let stopped = settle reply with (10)\n"
    "    if stopped: hurt(actor, roll d6)\n    if not stopped: hurt(target, roll d4)\n"
)
NERVES = "rule nerves:\n    after turn starts:\n        if round > 1: ask actor about guard\n"
TOSS = "rule toss:\n    after fight starts:\n        if roll d2 = 2: set turn order = [Bob, Ann]\n"
CHOICE = "move rest\n"
SUMMONED = (
    "use hogwarts\nuse hogwarts.advanced\nfighter Ann\nfighter Bob\nfighter Wolf\n"
    "spell Call:\n    roll: d6\n    1: fails\n    2+: summons Wolf\n"
)

FILES_AND_LINES = {
    "file-unreadable": patched(Path, "open", refuse, cli("check", ARENA)),
    "no-files": cli("check", "."),
    "too-many-files": patched(limits, "FILES", 1, rules("")),
    "plugin-missing": rules("use plugin nowhere"),
    "outside-folder": lambda: duelscript.loads(USE, path="a.rules", within="."),
    "file-too-large": lambda: codes("#" * (limits.FILE_BYTES + 1)),
    "unreadable-text": lambda: codes(b"\x89PNG\r\n\x1a\n\x00\x01"),
    "office-document": lambda: codes(b"PK\x03\x04"),
    "blocks-too-deep": rules("move m:\n" + "".join(f"{' ' * depth}if yes:\n" for depth in range(1, 30))),
    "brackets-too-deep": rules(f"function f = {'(' * 101}1{')' * 101}"),
    "expression-too-deep": rules(f"function f = {'not ' * 70}yes"),
    "line-too-long": rules(f"trick T:\n    text: {'a ' * 50_001}"),
    "field-without-colon": rules("trick T:\n    level 2"),
    "hash-begins-comment": cli("roll", "6#4d6"),
    "not-a-language-code": rules("fighter Гаррі@укр"),
    "language-not-here": rules("fighter Ann:\n    health@uk: 3"),
    "roll-in-a-condition": rules("tactic wild:\n    wait if roll d2 = 1"),
    "argument-passed-over": rules("choice file: A or B\nmove go (across: file, down: number from 1 to 3)\nforbid go A"),
    "dice-not-rolled": rules("tactic wild:\n    wait if d2 = 1"),
    "unknown-case": rules('move m:\n    say "{actor:dativ|_|_}"'),
    "case-needs-fighter": rules('move m:\n    say "{actor.health:dative|_|_}"'),
    "case-wordings": rules('move m:\n    say "{actor:dative}"'),
    "clause-condition": rules('clause A2:\n    if ties > 1:\n        "x"'),
    "summary-needs-heading": rules('clause A2:\n    "x"\n    summary: yes'),
}
DICE = {
    "dice-unreadable": cli("roll", "[d6]"),
    "dice-unknown-die": cli("roll", "2dQ"),
    "dice-unknown-modifier": cli("roll", "2d6x3"),
    "dice-double-explosion": cli("roll", "d6!!"),
    "dice-left-over": error_boundary()(lambda: dice.Notation([duelscript.NamedDie(("f",), (1, 2))]).read("df=")),
    "dice-test-missing": cli("roll", "2d6r"),
    "dice-never-stop": cli("roll", "d1!"),
    "dice-modifier-not-last": cli("roll", "5d10cs>=8kh1"),
    "dice-no-faces": cli("roll", "d0"),
    "dice-negative-count": lambda: codes(game("let x = roll (2 - actor.hp)d6", "Ann: go")),
    "dice-unbound": error_boundary()(lambda: dice.distribution(dice.Variable("year", ("year",), 1, 7))),
    "dice-too-many": cli("roll", "1001d6"),
    "dice-too-many-faces": cli("roll", "d1000001"),
    "dice-number-too-large": cli("roll", "9" * 30 + "d6"),
    "dice-divided-by-zero": cli("roll", "d6 / 0"),
    "dice-may-divide-by-zero": rules("trick T:\n    roll: d6 / (skill - 1)\n    0+: misses"),
    "dice-totals-too-hard": rules("trick T:\n    roll: d1000000 * 2\n    1+: misses"),
    "dice-odds-too-hard": cli("roll", "1000d1000", "--odds"),
    "dice-odds-too-long": cli("roll", "d150000", "--odds"),
    "range-subtracts": cli("roll", "1-6"),
    "sum-is-compared": cli("roll", "5d10>=8"),
    "dice-divided-by-dice": cli("roll", "d4/d10"),
    "dice-name-taken": notation(duelscript.NamedDie(("f",), (1, 2)), duelscript.NamedDie(("f",), (1, 3))),
    "dice-bad-name": notation(duelscript.NamedDie(("66",), (1, 2))),
    "dice-bad-addition": notation("d7"),
    "dice-modifier-failed": broken_modifier,
    "dice-modifier-invented": with_plugin(plugin("dice", "DiceModifier(('zz',), lambda dice: [99])"), "roll", "d6zz"),
}
PLUGINS = {
    "plugin-broken": with_plugin("import no_such_module"),
    "plugin-unknown-hook": with_plugin(plugin("efects", "")),
    "plugin-unmarked-hook": with_plugin("def duelscript_effects(): return []"),
    "plugin-has-no-hooks": with_plugin("x = 1"),
    "plugin-bad-addition": with_plugin(plugin("dice", "NamedDie(('X',), ())")),
    "plugins-clash": with_plugin(plugin("effects", "Effect(('Eliminates',), '', print)"), "check", "-", text=WON),
    "plugin-failed": with_plugin(
        plugin("effects", "Effect(('zap',), '', lambda scene: 1 / 0)"),
        *("run", "-"),
        text=game("apply zap to actor", "Ann: go"),
    ),
}
FIGHTS = {
    "too-many-fighters": patched(limits, "FIGHTERS_IN_A_FIGHT", 1, rules(fight("Ann: wait"))),
    "opener-misplaced": rules(fight("Bob: wait", "master: opener Ann")),
    "expectation-failed": rules(fight("expect Bob.hurt")),
    "no-such-face": rules(fight("Ann: throw Jab [7]")),
    "divided-by-zero": lambda: codes(game("let x = 1 / (actor.hp - 3)", "Ann: go")),
    "too-many-steps": lambda: codes(
        game("for each a in 1..1000:\n        for each b in 1..1001: set actor.hp = b", "Ann: go")
    ),
    "too-much-work": patched(limits, "WORK", 100, lambda: codes(game('for each a in 1..1000: say "x"', "Ann: go"))),
    "log-too-long": patched(limits, "LOG", 1000, lambda: codes(game('for each a in 1..1000: say "x"', "Ann: go"))),
    "events-too-deep": lambda: codes(game("echo\nevent echo\nrule again:\n    after echo: echo", "Ann: go")),
    "cannot-queue": rules(fight("queue auto")),
    "move-left-out": rules("extend move throw:\n    implied: no\n" + fight("Ann: Jab")),
    "ambiguous-name": rules("fighter Ron Hill\nfighter Tom Hill\nfight Ron Hill vs Tom Hill:\n    Hill: wait"),
    "unknown-word": lambda: codes("use hogwarts\n" + fight("Ann: Ступефей в Bob")),
    "no-move-named": lambda: codes("use hogwarts\n" + fight("Ann опять, снова!")),
    "negated-move": lambda: codes("use hogwarts\n" + fight("Ann: не уклоняется")),
    "taken-for-scenery": lambda: codes("use hogwarts\n" + fight("Ann: поправляет мантию и кастует Ступефай")),
    "title-not-first": rules(fight("Ann: wait", 'title "A"')),
    "empty-title": rules(fight('title " "')),
    "hidden-mistake": cli("run", "-", "--as", "players", text=game("", "expect Bob.low")),
    "description-acts": shown("run", "-", text="rule lucky:\n    after state is described: let x = roll d6\n" + WON),
    "not-one-line": lambda: duelscript.loads(WON).start("Ann", "Bob").play("Ann: go\nBob: go"),
    "no-play-to-undo": lambda: duelscript.loads(WON).start("Ann", "Bob").undo(),
    "our-bug": patched(duelscript, "loads", None, cli("run", "-", text="")),
    "wrong-command-line": cli("run", "-", "--option", "ties"),
}
FIGHT_FILES = {
    "empty-post": at_table(bout(), lambda table: table.post(" \n")),
    "post-at-question": at_table(bout("Ada: punch"), lambda table: table.post("expect not Bob.out")),
    "file-changed": at_table(bout(), lambda table: table.play("wait", "another version")),
    "file-busy": at_table(bout(), while_locked),
    "file-unwritable": patched(store.Store, "_write", refuse, at_table(bout(), lambda table: table.play("wait"))),
    "file-read-only": patched(store.os, "access", lambda *_: False, at_table(bout(), lambda table: table.play("wait"))),
    "not-in-encoding": at_table(bout("Ада: ждёт").encode("cp1251"), lambda table: table.play("Bob: wait # ⚔")),
    "no-fight-to-play": at_table(HEAD, lambda table: table.play("Ada: wait")),
    "nothing-to-undo": at_table(bout(), FightFile.undo),
    "nothing-to-redo": at_table(bout(), FightFile.redo),
    "no-die-wanted": at_table(bout("Ada: jab", head='use "ring.rules"\ndice manual\n'), lambda one: one.play("2, 2")),
    "other-seed": at_table(bout("Ada: punch", "Bob: duck"), lambda table: table.play("wait"), seed="t"),
    "cannot-write-line": at_table(
        bout("Ada: jab", "Bob: jab Bob", head=HEAD + NERVES), lambda one: one.play("Ada: duck")
    ),
    "cannot-pin": at_table(bout("Ada: jab", "set Bob.cut = yes", "Ada: wait", "master: patch Bob"), FightFile.pin),
    "nothing-follows": at_table(bout("Ada: wait"), lambda table: table.undo_to(4)),
    "no-such-line": at_table(bout("Ada: wait"), lambda table: table.amend(0, "Bob: wait")),
    "nothing-to-amend": at_table(bout("# a note", "Ada: wait"), lambda table: table.amend(4, "Bob: wait")),
    "die-never-rolled": at_table(
        bout("Ada: swing -> Bob [3]", "Bob: duck [1]", head=f'use "ring.rules"\ndice manual\n{SWING}'),
        lambda table: table.amend(10, "Bob: duck [20]"),
    ),
    "no-such-fight": at_table(bout(), lambda table: table.turn_to("5")),
    "has-not-fought": at_table(bout(), lambda table: table.turn_to("Cal")),
    "still-fighting": in_camp(last=lambda table: table.post("fight Cy vs Ed")),
    "order-still-waits": in_camp(
        "Ann: attack Sun 2", "master: hand over Wolf's Fang Ann -> Ed", last=lambda table: table.post("fight Ed vs Flo")
    ),
    "joins-too-late": in_camp(*CY_WINS, last=lambda table: table.post("master: join Cy -> Ann")),
    "fight-is-past": in_camp(*CY_WINS, "fight Cy vs Ed", turn_to=2, last=FightFile.undo),
    "changes-what-follows": in_camp(
        "Cy: attack Storm 3",
        "Di: take",
        "master: hand over Wolf's Fang from Ann to Di",
        turn_to=1,
        last=lambda table: table.play("master: give Red Thread -> Di"),
    ),
    "no-system-to-start": cli("new", "school"),
    "already-there": cli("new", "schools", ".", files={"duel.fight": "mine"}),
}
ANALYSIS = {
    "no-fight-to-weigh": cli("odds", ARENA),
    "unpinned-start": cli("odds", "-", text=COIN.replace("auto", "Ann: go")),
    "too-many-states": cli("odds", "-", "--exact", "--max-states", "1", text=SLOW),
    "measure-missing": cli("odds", "-", "--measure", " ", text=COIN),
    "measure-needs-owner": cli("odds", "-", "--measure", "hp", text=COIN),
    "vary-needs-name": cli("odds", "-", "--vary", "", text=COIN),
    "vary-needs-values": cli("odds", "-", "--vary", "Jab.roll", text=USE + fight("auto")),
    "cannot-vary": cli("odds", "-", "--vary", "Ann.low=yes", text=COIN),
    "too-many-values": cli("odds", "-", "--vary", "Ann.hp=1..1000000", text=COIN),
    "too-many-positions": cli("solve", "-", "--max-states", "1", text=CHOICE + SLOW),
    "solve-needs-two-sides": cli("solve", "-", text="fighter Cy\n" + SLOW.replace("vs Bob", "vs Bob vs Cy")),
    "solve-meets-dice": cli("solve", "-", text=COIN),
    "too-few-to-balance": cli("balance", ARENA),
    "too-large-to-balance-exactly": cli(
        "balance", "-", "--exact", "--max-states", "1", "--jobs", "1", text=CHOICE + SLOW
    ),
    "only-summoned": cli("balance", "-", "--for", "Wolf", text=SUMMONED),
    "not-a-number-to-tune": cli("balance", "-", "--tune", "low", text=SLOW),
    "unpinned-decision": cli("odds", "-", "--moves", text=TOSS + CHOICE + COIN),
    "queue-not-weighed": cli("odds", "-", text=SLOW.replace("auto", "Ann: go\n    queue Ann: go")),
    "too-many-plays": patched(
        branch_samples,
        "_MOST_TURNS",
        1,
        cli("odds", "-", "--moves", "--max-states", "1", "--jobs", "1", text=CHOICE + SLOW),
    ),
    "plays-too-large-for-best": hint(CHOICE + SLOW.replace("auto", "Ann: go"), to_master=True, best=True, max_states=1),
    "hint-has-secrets": hint(
        SLOW.replace("hp: number", "hp: number [private]").replace("auto", "Ann: go"), to_master=False
    ),
    "result-needs-seed": season(COIN),
    "copied-file": season(WON, WON),
    "file-lacks-trait": season(WON, WON.replace("hp", "life"), flags=("--by", "hp")),
    "trait-not-public": season(
        WON.replace("hp: number", "hp: number [secret]"), flags=("--by", "hp", "--format", "bbcode"), run=shown
    ),
    "alike-names": season(WON.replace("Ann", "Гарри"), WON.replace("Ann", "Гарри Поттер")),
}
PAPER = {
    "cannot-write-page": shown("book", ARENA, "-o", "missing/book.html"),
    "rule-not-in-words": shown("book", "-", text="use hogwarts\nrule clumsy:\n    after fumble: fall(caster)"),
    "forbid-not-in-words": shown(
        "book", "-", text="use hogwarts\nforbid dodge if count(actor.enemies + actor.allies) > 3"
    ),
    "condition-not-in-words": shown(
        "cards", "-", text="use schools\nfate Doom:\n    when: count(owner.items + enemy.items) > 2\n    then: dies"
    ),
}
EXCHANGE = {
    "not-json": schema("{]"),
    "key-twice": schema('{"type": "object", "type": "array"}'),
    "not-a-schema": schema("[]"),
    "schema-reference": schema('{"$ref": "#/$defs/none"}'),
    "schema-endless": schema('{"$ref": "#"}'),
    "schema-keyword": schema('{"maxmum": 2}'),
    "community-rule": schema('{"required": ["owner"]}'),
    "schema-failed": spoilt_entry,
    "not-an-export": sheet('{"version": 1, "entries": 3}', name="a.json"),
    "export-too-new": sheet('{"version": 2, "entries": []}', name="a.json"),
    "system-not-given": cli("import", "-", text="name,level\nHook,1"),
    "kind-not-given": sheet("name\nHook", kind=()),
    "no-header": sheet("level,roll\n1,d6"),
    "no-rows": sheet("name,level\n"),
    "csv-quotes": sheet('name,level\nA,1\n"B,2\nC,3'),
    "row-without-name": sheet("name,level\nA,1\n,2"),
    "cell-without-heading": sheet("name,level\nA,1,5"),
    "unknown-column": sheet("name,levle\nA,1"),
    "no-such-column": sheet("name,level\nA,1", "--ignore", "role"),
    "no-column-to-keep": sheet("name,level\nA,1", "--keep", "role"),
    "output-exists": sheet("name,level\nA,1", "-o", "a.csv"),
    "comment-in-value": sheet("name,colour\nA,red # or blue"),
    "name-mixes-scripts": sheet("name,level\nÉpée,1".encode("cp1252")),
    "row-is-a-sum": sheet("name,level\nA,1\nB,1\nC,1\nAll,3"),
    "workbook-damaged": sheet(lambda: saved(book_of(Cast=[("name",)]))[:2000], name="a.xlsx"),
    "workbook-locked": sheet(OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), name="a.xlsx"),
    "workbook-format": sheet(OLD_OFFICE, name="a.xls"),
    "workbook-too-large": sheet(
        lambda: rewritten(saved(book_of(Cast=[("name",)])), lambda xml: xml + b" " * 2**25), name="a.xlsx"
    ),
    "no-such-sheet": workbook(("A", 1), flags=("--sheet", "Other")),
    "sheet-needs-a-workbook": sheet("name\nA", "--sheet", "Cast"),
    "sheet-passed-over": workbook(("A", 1), Cars=[("name", "text"), ("Max", "a van")]),
    "hidden-rows": workbook(("A", 1), change=lambda cells: setattr(cells.row_dimensions[2], "hidden", True)),
    "struck-rows": workbook(("A", 1), change=lambda cells: setattr(cells["A2"], "font", Font(strike=True))),
    "row-is-a-heading": workbook(("Old",), ("A", 1), change=lambda cells: cells.merge_cells("A2:B2")),
    "formula-without-value": workbook(("A", "=1+1")),
    "cell-error": workbook(("A", "#REF!")),
    "cell-is-a-date": workbook(("A", datetime(2026, 5, 15))),
    "cell-too-long": cli("export", "-", "-o", "a.xlsx", text=f"{USE}trick T:\n    notes: {'a' * 40_000}"),
}
PASTING = {
    "pasted-unsure": pasted(GUST + "skips 2 turns, but is not knocked out"),
    "pasted-no-effect": pasted(GUST + "sneezes"),
    "pasted-line-unread": pasted(GUST + "disarmed\nAnd that is that."),
    "pasted-row-unread": pasted("1-3: fails"),
    "pasted-dice-unclear": pasted("Gust\n1-3: fails"),
    "pasted-without-dice": pasted("Gust - air"),
    "like-has-no-table": pasted("Gust - air", "--like", "Furunculus"),
    "like-needs-a-list": sheet("name,level\nA,1", "--like", "Jab"),
    "pasted-dice-implied": pasted("Gust - air\n1-3 провал\n4-5 падает\n6 обезоружен"),
    "pasted-owner-unsure": pasted(f"Gust - air\nСдувает всё подряд{TABLE}disarmed"),
    "pasted-entry-unsure": pasted(f"Gust - air\nGrip - two fingers{TABLE}disarmed", "--like", "Stupefy"),
    "pasted-heading-unsure": pasted("Боевая магия\nДля школьников\nGust - ветер\nWhirl - вихрь", "--like", "Stupefy"),
    "pasted-kind-unsure": pasted("Hexes\nGust - air", "--like", "Stupefy"),
    "pasted-other-kind": pasted(f"Hexes\n{GUST}disarmed"),
    "pasted-field-unsure": pasted(f"Gust - air\nNote: not for year 1{TABLE}disarmed"),
    "pasted-aim-unsure": pasted(f"Gust - air\nNote: may startle an ally{TABLE}disarmed"),
    "pasted-kind-not-given": pasted("Ember - 1d6 damage", system="skirmish"),
    "pasted-no-tables": pasted("Attacks\nGust - air\n1-3: fails", system="schools"),
    "pasted-name-unsure": pasted("This list has two parts: old and new", "--like", "Stupefy"),
    "pasted-entry-within": pasted("Gust – ветер. Turbo (Турбо) - тоже ветер.\nWhirl - вихрь", "--like", "Stupefy"),
}
CASES = FILES_AND_LINES | DICE | PLUGINS | FIGHTS | FIGHT_FILES | ANALYSIS | PAPER | EXCHANGE | PASTING
