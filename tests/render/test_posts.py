"""Posts: users' text stays text, and a long log is split between turns."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duelscript.render.account import LogLine
from duelscript.render.markup import WRITERS
from duelscript.render.posts import posts
from render.readers import HOSTILE, duelscript, page_of, printed, tags_in, text_in

MARKUPS = ["bbcode", "markdown", "html"]
CUT = "\n\n✂ - - - - - - - - - -\n\n"
STYLES = ["title", "heading", "play", "master", "roll", "clause", "verdict", "state", "secret", "choice", "part"]
RULES = """
fighter:
    stamina: number from 0 [fight] = 200
move punch -> fighter in actor.enemies:
    announce "{actor} punches {target}."
    take roll d6 from target.stamina
    say "{target} reels."
seed "ring"
"""


def bout(name="Ann", rounds=1):
    turns = f'    "{name}": punch [2]\n    Bob: punch [3]\n' * rounds
    return f'{RULES}fighter "{name}"\nfighter Bob\nfight "{name}" vs Bob:\n{turns}'


@pytest.mark.parametrize("format_", MARKUPS)
@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_adds_no_markup_and_arrives_whole(name, format_):
    page = page_of(printed("run", bout(name), "--format", format_), format_)
    harmless = page_of(printed("run", bout(), "--format", format_), format_)
    assert tags_in(page) == tags_in(harmless)
    assert text_in(page) == text_in(harmless).replace("Ann", name)


@pytest.mark.parametrize("format_", MARKUPS)
@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(STYLES), st.text("[]/bi*_`~<>&;#\\!()@:.-+=|1 я", min_size=1).map(str.strip).filter(bool))
def test_any_text_in_any_style_stays_text(format_, style, text):
    page, harmless = (page_of(WRITERS[format_]([(style, one)]), format_) for one in (text, "X"))
    assert tags_in(page) == tags_in(harmless)
    assert text_in(page) == text_in(harmless).replace("X", text)


@pytest.mark.parametrize("format_", ["bbcode", "markdown"])
def test_nobody_is_pinged(format_):
    assert not re.search(r"@\w", printed("run", bout("@everyone <@123> @here"), "--format", format_))


def test_a_forum_finds_no_smiley_and_no_bracket_but_its_own_tags():
    post = printed("run", bout("[b] :) 8) ;) :D =( :lol:"), "--format", "bbcode")
    assert not [smiley for smiley in (":)", "8)", ";)", ":D", "=(", ":lol:") if smiley in post]
    assert not re.search(r"[\[\]]", re.sub(r"\[(b|i|quote)\]([^][]*)\[/\1\]", "", post))


def test_a_post_ends_with_the_state_and_whose_move_it_is():
    assert printed("run", bout(), "--format", "bbcode").endswith(
        "[b]As things stand in round 2[/b]\n"
        "[quote]Ann — stamina: 197\nBob — stamina: 198[/quote]\n"
        "[b]Ann is to move.[/b]\n"
    )


@pytest.mark.parametrize("format_", [*MARKUPS, "text"])
def test_a_long_log_is_split_between_turns_into_numbered_posts(format_):
    parts = printed("run", bout(rounds=30), "--format", format_, "--max-length", 300).rstrip("\n").split(CUT)
    texts = [part if format_ == "text" else text_in(page_of(part, format_)) for part in parts]
    assert len(parts) > 9
    assert max(map(len, parts)) <= 300
    assert [text.split(")")[0].strip() for text in texts] == [f"({n}/{len(parts)}" for n in range(1, len(parts) + 1)]
    assert all(text.count("punches") == text.count("rolls") == text.count("reels") for text in texts)
    assert sum(text.count("punches") for text in texts) == 60
    assert not [text for text in texts if re.search(r"Round \d+\s*$", text)]
    assert texts[-1].rstrip().endswith("Ann is to move.")


def test_a_log_that_just_fits_is_one_post_with_no_number():
    whole = printed("run", bout(), "--format", "bbcode")
    assert printed("run", bout(), "--format", "bbcode", "--max-length", len(whole) - 1) == whole
    assert "(2/2)" in printed("run", bout(), "--format", "bbcode", "--max-length", len(whole) - 2)


@pytest.mark.parametrize("format_", MARKUPS)
def test_a_line_longer_than_a_post_is_broken_and_nothing_is_lost(format_):
    text = "word [b] " * 30 + "🗡" * 90
    parts = posts([LogLine("master", text, 1)], WRITERS[format_], 80)
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 80
    read = "".join(text_in(page_of(part, format_)).partition(")")[2] for part in parts)
    assert "".join(read.split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--format", "html", "--max-length", 20], "no room"),
        (["--format", "json", "--max-length", 500], "cannot go with"),
        (["--format", "rtf"], "'rtf' is not one of"),
    ],
)
def test_a_wrong_flag_is_a_wrong_command_line(flags, complaint):
    result = duelscript("run", "-", *flags, text=bout())
    assert (result.exit_code, "Round" in result.stdout) == (2, False)
    assert complaint in result.stderr


def test_a_plugin_adds_a_format_that_is_a_post(tmp_path):
    plugin = tmp_path / "tabbed.py"
    plugin.write_text(
        "import duelscript\n"
        "@duelscript.hookimpl\n"
        "def duelscript_formats():\n"
        "    return [duelscript.Format('tabbed', lambda lines: '\\n'.join(map('\\t'.join, lines)))]\n"
    )
    lines = printed("run", bout(), "--plugin", plugin, "--format", "tabbed").splitlines()
    assert lines[:3] == ["title\tFight 1: Ann vs Bob", "heading\tRound 1", "play\tAnn punches Bob."]
    assert lines[-1] == "waiting\tAnn is to move."


@pytest.mark.parametrize(
    ("lines", "limit"),
    [
        (lambda size: [LogLine("master", "word " * size, 1)], lambda size: 200),
        (lambda size: [LogLine("master", "[я" * size, 1)], lambda size: 200),
        (lambda size: [LogLine("play", "word", turn) for turn in range(size)], lambda size: size),
    ],
    ids=["a long line", "a long word", "many turns in a post"],
)
def test_splitting_does_not_write_the_text_a_quadratic_number_of_times(lines, limit):
    def characters_written(size):
        written = []

        def write(styled):
            written.append(WRITERS["bbcode"](styled))
            return written[-1]

        posts(lines(size), write, limit(size))
        return sum(map(len, written))

    assert characters_written(8_000) < 12 * characters_written(1_000)
