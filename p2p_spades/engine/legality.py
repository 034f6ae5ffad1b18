"""What makes a move legal, written once and without sight of anybody's cards.

A move is either refused on what everyone can see, or allowed provided that the mover's hidden hand holds
exactly so many of some cards. A player checks that against the cards; a peer checks a proof of it.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache

from p2p_spades.engine.decks import Deck
from p2p_spades.engine.faces import Card, Suit
from p2p_spades.engine.hand import Hand, Phase
from p2p_spades.engine.moves import Blind, Call, Gift, Move, Pick
from p2p_spades.engine.refusals import IllegalMove, quote
from p2p_spades.engine.rules import Rules
from p2p_spades.engine.wording import counted

SUICIDE_BID = 4

_SPADE_LEAD_RULES = {
    "never": "You may not lead a spade while you have another suit",
    "broken": "You may not lead a spade until one has been played",
    "after_first": "You may not lead a spade to the first book",
}


@dataclass(frozen=True, slots=True)
class Holding:
    """The claim that, before the move, the mover holds exactly `count` of `cards`.

    For a bid or a card, `cards` is one or more whole suits, the cards already played included. Only a misdeal
    has an `or_else`, which will do as well.
    """

    cards: frozenset[Card]
    count: int
    words: str = field(default="", compare=False)  # completes "holds ...", as in "no hearts"
    rule: str = field(default="", compare=False)  # why, said to a player of whom it is false
    or_else: "Holding | None" = None

    def is_true_of(self, held: Collection[Card]) -> bool:
        if len(self.cards.intersection(held)) == self.count:
            return True
        return self.or_else is not None and self.or_else.is_true_of(held)


def requirement(rules: Rules, hand: Hand, move: Move) -> Holding | None:
    if hand.phase is Phase.PLAYING and isinstance(move, Card):
        return _of_play(rules, hand, move)
    if hand.phase is Phase.DONE:
        why = "it was thrown in" if hand.thrown_in else f"all {rules.books} books have been played"
        raise IllegalMove(f"The hand is over: {why}.")
    if hand.phase is Phase.BLIND:
        _check_blind_answer(rules, hand, move)
        return None
    if hand.phase is Phase.DRAWING:
        if not isinstance(move, Pick):
            raise IllegalMove("It is time to draw: choose keep, or discard to take the next card instead.")
        return None
    if move is Call.MISDEAL:
        return _of_misdeal(rules, hand)
    if hand.phase is Phase.PLAYING:
        if move is Call.LACK and seeks_the_leader(rules, hand) and hand.to_move != hand.dealer:
            club = rules.lowest_club
            return Holding(frozenset({club}), 0, f"no {club.words}", "You must lead the lowest club")
        raise IllegalMove("The bidding is over: play a card, such as 7H.")
    if hand.phase is Phase.PASSING:
        if not isinstance(move, Gift) or (move.cards and len(move.cards) != hand.passing):
            raise IllegalMove(how_many_to_pass(hand))
        return None
    if type(move) is not int:
        raise IllegalMove(f"It is time to bid: choose a number from 0 to {rules.books}.")
    return _of_bid(rules, hand, move)


def seeks_the_leader(rules: Rules, hand: Hand) -> bool:
    """Each seat from the dealer's left leads the lowest club, or says that it lacks it."""
    return rules.first_lead == "lowest_club" and hand.phase is Phase.PLAYING and not hand.plays


def how_many_to_pass(hand: Hand) -> str:
    return f"It is time to pass: choose {counted(hand.passing, 'card')} for your partner."


def _check_blind_answer(rules: Rules, hand: Hand, move: Move) -> None:
    if hand.proposed is not None:
        if not isinstance(move, Blind):
            raise IllegalMove(
                f"Your partner would bid {hand.proposed} blind. Choose blind, to agree, or look, to refuse."
            )
        return
    team_bids = rules.bids[rules.least_blind_team_bid :] if rules.blind_team_bid else ()
    if (
        move is Blind.LOOK
        or (move is Blind.BLIND and rules.blind_nil)
        or (type(move) is int and move in team_bids)
    ):
        return
    nil = "blind, to bid nil unseen, " if rules.blind_nil else ""
    team = (
        f"a number from {team_bids[0]} to {rules.books}, for your team to bid unseen, " if team_bids else ""
    )
    raise IllegalMove(f"First choose: {nil}{team}or look, to see your cards.")


