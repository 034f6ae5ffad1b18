"""Why some house rules cannot be played together. Under every other mix, the seat to move has a move."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from p2p_spades.engine.decks import USUALLY_OUT

if TYPE_CHECKING:
    from p2p_spades.engine.rules import Rules


class Clash(NamedTuple):
    """`why` is for somebody who types keys. A form names the rules in its own words."""

    keys: tuple[str, ...]
    why: str


def clashes(rules: "Rules") -> Iterator[Clash]:
    if rules.target is None and rules.hands is None:
        yield Clash(
            ("target", "hands"), "With neither target nor hands the game has no end: set one of them."
        )
    if rules.bidding != "free":
        yield from _with_fixed_bids(rules)
    if not rules.has_partners:
        yield from _with_no_partner(rules)
    if rules.first_lead == "lowest_club" and not rules.deals_every_card:
        yield Clash(
            ("first_lead", "players"),
            f"first_lead=lowest_club does not go with players={rules.players}, as nobody may hold that card: "
            "set first_lead=left or players=4.",
        )
    if rules.min_table_bid and rules.bidding != "free" and not rules.deals_every_card:
        yield Clash(
            ("min_table_bid", "players", "bidding"),
            (
                f"min_table_bid does not go with players={rules.players} and bidding={rules.bidding}, as the "
                "spades may seldom add up to it: set min_table_bid=0 or bidding=free."
            ),
        )
    yield from _about_nil(rules)
    yield from _in_the_deck(rules)
    if rules.ten_for_200 and rules.ten_made not in (0, 200):
        yield Clash(
            ("ten_for_200", "ten_made"),
            "ten_for_200 and ten_made both say what a bid of 10 scores: set ten_for_200=false.",
        )


def _with_fixed_bids(rules: "Rules") -> Iterator[Clash]:
    for key, is_on, off in (
        ("min_team_bid", rules.min_team_bid, 0),
        ("min_player_bid", rules.min_player_bid and rules.bidding != "suicide", 0),
        ("blind_nil", rules.blind_nil and rules.bidding != "whiz", 0),
        ("blind_team_bid", rules.blind_team_bid, 0),
        ("first_hand", rules.first_hand == "bids_itself", "bid"),
    ):
        if is_on:
            yield Clash(
                (key, "bidding"),
                f"{key} does not go with bidding={rules.bidding}: set {key}={off} or bidding=free.",
            )


def _with_no_partner(rules: "Rules") -> Iterator[Clash]:
    cause, alone, cure = "teams", "teams=cutthroat", "teams=partners"
    if rules.players < 4:
        cause, alone, cure = "players", f"players={rules.players}, where each plays alone", "players=4"
    for key in ("min_team_bid", "blind_team_bid", "nil_pass", "blind_nil_pass", "first_hand_minimum"):
        if getattr(rules, key):
            yield Clash((key, cause), f"{key} does not go with {alone}: set {key}=0 or {cure}.")
    if rules.bid_order == "teams":
        yield Clash(
            ("bid_order", cause), f"bid_order=teams does not go with {alone}: set bid_order=seats or {cure}."
        )
    if rules.bidding == "suicide":
        yield Clash(("bidding", cause), f"bidding=suicide does not go with {alone}: it needs a partner.")


def _about_nil(rules: "Rules") -> Iterator[Clash]:
    if not rules.nil:
        if rules.bidding in ("whiz", "suicide"):
            yield Clash(("bidding", "nil"), f"bidding={rules.bidding} needs nil: set nil=100, say.")
        for key in ("blind_nil", "nil_pass"):
            if getattr(rules, key):
                yield Clash((key, "nil"), f"{key} needs nil: set nil=100, say.")
    if rules.blind_nil_pass and not rules.blind_nil:
        yield Clash(
            ("blind_nil_pass", "blind_nil"), "blind_nil_pass needs blind_nil: set blind_nil=200, say."
        )


def _in_the_deck(rules: "Rules") -> Iterator[Clash]:
    top, out = rules.pack.top_spades, rules.pack.out
    deck = "top_spades" if rules.top_spades else "deck"
    jokers = sum(card.is_joker for card in top)
    if len(out) != jokers:
        mend = f"name {jokers} in cards_out" if jokers else "set deck=jokers or cards_out=none"
        yield Clash(
            ("cards_out", deck),
            f"One card leaves for each joker, and this deck has {jokers or 'none'}: {mend}.",
        )
    for card in out:
        if card in top:
            why = " It is out unless you name others." if card in USUALLY_OUT and not rules.cards_out else ""
            yield Clash(
                ("cards_out", deck),
                f"{card} cannot be both a top spade and out of the deck: change cards_out.{why}",
            )
