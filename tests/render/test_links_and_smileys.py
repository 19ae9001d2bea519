"""In a post, what looks like a smiley stays text, and a link stays a link."""

import bbcode
import pytest

from duelscript.render.escaping import in_bbcode, in_markdown


@pytest.mark.parametrize("typed", [":100:", ":8ball:", ":1st_place_medal:", "(c)", "(C)", "(tm)", "(r)", ":)"])
def test_a_forum_finds_no_smiley_and_no_sign(typed):
    written = in_bbcode(f"Ура {typed} и https://example.com/ {typed}")
    assert typed not in written
    assert written.replace("\u2060", "") == f"Ура {typed} и https://example.com/ {typed}"


@pytest.mark.parametrize("link", ["https://example.com/a--b?id=x&p=8#top", "http://example.com/@ann/viewtopic.php?t=y"])
def test_a_link_is_whole(link):
    written = in_bbcode(f"См. {link}, :) [b]")
    assert f'<a rel="nofollow" href="{link}">' in bbcode.Parser().format(written)
    assert written.endswith(f"{link}, :\u2060) ［b］")


def test_a_chat_finds_no_emoji():
    assert in_markdown("a :100: at 12:30:45") == "a \\:100: at 12:30:45"
