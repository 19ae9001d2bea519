"""Fills in forms through the service, with no server and no browser."""

import copy
import json
import os

import duelscript
from duelscript.api.loading import compiled_of
from duelscript.exchange.records import Exporter
from duelscript.web.service import Loader, Service, Site


class Folder:
    def __init__(self, path, files=None, lang="en"):
        self.path, self.lang = path, lang
        self.service = Service(Site(Loader(type(path)(os.path.realpath(path)))))
        for name, text in (files or {}).items():
            self.write(name, text)

    def write(self, name, text):
        (self.path / name).write_bytes(text.encode())

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def reply(self, question, file, **fields):
        sent = json.loads(json.dumps({"file": file, "text": self.read(file), "lang": self.lang, **fields}))
        return json.loads(json.dumps(self.service.answer(question, sent)))

    def ask(self, question, file, **fields):
        status, answer = self.reply(question, file, **fields)
        assert status == 200, answer
        return answer

    def cards(self, file):
        return [(kind["key"], card) for kind in self.ask("entries", file)["kinds"] for card in kind["cards"]]

    def open(self, file, kind, name="", **more):
        return Form(self, file, kind, name, self.ask("entry-form", file, kind=kind, name=name, **more))

    def exported(self, file, name):
        """The entry or fighter as a plain load of the file gives it."""
        document = Exporter(compiled_of(duelscript.load(self.path / file)), everything=True).document()
        return next(one for one in (*document["entries"], *document["fighters"]) if one["name"] == name)


class Form:
    def __init__(self, folder, file, kind, name, opened):
        self.folder, self.file, self.schema = folder, file, opened["schema"]
        self.subject = {"kind": kind, "name": name, "home": opened["home"], "stamp": opened["stamp"]}
        self.form = copy.deepcopy(opened["form"])
        self.names, self.values, self.rows = (self.form[key] for key in ("names", "values", "rows"))

    def ask(self, question):
        return self.folder.ask(question, self.file, **self.subject, form=self.form)

    def mistakes(self):
        return [(one["part"], one.get("code")) for one in self.ask("entry-check")["mistakes"]]

    def save(self):
        """Gives the new text of the file that changed."""
        answer = self.ask("entry-write")
        assert "change" in answer, answer["mistakes"]
        self.folder.write(answer["change"]["file"], answer["change"]["after"])
        return answer["change"]["after"]


def use(effect, *arguments, **clauses):
    return {"effect": effect, "arguments": list(arguments), **clauses}


def row(lowest, highest, *uses, text=None):
    return {"totals": [{"from": lowest, "to": highest}], "effects": list(uses), "text": text}
