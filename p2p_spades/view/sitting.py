"""One game as its player has been shown it so far, and the people at its table."""

from dataclasses import dataclass, field, replace

from p2p_spades.bots.history import played_by
from p2p_spades.engine import Book, Card, Draw, Game, Phase, Pick, Position, Rules
from p2p_spades.protocol.who_moved import Credit, WhoMoved
from p2p_spades.table import events as ev
from p2p_spades.view import sentences, words
from p2p_spades.view.coaching import Rehearsing


@dataclass
class People:
    """Who is here, and what they are asking for."""

    away: set[int] = field(default_factory=set)
    autoplay: set[int] = field(default_factory=set)
    voted_over: set[int] = field(default_factory=set)  # those on `autoplay` who did not choose it
    stalled: ev.Stalled | None = None
    votes: dict[int, ev.ReseatVotes] = field(default_factory=dict)
    stop_offers: frozenset[int] = frozenset()
    take_back: ev.TakeBackAsked | None = None
    watchers: tuple[str, ...] = ()
    asked: dict[str, ev.SeatAsked] = field(default_factory=dict)
    line: ev.InLine = field(default_factory=ev.InLine)
    paused: set[int] = field(default_factory=set)
    no_quorum: bool = False
    carrying_on: ev.CarryOnVotes = field(default_factory=ev.CarryOnVotes)
    exposing: ev.Exposing = field(default_factory=ev.Exposing)
    unheard: ev.Unheard = field(default_factory=ev.Unheard)
    invited: ev.Invited | None = None

    @property
    def absent(self) -> set[int]:
        """The seats that the others may vote away."""
        return self.away | ({self.stalled.seat} if self.stalled else set())

    def apply(self, event: ev.Event) -> None:
        match event:
            case ev.Away(seat):
                self.away.add(seat)
            case ev.Back(seat):
                self.away.discard(seat)
                self.paused.discard(seat)
            case ev.Paused(seat):
                self.paused.add(seat)
            case ev.InLine():
                self.line = event
            case ev.SeatAnswered(name):
                self.asked.pop(name, None)
            case ev.AutoplayChanged(seat, on, by_vote):
                self.autoplay = self.autoplay | {seat} if on else self.autoplay - {seat}
                self.voted_over = self.voted_over | {seat} if by_vote else self.voted_over - {seat}
                if by_vote and self.stalled == ev.Stalled(seat):
                    self.stalled = None
            case ev.Stalled():
                self.stalled = event
            case ev.Awaiting():
                self.stalled = None
            case ev.ReseatVotes(seat):
                self.votes[seat] = event
            case ev.StopOffers(seats):
                self.stop_offers = seats
            case ev.TakeBackAsked():
                self.take_back = event
            case ev.TakeBackEnded() | ev.Rewound():
                self.take_back = None
            case ev.Watchers(names):
                self.watchers = names
                self.asked = {name: asked for name, asked in self.asked.items() if name in names}
            case ev.SeatAsked(name):
                self.asked[name] = event
            case ev.Unheard():
                self.unheard = event
            case ev.NoQuorum(holds):
                self.no_quorum = holds
            case ev.CarryOnVotes():
                self.carrying_on = event
            case ev.Exposing():
                self.exposing = event
            case ev.Invited():
                self.invited = event
            case ev.Reseated(seat):
                self.away.discard(seat)
                self.paused.discard(seat)
                self.autoplay.discard(seat)
                self.voted_over.discard(seat)
                self.votes.pop(seat, None)
                self.asked = {name: asked for name, asked in self.asked.items() if asked.seat != seat}


