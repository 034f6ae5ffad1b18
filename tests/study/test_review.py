import pytest

from p2p_spades.bots import HINT_LEVEL, choose
from p2p_spades.bots.expert import search, verdicts
from p2p_spades.engine import STANDARD, Game, card, cards
from p2p_spades.study.review import Judged, Review, review, review_lines
from tests.bots.helpers import at
from tests.bots.test_complaints import ELEVEN_BOOKS, NIL_HAND
from tests.engine.helpers import after

NAMES = ("Ann", "Bob", "Cy", "Di")


def anns(game, move):
    return "Ann" if game.hand.to_move == 0 else None


def hand_ending(plays, bids=(4, 4, 0, 4), **start):
    return after(Game.start(STANDARD, dealer=3, **start), *bids, *cards(ELEVEN_BOOKS + plays))


DUCKED, TAKEN = "TH 3H JH 2H  JS QH QC JC", "TH 3H JH QH  2H QC JC JS"


@pytest.fixture(scope="module")
def reviewed():
    """Ann needs one more book, and ducks the twelfth with the winner in her hand."""
    game = hand_ending(DUCKED)
    steps = []
    return review([game, after(game.next_hand(), 3)], anns, lambda *step: steps.append(step), most=3), steps


@pytest.mark.long
def test_the_blunder_is_found_with_the_better_card_and_its_cost(reviewed):
    slips = reviewed[0].slips
    [duck] = [slip for slip in slips if slip.made == card("2H")]
    assert duck.other == card("QH")
    # 40 in place of -40, and the other side is spared a bag.
    assert duck.points == pytest.approx(80 - 9)
    assert duck.why == (
        "Take the book with Q♥: you play last, and your team needs 1 more book. "
        "In trial deals your team made its bid 100% of the time, against 0% with 2♥."
    )
    assert duck.position.cards == cards("2H QH")


@pytest.mark.long
def test_only_the_seats_asked_for_are_judged_and_the_costliest_comes_first(reviewed):
    slips = reviewed[0].slips
    assert {slip.position.seat for slip in slips} == {0}
    assert len(slips) <= 3
    assert [slip.points for slip in slips] == sorted((slip.points for slip in slips), reverse=True)


@pytest.mark.long
def test_progress_only_goes_forward_and_reaches_the_end(reviewed):
    done, totals = zip(*reviewed[1], strict=True)
    assert list(done) == sorted(set(done))
    assert set(totals) == {done[-1]}


@pytest.mark.long
def test_the_best_choice_is_named_with_what_it_gained():
    lines = review_lines(
        review(
            [hand_ending(TAKEN)], lambda game, move: anns(game, move) if len(game.hand.plays) > 40 else None
        ),
        NAMES,
    )
    assert "The best choice. Hand 1, book 12: Ann played Q♥. That beat 2♥ by about 71 points." in lines


def test_it_opens_with_how_the_game_went_for_the_player_and_nobody_else():
    hands = [hand_ending(DUCKED), hand_ending(TAKEN, number=2, scores=(60, 80))]
    assert review_lines(Review(hands, anns, []), NAMES)[:3] == [
        "After hand 2, Ann and Cy: 200; Bob and Di: 161.",
        "Ann bid 8 books in 2 hands and took 7. The team was set once.",
        "",
    ]


def test_it_opens_with_the_result_of_a_finished_game_and_counts_a_nil():
    won = Review([hand_ending(TAKEN, scores=(400, 0))], lambda game, _: "Cy" * (game.hand.to_move == 2), [])
    assert review_lines(won, NAMES)[:2] == [
        "Ann and Cy win, 540 to 81: the target was reached.",
        "Cy made 1 of 1 nil. The team was never set.",
    ]


def test_slips_are_worded_with_what_the_player_could_see():
    play = Judged(
        at("2H QH", (4, 4, 0, 4), ELEVEN_BOOKS + "TH 3H JH"), card("2H"), card("QH"), 71.2, "Take it."
    )
    bid = Judged(at(NIL_HAND, (3,)), 2, 0, 64.8, "{right} bid 3.")
    assert review_lines(Review([], anns, [play, bid]), NAMES)[2:] == [
        "1. Hand 1, book 12: Ann played 2♥. Better was Q♥, by about 71 points.",
        "   Take it.",
        "   Holding: 2♥ Q♥",
        "   On the table: Bob 10♥, Cy 3♥, Di J♥",
        "   Books: 3 of 4 (Ann: 3 of 4, Cy: 0 on a nil); 8 of 8 (Bob: 5 of 4, Di: 3 of 4).",
        "",
        "2. Hand 1: Bob bid 2. Better was nil, by about 65 points.",
        "   Ann bid 3.",
        "   Holding: 2♣ 3♣ 6♣ 9♣ | 2♦ 4♦ 7♦ | 2♥ 3♥ 5♥ 8♥ | 2♠ 4♠",
        "   Bids: 3 by Ann.",
    ]


def test_the_move_that_a_hint_gives_is_never_faulted(monkeypatch):
    position = at("2H QH", (4, 4, 0, 4), ELEVEN_BOOKS + "TH 3H JH")
    assert choose(HINT_LEVEL, position) == card("QH")
    assert verdicts.confirm(position, card("QH"), card("2H"))
    monkeypatch.setattr(verdicts, "decide", lambda _: search.Decision(card("2H")))
    assert verdicts.confirm(position, card("QH"), card("2H")) is None


def test_a_game_with_nothing_to_judge_says_so():
    [line] = review_lines(review([], anns), NAMES)
    assert line.startswith("No bid or play was clearly a mistake")
