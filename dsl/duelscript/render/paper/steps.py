"""What a simple rule does, in words. Anything but tests and changes of values raises `UnwordedError`."""

from collections.abc import Iterator

from duelscript.model.ir import Assign, Block, Branch, Const, Local, Node, Op, Require, Return, Routine, Say, Step
from duelscript.model.types import NUMBER
from duelscript.render.paper.conditions import UnwordedError, Wording

_CHANGES = {"+": "goes-up", "-": "goes-down"}


def in_words(wording: Wording, routine: Routine, block: Block) -> list[str]:
    """A phrase for each step that does more than write in the log."""
    return [phrase for step in block for phrase in _step(wording, routine, step)]


def _step(wording: Wording, routine: Routine, step: Step) -> Iterator[str]:
    match step.form:
        case Say() | Require(binding=False):
            pass
        case Require(condition):
            yield wording.words("only-if", condition=wording.test(condition))
        case Branch(condition, body, otherwise):
            then, other = (_joined(wording, routine, block) for block in (body, otherwise))
            if then and other:
                yield wording.words("if-then-else", condition=wording.test(condition), then=then, other=other)
            elif then or other:
                yield wording.words("if-then", condition=wording.test(condition, bool(then)), then=then or other)
        case Return(Const(False)) if routine.gives is None and routine.role != "answer":
            yield wording.words("cancelled")
        case Return(value) if value is not None and routine.role in ("event", "function") and routine.gives:
            yield _change(wording, routine, routine.value, value)
        case Assign(Local() as local, value) if local != routine.value and local not in wording.variables:
            if local in wording.known:
                raise UnwordedError
            wording.value(value, None)
            wording.known[local] = value
        case Assign(destination, value):
            yield _change(wording, routine, destination, value)
        case _:
            raise UnwordedError


def _joined(wording: Wording, routine: Routine, block: Block) -> str:
    phrases = in_words(wording, routine, block)
    is_nested = any(isinstance(step.form, Branch) for step in block)
    return f"({'; '.join(phrases)})" if phrases and is_nested else f" {wording.words('and')} ".join(phrases)


def _change(wording: Wording, routine: Routine, destination: Node, value: Node) -> str:
    is_result = destination == routine.value
    type_ = routine.gives if is_result else wording.type_of(destination)
    match wording.resolved(value):
        case Const(bool(holds)) if not is_result:
            return wording.words("from-then-on", state=wording.presence(destination, holds))
        case Op(sign, (left, right)) if sign in _CHANGES and left == destination and wording.is_number(type_):
            key, text = _CHANGES[sign], wording.value(right, NUMBER)
        case _:
            key, text = "becomes", wording.value(value, type_)
    return wording.words(
        key, what=wording.words("the-result") if is_result else wording.value(destination, None), to=text
    )
