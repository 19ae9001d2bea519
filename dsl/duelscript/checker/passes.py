"""Checks a whole game. Declarations may come in any order, so all names are declared before any body is read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from duelscript.checker.call_graph import check_calls, check_purity, warn_of_idle_rules
from duelscript.checker.context import Checker
from duelscript.checker.declarations import actions, clauses, handlers, pending, routines, words
from duelscript.checker.declarations.headings import BlockParts, split_block, tactic_in
from duelscript.checker.declarations.kinds import Kinds
from duelscript.checker.declarations.traits import Traits
from duelscript.checker.entries import sheets
from duelscript.checker.entries.edits import Edit, edit_the_fight, edited
from duelscript.checker.entries.open_durations import check_open_durations
from duelscript.checker.expressions.row_parts import with_parts
from duelscript.checker.story.phrasings import check_phrasings
from duelscript.checker.story.tactics import check_forbid, check_tactic, note_outright_bans
from duelscript.checker.symbols import Declared, without_duplicates
from duelscript.diagnostics import Mistake, Report
from duelscript.model.labels import Label, built_in
from duelscript.model.system import Fighter, Question, Status, Tactic, TacticLine
from duelscript.model.types import Instance, ReplyTo
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.blocks import read_tactic
from duelscript.syntax.lexer import key_of_tokens


def check_game(checker: Checker, options: Mapping[str, str], edits: Sequence[Edit]) -> bool:
    """Checks all but the story. Returns whether the rules can be run: any errors are in sheets and tactics only."""
    _refuse_a_second_system(checker)
    declared_clauses = clauses.declare_clauses(checker)
    words.declare_messages(checker)
    words.declare_options(checker, options)
    clauses.word_clauses(checker, declared_clauses)
    errors = checker.report.errors
    kinds = _declare_types(checker)
    statuses, questions = _name_statuses(checker), _name_questions(checker)
    pending.declare_durations(checker)
    pending.declare_pending(checker)
    kinds.declare_fields()
    traits = Traits(checker)
    holders, asked = _read_headings(checker, statuses, questions)
    routines.declare_functions(checker)
    routines.declare_effects(checker)
    routines.declare_modifiers(checker)
    actions.declare_actions(checker)
    rules_errors = checker.report.errors - errors
    fighters = sheets.declare_fighters(checker)
    entries = sheets.declare_entries(checker)
    tactics = _name_tactics(checker)
    errors = checker.report.errors

    system = checker.system
    names = dict.fromkeys(name for kind in system.kinds.values() for name in kind.fields)
    system.columns.update({name: [None] * len(entries) for name in names})
    note_outright_bans(checker)
    kinds.read_defaults()
    traits.read_defaults()
    edit_the_fight(checker, edits)
    handlers.attach_handlers(checker, [*holders, *handlers.read_rules(checker)])
    for routine in list(checker.unchecked):
        with checker.report:
            checker.unchecked.pop(routine, lambda: None)()
    kinds.check_constraints()
    traits.check_constraints()
    rules_errors += checker.report.errors - errors
    for entry, sheet in entries:
        sheets.read_entry(checker, entry, edited(checker, entry, sheet, edits))
    check_phrasings(checker)
    _read_defaults(checker, asked, tactics)
    _read_tactics(checker, tactics, [(one, edited(checker, one, sheet, edits)) for one, sheet in fighters])
    sheets.spread_damage(checker)
    check_open_durations(checker)
    checker.system = with_parts(checker.system)
    if len(system.built_in) != len(checker.loaded.files[0].items):
        return False
    sound = not rules_errors and not any(file.doubtful for file in checker.loaded.files)
    errors = checker.report.errors
    check_calls(checker)
    if sound:
        warn_of_idle_rules(checker)
    check_purity(checker)
    return sound and checker.report.errors == errors


def _refuse_a_second_system(checker: Checker) -> None:
    """Their declarations would clash by the dozen, so nothing else is checked."""
    systems = list(without_duplicates(checker.declared(d.System), Report()))
    if len(systems) > 1:
        first, second = systems[:2]
        place = checker.loaded.used_at.get(second.place.source, second.place)
        raise Mistake("two-systems", place, first=first.label, second=second.label)


def _declare_types(checker: Checker) -> Kinds:
    declarations: list[Declared[Any]] = [*checker.declared(d.Choice), *checker.declared(d.Kind)]
    kinds = []
    for declared in without_duplicates(declarations, checker.report):
        if isinstance(declared.form, d.Choice):
            choice = words.new_choice(checker, declared.label, declared.form.values)
            checker.system.choices[choice.label.name] = choice
            checker.symbols.types.add(declared.lookup, choice)
        else:
            kinds.append(declared)
    return Kinds(checker, kinds)


def _name_statuses(checker: Checker) -> dict[Status, Declared[d.Routine]]:
    named = {}
    for declared in without_duplicates(routines.with_role(checker, "status"), checker.report):
        status = Status(declared.label, declared.place, checker.new_slot())
        checker.system.statuses.append(status)
        checker.symbols.statuses.add(declared.lookup, status)
        checker.symbols.types.add(declared.lookup, Instance(status))
        named[status] = declared
    return named


def _name_questions(checker: Checker) -> dict[Question, Declared[d.Routine]]:
    named = {}
    for declared in without_duplicates(routines.with_role(checker, "question"), checker.report):
        question = Question(declared.label, declared.place)
        checker.system.questions.append(question)
        checker.symbols.questions.add(declared.lookup, question)
        checker.symbols.types.add(declared.lookup, ReplyTo(question))
        named[question] = declared
    return named


def _read_headings(
    checker: Checker, statuses: dict[Status, Declared[d.Routine]], questions: dict[Question, Declared[d.Routine]]
) -> tuple[list[handlers.Holder], dict[Question, BlockParts]]:
    holders, asked = [], {}
    for status, declared in statuses.items():
        with checker.declaring(declared.names):
            for name in declared.names:
                if trait := checker.symbols.traits.get(name.key):
                    checker.report.error("declared-twice", name.place, name=name.text, first=trait.place or name.place)
            holders.append(handlers.read_status(checker, status, declared))
    for question, declared in questions.items():
        with checker.declaring(declared.names):
            asked[question] = actions.read_question(checker, question, declared.form)
    return holders, asked


def _name_tactics(checker: Checker) -> list[Declared[d.Tactic]]:
    declarations = checker.renamed(checker.declared(d.Tactic))
    for declared in declarations:
        checker.system.tactics[declared.label.name] = Tactic(declared.label)
        checker.symbols.tactics.add(declared.lookup, declared.label.name)
    label = built_in("words", "random")
    if label.name not in checker.system.tactics:
        checker.system.tactics[label.name] = Tactic(
            label, (TacticLine(None, None, checker.loaded.files[0].items[0].place),)
        )
        checker.symbols.tactics.add(label, label.name)
    return declarations


def _read_defaults(checker: Checker, asked: dict[Question, BlockParts], tactics: list[Declared[d.Tactic]]) -> None:
    for question, parts in asked.items():
        question.default = check_tactic(checker, tactic_in(checker, parts.settings.get("default")), question.answers)
    for declared in without_duplicates(checker.declared(d.System), checker.report):
        parts = split_block(checker, declared.form.body, ("default_move", "tactic"), runs=False)
        written = tactic_in(checker, parts.settings.get("default_move"))
        default_move = check_tactic(checker, written, checker.system.moves)
        own = parts.settings.get("tactic")
        named = [one.form.lines for one in tactics if own and key_of_tokens(own.value) in one.lookup.keys]
        tactic = check_tactic(checker, named[0] if named else tactic_in(checker, own))
        checker.system = replace(
            checker.system, label=declared.label, text=parts.text, default_move=default_move, tactic=tactic
        )
    for item in checker.loaded.items(d.Forbid):
        with checker.report:
            check_forbid(checker, item.form, item.place)


def _read_tactics(checker: Checker, tactics: list[Declared[d.Tactic]], fighters: list[tuple[Fighter, d.Sheet]]) -> None:
    system = checker.system
    for declared in tactics:
        system.tactics[declared.label.name].lines = check_tactic(checker, declared.form.lines)
    for fighter, sheet in fighters:
        for written_out in sheets.read_fighter(checker, fighter, sheet):
            label = Label.of((f"({name})", code) for name, code in fighter.label.tagged)
            system.tactics[label.name] = Tactic(
                label, check_tactic(checker, read_tactic(written_out.lines, checker.report))
            )
            fighter.sheet["tactic"] = label.name
