"""Effects that belong to no one game."""

from duelscript import Effect, Scene, hookimpl


@hookimpl
def duelscript_effects() -> list[Effect]:
    return [
        Effect(("eliminates", "выводит из боя"), "", eliminate),
        Effect(("brings back", "возвращает в бой"), "", bring_back),
        Effect(("raises", "повышает"), "what, что: trait, amount, сколько: number", raise_trait),
        Effect(("lowers", "понижает"), "what, что: trait, amount, сколько: number", lower_trait),
    ]


def eliminate(scene: Scene) -> None:
    scene.set(scene.target, "out", True)


def bring_back(scene: Scene) -> None:
    scene.set(scene.target, "out", False)


def raise_trait(scene: Scene, trait: str, amount: int) -> None:
    lowest, highest = scene.bounds(trait)
    value = scene.get(scene.target, trait) + amount
    if lowest is not None:
        value = max(value, lowest)
    scene.set(scene.target, trait, value if highest is None else min(value, highest))


def lower_trait(scene: Scene, trait: str, amount: int) -> None:
    raise_trait(scene, trait, -amount)
