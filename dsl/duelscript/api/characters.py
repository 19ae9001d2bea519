"""Each character as the story has left them: in their open fight, or else ready for the next."""

from collections.abc import Iterable
from typing import NamedTuple

from duelscript.api.events import Reader
from duelscript.api.game import Story
from duelscript.api.standing import Moment, Standing
from duelscript.diagnostics import error_boundary
from duelscript.engine.describing import Describer
from duelscript.session.open_fights import fight_of, open_fights


class Character(NamedTuple):
    """`fight` is the number of the open fight that they are in."""

    fighter: int
    fight: int | None
    story: Story
    moment: Moment

    def seen_by(self, reader: str | Reader) -> Standing:
        return Standing(self.story._compiled, self.moment, reader)


def characters(story: Story, fighters: Iterable[int] = ()) -> list[Character]:
    """Those fighters, or else all who are declared."""
    compiled, going_on = story._compiled, open_fights(story._transcript.outcomes)
    system, found = compiled.system, []
    shown = [trait for trait in system.traits.values() if not trait.internal]
    with error_boundary(compiled.language):
        resting = Describer(compiled.narrated, story._transcript.state)
        resting.leave_the_fight()
        for fighter in list(fighters) or system.fighters:
            if outcome := fight_of(fighter, going_on):
                state, traits = outcome.state, outcome.traits[fighter]
            else:
                with resting.running():
                    traits = {trait.label.name: resting.read(fighter, trait) for trait in shown}
                state = tuple(resting.state)
            found.append(
                Character(fighter, outcome.number if outcome else None, story, Moment(state, {fighter: traits}))
            )
    return found
