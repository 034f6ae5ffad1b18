"""Real processes play for two and for three, with a kill and a resume on the way."""

import pytest

pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    ("players", "point"),
    [
        (2, lambda position: len(position["discards"]) >= 6),
        (3, lambda position: len(position["plays"]) >= 20),
    ],
    ids=["two", "three"],
)
def test_a_player_is_killed_and_resumes_with_the_same_cards(party, players, point):
    party.seat("--hands", 2, "--set", f"players={players}", people=players, bots=0)
    killed = party.play_until(point)
    position = killed.turn["position"]
    killed.kill()
    resumed = party.restart(killed)
    assert resumed.sees("turn")["position"] == position
    assert len(party.finish()["scores"]) == players
    assert len(resumed.cards) == {2: 13, 3: 17}[players]
