import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from p2p_spades.deck import BadProof, cores


@pytest.fixture
def helper(monkeypatch):
    """One, whatever the cores of this computer."""
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(cores, "_HELPERS", 1)
        monkeypatch.setattr(cores, "_pool", pool)
        yield pool


def shared_with_the_helper(on_the_helper):
    caller, has_helped = threading.current_thread(), threading.Event()

    def work(item):
        if threading.current_thread() is caller:
            assert has_helped.wait(30)
            return item
        has_helped.set()
        return on_the_helper(item)

    return cores.side_by_side(work, range(50))


def test_results_keep_their_order_whoever_works_them_out(helper):
    assert shared_with_the_helper(lambda item: item) == [*range(50)]


def test_a_bad_point_that_only_the_helper_meets_is_still_refused(helper):
    def refuse(_):
        raise BadProof("not a point")

    with pytest.raises(BadProof, match="not a point"):
        shared_with_the_helper(refuse)


def test_nobody_waits_for_a_helper_that_is_busy_elsewhere(helper):
    is_done = threading.Event()
    elsewhere = helper.submit(is_done.wait, 30)
    assert cores.side_by_side(str, range(50)) == [*map(str, range(50))]
    is_done.set()
    assert elsewhere.result()
