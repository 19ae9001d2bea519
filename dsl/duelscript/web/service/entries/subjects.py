"""What one form is about: its kind, its file, and the entry or fighter that it changes, if it is not a new one."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

from duelscript.exchange.forms import editing, placing
from duelscript.exchange.forms.controls import in_form_order
from duelscript.exchange.forms.declarations import Owner, declaration_of, owners_of
from duelscript.exchange.forms.values import FormReader, FormWriter
from duelscript.exchange.records import Json
from duelscript.model.sheets import all_lines
from duelscript.model.system import Kind
from duelscript.web import Refusal
from duelscript.web.service.asking import Ask
from duelscript.web.service.entries.games import OpenGame


class Subject:
    """The page names it by `kind` and `name`. It gives back the `stamp` of the lines that the form was opened on."""

    def __init__(self, ask: Ask) -> None:
        self.game = OpenGame(ask)
        self.compiled = self.game.compiled
        system, files = self.compiled.system, self.game.files
        self.kind: Kind | None = system.kinds.get(ask.text("kind"))
        if ask.text("kind") and (self.kind is None or self.kind.abstract):
            raise Refusal(409, "entry-changed")
        self.members = in_form_order(all_lines(system, self.kind))
        self.owner = self.named(ask.text("name")) if ask.text("name", "") else None
        self.declaration = declaration_of(self.compiled, self.owner) if self.owner else None
        home = self.game.name_of(self.owner.place.source) if self.owner else ask.text("home", "")
        if (self.owner and home not in files) or ask.text("stamp", self.stamp) != self.stamp:
            raise Refusal(409, "entry-changed")
        self.file = files.get(home) or placing.home_for(system, list(files.values()), self.kind)
        self.language = self.game.language_of(self.file)

    def named(self, name: str) -> Owner:
        found = next((one for one in owners_of(self.compiled.system, self.kind) if one.label.name == name), None)
        if found is None:
            raise Refusal(409, "entry-changed")
        return found

    @cached_property
    def stamp(self) -> str:
        if not self.declaration:
            return ""
        lines = [self.declaration.source.lines[number - 1] for number in self.declaration.numbers]
        return hashlib.sha256(ascii(lines).encode()).hexdigest()[:16]

    def form_of(self, owner: Owner) -> Json:
        return FormReader(self.compiled, self.language).form(owner, declaration_of(self.compiled, owner))

    def write(self, form: Json) -> editing.Written:
        writer = FormWriter(self.compiled.new_checker(), self.language)
        margin, indent = placing.indents_of(self.file)
        if self.owner and self.declaration:
            return editing.rewrite(writer, self.members, self.declaration, self.form_of(self.owner), form, indent)
        word = writer.first_word(self.kind.label) if self.kind else self.language.write("keywords", "FIGHTER")
        return editing.write_new(writer, word, self.members, form, margin, indent)

    def placed(self, text: str, lines: Sequence[editing.Line]) -> tuple[str, int]:
        """The file's text with those lines, and the number of the first."""
        if self.declaration:
            numbers = self.declaration.numbers
            return placing.replaced(text, self.file, numbers, lines), numbers[0]
        return placing.inserted(text, self.file, placing.place_for(self.compiled.system, self.file, self.kind), lines)
