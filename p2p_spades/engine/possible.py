"""Whether any deal at all fits a position that came from outside.

At a table each claim about a hidden hand is proved as it is made. A written position has no proofs, so its
claims are held against the cards played since, the cards shown, and the cards that nobody has seen.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from p2p_spades.engine.faces import Card, Suit
from p2p_spades.engine.game import Game
from p2p_spades.engine.hand import Phase
from p2p_spades.engine.legality import Holding, seeks_the_leader
from p2p_spades.engine.moves import Move
from p2p_spades.engine.refusals import Impossible
from p2p_spades.engine.rules import Rules


class Revelation(NamedTuple):
    seat: int
    move: Move
    cards_gone: int  # how many the seat had played before the move
    holding: Holding


class _Gap(NamedTuple):
    """So many unseen cards of one hand, each known only to be of one of these suits."""

    size: int
    suits: frozenset[Suit]


def check_some_deal_fits(
    game: Game, shown: Sequence[Card], discards: Sequence[Card], claims: Sequence[Revelation]
) -> None:
    """`shown` is what the seat to move says that it holds."""
    rules, hand = game.rules, game.hand
    books = [book.by_seat for book in (*hand.finished, hand.book)]
    known = [[book[seat] for book in books if seat in book] for seat in rules.seats]
    received = hand.passing if rules.partner_of(hand.to_move) in hand.exchanged else 0
    _check_shown(game, shown, rules.books + received - len(known[hand.to_move]))
    if received:
        return  # in the middle of an exchange, the hands are not of one size
    if seeks_the_leader(rules, hand) and rules.lowest_club not in shown:
        raise Impossible(
            f"Seat {hand.to_move} does not hold {rules.lowest_club}, so the lead is not its own."
        )
    known[hand.to_move] += shown

    gaps = [
        gap
        for seat in rules.seats
        for gap in _gaps(rules, known[seat], [each for each in claims if each.seat == seat])
    ]
    unseen = [rules.suit_of(card) for card in set(rules.cards).difference(hand.plays, shown, discards)]
    # Hall's theorem: the gaps can all be filled unless some suits have fewer cards than only they can fill.
    for size in (1, 2, 3):
        for suits in combinations(Suit, size):
            needed = sum(gap.size for gap in gaps if gap.suits.issubset(suits))
            if needed > (left := sum(map(unseen.count, suits))):
                raise Impossible(
                    f"No deal fits these bids and plays: the other seats would have to hold {needed} "
                    f"{' or '.join(suit.word for suit in suits)}, with {left} unseen."
                )


def check_passed(game: Game, shown: Sequence[Card], passed: Sequence[Card]) -> None:
    """`passed` is what the seat to move says that it gave to its partner."""
    if not passed:
        return
    rules, hand, seat = game.rules, game.hand, game.hand.to_move
    if seat not in hand.exchanged:
        raise Impossible(f"Seat {seat} has passed no cards in this hand.")
    team = rules.sides[rules.side_of(seat)]
    count = rules.blind_nil_pass if hand.blind.intersection(team) else rules.nil_pass
    if not len(passed) == len(set(passed).intersection(rules.cards)) == count:
        raise Impossible(f'"passed" must list {count} different cards of this deck.')
    # Only the nil bidder, who passes first, can be given a card back.
    holders = team if game.is_nil(seat) else (rules.partner_of(seat),)
    seen = [each for book in (*hand.finished, hand.book) for each in book.by_seat.items()]
    for holder, card in (*seen, *((seat, each) for each in shown)):
        if card in passed and holder not in holders:
            raise Impossible(f"Seat {seat} passed {card} to its partner, so seat {holder} cannot have it.")


def check_draw(game: Game, shown: Sequence[Card], offered: Card | None, discards: Sequence[Card]) -> None:
    """What the seat to move says that it has seen of the two-handed draw."""
    hand = game.hand
    if offered and hand.phase is not Phase.DRAWING:
        raise Impossible(f"No card is offered to a seat that already holds {len(shown)}.")
    if len(discards) not in (0, turns := hand.picks // 2):
        raise Impossible(f'"discards" must list all {turns} of seat {hand.to_move}, or be left out.')
    seen = [*hand.plays, *shown, *discards, *filter(None, [offered])]
    _check_in_deck(game, seen)
    if twice := [card for card in seen if seen.count(card) > 1]:
        raise Impossible(f"{twice[0]} was drawn twice.")


def _check_in_deck(game: Game, cards: Sequence[Card]) -> None:
    for card in cards:
        if card not in game.rules.cards:
            raise Impossible(f"{card} is not in this game's deck.")


def _check_shown(game: Game, shown: Sequence[Card], expected: int) -> None:
    if len(shown) != expected:
        raise Impossible(
            f'"cards" must list the {expected} that seat {game.hand.to_move} holds, not {len(shown)}.'
        )
    _check_in_deck(game, shown)
    for card in shown:
        if card in game.hand.plays:
            raise Impossible(f"{card} is both played and held.")
        if shown.count(card) > 1:
            raise Impossible(f"{card} is held twice.")


def _gaps(rules: Rules, known: Sequence[Card], claims: Sequence[Revelation]) -> Iterator[_Gap]:
    """What one seat's claims leave open. Only a bid claims more than none, so at most one claim does."""
    size = rules.books - len(known)
    open_suits = frozenset(Suit)
    for claim in sorted(claims, key=lambda claim: claim.holding.count):
        held = [card for card in known[claim.cards_gone :] if card in claim.holding.cards]
        owed = claim.holding.count - len(held)
        suits = open_suits & {rules.suit_of(card) for card in claim.holding.cards}
        if not 0 <= owed <= (size if suits else 0):
            raise Impossible(_exposure(claim, held, owed))
        yield _Gap(owed, suits)
        size -= owed
        open_suits -= suits
    if size and not open_suits:
        raise Impossible(
            f"Seat {claims[0].seat} has shown that it is out of every suit, but still has cards."
        )
    yield _Gap(size, open_suits)


def _exposure(claim: Revelation, held: Sequence[Card], owed: int) -> str:
    did = f"played {claim.move}" if isinstance(claim.move, Card) else f"bid {claim.move}"
    truth = f"held {' '.join(map(str, held))}" if owed < 0 else "cannot have had so many"
    return f"Seat {claim.seat} {did}, which needs a hand with {claim.holding.words}, but {truth}."
