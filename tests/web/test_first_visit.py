"""An empty folder offers games, and each is one tap from its first move."""

import pytest

from duelscript.web.service import Loader, Service, Site


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_each_game_is_ready_for_its_first_move_and_names_no_command(tmp_path, lang):
    service = Service(Site(Loader(tmp_path)))
    games = service.answer("games-to-try", {"lang": lang})[1]["games"]
    assert [game["system"] for game in games] == ["hogwarts", "schools", "skirmish"]
    for game in games:
        assert game["about"].isascii() == game["title"].isascii() == (lang == "en")
        asked = {"lang": lang, "system": game["system"]}
        file = f"{game['title']}/duel.fight"
        assert service.answer("try-game", asked) == service.answer("try-game", asked) == (200, {"file": file})
        table = service.site.loader.table(tmp_path / file)
        assert table.game.language == lang
        assert not [event for event in table.fight.events() if event.type in ("move", "answer")]
        table.play("auto")
        assert service.answer("try-game", asked)[1] == {"file": f"{game['title']} 2/duel.fight"}
    for path in tmp_path.rglob("*.*"):
        assert "duelscript" not in path.read_text(encoding="utf-8")
