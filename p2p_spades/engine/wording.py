"""The rules in plain words, so that no screen has to know what a key means."""

from collections.abc import Iterable, Iterator

from p2p_spades.engine.faces import Card
from p2p_spades.engine.rules import Rules

_SPADE_LEADS = {
    "never": "No leading spades, unless you hold nothing else.",
    "broken": "No leading spades until one has been played.",
    "after_first": "No leading spades to the first book.",
    "always": "Spades may be led at any time.",
}
_FAILED_NILS = {
    "bags": "A failed nil's books are bags, and do not count toward a bid.",
    "help": "A failed nil's books count for its side.",
    "ignored": "A failed nil's books count for nothing.",
}
_MISDEALS = {
    "no_spades": "no spades",
    "no_faces": "no face cards",
    "either": "no spades, or with no face cards,",
    "both": "no spades and no face cards",
}
_FEWER = {
    2: "Two play. Draw in turn: keep the top card and discard the next, or discard it and take the next.",
    3: "Three play, each alone, with 17 cards. The odd card stays unseen.",
}
_TIES = {
    "extra_hand": "A level score at the end means another hand.",
    "bags": "A level score at the end goes to the side with fewer bags, or else means another hand.",
}
_BIDDING = {
    "mirror": "Mirror: bid your number of spades.",
    "whiz": "Whiz: bid your number of spades, or nil.",
    "suicide": "Suicide: one partner bids nil, and the other at least 4.",
}


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def listed(words: Iterable[str]) -> str:
    """As in "Ann, Bob and Cy"."""
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def card_name(card: Card) -> str:
    return f"the {card.words}" if card.is_joker else card.pretty


def describe(rules: Rules) -> list[str]:
    """The rules in force, as short sentences for people about to agree to them."""
    return list(_sentences(rules))


def _sentences(rules: Rules) -> Iterator[str]:
    yield from _ending(rules)
    if rules.players in _FEWER:
        yield _FEWER[rules.players]
    elif rules.teams == "cutthroat":
        yield "Cutthroat: everyone plays alone."
    yield from _deck(rules)
    yield from _play(rules)
    yield from _bids(rules)
    yield from _blind_bids(rules)
    yield from _points(rules)
    if rules.turn_seconds:
        yield f"A turn has {counted(rules.turn_seconds, 'second')}, and then a bot makes that move."
    if not rules.take_backs:
        yield "No take-backs: a card laid is a card played."


def _deck(rules: Rules) -> Iterator[str]:
    top, out = [card_name(card) for card in rules.pack.top_spades], [card.pretty for card in rules.pack.out]
    if top:
        jokers = ["the big joker", "the little joker"]
        if top == jokers:
            order = "the big and little jokers"
        elif top[:2] == jokers:
            order = f"the jokers, then {listed(top[2:])}"
        else:
            order = ", then ".join(top)
        gone = f"; {listed(out)} {'are' if len(out) > 1 else 'is'} out" if out else ""
        yield f"The top {'spades are' if len(top) > 1 else 'spade is'} {order}{gone}."
    if rules.misdeal in _MISDEALS:
        yield f"A hand with {_MISDEALS[rules.misdeal]} may be thrown in."


def _play(rules: Rules) -> Iterator[str]:
    if rules.first_lead == "lowest_club":
        yield f"Whoever holds {rules.lowest_club.pretty} leads it to the first book."
    yield _SPADE_LEADS[rules.spade_lead]
    if not rules.trump_first_book:
        yield "No trumping the first book, unless you hold only spades."


def _ending(rules: Rules) -> Iterator[str]:
    if rules.hands is None:
        yield f"Play to {rules.target}."
    elif rules.target is None:
        yield f"Play {counted(rules.hands, 'hand')}."
    else:
        yield f"Play to {rules.target}, or {counted(rules.hands, 'hand')} at most."
    if rules.minutes:
        yield f"After {counted(rules.minutes, 'minute')}, the hand in progress is the last."
    if rules.tie in _TIES:
        yield _TIES[rules.tie]
    if rules.floor is not None:
        yield f"A score of {rules.floor} or less ends the game."
    if rules.boston:
        yield f"Taking all {rules.books} books wins the game."
    if rules.first_hand_minimum:
        yield f"Taking under {counted(rules.first_hand_minimum, 'book')} in the first hand loses the game."
    if rules.sets_lose:
        yield f"Being set {counted(rules.sets_lose, 'time')} loses the game."
    if rules.sets_in_a_row_lose:
        yield f"Being set {counted(rules.sets_in_a_row_lose, 'time')} in a row loses the game."


def _bids(rules: Rules) -> Iterator[str]:
    if rules.first_hand == "bids_itself":
        yield "The first hand bids itself: 10 a book."
    if rules.bidding in _BIDDING:
        yield _BIDDING[rules.bidding]
    if rules.bid_order == "teams":
        yield "Teams bid together, the dealer's last."
    if rules.min_player_bid:
        yield f"Each player must bid at least {rules.min_player_bid}{', or nil' if rules.nil else ''}."
    if rules.min_team_bid:
        yield f"A team must bid at least {rules.min_team_bid}."
    if rules.min_table_bid:
        yield f"If the bids add up to less than {rules.min_table_bid}, the hand is thrown in."
    if rules.nil:
        yield f"Nil (no books) wins or loses {rules.nil}."
        yield _FAILED_NILS[rules.failed_nil]
    elif not rules.min_player_bid:
        yield "A bid of 0 is a pass: no bonus, no penalty."
    if rules.nil_pass:
        yield f"A nil exchanges {counted(rules.nil_pass, 'card')} with the partner."


def _blind_bids(rules: Rules) -> Iterator[str]:
    when = f", if you are {rules.blind_behind} or more behind" if rules.blind_behind else ""
    if rules.blind_nil:
        yield f"Blind nil wins or loses {rules.blind_nil}{when}."
    if rules.blind_nil_pass:
        yield f"A blind nil exchanges {counted(rules.blind_nil_pass, 'card')} with the partner."
    if rules.blind_team_bid:
        doubled = "wins or loses" if rules.blind_set == "double" else "scores"
        yield f"A blind team bid of {rules.least_blind_team_bid} or more {doubled} double{when}."


def _points(rules: Rules) -> Iterator[str]:
    yield f"Make your bid: 10 a book bid, and {rules.extra_book or 'nothing'} for each extra."
    if rules.ten_for_200 or rules.ten_made:
        yield f"A made bid of 10 or more scores {rules.ten_made or 200}."
    if rules.thirteen_made:
        yield f"A made bid of 13{' or more' * (rules.books > 13)} scores {rules.thirteen_made}."
    yield (
        "Fall short: lose 10 a book bid."
        if rules.set_penalty == "bid"
        else "Fall short: score 0 for the bid."
    )
    if rules.ten_set:
        yield f"Fall short of 10 or more: lose {rules.ten_set}."
    if rules.bag_limit:
        yield f"Extra books are bags: lose {rules.bag_penalty} for every {rules.bag_limit}."
