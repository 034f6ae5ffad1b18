"""A few seeded evenings, and proof that the simulator would notice a broken promise."""

import pytest

from p2p_spades.app.household.lending import Lending
from p2p_spades.app.household.member import Member
from p2p_spades.table.lobby import host
from tests.household.evening import simulate
from tests.sizes import sampled


@sampled("seed", [*range(40), 1249, 1833, 5849], every=43)
def test_an_evening_breaks_no_promise(seed):
    assert simulate(seed).broken is None


@pytest.mark.long
def test_tonights_score_is_compared_once_somebody_has_won():
    assert any(simulate(seed).tally["scores compared that had a win"] for seed in range(7))


@pytest.mark.long
def test_a_seed_gives_the_same_evening():
    first, second = [], []
    assert simulate(5, first.append) == simulate(5, second.append)
    assert len(first) == len(second) > 20


def the_last_seat(member):
    lending = member.household.lender
    return lending.seats[-1] if lending and lending.seats else None


@pytest.mark.long
@pytest.mark.parametrize(
    ("owner", "name", "broken", "promise"),
    [
        (Member, "hear", lambda *_: None, "away who is there"),
        (Member, "seat", property(the_last_seat), "another's hand"),
        (Lending, "restore", lambda *_: None, "After resume"),
        (host.Me, "tonight", (), "is the tally's"),
    ],
    ids=["deaf", "careless", "forgetful", "uncounted"],
)  # fmt: skip
def test_a_fault_that_is_put_in_is_found(owner, name, broken, promise, monkeypatch):
    monkeypatch.setattr(owner, name, broken)
    assert any(promise in (simulate(seed).broken or "") for seed in range(30))