@dataclass
class Sitting:
    """One game, from its charter on. `seat` is None while this player only watches."""

    seat: int | None
    occupants: tuple[ev.Occupant, ...]
    seated: ev.Seated
    people: People = field(default_factory=People)
    who_moved: WhoMoved = field(default_factory=WhoMoved)
    own_names: set[str] = field(default_factory=set)
    former_seat: int | None = None
    drawn: ev.Drawn | None = None
    game: Game | None = None
    awaiting: ev.Awaiting | None = None
    dealt: tuple[Card, ...] = ()
    received: tuple[Card, ...] = ()  # passed by the partner
    pair: tuple[Card, Card] | None = None  # last taken and last discarded, in the draw for two
    picks: dict[int, Pick] = field(default_factory=dict)  # each seat's latest, likewise
    turn: Position | None = None
    last_book: Book | None = None
    claim: ev.Claimed | None = None  # while the rest of the hand is swept up
    scored: list[ev.HandScored] = field(default_factory=list)
    forfeited: ev.Forfeited | None = None
    ending: ev.Over | ev.Cheat | None = None

    def __post_init__(self) -> None:
        self.who_moved.note(self.seated)

    @property
    def names(self) -> list[str]:
        return [occupant.shown_name for occupant in self.occupants]

    @property
    def viewpoint(self) -> int:
        """The seat at the bottom of the screen. It stays there when its player gives it up."""
        return next(seat for seat in (self.seat, self.former_seat, 0) if seat is not None)

    @property
    def labels(self) -> list[str]:
        """The names, with "You" for this player's."""
        return ["You" if seat == self.seat else name for seat, name in enumerate(self.names)]

    @property
    def held(self) -> list[Card]:
        gone = set(self.game.hand.plays if self.game else self.dealt)
        return [card for card in self.dealt if card not in gone]

    @property
    def rehearsal(self) -> str | None:
        """Its title, where this is a table for learning and not a game."""
        return self.seated.title if isinstance(self.seated, Rehearsing) else None

    @property
    def has_played(self) -> bool:
        """Whether there is a game to come back to."""
        return not self.rehearsal and (self.seat is not None or self.former_seat is not None)

    @property
    def to_review(self) -> list[ev.HandScored]:
        """The whole game once it is over. Until then the last hand, whose cards everybody has seen."""
        return self.scored if self.ending else self.scored[-1:]

    @property
    def is_on_one_computer(self) -> bool:
        first, now = (
            {each.fingerprint for each in seats} for seats in (self.seated.occupants, self.occupants)
        )
        return len(first | now) == 1 or (self.seated.is_on_one_computer and now <= first)

    @property
    def check_phrase(self) -> str | None:
        """Where there is another computer's to compare it with."""
        return self.drawn.phrase if self.drawn and not self.is_on_one_computer else None

    @property
    def last_counted(self) -> ev.HandScored | ev.Forfeited | None:
        return self.scored[-1] if self.scored else self.forfeited

    @property
    def credit(self) -> Credit:
        """For a review: this player's own moves in whatever seat, or for a watcher every person's."""
        return self.who_moved.credit(self.own_names)

    @property
    def draw_on_show(self) -> Draw | None:
        """The cards drawn for first dealer lie there until the first hand has been bid."""
        if not (self.game and self.drawn and self.drawn.draw.rounds) or self.scored or self.last_book:
            return None
        hand, draw = self.game.hand, self.drawn.draw
        is_bidding = hand.phase in (Phase.BLIND, Phase.DRAWING, Phase.BIDDING) or (
            hand.bids_itself and not self.dealt and not hand.plays
        )
        return draw if is_bidding and not hand.picks and hand.dealer == draw.dealer else None

    def say(self, event: ev.Event) -> str:
        return sentences.sentence(event, self.names, self.seat) or ""

    @property
    def on_autoplay(self) -> bool:
        return self.seat in self.people.autoplay

    def apply(self, event: ev.Event) -> None:
        if self.seat is not None:
            self.own_names.add(self.occupants[self.seat].name)
        self.who_moved.note(event)
        before, self.game = self.game, getattr(event, "game", None) or self.game
        if isinstance(event, ev.CardsPassed) and event.cards and event.seat != self.seat:
            self.received = event.cards
        match event:
            case ev.Drawn():
                self.drawn = event
            case ev.Awaiting():
                self.awaiting = event
            case ev.BlindAnswered() | ev.BlindProposed() | ev.BidMade() | ev.CardsPassed() | ev.CardPlayed():
                self.awaiting = None  # pacing may hold back the word on who is next
            case ev.Picked(seat, pick):
                self.picks[seat] = pick
            case ev.Dealt(_, cards):
                self.pair, self.dealt = words.pair_drawn(event, self.dealt), cards
            case ev.Turn(position):
                self.turn, self.game, self.dealt = position, position.game, position.cards
            case ev.TurnEnded():
                self.turn = None
            case ev.BookTaken(book):
                self.last_book = book
            case ev.HandScored():
                self.scored.append(event)
                self.dealt, self.received, self.claim, self.picks = (), (), None, {}
            case ev.Forfeited(sheet, _, leavers):
                self.forfeited = event
                if sheet.outcome:  # then no bot ever plays in their seats
                    seats = zip(self.occupants, leavers, strict=True)
                    self.occupants = tuple(
                        replace(it, name=name, runner=None) if name else it for it, name in seats
                    )
            case ev.ThrownIn():
                self.dealt, self.picks = (), {}
            case ev.Claimed():
                self.claim = event
            case ev.Rewound(_, game):
                if before and before.number == game.number and self.seat is not None:
                    self.dealt = game.rules.sort({*self.dealt, *played_by(before, self.seat)})
                self.awaiting = self.claim = None
                self.scored = [scored for scored in self.scored if scored.game.number < game.number]
                self.last_book = game.hand.finished[-1] if game.hand.finished else None
            case ev.Reseated(_, occupants, yours, redeal):
                if redeal or yours != self.seat:
                    self.dealt, self.turn = (), None
                if yours != self.seat:
                    self.former_seat = self.seat if yours is None else None
                self.seat, self.occupants = yours, occupants
            case ev.Over() | ev.Cheat():
                self.ending, self.awaiting, self.turn = event, None, None


def edge_of(rules: Rules, seat: int, viewpoint: int) -> int:
    """Where a seat is on a screen, clockwise from 0 at the bottom to 3 on the right."""
    return {2: (0, 2), 3: (0, 1, 3), 4: range(4)}[rules.players][(seat - viewpoint) % rules.players]


def cards_held(game: Game, seat: int) -> int:
    """How many that seat has left. In the draw for two, how many it has drawn so far."""
    hand = game.hand
    given = (hand.picks + (seat != hand.dealer)) // 2 if game.rules.picks else game.rules.books
    return max(0, given - len(hand.finished) - (seat in hand.book.by_seat))


def book_on_show(game: Game) -> Book:
    """A finished book stays on the table until the next card is led."""
    hand = game.hand
    return hand.finished[-1] if hand.finished and not hand.book.cards else hand.book
