"""What the networks are told: small counts that a careful player keeps in mind, one to a row.

Nothing here reads another place's cards except as part of "all that the mover cannot see". A card is
described by its place in its suit, never by the suit's name, so what is learnt of clubs holds for hearts.
The weights are tied to these rows: after any change, train again.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from p2p_spades.bots.expert.holdings import (
    ONE,
    SPADES,
    SUIT_BITS,
    Counts,
    Floats,
    Holdings,
    danger,
    holds,
    length,
    under_lowest,
    winners,
)
from p2p_spades.bots.expert.network import Cases
from p2p_spades.bots.expert.tables import NO_BID, SUITS, Options, Tables
from p2p_spades.bots.steady.counting import MARGIN, SIDE_CARDS, SPADE_CARDS

Row = NDArray[Any] | int
_RANK_BITS = ONE << np.arange(SUIT_BITS, dtype=np.uint16)[:, None]


def stack(rows: list[Row], columns: int) -> Counts:
    stacked = np.empty((len(rows), columns), dtype=np.int8)
    for index, row in enumerate(rows):
        stacked[index] = row
    return stacked


def cards_in_play(tables: Tables) -> Counts:
    return length(np.bitwise_or.reduce(tables.held) | tables.laid)


def house(tables: Tables) -> list[Row]:
    rules = tables.rules
    return [
        rules.nil > 0,
        tables.bags_hurt,
        rules.failed_nil == "help",
        rules.spade_lead == "never",
        not rules.has_partners,
        rules.nil_pass,
        rules.ten_made > 0 or rules.ten_for_200,
    ]


def contracts(tables: Tables, place: int) -> list[Row]:
    """What each seat and each team has promised, and how much of it is still to do."""
    order = tables.around(place)
    bids, books = tables.bids[order], tables.books[order]
    left = tables.books_left
    nil = (bids == 0) & (tables.rules.nil > 0)
    short = np.maximum(bids, 0) - books * (~nil | (tables.rules.failed_nil == "help"))
    if not tables.rules.has_partners:
        ours, theirs = np.maximum(short[0], 0), np.maximum(short[1:], 0).sum(axis=0, dtype=np.int8)
    else:
        ours, theirs = np.maximum(short[:2] + short[2:], 0)
    rows: list[Row] = [left, *np.maximum(short, -2), *(nil & (books == 0)), *(nil & (books > 0))]
    rows += [*bids, np.maximum(left - ours - theirs, -3)]
    for need in (ours, theirs):
        rows += [need, need == 0, need == 1, need > left, need == left, need == left - 1]
    return rows


def strength(held: Holdings, in_play: Counts) -> list[Row]:
    """One hand in outline: its trumps in some detail, and its side suits added together."""
    lengths, dangers, sure = length(held), danger(held, in_play), winners(held)
    sides, side_lengths = held[:SPADES], lengths[:SPADES]
    side_counts = [
        holds(sides, 0),
        holds(sides, 1) & (side_lengths > 1),
        holds(sides, 2) & (side_lengths > 2),
        sure[:SPADES],
        dangers[:SPADES],
        side_lengths == 0,
        side_lengths == 1,
        side_lengths == 2,
    ]
    return [
        *(held[SPADES] & _RANK_BITS[:4] != 0),
        lengths[SPADES],
        lengths[SPADES] == 0,
        sure[SPADES],
        dangers[SPADES],
        *np.add.reduce(side_counts, axis=1, dtype=np.int8),
    ]


def of_led_suit(tables: Tables, by_suit: NDArray[Any]) -> NDArray[Any]:
    """Zero where nothing is led yet."""
    led = (tables.led == SUITS) & (tables.turn > 0)
    picked: NDArray[Any] = np.bitwise_or.reduce(by_suit * led, axis=-2)
    return picked


def book_so_far(tables: Tables, unseen: Holdings) -> list[Row]:
    turn, others = tables.turn, tables.around(tables.turn)[1:]
    begun = turn > 0
    best_suit = np.bitwise_or.reduce(unseen * (tables.best_suit == SUITS))
    over_best = length(best_suit & (ONE << tables.best_rank.astype(np.uint16)) - ONE) * begun
    return [
        *(turn == place for place in tables.around(0)),
        *((tables.best_place == place) & begun for place in others),
        (tables.led == SPADES) & begun,
        (tables.best_suit != tables.led) & begun,
        over_best,
        (over_best == 0) & begun,
        (length(best_suit) - over_best) * begun,
        length(of_led_suit(tables, unseen)),
        *of_led_suit(tables, tables.void[others]),
        *of_led_suit(tables, tables.picked[others]),
        *tables.void[others, SPADES],
        *tables.picked[others, SPADES],
        length(unseen[SPADES]),
        unseen[SPADES] == 0,
        tables.may_lead_spades(),
    ]


def whose_book(tables: Tables) -> list[Row]:
    """Whom a winning card would take this book from, and which nils have yet to play to it."""
    turn, partner = tables.turn, tables.opposite(tables.turn)
    nil = (tables.bids == 0) & (tables.books == 0) & (tables.rules.nil > 0)
    friend = (partner == SUITS) & tables.rules.has_partners
    winning, waiting = (tables.best_place == SUITS) & (turn > 0), nil & (turn < SUITS)
    whose = [winning & nil & ~friend, winning & nil & friend, winning & ~nil & friend]
    return [each.any(axis=0) for each in (*whose, waiting & ~friend, waiting & friend)]


def plays(tables: Tables, options: Options) -> Cases:
    """A case for each option. The position is shared by a table's options, and the card is each one's own."""
    turn, (table, suit, rank) = tables.turn, options
    held, in_play = tables.held[turn], cards_in_play(tables)
    unseen = np.bitwise_or.reduce(tables.held) ^ held
    position = house(tables) + contracts(tables, turn) + strength(held, in_play) + book_so_far(tables, unseen)
    signs = (tables.void, tables.picked, tables.ducked)

    cell = suit.astype(np.intp) * len(tables) + table
    own, outside, suit_size = held.take(cell), unseen.take(cell), in_play.take(cell)
    above = (ONE << rank.astype(np.uint16)) - ONE
    own_length, own_above = length(own), length(own & above)
    outside_length, over = length(outside), length(outside & above)
    under = outside_length - over
    wins = tables.beats(table, suit, rank)
    # Options run from high to low within a suit, so a change from winning to losing is the cheapest win.
    last_win = wins & ~np.append(wins[1:] & (cell[1:] == cell[:-1]), False)
    first_loss = ~wins & ~np.append(False, ~wins[:-1] & (cell[1:] == cell[:-1]))
    can_win = np.zeros(len(tables), dtype=np.bool_)
    can_win[table[wins]] = True
    card: list[Row] = [
        suit == SPADES,
        (suit == tables.led[table]) & (turn > 0),
        wins,
        wins & (over == 0),
        last_win,
        first_loss,
        *(over, over == 0, over == 1, under, under == 0, under == 1),
        *(own_above, own_above == own_length - 1, rank > 0, own & (above ^ above >> ONE) != 0),
        *(own_length, own_length == 1, own_length == 2, outside_length, outside_length < 3),
        *(own & _RANK_BITS[:4] != 0),
        winners(own),
        danger(own, suit_size),
        under_lowest(own, suit_size),
        *(sign[place].take(cell) for sign in signs for place in tables.around(turn)[1:]),
    ]
    whose = stack(whose_book(tables), len(tables)).take(table, axis=1)
    of_cards = np.concatenate([stack(card, len(table)), whose, whose * wins])
    return Cases(stack([*position, can_win], len(tables)), table, of_cards)


def book_count(held: Holdings, players: int) -> Floats:
    """A beginner's count of a fresh hand, from which the bidding network learns to depart."""
    if players < 4:
        return _count_alone(held, players)
    lengths = length(held)
    honours = (
        holds(held, 0) * 0.95
        + (holds(held, 1) & (lengths > 1)) * np.where(SUITS == SPADES, 0.85, 0.65)
        + (holds(held, 2) & (lengths > 2)) * np.where(SUITS == SPADES, 0.6, 0.25)
    )
    shortness = np.maximum(3 - lengths[:SPADES], 0).sum(axis=0)
    trumps = 0.8 * np.maximum(lengths[SPADES] - 3, 0) + 0.3 * np.minimum(shortness, lengths[SPADES])
    count: Floats = (honours.sum(axis=0) + trumps).astype(np.float32)
    return count


