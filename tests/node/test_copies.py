import asyncio

from p2p_spades.node.copies import Copies
from tests.node.test_session import run


def test_a_copy_goes_by_itself_after_a_moment_unless_one_has_come_from_there():
    async def scenario():
        sent = asyncio.Queue()
        copies = Copies(lambda *message: sent.put_nowait(message))
        for link in (b"Bob", b"Cy"):
            copies.hold(link, b"an entry")
        copies.note_arrival(b"Bob", b"an entry")
        assert sent.empty()
        return await sent.get(), sent.qsize()

    assert run(scenario()) == ((b"Cy", b"an entry"), 0)
