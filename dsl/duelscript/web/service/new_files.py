"""The games to try, and the templates of new files: a system's starter files, or a file on top of the open one."""

from pathlib import Path, PurePosixPath

from duelscript.checker.expressions.messages import description
from duelscript.diagnostics import Mistake, Report, error_boundary
from duelscript.fightfile.starting import system_named, unplayed_starter
from duelscript.i18n.languages import Language, languages
from duelscript.loading.tree_cache import cached_file
from duelscript.loading.uses import SUFFIXES, location_of_part, read_source
from duelscript.plugins.additions import System
from duelscript.plugins.loader import PluginLoader
from duelscript.render.paper.descriptions import capitalised
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import statements as s
from duelscript.web import Refusal, words
from duelscript.web.service import placing
from duelscript.web.service.asking import Answer, Ask

_SYSTEM = "system:"


def games_to_try(ask: Ask) -> Answer:
    language = languages()[ask.lang]
    return {
        "games": [
            {"system": name, "title": _title(system, ask), "about": _about(system, language)}
            for name, system in _systems(ask).items()
        ]
    }


def try_game(ask: Ask) -> Answer:
    """Gives the fight to open. Asked again before anything is played, it gives the same one."""
    name = ask.one_of("system", systems := _systems(ask))
    with placing.one_at_a_time:
        files = placing.beside_the_others(ask.site.folder, _starter(ask, name, _title(systems[name], ask)))
        placing.put(ask.site.folder, files)
    return {"file": placing.first_to_open(files)}


def listed(ask: Ask) -> Answer:
    return {"templates": list(_titles(ask).items())}


def new(ask: Ask) -> Answer:
    """Gives the file to open."""
    template, name = ask.one_of("template", _titles(ask)), ask.text("name").strip()
    if PurePosixPath(name).suffix.casefold() in SUFFIXES:
        name = name.rpartition(".")[0]
    if not name or "/" in name:
        raise Refusal(400, "bad-name", name=name)
    folder = ask.site.folder
    if template.startswith(_SYSTEM):
        folder.new_folder(name)
        placing.put(folder, files := _starter(ask, template.removeprefix(_SYSTEM), name))
        return {"file": next(iter(files))}
    base = _open_rules(ask) if template != "blank" else None
    file = str((base.parent if base else PurePosixPath()) / f"{name}{'.fight' if template == 'fight' else '.rules'}")
    used = base.name.replace('"', '""') if base else ""
    folder.create(file, words(f"text-{template}", ask.lang, used=used))
    return {"file": file}


def _systems(ask: Ask) -> dict[str, System]:
    loader = PluginLoader(map(Path, ask.site.loader.plugins), Report())
    return {one.names[0]: one for plugin in (*loader.in_use, *loader.unused()) for one in plugin.adds["systems"]}


def _title(system: System, ask: Ask) -> str:
    return capitalised(languages()[ask.lang].pick(system.names))


def _about(system: System, language: Language) -> str:
    """The system's own description, without the cost of loading it."""
    try:
        core = cached_file(read_source(location_of_part(system, "core")), Report(), lasting=True)
    except Mistake:
        return ""
    bodies = (item.form.body for item in core.items if isinstance(item.form, d.System))
    texts = (description(step.form for step in body if isinstance(step.form, s.Texts)) for body in bodies)
    return next((text.word(language) for text in texts if text), "")


def _starter(ask: Ask, system: str, folder: str) -> dict[str, bytes]:
    plugins = ask.site.loader.plugins
    with error_boundary():
        files = unplayed_starter(system_named(system, plugins), ask.lang, plugins)
    return {f"{folder}/{name}": data for name, data in files.items()}


def _titles(ask: Ask) -> dict[str, str]:
    titles = {
        _SYSTEM + name: words("template-system", ask.lang, name=_title(system, ask))
        for name, system in _systems(ask).items()
    }
    if base := _open_rules(ask):
        titles |= {key: words(f"template-{key}", ask.lang, name=base.name) for key in ("fight", "rules")}
    return {**titles, "blank": words("template-blank", ask.lang)}


def _open_rules(ask: Ask) -> PurePosixPath | None:
    name = ask.fields.get("file")
    is_rules = isinstance(name, str) and name.casefold().endswith(".rules") and ask.site.folder.allows(name)
    return PurePosixPath(str(name)) if is_rules else None


QUESTIONS = {
    "games-to-try": games_to_try,
    "try-game": try_game,
    "templates": listed,
    "new": new,
}
