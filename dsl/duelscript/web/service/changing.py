"""What the Referee pane's questions share: reading a file for one reader, and saving a change once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from duelscript import Diagnostic, DuelscriptError, Reader
from duelscript.api.secrecy import diagnostics_for
from duelscript.fightfile import Change
from duelscript.fightfile.refereed import Receipt, RefereedFile
from duelscript.fightfile.telling import correction_notes
from duelscript.web import Refusal
from duelscript.web.service.asking import Answer, Ask, mistakes
from duelscript.web.service.viewing import orders_elsewhere, view

# These speak only of what the reader has just typed.
_ABOUT_FACES = ("no-such-face", "no-die-wanted")


@contextmanager
def read_discreetly(ask: Ask) -> Iterator[RefereedFile]:
    """A file's mistakes may quote its secrets, so only the master gets them."""
    with ask.site.tables.at(ask.path, ask.fight) as table:
        try:
            yield table
        except DuelscriptError as error:
            raise DuelscriptError(diagnostics_for(None, error.diagnostics, ask.reader)) from None


def master_only(ask: Ask) -> None:
    if ask.reader is not Reader.MASTER:
        raise Refusal(400, "master-only")


def messages(ask: Ask, found: Iterable[Diagnostic]) -> list[str]:
    return [one["message"] for one in mistakes(found, ask.site.folder, ask.lang)]


def changed(ask: Ask, change: Callable[[RefereedFile, str], Change], more: Callable[[], Answer] = dict) -> Answer:
    """The fight as it stands after the change. One that is sent again under the same `name` is only answered again.

    The reason for a refusal is told only as far as the reader may know it.
    """
    reader, name = ask.reader, ask.text("name", "")
    with ask.site.tables.at(ask.path, ask.fight) as table:
        if name and table.receipt and table.receipt[:2] == (name, table.version):
            return {**view(ask, table), **table.receipt.remarks.get(ask.text("reader", ""), {})}
        try:
            made = change(table, ask.text("version"))
        except DuelscriptError as error:
            if any(found.code.startswith("file-") for found in error.diagnostics):
                raise
            if all(found.code in _ABOUT_FACES for found in error.diagnostics):
                raise DuelscriptError([replace(found, place=None) for found in error.diagnostics]) from None
            raise DuelscriptError(diagnostics_for(table.game, error.diagnostics, reader)) from None
        warnings = messages(ask, diagnostics_for(table.game, made.warnings, reader))
        notes = correction_notes(made, ask.lang, to_master=reader is Reader.MASTER) + made.notes(ask.lang, reader)
        notes = orders_elsewhere(table, made, ask.lang, reader) + notes
        remarks = {"warnings": warnings, "notes": notes, **more()}
        table.receipt = Receipt(name, table.version, {ask.text("reader", ""): remarks})
        return {**view(ask, table), **remarks}