def misdeal_grounds(rules: Rules) -> dict[str, Holding]:
    """What a hand may be thrown in for, by the name of the reason. Any one is enough."""
    spades, faces = rules.cards_in(Suit.SPADES), rules.pack.faces
    lacks = {
        "no_spades": (spades, "no spades"),
        "no_faces": (faces, "no face cards"),
        "both": (spades | faces, "no spades and no face cards"),
    }
    reasons = {"none": (), "either": ("no_spades", "no_faces")}.get(rules.misdeal, (rules.misdeal,))
    rule = "A misdeal is a hand with " + ", or with ".join(lacks[reason][1] for reason in reasons)
    return {reason: Holding(lacks[reason][0], 0, lacks[reason][1], rule) for reason in reasons}


def _of_misdeal(rules: Rules, hand: Hand) -> Holding:
    if rules.misdeal == "none":
        raise IllegalMove("This table plays without misdeals.")
    if hand.phase is not Phase.BIDDING and (hand.finished or not hand.bids_itself):
        raise IllegalMove("It is too late to call a misdeal.")
    first, *others = misdeal_grounds(rules).values()
    return replace(first, or_else=others[0]) if others else first


def _of_play(rules: Rules, hand: Hand, card: Card) -> Holding | None:
    suit = rules.suit_of(card)
    if card not in rules.cards_in(suit):
        raise IllegalMove(f"The {card.words} is not in this game's deck.")
    if hand.played >> card.number & 1:
        raise IllegalMove(f"The {card.words} has already been played.")
    if hand.book.cards:
        led = rules.suit_of(hand.book.cards[0])
        if suit is led:
            return None
        if suit is Suit.SPADES and not (hand.finished or rules.trump_first_book):
            return _only_spades(rules.pack, "You may not trump the first book while you have another suit")
        return _void(rules.pack, led)
    if seeks_the_leader(rules, hand) and card != rules.lowest_club:
        raise IllegalMove(f"The first lead is the {rules.lowest_club.words}.")
    if suit is Suit.SPADES and not hand.may_lead_spades:
        return _only_spades(rules.pack, _SPADE_LEAD_RULES[rules.spade_lead])
    return None


@lru_cache(maxsize=256)
def _void(deck: Deck, suit: Suit) -> Holding:
    return Holding(deck.in_suit[suit], 0, f"no {suit.word}", f"You must follow {suit.word}")


@lru_cache(maxsize=256)
def _only_spades(deck: Deck, rule: str) -> Holding:
    return Holding(frozenset(deck.cards) - deck.in_suit[Suit.SPADES], 0, "only spades", rule)


def _of_bid(rules: Rules, hand: Hand, bid: int) -> Holding | None:
    if bid not in rules.bids:
        raise IllegalMove(f"A bid is 0 to {rules.books}, not {quote(bid)}.")
    if bid < rules.min_player_bid and (bid or not rules.nil):
        raise IllegalMove(f"You must bid at least {rules.min_player_bid}{', or nil' if rules.nil else ''}.")
    partner = rules.partner_of(hand.to_move)
    partners_bid = None if partner is None else hand.bids[partner]
    if partners_bid is not None and partners_bid + bid < rules.min_team_bid:
        raise IllegalMove(
            f"Your team must bid at least {rules.min_team_bid} and your partner bid {partners_bid}: "
            f"bid {max(rules.min_team_bid - partners_bid, rules.min_player_bid)} or more."
        )
    if rules.bidding == "suicide":
        _check_suicide(bid, partners_bid)
    if rules.bidding == "mirror" or (rules.bidding == "whiz" and bid):
        rule = "You must bid your number of spades" + (", or nil" if rules.bidding == "whiz" else "")
        return Holding(rules.cards_in(Suit.SPADES), bid, f"exactly {counted(bid, 'spade')}", rule)
    return None


def _check_suicide(bid: int, partners_bid: int | None) -> None:
    if partners_bid == 0 and bid < SUICIDE_BID:
        raise IllegalMove(f"Your partner bid nil, so you must bid at least {SUICIDE_BID}.")
    if partners_bid and bid:
        raise IllegalMove(f"Your partner bid {partners_bid}, so you must bid nil.")
    if 0 < bid < SUICIDE_BID:
        raise IllegalMove(f"You must bid nil, or at least {SUICIDE_BID}.")
