"""Count the hand, listen to the bids so far, and look at the score."""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.stakes import sheet_if
from p2p_spades.bots.steady.counting import books_alone
from p2p_spades.bots.steady.nil import nil_chance
from p2p_spades.engine import Blind, Game, Suit

_AVERAGE_BID = 3
_GOOD_HAND = 70  # points that a side may well score in one hand
_MOST_OVERBID = 3
_MOST_TO_AVOID_A_NEW_DEAL = 1
# By the number of higher cards outside: what an honour is worth if it has as many guards.
_SIDE_HONOURS = (0.95, 0.65, 0.25)
_SPADE_HONOURS = (1.0, 0.9, 0.65, 0.3)


def blind_answer(game: Game) -> Blind:
    """A blind nil fails about two times in three, so it is for a game that is otherwise lost."""
    return Blind.BLIND if is_desperate(game) else Blind.LOOK


def is_desperate(game: Game) -> bool:
    """Whether the seat to move is far behind, in what may be the last hand."""
    rules, best = game.rules, max(game.scores)
    behind = best - game.scores[rules.side_of(game.hand.to_move)]
    is_near = rules.target is not None and best + _GOOD_HAND >= rules.target
    last_hand = rules.is_last_hand(game.number) or is_near
    return last_hand and behind > max(rules.nil, rules.blind_nil // 2, _GOOD_HAND * (not rules.blind_nil))


def is_worth_playing(outlook: Outlook) -> bool:
    """Whether a hand that may be thrown in is as good as another would be, for books or for a nil."""
    books = _expected_books(outlook)
    may_bid_nil = outlook.rules.nil > 0 and 0 in outlook.bids
    share = outlook.rules.books // outlook.rules.players
    return books >= share or (may_bid_nil and _nil_is_better(outlook, share, share))


def bid(outlook: Outlook) -> int:
    books = _expected_books(outlook)
    numbers = [each for each in outlook.bids if each or not outlook.rules.nil]
    if not numbers:
        return 0
    partners_bid = 0 if outlook.partner is None else outlook.hand.bids[outlook.partner] or 0
    wanted = min(max(round(books), outlook.sure_books()), outlook.rules.books - partners_bid)
    usual = min(numbers, key=lambda each: abs(each - wanted))
    if outlook.rules.nil and 0 in outlook.bids and _nil_is_better(outlook, usual, books):
        return 0
    if usual < (least := outlook.least_bid_to_play()) <= usual + _MOST_TO_AVOID_A_NEW_DEAL:
        usual = least
    return _raised_to_save_the_game(outlook, usual)


def _expected_books(outlook: Outlook) -> float:
    books = _books_among_four(outlook) if outlook.rules.players == 4 else books_alone(outlook)
    return books - 0.25 * (not outlook.bags_hurt) - 0.25 * outlook.rules.counts_sets


def _books_among_four(outlook: Outlook) -> float:
    spades = len(outlook.held[Suit.SPADES])
    books = 0.0
    for suit in Suit:
        worths = _SPADE_HONOURS if suit is Suit.SPADES else _SIDE_HONOURS
        held = outlook.held[suit]
        for higher_held, card in enumerate(reversed(held[-3:])):
            rank = outlook.over(card) + higher_held
            if rank < len(worths) and len(held) > outlook.over(card) + higher_held * (
                suit is not Suit.SPADES
            ):
                trumped = 0 if suit is Suit.SPADES else 0.12 * max(0, len(held) + rank - 5)
                books += (
                    1.0 if suit is Suit.SPADES and not outlook.over(card) else max(0, worths[rank] - trumped)
                )
    long_spades = max(0.0, spades - len(outlook.rules.cards_in(Suit.SPADES)) / 4 + 0.25)
    shortness = sum(max(0, 3 - len(outlook.held[suit])) for suit in Suit if suit is not Suit.SPADES)
    books += 0.8 * long_spades + 0.35 * min(shortness, spades)
    heard = [each for each in outlook.hand.bids if each is not None]
    return books + (0.12 * (_AVERAGE_BID * len(heard) - sum(heard)) + 0.4 * outlook.bid_nil(outlook.partner))


def _nil_is_better(outlook: Outlook, usual: int, books: float) -> bool:
    if outlook.bid_nil(outlook.partner):
        return False
    nil_points = outlook.rules.nil * (2 * nil_chance(outlook) - 1)
    usual_points = 7 * usual if usual <= books + 1 else -10 * (usual - books) ** 2
    return nil_points > usual_points


def _raised_to_save_the_game(outlook: Outlook, usual: int) -> int:
    """As the last to bid: if everyone's making their bids loses the game, bid what would not."""
    if outlook.hand.bids.count(None) > 1:
        return usual
    others = sum(each or 0 for each in outlook.hand.bids)
    for each in range(usual, usual + _MOST_OVERBID + 1):
        if each in outlook.bids and others + each <= outlook.rules.books and not _loses_as_bid(outlook, each):
            return each
    return usual


def _loses_as_bid(outlook: Outlook, own_bid: int) -> bool:
    bids = tuple(own_bid if each is None else each for each in outlook.hand.bids)
    outcome = sheet_if(outlook.game, bids, books=bids).outcome
    return outcome is not None and bool(outcome.winners) and outlook.seat not in outcome.winners
