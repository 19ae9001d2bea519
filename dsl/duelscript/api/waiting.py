"""What an unfinished fight waits for."""

from typing import Any

from duelscript.dice import Pool, describe
from duelscript.drivers.records import Pause
from duelscript.engine.writing import Written
from duelscript.preparing import Prepared
from duelscript.text.languages import ENGLISH, languages


class Waiting:
    """Who must decide and what they may do, or under `dice manual` whose die is wanted.

    With no `lang`, names and moves are the first ones, as in JSON; with one, they are as that reader would type them.
    """

    def __init__(self, prepared: Prepared, pause: Pause) -> None:
        self._game = prepared.game
        self._pause = pause

    @property
    def is_question(self) -> bool:
        return self._pause.decision.question is not None

    def fighter(self, lang: str | None = None) -> str | None:
        if self._pause.decision.fighter is None:
            return None
        label = self._game.fighters[self._pause.decision.fighter].label
        return label.word(languages()[lang]) if lang else label.name

    def moves(self, lang: str | None = None) -> tuple[str, ...]:
        """Whole lines without the actor."""
        return tuple(Written(self._game, play).word(languages()[lang] if lang else None) for play in self._pause.plays)

    def dice(self, lang: str | None = None) -> str | None:
        return self._pause.die and describe(Pool(1, self._pause.die), languages()[lang or ENGLISH])

    def to_json(self) -> dict[str, Any]:
        wanted: dict[str, Any] = {"dice": self.dice()} if self._pause.die else {"moves": list(self.moves())}
        return {"fighter": self.fighter(), **wanted}
