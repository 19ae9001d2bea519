"""What was understood of a pasted list or a spreadsheet, and the pickers that it needs, in the page's words."""

from dataclasses import replace

from duelscript import Diagnostic
from duelscript.exchange import columns
from duelscript.exchange.adding import TAKEN, Addition, Declaration
from duelscript.exchange.drafts import is_table
from duelscript.exchange.headings import member_headed
from duelscript.exchange.pasting import Reading
from duelscript.exchange.updating import Update
from duelscript.i18n.languages import languages
from duelscript.i18n.phrasebook import phrasebook
from duelscript.model.system import Kind
from duelscript.web import words
from duelscript.web.service.asking import Answer, Ask, mistakes

WAYS = (*TAKEN, "update")  # What may become of a name that is taken.
_BY_URGENCY = ("flawed", "taken", "changed", "added", "same")
_FIGHTER = "fighter"
_MOST_SHOWN = 200
_SAMPLE_LETTERS = 40
# These advise a flag, for which the box has a picker.
_FLAG_HINTS = ("pasted-try-like", "ignore-columns", "without-the-starter")


def shown(ask: Ask, draft: Addition, reading: Reading) -> Answer:
    language, declared = languages()[ask.lang], draft.declarations
    is_update = isinstance(draft, Update)
    has_taken = is_update or any(one.taken for one in declared)
    ways = [one for one in WAYS if has_taken and (one != "override" or any(it.of_starter for it in declared))]
    problems = sorted(draft.report.diagnostics, key=lambda one: one.severity != "error")
    lacks_tables = any(one.code in ("pasted-without-dice", "like-has-no-table") for one in problems)
    # What needs a look comes first, so that a long list does not hide it.
    listed = sorted(declared, key=lambda one: _BY_URGENCY.index(one.state))[:_MOST_SHOWN]
    return {
        "form": reading.form,
        "kind": _key(reading.kind),
        "kinds": [
            (_key(kind), kind.label.word(language) if kind else language.write("keywords", "FIGHTER"))
            for kind in draft.kinds
            if reading.form != "sheets" and (kind or reading.form != "list")
        ],
        "columns": [_column(ask, draft, column) for column in reading.columns],
        "models": _models(draft, ask.lang) if reading.form == "list" and (lacks_tables or ask.text("like", "")) else [],
        "taken": ways,
        "sheets": list(reading.sheets),
        "told": [
            one.word(language) for one in (*reading.passed, *(draft.absences() if isinstance(draft, Update) else ()))
        ],
        "entries": [_entry(ask, one) for one in listed],
        "more": len(declared) - len(listed),
        "count": sum(one.state in ("added", "changed") for one in declared),
        "problems": [_problem(ask, one, reading.form) for one in problems[:_MOST_SHOWN]],
    }


def _key(kind: Kind | None) -> str:
    return kind.label.name if kind else _FIGHTER


def _column(ask: Ask, draft: Addition, column: columns.Column) -> Answer:
    language, members = languages()[ask.lang], draft.members(column.kind)
    offered = {
        one: words(f"import-column-{one[1:]}", ask.lang) for one in (columns.NAMES, columns.LEFT_OUT, columns.KEPT)
    }
    offered |= {one.label.name: one.label.word(language) for one in members.values()}
    if column.guess == columns.KINDS:
        offered[columns.KINDS] = words("import-column-kinds", ask.lang)
    elif column.guess == columns.AS_HEADED:
        member = member_headed(members, column.heading)
        offered.pop(member.label.name if member else "", None)
        offered[columns.AS_HEADED] = member.label.word(language) if member else column.heading
    return {
        "position": column.position,
        "heading": f"{column.sheet}: {column.heading}" if column.sheet else column.heading,
        "sample": " ".join(column.sample.split())[:_SAMPLE_LETTERS],
        "holds": column.holds if column.holds in offered else column.guess,
        "unknown": column.guess == column.holds == columns.LEFT_OUT,
        "offered": list(offered.items()),
    }


def _models(draft: Addition, lang: str) -> list[str]:
    """The entries that can lend a table: the list's own, and then the game's."""
    system = draft.compiled.system
    own = [one.names[0] for one in draft.declarations if _has_own_rows(one)]
    known = [
        entry.label.word(languages()[lang])
        for entry in system.entries
        if any(is_table(one) and system.columns[name][entry.index] for name, one in entry.kind.fields.items())
    ]
    return list(dict.fromkeys(own + known))


def _has_own_rows(one: Declaration) -> bool:
    """A row begins with its totals, and a borrowed one has no line of the list to itself."""
    return any(line[0].isdigit() and place != one.place for line, place in one.lines)


def _entry(ask: Ask, one: Declaration) -> Answer:
    return {
        "kind": one.word,
        "name": ", ".join(one.names),
        "lines": [line for line, _ in one.lines] if one.state in ("added", "taken", "flawed") else one.changes,
        "state": one.state,
        "problems": [_problem(ask, found, "") for found in one.diagnostics],
    }


def _problem(ask: Ask, found: Diagnostic, form: str) -> Answer:
    """Where the command's message would name a flag, the page has one of its own."""
    found = replace(found, hints=tuple(hint for hint in found.hints if hint.key not in _FLAG_HINTS))
    own = (
        key for key in (f"import-{form}-{found.code}", f"import-{found.code}") if key in phrasebook("duelscript.web")
    )
    if key := next(own, None):
        message = words(key, ask.lang, **found.values)
    else:
        message = mistakes([found], ask.site.folder, ask.lang)[0]["message"]
    quoted = found.place.line_text.strip()[: 2 * _SAMPLE_LETTERS] if found.place and found.place.line else ""
    cell = {"cell": found.place.cell, "quoted": found.place.text} if found.place and found.place.cell else {}
    return {"severity": found.severity, "line": found.line, "message": message, "quoted": quoted} | cell
