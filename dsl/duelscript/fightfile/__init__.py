"""A live fight whose only store is its file: each change is a small edit, and the state is the file's replay."""

from duelscript.fightfile.changes import Change, Pinned
from duelscript.fightfile.fight_file import FightFile
from duelscript.fightfile.messages import words

__all__ = ["Change", "FightFile", "Pinned", "words"]
