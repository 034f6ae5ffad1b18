import pytest

from tests.simulator.stand_ins import cheap_proofs
from tests.table.room import Room


@pytest.fixture
def room():
    return Room()


@pytest.fixture
def without_real_proofs():
    """The dishonest peers and the whole games pass real secrets on."""
    with cheap_proofs():
        yield