def _count_alone(held: Holdings, players: int) -> Floats:
    """As `steady` counts."""
    is_held = held[:, None] & _RANK_BITS != 0
    over = (~is_held).cumsum(axis=1)
    worths = np.array([*[SIDE_CARDS[players]] * SPADES, SPADE_CARDS[players]], dtype=np.float32)
    each = worths[SUITS[:, None], np.minimum(over, worths.shape[1] - 1)]
    count: Floats = (each * is_held).sum(axis=(0, 1)) - MARGIN
    return count


def bids(tables: Tables, place: int) -> Counts:
    """One column for each table: the bids so far and every card held, side suits from shortest to longest."""
    held, in_play = tables.held[place], cards_in_play(tables)
    rows = house(tables) + strength(held, in_play)
    rows += [in_play[SPADES] - 13, np.rint(2 * book_count(held, tables.rules.players))]
    for bid in tables.bids[tables.around(place)[1:]]:
        rows += [bid == NO_BID, bid == 0, np.maximum(bid, 0)]
    order = np.argsort(length(held[:SPADES]).astype(np.int32) << SUIT_BITS | held[:SPADES], axis=0)
    suits = [*np.take_along_axis(held, order, axis=0), held[SPADES]]
    sizes = [*np.take_along_axis(in_play, order, axis=0), in_play[SPADES]]
    for suit, size in zip(suits, sizes, strict=True):
        rows += [*(suit & _RANK_BITS[:13] != 0), length(suit), danger(suit, size), under_lowest(suit, size)]
    return stack(rows, len(tables))
