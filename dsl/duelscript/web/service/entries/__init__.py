"""Answers the cards and the forms of the Write pane. Nothing here writes a file: a change comes back as text."""

from duelscript.web.service.entries import cards, changing

QUESTIONS = {
    "entries": cards.listed,
    "entry-form": changing.opened,
    "entry-check": changing.checked,
    "entry-write": changing.written,
    "entry-remove": changing.removed,
}
