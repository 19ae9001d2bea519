"""What every question of analysis needs: the seed that it goes by, and the names in its answer."""

from duelscript.api.game import new_seed
from duelscript.i18n.languages import languages
from duelscript.model.labels import Label
from duelscript.pipeline import CompiledGame


def seed_for(compiled: CompiledGame, seed: str | None) -> str:
    return next(one for one in (seed, compiled.story.seed, new_seed()) if one is not None)


def named(label: Label, lang: str | None) -> str:
    """With no language it is the first name, as JSON has it."""
    return label.word(languages()[lang]) if lang else label.name
