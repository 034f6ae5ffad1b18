"""One fold over the events, under every front end for people, and the one way back to the table.

A front end keeps only what is its own: focus, scrolling, the raised card.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import NamedTuple, Self

from p2p_spades.bots import reasons
from p2p_spades.engine import Card, Gift, IllegalMove, Move, Phase, Position, Rules
from p2p_spades.errors import Trouble
from p2p_spades.protocol.look import Look
from p2p_spades.protocol.text import check_chat, tidy_chat
from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.view import looks
from p2p_spades.view.coaching import Coaching
from p2p_spades.view.forced_cards import ForcedCards
from p2p_spades.view.sitting import People, Sitting
from p2p_spades.view.talk import Talk
from p2p_spades.view.words import HURRY_S


class Unplayed(NamedTuple):
    """A queued card that the rules did not allow when its turn came."""

    card: Card
    reason: str


# All else in a `View` is about one table. Offers and knocks overtake the pace, so may be the next one's.
_OUTLASTS_A_TABLE = {
    "to_table", "asks_nothing", "forced_cards", "talk", "addresses", "phone_code", "offers", "knocks",
    "replaying", "turn_clock", "game_clock", "looks",
}  # fmt: skip


@dataclass
class View:
    """A `door`, a `lobby`, then a `sitting`, and perhaps round again.

    `people` is kept from before the sitting, since people can go away while the charter is being signed.
    `asks_nothing` is true where a bot makes every choice, and nothing may be asked. Without `forced_cards`
    no card plays itself, as a script expects.
    """

    to_table: Callable[[ch.Choice], None]
    asks_nothing: bool = False
    forced_cards: ForcedCards | None = None
    door: ev.Asking | ev.TableFull | None = None
    lobby: ev.Lobby | None = None
    sitting: Sitting | None = None
    people: People = field(default_factory=People)
    offers: ev.Offers = field(default_factory=ev.Offers)
    talk: Talk = field(default_factory=Talk)
    addresses: tuple[str, ...] = ()
    phone_code: ev.PhoneCode | None = None
    knocks: dict[str, ev.Knock] = field(default_factory=dict)
    looks: dict[str, Look] = field(default_factory=dict)  # those picked, by fingerprint
    turn_clock: ev.TurnClock | None = None
    game_clock: ev.GameClock | None = None
    replaying: bool = False
    must_agree: bool = False
    queued: Card | None = None
    unplayed: Unplayed | None = None
    hint: Move | None = None
    picked: tuple[Card, ...] = ()  # to be passed, once there are enough
    sheet: ev.HandScored | None = None  # covers the table until it is put away
    coaching: Coaching | None = None
    put_away: set[ev.Event] = field(default_factory=set)  # what the questions left for later are about
    _has_moved: bool = False
    _why: str = ""

    @classmethod
    def of_an_onlooker(cls) -> Self:
        """It is only shown events: nothing is asked, and no choice goes anywhere."""
        return cls(lambda _: None, asks_nothing=True)

    @property
    def occupants(self) -> tuple[ev.Occupant | None, ...]:
        table = self.sitting or self.lobby or self.door
        return () if table is None or isinstance(table, ev.Asking) else table.occupants

    @property
    def names(self) -> list[str]:
        """By seat, with "" for an empty one."""
        return [each.shown_name if each else "" for each in self.occupants]

    @property
    def seat(self) -> int | None:
        table = self.sitting or self.lobby
        return table.seat if table else None

    @property
    def rules(self) -> Rules | None:
        table = self.sitting.seated if self.sitting else self.lobby
        return table.rules if table else None

    @property
    def line(self) -> ev.InLine:
        return self.lobby.line if self.lobby else self.people.line

    @property
    def is_on_one_computer(self) -> bool:
        table = self.sitting or self.lobby
        return bool(table and table.is_on_one_computer)

    @property
    def ending(self) -> ev.Over | ev.Cheat | None:
        return self.sitting.ending if self.sitting else None

    @property
    def turn(self) -> Position | None:
        """The turn that this player has yet to answer."""
        return self.sitting.turn if self.sitting and not self._has_moved else None

    @property
    def seconds_left(self) -> int | None:
        """For the turn on show. The clock itself is never held back, and so may be at a later one."""
        clock, awaiting = self.turn_clock, self.sitting.awaiting if self.sitting else None
        if not (clock and awaiting and self.rules and self.rules.turn_seconds):
            return None
        is_timed = awaiting.step.is_choice and awaiting.seat not in self.people.autoplay
        return clock.left_s if is_timed and awaiting.seat == clock.seat else None

    @property
    def is_passing(self) -> bool:
        """Then choosing a card only picks it, or puts it back."""
        return self.turn is not None and self.turn.game.hand.phase is Phase.PASSING

    @property
    def calls(self) -> tuple[Move, ...]:
        """What this player may do on this turn, apart from choosing a card."""
        legal = self.turn.legal if self.turn else ()
        if self.is_passing:
            return (Gift(self.picked),) if Gift(self.picked) in legal else ()
        return tuple(move for move in legal if not isinstance(move, Card))

    @property
    def calls_on_show(self) -> tuple[Move, ...]:
        """A bid that is barred keeps its place among the `calls`, so that it can say why."""
        if not (self.turn and self.turn.game.hand.phase is Phase.BIDDING):
            return self.calls
        return (*self.turn.game.rules.bids, *(each for each in self.calls if not isinstance(each, int)))

    @property
    def hint_why(self) -> str:
        return "" if self.hint is None else self._why

    @property
    def makes_no_moves(self) -> bool:
        """Whether the game goes on without this player's choices, so that nothing should wait for a key."""
        return self.asks_nothing or self.seat is None or self.seat in self.people.autoplay

    @property
    def has_paused(self) -> bool:
        """The others have been told that this player pauses the game, so it is time to leave."""
        return self.seat in self.people.paused

    @property
    def lent_to(self) -> list[str]:
        """Those who play on phones, through this computer."""
        return [each.name for each in self.offers.choices if isinstance(each, ch.ShowCode) and each.name]

    @property
    def knocking(self) -> list[str]:
        """Those at the door, as they are asked about: whoever can be let in comes first."""
        return sorted(self.knocks, key=lambda name: not self.may(ch.Admit(name)))

    @property
    def may_have_lost_the_table(self) -> bool:
        """Whether a menu should offer `TryAddress`."""
        return not self.lobby.hosting if self.lobby else bool(self.people.away)

    def look_of(self, occupant: ev.Occupant) -> Look:
        return looks.look_of(occupant.name, self.looks.get(occupant.fingerprint))

    def may(self, choice: ch.Choice) -> bool:
        """The table runs ahead of the screen, so what it offers for later on is held back."""
        if isinstance(choice, ch.Hint) and not self.turn:
            return False
        if isinstance(choice, ch.ClaimRest) and not (self.turn and len(self.turn.cards) > 1):
            return False
        if isinstance(choice, ch.Rematch) and not self.ending:
            return False
        return choice in self.offers.choices

    def why_not(self, choice: ch.Choice) -> str | None:
        """The table's reason, if it has given one."""
        return dict(self.offers.withheld).get(choice)

    def why_not_move(self, move: Move) -> str | None:
        if self.turn is None:
            return "It is not your turn."
        if self.is_passing and move in self.turn.cards:
            return None
        try:
            self.turn.check(move)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def calls_for_attention(self, event: ev.Event) -> bool:
        """Whether a bell should ring for the event just taken in."""
        if isinstance(event, ev.Turn) and event.position.offered:
            return not event.position.cards  # once for the whole draw
        if isinstance(event, ev.Turn):
            return bool(self.turn) and not (self.forced_cards and self.forced_cards.is_playing)
        if isinstance(event, ev.TurnClock):
            return event.seat == self.seat and 0 < event.left_s <= HURRY_S and self.turn is not None
        return isinstance(event, ev.Nudged | ev.Knock) or (
            isinstance(event, ev.TakeBackAsked) and self.may(ch.AnswerTakeBack(True))
        )

    def choose(self, choice: ch.Choice) -> None:
        """What it answers is closed at once, so that nothing is answered twice while the table catches up."""
        match choice:
            case ch.Choose(Card() as card) if self.turn and self.is_passing and card in self.turn.cards:
                others = tuple(each for each in self.picked if each != card)
                self.picked = (
                    others if card in self.picked else (*others, card)[-self.turn.game.hand.passing :]
                )
                return
            case ch.Choose() | ch.ClaimRest():
                self._has_moved, self.queued, self.unplayed, self.hint = True, None, None, None
            case ch.Accept() | ch.Decline():
                self.must_agree, self.coaching = False, None
            case ch.Admit(name) | ch.TurnAway(name) if self.may(choice):
                self.knocks.pop(name, None)
            case ch.Autoplay(on) if self.seat is not None and self.may(choice):
                self.people.apply(ev.AutoplayChanged(self.seat, on))
        self.to_table(choice)

    def say(self, typed: str) -> None:
        """Raises `Trouble` for a line that the table would refuse, so that it can be mended."""
        try:
            line = check_chat(tidy_chat(typed))
        except ValueError as error:
            raise Trouble(str(error)) from None
        self.choose(ch.Say(line))

    def put_sheet_away(self) -> None:
        self.sheet = None

    def start_with_bots(self) -> None:
        for _ in range(self.occupants.count(None)):
            self.choose(ch.AddBot())
        self.choose(ch.Start())

    def apply(self, event: ev.Event) -> None:
        self.talk.hear(event, self.occupants, self.seat, self.people, self.sitting)
        if isinstance(event, ev.Asking | ev.TableFull) or (
            self.sitting and isinstance(event, ev.Lobby | ev.Seated)
        ):
            self._forget_the_table()
        self.people.apply(event)
        match event:
            case ev.Offers():
                self.offers = event
            case ev.Listening(addresses):
                self.addresses = addresses
            case ev.PhoneCode() | ev.CodeEnded():
                self.phone_code = event if isinstance(event, ev.PhoneCode) else None
            case ev.Asking() | ev.TableFull():
                self.door = event
            case ev.Dressed(fingerprint, look):
                self.looks[fingerprint] = look
            case ev.TurnClock():
                self.turn_clock = event
            case ev.GameClock():
                self.game_clock = event
            case ev.Knock(name):
                self.knocks[name] = event
            case ev.KnockEnded(name):
                self.knocks.pop(name, None)
            case ev.Replaying() | ev.CaughtUp():
                self.replaying = isinstance(event, ev.Replaying)
            case ev.Lobby():
                self.talk.compare_terms(self.lobby, event)
                unanswered = event.proposed and event.seat not in (None, *event.accepted)
                self.must_agree = unanswered and (is_newly_proposed(event, self.lobby) or self.must_agree)
                self.lobby, self.people = event, People()
            case ev.Seated(seat, occupants):
                self.lobby, self.sitting = None, Sitting(seat, occupants, event, self.people)
                self.must_agree, self.coaching = False, None
            case Coaching():
                self.coaching = event
            case _ if self.sitting:
                self.sitting.apply(event)
                self._follow_play(event)
        if self.forced_cards:
            self.forced_cards.heed(event, self._play_forced, must_wait=self.people.take_back is not None)
        if not (self.sitting and self.queued in self.sitting.held):
            self.queued = None

    def _forget_the_table(self) -> None:
        fresh = View(self.to_table)
        for name in {each.name for each in fields(fresh)} - _OUTLASTS_A_TABLE:
            setattr(self, name, getattr(fresh, name))

    def _follow_play(self, event: ev.Event) -> None:
        match event:
            case ev.Turn(position):
                self._has_moved = False
                if self.queued and position.game.hand.phase is Phase.PLAYING:
                    self._play_queued(self.queued)
            case ev.TurnEnded():
                self.unplayed = self.hint = None
                self.picked = ()
            case ev.Refused():
                self._has_moved = False
            case ev.Hinted(move, why) if self.turn:
                self.hint, self._why = move, reasons.named(why, self.names, self.turn.seat)
            case ev.HandScored() if not self.replaying:
                self.sheet = event
            case ev.CardPlayed() if self.makes_no_moves:
                self.sheet = None
            case ev.Over() | ev.Cheat() | ev.Rewound():
                self.sheet = self.queued = None

    def _play_forced(self, position: Position) -> None:
        if self.turn is position:
            self.choose(ch.Choose(position.legal[0]))

    def _play_queued(self, card: Card) -> None:
        if reason := self.why_not_move(card):
            self.queued, self.unplayed = None, Unplayed(card, reason)
        else:
            self.choose(ch.Choose(card))


def is_newly_proposed(lobby: ev.Lobby, before: ev.Lobby | None) -> bool:
    if not (lobby.proposed and before and before.proposed):
        return lobby.proposed
    return (lobby.table, lobby.proposal) != (before.table, before.proposal)
