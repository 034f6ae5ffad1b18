"""The choices that only some house rules bring: a misdeal, passing cards, and a team's blind bid.

Every level makes them in the same way.
"""

from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.steady.bidding import is_desperate, is_worth_playing
from p2p_spades.bots.steady.nil import cards_to_shed
from p2p_spades.engine import Blind, Call, Card, Game, Gift, Move, Phase, Position, Suit

USUAL_TEAM_BOOKS = 6  # a team takes at least so many more often than not
_MOST_WHEN_DESPERATE = 9
_MOST_IN_A_SUIT = 16  # the bits of one of the expert's holdings


def call_for(position: Position) -> Move | None:
    """None where it is an ordinary bid or card that is wanted."""
    game = position.game
    if game.hand.phase is Phase.PASSING:
        return _gift(Outlook(position))
    if game.hand.phase is Phase.BLIND and game.rules.blind_team_bid:
        return _blind_team_answer(game)
    if Call.MISDEAL in position.legal and not is_worth_playing(Outlook(position)):
        return Call.MISDEAL
    return None


def expert_can_follow(game: Game) -> bool:
    """Not with over 16 spades, where it plays as `steady` does."""
    return len(game.rules.cards_in(Suit.SPADES)) <= _MOST_IN_A_SUIT


def _blind_team_answer(game: Game) -> Move | None:
    """A doubled six is a good bet at any time, unless being set costs double or may lose the game."""
    rules, proposed = game.rules, game.hand.proposed
    is_risky = rules.counts_sets or rules.blind_set == "double"
    most = _MOST_WHEN_DESPERATE if is_desperate(game) else 0 if is_risky else USUAL_TEAM_BOOKS
    if proposed is not None:
        return Blind.BLIND if proposed <= max(most, USUAL_TEAM_BOOKS + 1) else Blind.LOOK
    bid = max(USUAL_TEAM_BOOKS, rules.least_blind_team_bid)
    if bid <= most and not _would_throw_in(game, bid):
        return bid
    return None if rules.blind_nil else Blind.LOOK


def _would_throw_in(game: Game, team_bid: int) -> bool:
    """No card has been seen, so the next deal would be bid the same way, and so on without end."""
    made = [bid for bid in game.hand.bids if bid is not None]
    return len(made) == 2 and sum(made) + team_bid < game.rules.min_table_bid


def _gift(outlook: Outlook) -> Gift:
    """A nil's partner sends back its lowest cards, and keeps its spades to cover with."""
    count = outlook.hand.passing
    if outlook.bid_nil(outlook.seat):
        return Gift(cards_to_shed(outlook, count))

    def risk(card: Card) -> tuple[bool, int, int]:
        suit = outlook.held[outlook.rules.suit_of(card)]
        return outlook.is_spade(card), outlook.under(card), len(suit)

    return Gift(sorted(outlook.position.cards, key=risk)[:count])
