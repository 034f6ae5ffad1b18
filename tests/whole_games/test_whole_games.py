"""From the draw to the winner. `Party.finish` checks the heads, the scores and each record."""

import pytest

from tests.whole_games.party import AUTO, Party, at_card, cards_played, lan_if_possible
from tests.whole_games.player import run


@pytest.mark.long
@pytest.mark.timeout(900)
def test_four_machines_play_to_500(tmp_path):
    with lan_if_possible() as hosts, Party(tmp_path, hosts) as party:
        ann, *_ = party.seat("--rules", "basic", everyone=AUTO)
        over = party.finish()
    *earlier, last = [score["scores"] for score in ann.saw("score")]
    assert max(last) >= 500
    assert all(max(scores) < 500 or scores[0] == scores[1] for scores in earlier)
    assert over["winners"] == ([0, 2] if last[0] > last[1] else [1, 3])
    first_dealer = ann.sees("draw")["dealer"]
    assert all(dealt["dealer"] == (first_dealer + dealt["hand"] - 1) % 4 for dealt in ann.saw("dealt"))


@pytest.mark.long
def test_four_terminals_that_share_a_home_play_a_set_number_of_hands(party):
    party.shares_a_home = True
    players = party.seat("--hands", 2)
    over = party.finish()
    assert [score["hand"] for score in players[0].saw("score")] == [1, 2]
    assert over["reason"] == "hands"
    assert len({card for player in players for card in player.cards}) == 52
    for seat, player in enumerate(players):
        assert player.seat == seat
        assert cards_played(players[seat - 1], seat) == sorted(player.cards)
    assert len(list((players[0].home / "games").glob("*/"))) == 1
    assert run(players[0].home, "resume", "--ui", "json").stderr.count("no unfinished game") == 1


def test_two_players_run_their_partners_as_bots_while_a_third_watches(party):
    ann, bob = party.seat(people=2)
    party.play_until(at_card(20))
    watcher = party.arrive("watch", party.address)
    watcher.sees("caught_up")
    party.finish()
    assert watcher.seat is None
    assert not watcher.saw("dealt") + watcher.saw("turn")
    assert ann.sees("seated")["runners"] == [None, None, ann.name, bob.name]
