import asyncio
import json

from p2p_spades.net import PERMISSION_NOTICE
from p2p_spades.protocol.audit import trusting
from p2p_spades.store import Home
from p2p_spades.study.importing import import_record
from tests.ui.web.bare_page import objects_in
from tests.ui.web.tapping import Tapping, home_screen


def test_a_past_game_is_scored_replayed_and_tallied_from_the_home_screen(tmp_path, pytestconfig):
    home = Home(tmp_path)
    record = (pytestconfig.rootpath / "protocol" / "vectors" / "plain.spades").read_bytes()
    import_record(home, record, trusting(record))
    page = Tapping(home_screen(home))

    async def read(label):
        page.tap(label)
        await page.screen.stack.settle()
        assert not any(each.get("tone") == "bad" for each in objects_in(page.state)), page.state["panel"]
        return json.dumps(page.state["panel"])

    async def browse():
        page.tap("Past games")
        page.tap(page.state["panel"]["body"][0]["label"])
        assert "Before this hand" in await read("See the scores, hand by hand")
        page.screen.stack.close()
        assert "Looked over" in await read("Review the bids and plays")
        page.screen.stack.close()
        assert "The cards are dealt" in await read("Replay it, move by move")
        page.tap("Next move")
        assert "The cards are dealt" not in json.dumps(page.state)
        assert "heading" in await read("The tally")

    asyncio.run(browse())


def test_the_home_screen_says_that_the_system_may_ask_about_the_network_until_a_table_has_said_so(tmp_path):
    def shown():
        return json.dumps(Tapping(home_screen(Home(tmp_path))).state)

    assert PERMISSION_NOTICE in shown()
    Home(tmp_path).remember(network_notice_shown=True)
    assert PERMISSION_NOTICE not in shown()
