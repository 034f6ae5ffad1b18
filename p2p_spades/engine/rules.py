"""Every way to play is a value of one type, and no value of it is unplayable.

Each house rule is declared once, as a field below. `OPTIONS` is those declarations, for everything that
reads, offers or documents a rule. A new one names the edition that brings it: `edition=3`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal

from p2p_spades.engine.clashes import clashes
from p2p_spades.engine.decks import TOP_SPADES_OF_DECK, Deck, deck_of
from p2p_spades.engine.faces import EVERY_CARD, Card, Suit, cards
from p2p_spades.engine.options import CardList, Choice, Number, Option, Switch, Topic, Value
from p2p_spades.engine.players_words import setting_meant
from p2p_spades.engine.refusals import BadRules, Clashing, nearest, plain_word, quote
from p2p_spades.errors import PROGRAM

HandOrder = Literal["suit", "rank"]


def _option(topic: Topic, kind: type[Option], summary: str, *suggestions: Value, **details: Any) -> Any:
    def declare(key: str) -> Option:
        return kind(key, summary, suggestions, topic=topic, **details)

    return field(default=suggestions[0], metadata={"declare": declare})


@dataclass(frozen=True)
class Rules:
    # fmt: off
    target: int | None = _option(
        Topic.END, Number, "The score that ends the game",
        500, None, 100, 200, 250, 300, 350, lowest=1, highest=1_000_000, off=(None,))
    hands: int | None = _option(
        Topic.END, Number, "The number of hands that ends the game",
        None, 1, 2, 4, 8, 12, lowest=1, highest=10_000, off=(None,))
    floor: int | None = _option(
        Topic.END, Number, "A score at or below this ends the game",
        None, -100, -200, -300, -500, lowest=-1_000_000, highest=-1, off=(None,))
    spade_lead: Literal["never", "broken", "after_first", "always"] = _option(
        Topic.PLAY, Choice, "When a spade may be led; a hand of only spades always may",
        "never", "broken", "after_first", "always", later_values=(("always", 2),))
    nil: int = _option(
        Topic.BIDDING, Number, "What a bid of 0 wins by taking no book, and otherwise loses",
        0, 50, 100, lowest=0, highest=10_000, off=(0,))
    failed_nil: Literal["bags", "help", "ignored"] = _option(
        Topic.SCORING, Choice,
        "Whether a failed nil's books are bags, help the partner, or count for nothing",
        "bags", "help", "ignored")
    bag_limit: int = _option(
        Topic.SCORING, Number, "How many bags (extra books) bring the bag penalty",
        0, 5, 10, lowest=0, highest=1_000, off=(0,))
    set_penalty: Literal["bid", "none"] = _option(
        Topic.SCORING, Choice, "Whether a side short of its bid loses 10 a book bid, or nothing",
        "bid", "none")
    blind_nil: int = _option(
        Topic.BIDDING, Number, "What a nil bid before seeing the cards wins or loses",
        0, 100, 200, lowest=0, highest=10_000, off=(0,))
    blind_behind: int = _option(
        Topic.BIDDING, Number, "How far behind the leader a side must be to bid blind",
        100, 150, 200, 0, 50, lowest=0, highest=1_000_000)
    min_team_bid: int = _option(
        Topic.BIDDING, Number, "The least that a team's two bids may add up to",
        0, 2, 3, 4, 5, lowest=0, highest=13, off=(0,))
    ten_for_200: bool = _option(
        Topic.SCORING, Switch, "A made bid of 10 or more scores 200",
        False, True)
    boston: bool = _option(
        Topic.END, Switch, "A side that takes every book wins the game",
        False, True)
    deck: Literal["plain", "jokers", "deuces"] = _option(
        Topic.DECK, Choice, "Whether the jokers, or the jokers and two deuces, are the top spades",
        "plain", "jokers", "deuces")
    bidding: Literal["free", "mirror", "whiz", "suicide"] = _option(
        Topic.BIDDING, Choice,
        "Bid freely; your number of spades; that or nil; or one partner nil and the other 4 or more",
        "free", "mirror", "whiz", "suicide")
    teams: Literal["partners", "cutthroat"] = _option(
        Topic.PLAY, Choice, "Two teams of two, or everyone alone",
        "partners", "cutthroat")
    take_backs: bool = _option(
        Topic.PLAY, Switch, "A bid or card may be taken back, if the others agree",
        True, False, edition=2)
    top_spades: str | None = _option(
        Topic.DECK, CardList, "The highest spades, from the top. They override the deck",
        None, "BJ LJ 2S", "BJ LJ 2D 2S", "BJ LJ", "2S", edition=2,
        among=frozenset(cards("BJ LJ 2C 2D 2H 2S")), kinds="jokers and twos", most=6)
    cards_out: str | None = _option(
        Topic.DECK, CardList, "The card that leaves for each joker, if not the twos of clubs and hearts",
        None, "2D 2H", "2C 2D", edition=2,
        among=frozenset(EVERY_CARD[:52]), kinds="one or two cards", most=2)
    first_lead: Literal["left", "lowest_club"] = _option(
        Topic.PLAY, Choice, "Whether the dealer's left leads first, or whoever has the lowest club leads it",
        "left", "lowest_club", edition=2)
    trump_first_book: bool = _option(
        Topic.PLAY, Switch, "The first book may be trumped; a hand of only spades always may",
        True, False, edition=2)
    bid_order: Literal["seats", "teams"] = _option(
        Topic.BIDDING, Choice, "Whether bids go clockwise, or the other team bids before the dealer's",
        "seats", "teams", edition=2)
    first_hand: Literal["bid", "bids_itself"] = _option(
        Topic.BIDDING, Choice, "Whether hand 1 is bid, or scores 10 a book with no bids, bags or set",
        "bid", "bids_itself", edition=2)
    first_hand_minimum: int = _option(
        Topic.END, Number, "A team that takes fewer books in hand 1 loses the game",
        0, 3, 4, 5, lowest=0, highest=6, off=(0,), edition=2)
    min_table_bid: int = _option(
        Topic.BIDDING, Number, "If the bids add up to less, the hand is thrown in",
        0, 10, 11, 12, lowest=0, highest=13, off=(0,), edition=2)
    misdeal: Literal["none", "no_spades", "no_faces", "either", "both"] = _option(
        Topic.DECK, Choice, "What a hand must lack for its holder to throw it in",
        "none", "no_spades", "no_faces", "either", "both", edition=2)
    blind_team_bid: int = _option(
        Topic.BIDDING, Number, "The least that a team may bid before seeing the cards, to score double",
        0, 6, 7, lowest=0, highest=13, off=(0,), edition=2)
    nil_pass: int = _option(
        Topic.BIDDING, Number, "How many cards a nil bidder exchanges with their partner",
        0, 1, 2, 3, 4, lowest=0, highest=4, off=(0,), edition=2, later_values=((4, 3),))
    blind_nil_pass: int = _option(
        Topic.BIDDING, Number, "How many cards a blind nil bidder exchanges with their partner",
        0, 1, 2, 3, 4, lowest=0, highest=4, off=(0,), edition=2, later_values=((4, 3),))
    extra_book: int = _option(
        Topic.SCORING, Number, "The points for each extra book, or failed nil's bag",
        1, 0, -1, -10, lowest=-10, highest=10, edition=2)
    bag_penalty: int = _option(
        Topic.SCORING, Number, "What reaching the bag limit costs",
        100, 50, lowest=0, highest=10_000, edition=2)
    ten_made: int = _option(
        Topic.SCORING, Number, "What a made bid of 10 or more scores, in place of 10 a book",
        0, 120, 150, 200, lowest=0, highest=10_000, off=(0,), edition=2)
    ten_set: int = _option(
        Topic.SCORING, Number, "What a set bid of 10 or more loses, in place of 10 a book",
        0, 100, 150, 200, lowest=0, highest=10_000, off=(0,), edition=2)
    thirteen_made: int = _option(
        Topic.SCORING, Number, "What a made bid of 13 or more scores, in place of any other",
        0, 200, 250, 500, lowest=0, highest=10_000, off=(0,), edition=2)
    sets_lose: int = _option(
        Topic.END, Number, "A side that is set this many times loses the game",
        0, 2, 3, lowest=0, highest=100, off=(0,), edition=2)
    sets_in_a_row_lose: int = _option(
        Topic.END, Number, "A side that is set this many times in a row loses the game",
        0, 2, 3, lowest=0, highest=100, off=(0,), edition=2)
    tie: Literal["draw", "extra_hand", "bags"] = _option(
        Topic.END, Choice,
        "Whether a level score after the last hand is a draw, plays on, or goes to fewer bags",
        "draw", "extra_hand", "bags", edition=3)
    min_player_bid: int = _option(
        Topic.BIDDING, Number, "The least that one player may bid, apart from a nil",
        0, 1, 2, 3, 4, lowest=0, highest=4, off=(0,), edition=3)
    blind_set: Literal["bid", "double"] = _option(
        Topic.SCORING, Choice, "Whether a failed blind team bid loses as any other bid does, or double",
        "bid", "double", edition=3)
    players: int = _option(
        Topic.PLAY, Number, "How many play. Two draw their cards, three get 17 each, and each plays alone",
        4, 3, 2, lowest=2, highest=4, edition=3)
    minutes: int = _option(
        Topic.END, Number, "After this many minutes of play, the hand in progress is the last",
        0, 20, 30, 40, 60, lowest=0, highest=1440, off=(0,), edition=3)
    turn_seconds: int = _option(
        Topic.PLAY, Number, "How many seconds a person has for a turn, after which a bot makes that move",
        0, 15, 30, 60, lowest=0, highest=600, off=(0,), edition=3)
    # fmt: on

    def __post_init__(self) -> None:
        for option in OPTIONS:
            option.check(getattr(self, option.key))
        if found := list(clashes(self)):
            raise Clashing(" ".join(each.why for each in found), [each.keys for each in found])

    @staticmethod
    def from_settings(settings: Mapping[str, object]) -> "Rules":
        """`preset` and any keys, as people write them. Of two spellings of one key, the later wins."""
        chosen = read_settings(settings)
        preset = PRESETS[chosen.pop("preset", "basic")]
        if chosen.get("hands") is not None:
            chosen = {"target": None, "floor": None} | chosen
        return replace(preset, **chosen)

    def to_settings(self) -> dict[str, int | str]:
        """The shortest settings that give these rules back, as TOML can hold them."""

        def on_top_of(name: str) -> dict[str, int | str]:
            implied = Rules.from_settings({"preset": name, "hands": self.hands}).by_key() | {"hands": None}
            changed = {key: value for key, value in self.by_key().items() if value != implied[key]}
            return {"preset": name} | {
                key: "none" if value is None else value for key, value in changed.items()
            }

        return min(map(on_top_of, PRESETS), key=len)

    def by_key(self) -> dict[str, Value]:
        return {option.key: getattr(self, option.key) for option in OPTIONS}

    def to_json(self) -> dict[str, Value]:
        """Every rule of edition 1, and each later one that is not at its default."""
        given = (option for option in OPTIONS if option.edition == 1 or self._changes(option))
        return {option.key: getattr(self, option.key) for option in given}

    @staticmethod
    def from_json(every_key: object) -> "Rules":
        """The strict inverse of `to_json`: what peers sign must not be open to interpretation."""
        if not isinstance(every_key, Mapping):
            raise BadRules(f"The rules must be keys and values, not {quote(every_key)}.")
        for key in every_key:
            if key not in _OPTION_BY_KEY:
                raise BadRules(f"There is no rule called {quote(key)}. It may need a newer p2p-spades.")
        if missing := [each.key for each in OPTIONS if each.edition == 1 and each.key not in every_key]:
            raise BadRules(f"The rules leave out {', '.join(missing)}.")
        return Rules(**every_key)

    def in_edition(self, edition: int) -> "Rules":
        """These rules with every later one at its default."""
        later: dict[str, Any] = {
            each.key: each.default for each in OPTIONS if each.edition_of(getattr(self, each.key)) > edition
        }
        return replace(self, **later) if later else self

    def _changes(self, option: Option) -> bool:
        return bool(getattr(self, option.key) != option.default)

    @cached_property
    def pack(self) -> Deck:
        """The deck that `deck`, `top_spades` and `cards_out` make between them."""
        return deck_of(self.top_spades or TOP_SPADES_OF_DECK[self.deck], self.cards_out)

    @cached_property
    def lowest_club(self) -> Card:
        return min(self.cards_in(Suit.CLUBS))

    @property
    def least_blind_team_bid(self) -> int:
        return max(self.blind_team_bid, self.min_team_bid)

    @property
    def blind_stake(self) -> str:
        """What a team bids blind in order to do."""
        return "win or lose double" if self.blind_set == "double" else "score double"

    def is_last_hand(self, number: int) -> bool:
        """By `hands`. Each extra hand after a tie is the last again."""
        return self.hands is not None and number >= self.hands

    @property
    def counts_bags(self) -> bool:
        return bool(self.bag_limit) or self.tie == "bags"

    @property
    def counts_sets(self) -> bool:
        return bool(self.sets_lose or self.sets_in_a_row_lose)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The 52 in the deck, in order of number."""
        return self.pack.cards

    def cards_in(self, suit: Suit) -> frozenset[Card]:
        """The cards that play as this suit."""
        return self.pack.in_suit[suit]

    def suit_of(self, card: Card) -> Suit:
        return self.pack.suits[card.number]

    def strength(self, card: Card) -> int:
        """Of two cards that play as one suit, the stronger wins. A plain two is 0, and an ace is 12."""
        return self.pack.strengths[card.number]

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` takes over a book that `best` is winning."""
        suits, strengths = self.pack.suits, self.pack.strengths
        if suits[card.number] is suits[best.number]:
            return strengths[card.number] > strengths[best.number]
        return suits[card.number] is Suit.SPADES

    def sort(self, cards: Iterable[Card], order: HandOrder = "suit") -> tuple[Card, ...]:
        """Low to high, as a player would hold them."""

        def place(card: Card) -> tuple[int, int]:
            suit, strength = self.suit_of(card), self.strength(card)
            return (suit, strength) if order == "suit" else (strength, suit)

        return tuple(sorted(cards, key=place))

    @property
    def seats(self) -> range:
        return range(self.players)

    def left_of(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % self.players

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        """Every seat, starting with this one."""
        return tuple(self.left_of(seat, steps) for steps in self.seats)

    @property
    def books(self) -> int:
        """In a hand, and so the cards that each seat holds."""
        return 17 if self.players == 3 else 13

    @property
    def bids(self) -> range:
        return range(self.books + 1)

    @property
    def has_partners(self) -> bool:
        return self.teams == "partners" and self.players == 4

    @property
    def picks(self) -> int:
        """The turns of the draw, in which two players come by their cards. More are dealt theirs."""
        return 2 * self.books if self.players == 2 else 0

    @property
    def deals_every_card(self) -> bool:
        return self.players == 4

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return ((0, 2), (1, 3)) if self.has_partners else tuple((seat,) for seat in self.seats)

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    def partner_of(self, seat: int) -> int | None:
        return self.left_of(seat, 2) if self.has_partners else None

    def bidding_order(self, dealer: int) -> tuple[int, ...]:
        if self.bid_order == "teams":
            return tuple(self.left_of(dealer, steps) for steps in (1, 3, 2, 0))
        return self.clockwise_from(self.left_of(dealer))

    def bid_words(self, bid: int, *, blind: bool = False) -> str:
        """What players call this bid: "4", "pass", "nil" or "blind nil"."""
        if bid:
            return str(bid)
        return "blind nil" if blind else "nil" if self.nil else "pass"


OPTIONS: tuple[Option, ...] = tuple(each.metadata["declare"](each.name) for each in fields(Rules))
_OPTION_BY_KEY = {option.key: option for option in OPTIONS}

BASIC = Rules()
STANDARD = Rules(floor=-200, spade_lead="broken", nil=100, bag_limit=10)
TOURNAMENT = Rules(
    target=350, top_spades="BJ LJ 2S", bid_order="teams", min_team_bid=4, spade_lead="always",
    sets_lose=2, ten_made=150, ten_set=150, thirteen_made=200, take_backs=False,
)  # fmt: skip
PRESETS: Mapping[str, Rules] = {"basic": BASIC, "standard": STANDARD, "tournament": TOURNAMENT}
_SETTINGS = {
    "preset": Choice("preset", "The rules that the other keys change", tuple(PRESETS))
} | _OPTION_BY_KEY


def read_settings(settings: Mapping[str, object]) -> dict[str, Any]:
    """Each key and value in its one spelling. Whether they go together is not judged yet."""
    chosen = {}
    for written_key, written in settings.items():
        key = plain_word(written_key)
        if key not in _SETTINGS:
            meant = setting_meant(key, written, _OPTION_BY_KEY) or nearest(key, _SETTINGS)
            advice = f"Did you mean {meant}?" if meant else f"`{PROGRAM} host --help` lists them."
            raise BadRules(f"There is no rule called {quote(written_key)}. {advice}")
        chosen[key] = _SETTINGS[key].read(written)
    return chosen
