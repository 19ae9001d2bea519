"""Opens a form, checks it as it is filled in, and gives the text that it makes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from duelscript.diagnostics import Diagnostic, Mistake
from duelscript.engine.describing import Describer
from duelscript.exchange.forms import placing, starting
from duelscript.exchange.forms.checking import Checked, by_part, check_alone
from duelscript.exchange.forms.controls import Controls
from duelscript.exchange.forms.declarations import owners_of
from duelscript.exchange.forms.editing import NAMES, Written, row_key
from duelscript.exchange.records import Json
from duelscript.i18n.languages import Language, languages
from duelscript.model.system import Entry
from duelscript.render.paper.rows import Rows
from duelscript.render.paper.tables import RollTables
from duelscript.syntax.lexer import key_of
from duelscript.web import Refusal, words
from duelscript.web.service.asking import Answer, Ask, mistakes
from duelscript.web.service.entries.cards import kind_word
from duelscript.web.service.entries.subjects import Subject

_SHAPE = {"names": list, "values": dict, "rows": list, "others": list}
_OF_THE_WHOLE = ("constraint", "advice", "field-missing")


def opened(ask: Ask) -> Answer:
    """The form of the one with that `name`; or of a new one, which may begin `like` another."""
    subject, reader = Subject(ask), languages()[ask.lang]
    compiled, kind, language = subject.compiled, subject.kind, subject.language
    schema = Controls(compiled, kind, reader, language).schema()
    is_fresh = subject.owner is None and not ask.text("like", "")
    if subject.owner:
        form = subject.form_of(subject.owner)
    elif is_fresh:
        form = starting.new_form(compiled, kind, schema, language)
        form["names"] = [starting.free_name(compiled, kind_word(kind, language), 1)]
        form = _spread(subject, form) or form
    else:
        model = subject.named(ask.text("like"))
        form = subject.form_of(model) | {"names": [starting.free_name(compiled, model.label.word(language), 2)]}
    return {
        "schema": schema | {"kind": kind_word(kind, reader), "files": list(subject.game.files)},
        "form": form | {"spread": is_fresh},
        "home": subject.game.name_of(subject.file.source),
        "stamp": subject.stamp,
    }


def checked(ask: Ask) -> Answer:
    """The mistakes and the chances. A form that asks to be `spread` gets its rows' `totals`."""
    subject, form = Subject(ask), _form(ask)
    with _well_formed():
        spread = _spread(subject, form) if form.get("spread") else None
        lines, alone, found = _check(ask, subject, spread or form)
    return {
        "mistakes": found,
        "totals": spread and [row["totals"] for row in spread["rows"] if "totals" in row],
        "lines": [line.text for line in lines.lines],
        **_chances(alone, len(form["rows"]), languages()[ask.lang]),
    }


def written(ask: Ask) -> Answer:
    """The `mistakes`; and unless one is an error, the change and what it `breaks`. It loads the whole game."""
    subject, form = Subject(ask), _form(ask)
    with _well_formed():
        lines, _, found = _check(ask, subject, (_spread(subject, form) if form.get("spread") else None) or form)
    if _has_error(found):
        return {"mistakes": found}
    before, version = subject.game.stored(subject.file)
    after, first = subject.placed(before, lines.lines)
    whole = subject.game.with_text(subject.file, after)
    found = _shown(ask, by_part(whole.found, subject.file.source, first, lines.lines))
    return {"mistakes": found} | ({} if _has_error(found) else _change(ask, subject, before, after, version))


def removed(ask: Ask) -> Answer:
    subject = Subject(ask)
    if subject.declaration is None:
        raise Refusal(400, "bad-request", field="name")
    before, version = subject.game.stored(subject.file)
    return _change(ask, subject, before, placing.removed(before, subject.file, subject.declaration.numbers), version)


