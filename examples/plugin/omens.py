"""A die, a way to settle a contest, and an effect."""

from duelscript import Effect, NamedDie, Resolution, Scene, hookimpl


@hookimpl
def duelscript_dice() -> list[NamedDie]:
    return [NamedDie(("Omen", "Рок"), faces=(0, 1, 1, 2, 3, 5))]


@hookimpl
def duelscript_resolutions() -> list[Resolution]:
    return [Resolution(("nearer", "ближе"), "mine: number, theirs: number, mark: number", "yes or no", nearer)]


@hookimpl
def duelscript_effects() -> list[Effect]:
    return [Effect(("drains", "вытягивает"), "what, что: trait, most, сколько: number", drain)]


def nearer(mine: int, theirs: int, mark: int) -> bool:
    """Whether mine is nearer to the mark than theirs, without going over it."""
    return mine <= mark and (theirs > mark or mine > theirs)


def drain(scene: Scene, trait: str, most: int) -> None:
    """Moves up to that much of a trait from the target to the actor."""
    taken = min(most, scene.get(scene.target, trait))
    scene.set(scene.target, trait, scene.get(scene.target, trait) - taken)
    if scene.actor:
        scene.set(scene.actor, trait, scene.get(scene.actor, trait) + taken)
    scene.say(f"{scene.target} loses {taken}.", f"{scene.target} теряет {taken}.")
