"""Writes docs/diagnostics.md from the wording of the diagnostics. Run it after adding or rewording a code."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "dsl" / "duelscript"
PAGE = ROOT / "docs" / "diagnostics.md"
TITLES = {
    "files": "Files",
    "syntax": "Lines and indents",
    "names": "Names",
    "sheets": "Entries, fighters and tables",
    "clauses": "Clauses on effects",
    "dice": "Dice",
    "fights": "Fights",
    "rules": "Rules of a system",
    "cases": "Cases in messages",
    "exchange": "Schemas, export and import",
    "pasting": "Pasted lists",
    "season": "Titles and standings",
    "api": "The Python API",
}
INTRODUCTION = """\
# Diagnostics

`duelscript check PATH…` reports every mistake in files or folders. It reads the declarations, holds the entries to
their [schemas](exchange.md), and then plays the story, so a refused move or a failed `expect` is found too. With no
`seed`, a fight is played as far as its dice are pinned.

```
duel.fight:7:17: error: There is no `Stupify` (looked for among: spell, hex). Did you mean `Stupefy`? [unknown-entry]
        Harry: cast Stupify -> Draco
                    ^^^^^^^
```

- An error makes the exit status 1. A warning does so only with `--strict`.
- One run reports all that can be found, and a mistake is not reported again through the lines that depend on it. The
  story is played, and a community's schema applied, once the files have no other errors.
- A file that names no system is checked through the files that use it: those on the command line, or else one in its
  own folder.
- The language is that of the file's keywords, unless `--lang en` or `--lang ru` chooses.
- A message may end with a guess: a name cut short, a slip of the finger, the wrong keyboard layout, or a
  Russian name in another case. Guesses are made for the first 100 errors.
- A near synonym, such as `self` for `actor` or `вычесть` for `отнять`, gets the mended line. It is offered only if the
  files, checked again with that line, have lost the error. The synonyms are in `grammar/synonyms/`.
- Where a file has more than 20 mistakes with one code, the first 10 are shown and the rest are counted. `--format json`
  lists them all.
- The code in brackets is stable, and is the `code` of `--format json`. The wording may change.

The tables are made by `python tests/diagnostics/page.py`. A word in braces stands for a name or a number.
"""


@cache
def calls():
    """Each call in the package, as the called name and its positional arguments."""
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py"))
    found = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [(getattr(call.func, "attr", getattr(call.func, "id", "")), call.args) for call in found if call.args]


def patterns(node):
    """A regular expression for each text that the expression may give."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".*" for part in node.values)
    elif isinstance(node, ast.Constant):
        yield re.escape(str(node.value))
    else:
        for child in [node.body, node.orelse] if isinstance(node, ast.IfExp) else ast.iter_child_nodes(node):
            yield from patterns(child)


def passed_to(*names):
    return re.compile("|".join(one for name, given in calls() if name in names for one in patterns(given[0])))


@cache
def wording():
    paths = sorted((PACKAGE / "diagnostics" / "wording").glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}


@cache
def codes():
    """The sentences of each wording file that are diagnostics, and not hints or parts of one."""
    hints, raised = passed_to("phrase"), passed_to("Mistake", "error", "warning")

    def is_a_part(key):
        return hints.fullmatch(key) or key == "dice-letters"

    return {
        file: {key: texts for key, texts in found.items() if raised.fullmatch(key) or not is_a_part(key)}
        for file, found in wording().items()
    }


def warnings():
    made = (given[1] for name, given in calls() if name == "Diagnostic" and "warning" in patterns(given[0]))
    others = [pattern for code in made for pattern in patterns(code)]
    return re.compile("|".join([passed_to("warning").pattern, "advice", *others]))


def cell(text):
    text = re.sub(r"\{[^{}|]*\|(?:[^{}]*\|)?([^{}|]*)\}", r"\1", text)
    return text.replace("|", "\\|").replace("\n", " ")


def page():
    parts, warns = [INTRODUCTION], warnings()
    for file in [*TITLES, *(file for file in codes() if file not in TITLES)]:
        rows = [
            f"| `{code}`{' (warning)' * bool(warns.fullmatch(code))} | {cell(texts['en'])} | {cell(texts['ru'])} |\n"
            for code, texts in codes().get(file, {}).items()
        ]
        if rows:
            heading = f"## {TITLES.get(file, file.capitalize())}\n\n| Code | English | Russian |\n|---|---|---|\n"
            parts.append(heading + "".join(rows))
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
