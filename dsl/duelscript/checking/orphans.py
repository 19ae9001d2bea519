"""A file that names no system has one mistake, however many unknown names follow from it."""

from duelscript.checking.context import Checker
from duelscript.diagnostics import Diagnostic
from duelscript.diagnostics.suggesting import suggestions
from duelscript.syntax import declarations as d
from duelscript.text.languages import spellings_of


def lacks_a_system(checker: Checker) -> bool:
    return not (checker.items(d.System) or checker.game.moves)


def blame_the_missing_system(checker: Checker) -> None:
    """Puts one error in place of those about unknown names. A file with kinds may be a system in the making."""
    if not lacks_a_system(checker):
        return
    report = checker.report
    unknown = [found for found in report.diagnostics if _follows(found, has_kinds=bool(checker.game.kinds))]
    if not unknown:
        return
    first = min(unknown, key=lambda found: (found.code != "no-system", found.place.line if found.place else 0))
    report.withdraw(unknown)
    name = str(first.values["name"])
    hints = suggestions(name, spellings_of("keywords", "USE"))
    report.error("no-system", first.place, *hints, name=name)


def _follows(found: Diagnostic, *, has_kinds: bool) -> bool:
    if has_kinds:
        return found.code in ("no-system", "unknown-move")
    return "name" in found.values and found.code.startswith(("unknown-", "no-system", "nothing-to-replace"))
