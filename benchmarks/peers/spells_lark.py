"""Lark alone builds a tree of a file of spells. Run it with the project's Lark, since `d20` brings an old one."""

import argparse
from pathlib import Path

from lark import Lark
from lark.indenter import Indenter
from timing import report

GRAMMAR = r"""
start: (use | entry | _NL)*
use: "use" WORD ("." WORD)* _NL
entry: WORD name ":" _NL _INDENT (field | row)+ _DEDENT
name: (WORD | NUMBER)+
field: WORD ":" (WORD | NUMBER) _NL
row: NUMBER ["-" NUMBER] ":" effect ("," effect)* [STRING] _NL
effect: WORD (WORD | NUMBER)*

WORD: /[^\W\d]\w*/
NUMBER: /\d+/
STRING: /"[^"\n]*"/
_NL: /(\r?\n *)+/
%ignore " "
%declare _INDENT _DEDENT
"""


class Blocks(Indenter):
    NL_type, INDENT_type, DEDENT_type, tab_len = "_NL", "_INDENT", "_DEDENT", 4
    OPEN_PAREN_types = CLOSE_PAREN_types = ()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    text = parser.parse_args().file.read_text(encoding="utf-8")
    lark = Lark(GRAMMAR, parser="lalr", postlex=Blocks())
    report("spells_lark", len(text), lambda: len(lark.parse(text).children) - 1)
