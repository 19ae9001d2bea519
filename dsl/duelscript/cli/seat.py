"""Shows a fight file to one reader: what a change brought, and how the fight stands."""

from collections.abc import Sequence
from typing import Any

from duelscript import Event, Reader, Story
from duelscript.api.characters import characters
from duelscript.api.events import fighter_meant
from duelscript.api.secrecy import reader_called
from duelscript.cli.printing import echo
from duelscript.cli.showing import Screen
from duelscript.fightfile import Change, FightFile, words
from duelscript.fightfile.telling import amendment_json, correction_notes
from duelscript.i18n.languages import languages
from duelscript.render.escaping import one_line
from duelscript.render.overview import character_lines


def show_characters(screen: Screen, story: Story, names: Sequence[str]) -> list[dict[str, Any]]:
    """Prints those characters or else all, or gives them for JSON."""
    found = characters(story, dict.fromkeys(fighter_meant(story._compiled, name) for name in names))
    if not screen.as_json:
        screen.print_lines(list(character_lines(found, screen.lang, screen.reader)))
        return []
    return [
        {"name": name, "fight": one.fight, "state": list(state), "traits": traits}
        for one in found
        for name, traits in one.seen_by(screen.reader).traits().items()
        for state in one.seen_by(screen.reader).notes(languages()[screen.lang]).values()
    ]


class Seat:
    """`reader` is the person at the keyboard, who is the master even while posts for the players are printed."""

    def __init__(self, fight_file: FightFile, as_: str | None) -> None:
        self.fight_file = fight_file
        self.reader = Reader.MASTER if as_ is None else reader_called(as_)

    def show_change(self, screen: Screen, change: Change, *, choices: bool = True) -> dict[str, Any]:
        """Prints what is new, or gives the keys for JSON."""
        to_master = self.reader is Reader.MASTER
        corrected = "\n".join(map(one_line, correction_notes(change, screen.lang, to_master=to_master)))
        if corrected and not screen.as_json:
            echo(corrected if screen.is_post else f"{corrected}\n", err=screen.is_post)
        self._show_notes(screen, change)
        title = words("correction", screen.lang) if change.amendment and screen.is_post else None
        shown = self._show(screen, change.events(), choices, title)
        screen.report(change.warnings)
        amended = {"amended": amendment_json(change, screen.lang) if to_master else None} if change.amendment else {}
        return {**shown, "taken_back": change.taken_back if to_master else None, **amended}

    def _show_notes(self, screen: Screen, change: Change) -> None:
        """They are for the person at the keyboard, so they stay out of a post and of JSON."""
        notes = change.notes(screen.lang, self.reader)
        if screen.reader != self.reader:
            notes += [event.text(screen.lang) for event in change.events(self.reader) if event.type == "dropped"]
        aside = screen.is_post or screen.as_json or change.gave_default
        if text := "\n".join(map(one_line, notes)):
            echo(text if aside else f"{text}\n", err=aside)

    def show_state(self, screen: Screen, events: Sequence[Event] = (), *, choices: bool = True) -> dict[str, Any]:
        shown = self._show(screen, events, choices)
        screen.report(self.fight_file.story.diagnostics)
        return shown

    def _show(self, screen: Screen, events: Sequence[Event], choices: bool, title: str | None = None) -> dict[str, Any]:
        story, new = self.fight_file.story, set(events)
        in_hand = [fight] if (fight := self.fight_file.fight) else story.fights[-1:]
        touched = [fight for fight in story.fights if fight not in in_hand and not new.isdisjoint(fight.events())]
        seed = story.seed if screen.as_json else None
        shown = screen.show([*touched, *in_hand], events, seed=seed, title=title, choices=choices)
        file = str(self.fight_file.path)
        fights = [{**fight, "file": file, "seed": shown["seed"]} for fight in shown["fights"]]
        return {**shown, "fights": fights, "between": [{**event, "file": file} for event in shown["between"]]}

    def last_turn(self) -> Sequence[Event]:
        """The log from the fight's latest move, order or ruling on; with none, all of that fight's."""
        fight = self.fight_file.fight
        events = fight.events(self.reader) if fight else ()
        starts = (at for at, event in enumerate(events) if event.type in ("move", "order", "override"))
        return events[max(starts, default=0) :]
