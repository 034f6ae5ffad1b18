import pytest

from p2p_spades.engine import BASIC, STANDARD, Outcome, Reason, Rules, card
from p2p_spades.table import events as ev
from p2p_spades.view import game_text
from p2p_spades.view.sentences import result, sentence
from p2p_spades.view.words import side_names
from tests.view.samples import BOT, NAMES, PEOPLE, finished_hand, game_after


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (ev.BidMade(0, 4, game_after("4")), "You bid 4."),
        (ev.BidMade(1, 0, game_after("4 0")), "Bob passes."),
        (ev.BidMade(1, 0, game_after("4 0", STANDARD)), "Bob bids nil."),
        (ev.CardPlayed(0, card("TH"), game_after("1 1 1 1 TH")), "You lead 10♥."),
        (ev.CardPlayed(1, card("2H"), game_after("1 1 1 1 TH 2H")), "Bob plays 2♥."),
        (ev.BookTaken(finished_hand().hand.finished[0], finished_hand()), "Di takes the book with 2♠."),
        (ev.Away(2), "Cy is away. The table will wait."),
        (
            ev.ReseatVotes(2, None, frozenset({3, 0})),
            "You and Di vote for a bot to play for Cy. That needs Bob to agree too.",
        ),
        (
            ev.ReseatVotes(0, "Eve", frozenset({1})),
            "Bob votes to give your seat to Eve. That needs Cy and Di to agree too.",
        ),
        (ev.ReseatVotes(2, None, frozenset()), "The vote for a bot to play for Cy is off."),
        (
            ev.StopOffers(frozenset({1})),
            "Bob offers to end the game now, for good. That needs you, Cy and Di to agree too.",
        ),
        (ev.Reseated(3, (*PEOPLE[:3], BOT), 0, False), "Robin (a bot on Ann's computer) takes Di's seat."),
        (ev.Cheat(1, "Bob", "revoked"), "Cheating: Bob revoked. The game stops; its record holds the proof."),
        (ev.TurnEnded(), None),
    ],
)
def test_what_ann_is_told(event, said):
    assert sentence(event, NAMES, 0) == said


@pytest.mark.parametrize(
    ("outcome", "said"),
    [
        (Outcome((0, 2), (512, 340), Reason.TARGET), "You and Ann win, 512 to 340: the target was reached."),
        (
            Outcome((), (60, 60), Reason.STOPPED),
            "A draw at 60 each for you and Ann against Bob and Di: it was ended early.",
        ),
        (
            Outcome((), (43, 100, 42, 100), Reason.HANDS),
            "A draw at 100 each for Bob and Di, with Ann on 43 and you on 42: the last hand was played.",
        ),
        (Outcome((1, 3), (300, 90), Reason.BOSTON), "Bob and Di win, 90 to 300: one side took every book."),
        (
            Outcome((3,), (5, -9, 7, 40), Reason.HANDS),
            "Di wins on 40, with you on 7, Ann on 5 and Bob on -9: the last hand was played.",
        ),
    ],
)
def test_the_result_as_cy_hears_it(outcome, said):
    assert result(outcome, NAMES, 2) == said


def test_teams_are_named_for_their_players():
    assert side_names(BASIC, NAMES) == ["Ann and Cy", "Bob and Di"]
    assert side_names(Rules(teams="cutthroat"), NAMES) == list(NAMES)


def test_a_score_sheet_shows_its_arithmetic():
    game = finished_hand(STANDARD, "0 2 4 5")
    assert game_text.score_sheet(game.sheet(), game, NAMES) == [
        "Ann and Cy: 0 + 60 = 60 (0 bags)",
        "   -40  Bid 4, took 0: set",
        "  +100  Ann's nil succeeded",
        "Bob and Di: 0 + 76 = 76 (6 bags)",
        "   +70  Bid 7, took 13",
        "    +6  6 extra books",
    ]
