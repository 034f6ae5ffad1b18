import pytest

from tests.net.namespaces import lan
from tests.whole_games.last_release import COMMITS, unpack_last_release
from tests.whole_games.party import Party


@pytest.fixture(scope="session", params=COMMITS)
def release(request, tmp_path_factory):
    """Each earlier release in turn: its edition, and its folder for `Party.releases` or `run(release=)`."""
    return request.param, unpack_last_release(tmp_path_factory.mktemp("release"), COMMITS[request.param])


@pytest.fixture
def party(tmp_path):
    """On loopback."""
    with Party(tmp_path) as party:
        yield party


@pytest.fixture
def lan_party(tmp_path):
    """Each player on a host of their own. `pytest -rP` shows how long each recovery took."""
    with lan() as hosts, Party(tmp_path, hosts) as party:
        yield party
        for figure, seconds in party.timings:
            print(f"{figure}: {seconds:.2f} s")
