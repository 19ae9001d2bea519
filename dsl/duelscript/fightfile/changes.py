"""What a change to a fight file gives back to whoever made it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from duelscript.api.events import Event, Reader, may_read, new_events
from duelscript.api.game import Story
from duelscript.diagnostics import Diagnostic
from duelscript.fightfile.news import Logs, logs_to_compare
from duelscript.fightfile.revision import Revision
from duelscript.i18n.languages import languages
from duelscript.session.notes import Note

if TYPE_CHECKING:
    from duelscript.fightfile.amending import Amendment


@dataclass(frozen=True)
class Change:
    """The story after a change. `logs` has each log that it touched, before and after. `warnings` are the new ones.

    `taken_back` has the lines that an undo removed, and `put_back` those that a redo restored.
    """

    story: Story
    logs: Sequence[Logs]
    warnings: tuple[Diagnostic, ...]
    taken_back: str | None = None
    put_back: str | None = None
    amendment: "Amendment | None" = None
    remarks: tuple[Note, ...] = ()

    @property
    def gave_default(self) -> bool:
        """Whether a line closed a question by not being its answer."""
        return any(note.text.key == "default-given" for note in self.remarks)

    def notes(self, lang: str, reader: str | Reader = Reader.MASTER) -> list[str]:
        """For whoever gave the lines: which were queued or replaced, and whose default one of them gave."""
        told = (one.text if may_read(self.story._compiled, one.readers, reader) else one.public for one in self.remarks)
        return [text.word(languages()[lang]) for text in told if text]

    def events(self, reader: str | Reader = Reader.MASTER) -> tuple[Event, ...]:
        """What is new."""
        return tuple(event for old, new in self.logs for event in new_events(self.story._compiled, old, new, reader))


@dataclass(frozen=True)
class Pinned:
    """How many dice and decisions were written, and how many lines had lapsed and were made comments."""

    dice: int = 0
    decisions: int = 0
    lapsed: int = 0


def change_between(before: Revision | None, after: Revision) -> Change:
    if before is None:
        return Change(after.story, [((), after.session.transcript.log_entries)], after.story.diagnostics)
    return Change(after.story, logs_to_compare(before.session, after.session), after.warnings_since(before))
