"""What is told of a record afterwards: its verdict, its replay, its export and the players' figures."""

import pytest

from p2p_spades.engine import STANDARD, Outcome, Reason
from p2p_spades.errors import Trouble
from p2p_spades.protocol.audit import Audit
from p2p_spades.store import GameFolder
from p2p_spades.study import export
from p2p_spades.study.replay import Replay
from p2p_spades.study.saved_figures import saved_summary
from p2p_spades.study.statistics import Figures, Summary, added_up, summary_of
from p2p_spades.study.story import story_of
from p2p_spades.study.verify import verdict_lines
from p2p_spades.table import events as ev
from tests.view.samples import BOT, PEOPLE, finished_hand, seated

FIRST = finished_hand(STANDARD, "0 2 4 13")
SECOND = FIRST.next_hand().after(5)
SCORED = ev.HandScored(FIRST.sheet(), FIRST)
BIDDING = ev.Awaiting(2, ev.Step.BID, SECOND)
BOT_TAKES_BOB = ev.Reseated(1, (PEOPLE[0], BOT, *PEOPLE[2:]), None, False)
OVER = ev.Over(Outcome((0, 2), FIRST.sheet().scores, Reason.STOPPED), "ab")


def audit_of(*events):
    return Audit(scores=FIRST.sheet().scores, head="ab", entries=90, events=(seated(STANDARD, None), *events))


def test_the_verdict_gives_fingerprints_and_reseats_and_says_that_the_game_is_unfinished():
    lines = list(verdict_lines(audit_of(SCORED, BIDDING, BOT_TAKES_BOB)))
    assert "  1  bob-key  Bob" in lines
    assert "In hand 2, Robin (a bot on Ann's computer) took Bob's seat, with key robin-key." in lines
    assert "The game is unfinished: the record ends in hand 2." in lines


def test_a_record_with_no_signed_charter_is_valid_but_tells_no_story():
    abandoned = Audit(scores=(0, 0), head="ab", entries=2)
    assert "ends before everybody had signed" in " ".join(verdict_lines(abandoned))
    with pytest.raises(Trouble, match="holds no game"):
        story_of(abandoned)


def test_a_replay_shows_the_same_frames_in_both_directions():
    replay = Replay(story_of(audit_of(SCORED, BIDDING)))
    frames = [replay.lines()]
    while replay.step(1):
        frames.append(replay.lines())
    assert len(frames) == (1 + 4 + 52) + (1 + 1)
    for frame in reversed(frames[:-1]):
        assert replay.step(-1)
        assert replay.lines() == frame
    assert not replay.step(-1)


def test_a_replay_opens_all_four_hands_but_only_of_a_finished_hand():
    replay = Replay(story_of(audit_of(SCORED, BIDDING)))
    for _ in range(2):
        replay.step(1, "book")
    assert "  Di: 3♠ 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠ Q♠ K♠ A♠" in replay.lines()
    replay.go_to_hand(2)
    assert "stay hidden" in replay.lines()[1]


def test_an_export_tells_of_reseats_and_of_an_unfinished_hand():
    story = story_of(audit_of(SCORED, BIDDING, BOT_TAKES_BOB))
    written = export.as_json(story)
    assert written["reseats"] == [
        {"hand": 2, "seat": 1, "name": "Robin", "runner": "Ann", "fingerprint": "robin-key"}
    ]
    assert [hand["score"] is None for hand in written["hands"]] == [False, True]
    assert "  Robin (a bot on Ann's computer) took Bob's seat." in export.as_text(story)


def test_figures_add_up_over_games_and_only_a_finished_game_is_won_or_lost():
    figures = added_up(summary_of(story_of(audit_of(SCORED, last))).figures for last in (OVER, BIDDING))
    assert figures["Ann"] == Figures(games=1, wins=1, nils=2, nils_made=2)
    assert figures["Cy"] == Figures(games=1, wins=1, bids=2, books_off=8)
    assert figures["Di"] == Figures(games=1, bids=2, bids_made=2, bids_exact=2)


def test_a_nil_and_a_win_stay_with_their_maker_though_a_bot_played_the_last_card():
    moves = [ev.BidMade(0, 0, FIRST), *(ev.CardPlayed(0, card, FIRST) for card in FIRST.hand.plays[:2])]
    stand_in = ev.Reseated(0, (BOT, *PEOPLE[1:]), None, False)
    last = ev.CardPlayed(0, FIRST.hand.plays[-1], FIRST)
    figures = summary_of(story_of(audit_of(*moves, stand_in, last, SCORED, OVER))).figures
    assert figures["Ann"] == Figures(games=1, wins=1, nils=1, nils_made=1)
    assert "Robin (a bot)" not in figures


def test_a_game_stopped_before_any_bid_is_no_game():
    dealt = ev.Awaiting(0, ev.Step.BID, FIRST.redealt())
    assert summary_of(story_of(audit_of(dealt, OVER))) == Summary()


def test_a_games_figures_are_counted_again_only_if_it_has_gone_on_or_their_file_is_damaged(tmp_path):
    journal = tmp_path / "key.journal"
    journal.write_bytes(b"one")

    def wins(if_counted):
        folder = GameFolder(1, tmp_path)
        return (
            saved_summary(folder, lambda: Summary(figures={"Ann": Figures(wins=if_counted)}))
            .figures["Ann"]
            .wins
        )

    assert (wins(1), wins(2)) == (1, 1)
    journal.write_bytes(b"one two")
    assert wins(3) == 3
    (tmp_path / "figures.json").write_text("[")
    assert wins(4) == 4
    whole = (tmp_path / "figures.json").read_text()
    for spoilt in ("[" * 100_000, "null", *(whole.replace(": 4", f": {n}") for n in ("1e999", "-1", "7"))):
        (tmp_path / "figures.json").write_text(spoilt)
        assert wins(5) == 5
