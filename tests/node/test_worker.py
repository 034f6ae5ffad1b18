from unittest.mock import Mock

from p2p_spades.node.worker import Worker
from tests.node.test_session import run


def test_an_entry_is_read_once_and_passed_on_only_to_those_who_sent_no_copy():
    peer, loop_side = Mock(old_news=b""), Mock()
    peer.step.return_value = False

    async def scenario():
        worker = Worker(Mock(), loop_side)

        def take_and_pass_on(_, data):
            peer.old_news = data
            for link in (b"Bob", b"Cy"):
                worker.send(link, data)
            worker.send(b"Bob", b"a status")

        peer.receive.side_effect = take_and_pass_on
        await worker.start(lambda: peer)
        for link in (b"Ann", b"Bob"):
            worker.deliver(link, b"an entry")
        await worker.catch_up()
        sent = [each.args for each in loop_side.transmit.call_args_list]
        await worker.stop()
        return sent

    assert run(scenario()) == [(b"Cy", b"an entry"), (b"Bob", b"a status")]
    peer.receive.assert_called_once_with(b"Ann", b"an entry")
