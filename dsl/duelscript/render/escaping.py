"""Makes any text safe to stand in BBCode or Markdown, so that it arrives as the same text."""

import re

# Invisible, and enough to keep a forum or a chat from seeing a smiley, a mention, a dash or a ©.
_BREAK = "\u2060"

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_SMILEY_OR_MENTION = re.compile(r"[:;=](?=[^\s\d])|(?<!\d):(?=\d\w{0,40}:)|(?<![\w/])8(?=-?\))|@")
_TYPOGRAPHY = re.compile(r"-(?=-)|\.(?=\.\.)|\((?=(?:c|r|reg|tm)\))", re.IGNORECASE)
_MARKDOWN_MARK = re.compile(r"[\\`*_~|\[\]<>#&$]|:(?=[^\s\d])|(?<!\d):(?=\d\w{0,40}:)|(?<=www)\.|^[-+=]")
_LINK = re.compile(r"\b(https?://[^\s\[\]<>\"]*[\w/=#])", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_LOOK_ALIKES = str.maketrans("[]", "［］")


def one_line(text: str) -> str:
    """With no line breaks, and nothing that a terminal would take for a command."""
    return _CONTROLS.sub(" ", text).strip()


def in_bbcode(text: str) -> str:
    """Forums have no escape that works on all of them, so square brackets become look-alikes. A link is left whole."""
    pieces = _LINK.split(one_line(text))
    return "".join(piece if at % 2 else _inert(piece) for at, piece in enumerate(pieces))


def _inert(text: str) -> str:
    text = _SMILEY_OR_MENTION.sub(rf"\g<0>{_BREAK}", text)
    return _TYPOGRAPHY.sub(rf"\g<0>{_BREAK}", text).translate(_LOOK_ALIKES)


def in_markdown(text: str) -> str:
    escaped = _MARKDOWN_MARK.sub(r"\\\g<0>", one_line(text))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped).replace("@", f"@{_BREAK}")
