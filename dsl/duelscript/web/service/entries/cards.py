"""The cards of the open game's entries and fighters, by kind."""

from contextlib import suppress

from duelscript.diagnostics import Mistake
from duelscript.engine.describing import Describer
from duelscript.exchange.forms.declarations import Owner, headings_in, lines_of, owners_of
from duelscript.i18n.languages import Language, languages
from duelscript.model.system import Entry, Kind
from duelscript.render.paper.descriptions import Descriptions, capitalised
from duelscript.render.paper.faces import as_text
from duelscript.render.paper.tables import RollTable
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.entries.games import OpenGame


def kind_word(kind: Kind | None, language: Language) -> str:
    return capitalised(kind.label.word(language) if kind else language.write("keywords", "FIGHTER"))


def listed(ask: Ask) -> Answer:
    """There are no `kinds` while the rules themselves have a mistake. The fighters' key is empty."""
    game, language = OpenGame(ask), languages()[ask.lang]
    if not game.has_rules:
        return {"kinds": None}
    compiled = game.compiled
    if compiled.system.label is None and not compiled.system.kinds:
        return {"kinds": []}
    described = Descriptions(compiled, Describer(compiled.narrated, compiled.start), language, secrets=True)
    kinds = [kind for kind in compiled.system.kinds.values() if not kind.abstract]
    return {
        "kinds": [
            {
                "key": kind.label.name if kind else "",
                "label": kind_word(kind, language),
                "cards": [_card(game, described, one, language) for one in owners_of(compiled.system, kind)],
            }
            for kind in (*kinds, None)
        ]
    }


def _card(game: OpenGame, described: Descriptions, owner: Owner, language: Language) -> Answer:
    """One of the system's own has no `file`."""
    source = owner.place.source
    is_own = source not in game.compiled.loaded.in_systems
    errors = [one for one in game.loaded.found if one.severity == "error" and one.file == source.name]
    numbers = lines_of(headings_in(source)[owner.place.line]) if errors else ()
    card: Answer = {
        "name": owner.label.name,
        "shown": owner.label.word(language),
        "names": owner.label.names,
        "file": game.name_of(source) if is_own else None,
        "line": owner.place.line,
        "mistakes": [one.message(language.code) for one in errors if one.line in numbers],
        "text": None,
        "lines": [],
        "tables": [],
    }
    if not card["mistakes"]:
        with suppress(Mistake):  # It may name an entry that has a mistake.
            about = described.entry(owner) if isinstance(owner, Entry) else described.sheet(owner.base)
            card |= {"text": about.text, "lines": as_text(about.lines), "tables": list(map(_table, about.tables))}
    return card


def _table(table: RollTable) -> Answer:
    case = table.usual_case
    tiers = [
        {"totals": totals, "effects": effects, "text": text, "chance": float(chances[case]) if chances else None}
        for totals, effects, text, chances in table.tiers
    ]
    return {"dice": table.dice, "case": table.cases[case] if table.cases else "", "tiers": tiers}
