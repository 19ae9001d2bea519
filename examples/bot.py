"""A chat bot's core: referees a fight from messages such as `Harry: cast Stupefy`, read from standard input.

python examples/bot.py examples/en/duel.fight Harry Draco
"""

import sys

import duelscript
from duelscript import DuelscriptError, Fight, Reader


def reply(fight: Fight, message: str) -> list[str]:
    """What the bot posts in answer. The chat is public, so it reads the log as the players do."""
    try:
        if message == "undo":
            fight.undo()
        else:
            fight.play(message)
    except DuelscriptError as error:
        return [mistake.message() for mistake in error.diagnostics]
    posts = [event.text() for event in fight.news(Reader.PLAYERS)]
    if fight.waiting:
        posts.append(f"Waiting for {fight.waiting.fighter()}.")
    return posts


def main(path: str, *sides: str) -> None:
    try:
        fight = duelscript.load(path).start(*(side.split(",") for side in sides))
    except DuelscriptError as error:
        sys.exit(str(error))
    for message in filter(None, map(str.strip, sys.stdin)):
        print(*reply(fight, message), sep="\n", flush=True)
        if fight.result != "unfinished":
            break


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
