"""Answers the Referee pane. Each change goes through the file's table, and gives the fight as it then stands."""

import re

from duelscript import Reader
from duelscript.api.characters import characters
from duelscript.api.loading import compiled_of
from duelscript.dice import describe
from duelscript.fightfile import Change
from duelscript.fightfile.refereed import RefereedFile
from duelscript.fightfile.rolling import FacesSpare, FaceWanted, Hand
from duelscript.i18n.languages import ENGLISH, languages
from duelscript.web import Refusal
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.changing import changed, master_only, read_discreetly
from duelscript.web.service.reasons import absent_moves, absent_targets
from duelscript.web.service.viewing import fight_summary, sound_fight, view

_FACES = re.compile(r"-?[0-9]{1,18}([ ,;.]+-?[0-9]{1,18})*")


def fight(ask: Ask) -> Answer:
    with read_discreetly(ask) as table:
        return view(ask, table)


def all_fights(ask: Ask) -> Answer:
    with read_discreetly(ask) as table:
        sound_fight(table)
        going_on = table.open_fights
        return {"fights": [fight_summary(one, ask.lang) | {"is_open": one in going_on} for one in table.story.fights]}


def everyone(ask: Ask) -> Answer:
    """Each character's card, with the number of the open fight that they are in."""
    with read_discreetly(ask) as table:
        sound_fight(table)
        compiled, found = compiled_of(table.game), characters(table.story)
        cards = ((one, views.cards_at(compiled, one.moment, ask.lang, ask.reader)) for one in found)
        return {"characters": [{**card._asdict(), "fight": one.fight} for one, own in cards for card in own.values()]}


def _faces(ask: Ask) -> list[int]:
    """A phone's number pad may have no space, so a comma, a semicolon or a full stop parts the faces too."""
    typed = ask.text("dice", "").strip(" ,;.[]()")
    if typed and not _FACES.fullmatch(typed):
        raise Refusal(400, "bad-dice")
    return [int(face) for face in re.findall("-?[0-9]+", typed)]


def start_fight(ask: Ask) -> Answer:
    if ask.path.suffix.casefold() != ".fight":
        raise Refusal(400, "bad-request", field="file")
    sides, title = ask.lists_of_texts("sides"), " ".join(ask.text("title", "").split())
    breaking_off = ask.fields.get("break_off") is True
    return changed(ask, lambda table, version: table.start_titled(sides, title, version, breaking_off=breaking_off))


def move(ask: Ask) -> Answer:
    """With typed dice that do not come out even, nothing is saved: the answer has `die_wanted` or `dice_spare`."""
    line, faces, every_die = ask.text("line"), _faces(ask), ask.fields.get("every_die") is True
    if not (faces or every_die):
        return changed(ask, lambda table, version: table.play(line, version))
    hand = Hand(faces, every_die=every_die, seed_after=ask.fields.get("seed_after") is True)
    try:
        return changed(
            ask, lambda table, version: table.play_by_hand(line, hand, version), lambda: {"dice_left": [*hand.faces]}
        )
    except FacesSpare:
        return {"dice_spare": [*hand.faces], "dice_used": faces[: -len(hand.faces)]}
    except FaceWanted as wanted:
        return {"die_wanted": _die_wanted(ask, wanted), "dice_used": faces}


def _die_wanted(ask: Ask, wanted: FaceWanted) -> Answer:
    """The whole roll may have a secret bonus in it, so only the master is told more than the die."""
    draw, language = wanted.draw, languages()[ask.lang]
    assert draw.roll
    dice, roller, start = draw.roll
    with read_discreetly(ask) as table:
        fighters = compiled_of(table.game).system.fighters
    return {
        "shown": roller and fighters[roller].label.word(language),
        "roll": describe(dice, language) if ask.reader is Reader.MASTER else draw.die.word(language),
        "die": draw.die.word(language),
        "number": draw.position - start + 1,
        "faces": views.few_faces(draw.die),
    }


def dice(ask: Ask) -> Answer:
    """The faces that a fight under `dice manual` is waiting for."""
    if not (faces := _faces(ask)):
        raise Refusal(400, "bad-dice")
    return changed(ask, lambda table, version: table.play(", ".join(map(str, faces)), version))


def auto(ask: Ask) -> Answer:
    return changed(ask, lambda table, version: table.play(languages()[ENGLISH].write("keywords", "AUTO"), version))


def withdraw(ask: Ask) -> Answer:
    def change(table: RefereedFile, version: str) -> Change:
        if made := table.withdraw(ask.number("position"), version):
            return made
        raise Refusal(400, "bad-request", field="position")

    master_only(ask)
    return changed(ask, change)


def undo(ask: Ask) -> Answer:
    return changed(ask, lambda table, version: table.undo_last(version))


def undo_to(ask: Ask) -> Answer:
    return changed(ask, lambda table, version: table.undo_to(ask.number("number"), version))


def redo(ask: Ask) -> Answer:
    return changed(ask, lambda table, version: table.redo(version))


def amend(ask: Ask) -> Answer:
    return changed(ask, lambda table, version: table.amend(ask.number("number"), ask.text("text"), version))


def numbered_lines(ask: Ask) -> Answer:
    """Only for the master, since a line may hold a secret."""
    with read_discreetly(ask) as table:
        lines = table.numbered_lines(whole_story=True) if ask.reader is Reader.MASTER else []
        return {"lines": lines, "version": table.version}


def why_not(ask: Ask) -> Answer:
    """The moves that are not on offer, each with the reason. With a `move`, the targets that it cannot have."""
    with read_discreetly(ask) as table:
        waiting = table.opened_by(ask.text("fighter")) or (table.fight and table.fight.waiting)
        if not waiting or waiting.dice():
            return {"absent": []}
        if "move" in ask.fields:
            return {"absent": absent_targets(waiting, ask.number("move"), ask.lang, ask.reader)}
        return {"absent": absent_moves(waiting, ask.lang, ask.reader)}


QUESTIONS = {
    "fight": fight,
    "all-fights": all_fights,
    "characters": everyone,
    "start-fight": start_fight,
    "move": move,
    "dice": dice,
    "auto": auto,
    "withdraw": withdraw,
    "undo": undo,
    "undo-to": undo_to,
    "redo": redo,
    "amend": amend,
    "numbered-lines": numbered_lines,
    "why-not": why_not,
}