def _change(ask: Ask, subject: Subject, before: str, after: str, version: str | None) -> Answer:
    broken = list(subject.game.broken_by(subject.file, after)) if after != before else []
    shown = mistakes(broken, ask.site.folder, ask.lang)
    quoted = [one.place.line_text.strip() if one.place else "" for one in broken]
    return {
        "change": {
            "file": subject.game.name_of(subject.file.source),
            "version": version,
            "before": before,
            "after": after,
        },
        "breaks": [one | {"text": text} for one, text in zip(shown, quoted, strict=True)],
    }


def _form(ask: Ask) -> Json:
    form = ask.fields.get("form")
    if not isinstance(form, dict) or not all(isinstance(form.get(key), shape) for key, shape in _SHAPE.items()):
        raise Refusal(400, "bad-request", field="form")
    if not all(isinstance(one, dict) for one in (*form["rows"], *form["others"])):
        raise Refusal(400, "bad-request", field="form")
    return form


@contextmanager
def _well_formed() -> Iterator[None]:
    """A form of the wrong shape fails wherever that is first noticed."""
    try:
        yield
    except (AttributeError, KeyError, TypeError) as error:
        raise Refusal(400, "bad-request", field="form") from error


def _spread(subject: Subject, form: Json) -> Json | None:
    """The form with its dice shared evenly among its rows, if they can be."""
    rows = form["rows"]
    if not rows or any("kept" in row for row in rows):
        return None
    dice = check_alone(subject.compiled, subject.kind, None, "", subject.write(form | {"rows": []}).lines).dice
    with suppress(Mistake):
        if dice is not None and (totals := starting.spread(subject.compiled, dice, len(rows))):
            return form | {"rows": [row | {"totals": its} for row, its in zip(rows, totals, strict=True)]}
    return None


def _check(ask: Ask, subject: Subject, form: Json) -> tuple[Written, Checked, list[Answer]]:
    """A part that could not be written leaves a hole, so what is then said of the other parts may be untrue."""
    lines = subject.write(form)
    name = " ".join("".join(form["names"][:1]).split())
    alone = check_alone(subject.compiled, subject.kind, subject.owner, name, lines.lines)
    return lines, alone, [*_shown(ask, lines.mistakes or alone.mistakes), *_clashes(ask, subject, form["names"])]


def _clashes(ask: Ask, subject: Subject, names: list[str]) -> Iterator[Answer]:
    """A starter entry gives its name up, with a warning."""
    others = (one for one in owners_of(subject.compiled.system, subject.kind) if one is not subject.owner)
    taken = {key: one for one in others for key in one.label.keys}
    for name in names:
        if isinstance(other := taken.get(key_of(name)), Entry) and other.starter:
            yield from _shown(ask, [(NAMES, Diagnostic("warning", "starter-overridden", None, {"name": name}))])
        elif other:
            yield {"part": NAMES, "severity": "error", "message": words("entry-name-taken", ask.lang, name=name)}


def _shown(ask: Ask, found: Iterable[tuple[str, Diagnostic]]) -> list[Answer]:
    """What is said of the whole entry stands at its heading, and is no fault of its names."""
    return [
        {
            "part": "" if part == NAMES and one.code in _OF_THE_WHOLE else part,
            **mistakes([one], ask.site.folder, ask.lang)[0],
        }
        for part, one in found
    ]


def _has_error(found: Iterable[Answer]) -> bool:
    return any(one["severity"] == "error" for one in found)


def _chances(alone: Checked, count: int, language: Language) -> Answer:
    """Each row's chance in each of the `cases`, and what each row does, in a sentence."""
    game = alone.game
    worded = Rows(game, Describer(game.narrated, game.start), language, secrets=True)
    sentences = {}
    for key, row in alone.rows.items():
        with suppress(Mistake):
            sentences[key] = worded.sentence(row)
    keys = [key for key in map(row_key, range(count)) if key in alone.rows]
    if alone.dice is None:
        return {"cases": [], "chances": {}, "sentences": sentences}
    tables = RollTables(game.system, worded, language)
    cases, usual, chances = tables.chances(alone.dice, [alone.rows[key] for key in keys], alone.fields)
    by_key = {key: list(map(float, its)) for key, its in zip(keys, chances, strict=True)}
    return {"cases": cases, "usual_case": usual, "chances": by_key, "sentences": sentences}
