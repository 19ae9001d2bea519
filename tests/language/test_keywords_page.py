"""The table of keywords is current, and the Russian reference leaves none of them out."""

import re

from language import keywords_page as page


def test_the_page_is_up_to_date():
    assert page.PAGE.read_text(encoding="utf-8") == page.page(), "Run `python tests/language/keywords_page.py`."


def test_the_russian_manual_has_every_word():
    pages = sorted((page.PAGE.parent / "ru").glob("*.md"))
    code = " | ".join(one for path in pages for one in re.findall(r"```.*?```|`[^`]*`", path.read_text("utf-8"), re.S))
    rows = [row[1] for section in page.sections().values() for row in section]
    assert [row for row in rows if not any(re.search(rf"(?<!\w){re.escape(one)}(?!\w)", code) for one in row)] == []
