import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from p2p_spades.engine import BASIC
from p2p_spades.node.peer_session import PeerSession
from p2p_spades.store import Home
from p2p_spades.table import events as ev
from tests.ui.devices import launcher_for
from tests.ui.web.bare_page import BarePage


def stop_a_game(url):
    """Gives the last that each phone is shown."""
    phones = []
    for name in ("Ann", "Bo"):
        phones.append(BarePage(url).sit_down(name))
        phones[-1].find(screen="lobby")
    phones[1].press("Agree")
    for phone in phones:
        phone.until(lambda state: state.get("hand"))
        phone.open_menu()
        phone.press("End the game now, if all agree")
    with ThreadPoolExecutor() as watching:
        return list(watching.map(BarePage.last_state, phones))


@pytest.mark.long
def test_a_computer_that_leaves_with_the_game_waits_for_a_seat_that_is_slow_to_hear_of_the_end(monkeypatch):
    show = PeerSession.show

    def slowly(session, event):
        if isinstance(event, ev.Over) and session.name_to_resume_by == "Bo":
            asyncio.get_running_loop().call_later(1, show, session, event)
        else:
            show(session, event)

    monkeypatch.setattr(PeerSession, "show", slowly)

    async def evening():
        launcher = launcher_for(Home.default(), level="steady").without_a_seat()
        async with launcher.host(BASIC, bots=2, open_door=True) as session:
            async for event in session.events():
                if isinstance(event, ev.PhoneCode):
                    seen = asyncio.create_task(asyncio.to_thread(stop_a_game, event.url))
                elif isinstance(event, ev.Over):
                    break
        return await seen

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        assert [state["is_over"] for state in runner.run(evening())] == [True, True]
