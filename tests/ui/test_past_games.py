from types import SimpleNamespace

from p2p_spades.node import SavedGame, SavedSeat
from p2p_spades.store import GameFolder, Home
from tests.ui.web.tapping import Tapping, home_screen


def test_resuming_a_game_that_was_put_aside_brings_it_back(tmp_path, monkeypatch):
    seat = SavedSeat("Ann", tmp_path / "Ann.journal", finished=False)
    seat.path.touch()
    game = SavedGame(GameFolder(number=1, path=tmp_path), (seat,))
    game.folder.put_aside()
    monkeypatch.setattr("p2p_spades.app.past_games.saved_games", lambda _: [game])
    resumed = []
    page = Tapping(home_screen(Home.default(), lambda start: start(SimpleNamespace(resume=resumed.append))))
    page.tap("Past games")
    page.tap(page.state["panel"]["body"][0]["label"])
    assert game.aside
    page.tap("Resume as Ann")
    assert (resumed, game.aside) == ([seat], False)
