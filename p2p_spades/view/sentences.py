"""What happened, in plain words, so that every front end and every report says it the same way.

A sentence says what happened and never which key to press: that is each front end's own business. `names` is
by seat, and `you` is the reader's seat, or None for a watcher.
"""

from collections.abc import Iterable, Sequence

from p2p_spades.bots import reasons
from p2p_spades.engine import Blind, Outcome, ThrowIn
from p2p_spades.engine.wording import counted, listed
from p2p_spades.protocol.keys import fingerprint
from p2p_spades.table import events as ev
from p2p_spades.view.words import (
    HURRY_S,
    forfeit,
    line_words,
    marking_spades,
    move_named,
    occupant_words,
    watching,
)

# Until the charter is signed, somebody who resumes or watches has been given no names.
_UNNAMED = [f"Seat {seat}" for seat in range(4)]
# The other steps are called what a player would call them.
_STEP_WORDS = {ev.Step.SIGN: "confirm the seats and rules", ev.Step.PARTS: "deal"}


def sentence(event: ev.Event, names: Sequence[str], you: int | None) -> str | None:
    """None for an event that is shown and not said. `names` and `you` are as they were before it."""
    speaker = _Speaker(names or _UNNAMED, you)
    if said := speaker.of_house_rules(event) or speaker.of_play(event):
        return marking_spades(said, game.rules) if (game := getattr(event, "game", None)) else said
    return _at_the_door(event) or speaker.of_people(event) or speaker.of_votes(event)


def result(outcome: Outcome, names: Sequence[str], you: int | None = None) -> str:
    """As in "You and Cy win, 512 to 340: the target was reached."."""
    speaker, scores, why = _Speaker(names, you), outcome.scores, outcome.why
    sides = [speaker.whom(*range(side, len(names), len(scores))) for side in range(len(scores))]
    # A boston wins whatever the score, so the winners' score is not always the highest.
    first = outcome.winners[:1] or [side for side, score in enumerate(scores) if score == max(scores)]
    rest = sorted(set(range(len(scores))) - set(first), key=lambda side: -scores[side])
    others = listed(f"{sides[side]} on {scores[side]}" for side in rest) if rest else ""
    if not outcome.winners:
        level = listed(sides[side] for side in first) if len(scores) > 2 else " against ".join(sides)
        return f"A draw at {max(scores)} each for {level}{others and f', with {others}'}: {why}."
    winners = speaker.do(outcome.winners, "win", "wins")
    if len(rest) == 1:
        return f"{winners}, {scores[first[0]]} to {scores[rest[0]]}: {why}."
    return f"{winners} on {scores[first[0]]}, with {others}: {why}."


def motion(names: Sequence[str], you: int | None, seat: int, to: str | None) -> str:
    """What follows the word "vote"."""
    speaker = _Speaker(names, you)
    return (
        f"to give {speaker.whose(seat)} seat to {to}" if to else f"for a bot to play for {speaker.whom(seat)}"
    )


def _at_the_door(event: ev.Event) -> str | None:
    match event:
        case ev.Notice(text) | ev.Refused(text):
            return text
        case ev.Asking(table):
            return f"Knocking at {table}'s table. Waiting to be let in."
        case ev.TableFull():
            return "The game at this table began without you."
        case ev.InLine():
            return line_words(event)
        case ev.Knock(name, _, to_watch, None):
            return f"{name} asks to {'watch' if to_watch else 'play'}."
        case ev.Watchers(names):
            return watching(names)[0] if names else "Nobody is watching now."
        case ev.Invited(without_you=True):
            return "The next table has no seat kept for you. You can still go there."
        case ev.Invited(name):
            return f"{name} has opened the next table."
    return None


class _Speaker:
    def __init__(self, names: Sequence[str], you: int | None) -> None:
        self._names, self._you, self._seats = names, you, set(range(len(names)))

    def do(self, seats: Iterable[int], plural: str, singular: str) -> str:
        """The subject and its verb: "You bid", "Ann bids", "You and Ann bid"."""
        ordered = sorted(seats, key=lambda seat: (seat != self._you, seat))
        subject = listed("You" if seat == self._you else self._names[seat] for seat in ordered)
        return f"{subject} {singular if len(ordered) == 1 and ordered[0] != self._you else plural}"

    def whom(self, *seats: int) -> str:
        ordered = sorted(seats, key=lambda seat: (seat != self._you, seat))
        return listed("you" if seat == self._you else self._names[seat] for seat in ordered)

    def whose(self, seat: int) -> str:
        return "your" if seat == self._you else f"{self._names[seat]}'s"

    def of_house_rules(self, event: ev.Event) -> str | None:
        match event:
            case ev.BlindProposed(seat, bid):
                return f"{self.do([seat], 'propose', 'proposes')} a blind team bid of {bid}."
            case ev.BlindAnswered(seat, Blind.BLIND, game) if game.is_blind_team(seat):
                team = game.rules.sides[game.rules.side_of(seat)]
                return f"{self.do(team, 'bid', 'bids')} {game.bid_words(seat)}."
            case ev.CardsPassed(seat, count, game, cards):
                what = listed(card.pretty for card in cards) if cards else counted(count, "card")
                return (
                    f"{self.do([seat], 'pass', 'passes')} {what} to {self.whom(game.rules.left_of(seat, 2))}."
                )
            case ev.ThrownIn(game) if game.hand.thrown_in is ThrowIn.MISDEAL:
                calls = self.do([game.hand.to_move], "call", "calls")
                return f"{calls} a misdeal, which is proved. The hand is thrown in."
            case ev.ThrownIn(game):
                total = sum(bid or 0 for bid in game.hand.bids)
                return (
                    f"The bids add up to {total}, short of {game.rules.min_table_bid}. The hand is thrown in."
                )
        return None

    def of_play(self, event: ev.Event) -> str | None:
        match event:
            case ev.Hinted(_, why) if self._you is not None:
                return f"Hint: {reasons.named(why, self._names, self._you)}"
            case ev.Drawn(draw):
                return f"{self.do([draw.dealer], 'deal', 'deals')} first."
            case ev.Awaiting(seat, step):
                return f"Waiting for {self.whom(seat)} to {_STEP_WORDS.get(step, step.value)}."
            case ev.BlindAnswered(seat, Blind.LOOK):
                return f"{self.do([seat], 'look', 'looks')} at the cards."
            case ev.Picked(seat, pick) if seat != self._you:  # the player is told once both cards are seen
                return f"{self._names[seat]} {pick.value}s the top card."
            case ev.BidMade(seat, _, game) if game.is_blind_team(seat):
                return None  # it was said of both at once
            case ev.BidMade(seat, 0, game) if not game.rules.nil:
                return f"{self.do([seat], 'pass', 'passes')}."
            case ev.BidMade(seat, bid, game):
                words = game.rules.bid_words(bid, blind=seat in game.hand.blind)
                return f"{self.do([seat], 'bid', 'bids')} {words}."
            case ev.CardPlayed(seat, card, game):
                verbs = ("lead", "leads") if len(game.hand.book.cards) == 1 else ("play", "plays")
                return f"{self.do([seat], *verbs)} {card.pretty}."
            case ev.BookTaken(book):
                taker = self.do([book.winner], "take", "takes")
                return f"{taker} the book with {book.by_seat[book.winner].pretty}."
            case ev.Rewound(seat, _, move) if move is not None:
                return f"{self.do([seat], 'take', 'takes')} back {move_named(move)}."
            case ev.Claimed(seat, cards):
                shown = " ".join(card.pretty for card in cards)
                return f"{self.do([seat], 'claim', 'claims')} the rest with {shown}."
            case ev.Forfeited():
                return forfeit(event)
            case ev.Over(outcome):
                return result(outcome, self._names, self._you)
            case ev.Cheat(_, name, reason):
                proved = f"Cheating: {name} {reason.rstrip('.')}. The game stops; its record holds the proof."
                key = f"It was signed with key {fingerprint(event.key)}." if event.key else None
                return " ".join(filter(None, [proved, key, event.caveat]))
        return None

    def of_people(self, event: ev.Event) -> str | None:
        match event:
            case ev.Away(seat):
                return f"{self.do([seat], 'are', 'is')} away. The table will wait."
            case ev.Back(seat):
                return f"{self.do([seat], 'are', 'is')} back."
            case ev.Stalled(seat):
                return f"{self.do([seat], 'have', 'has')} spent a minute on this turn."
            case ev.TurnClock(seat, left_s) if seat == self._you and left_s in (10, HURRY_S):
                return f"{left_s} seconds left for your turn."
            case ev.GameClock(0):
                return "Time is up: this hand is the last."
            case ev.GameClock(minutes) if minutes in (10, 5, 1):
                return f"{counted(minutes, 'minute')} of play left."
            case ev.Nudged(by):
                return f"{by} nudges you: the table is waiting."
            case ev.AutoplayChanged(seat, by_vote=True):
                until = "you take over again" if seat == self._you else "they are back"
                return f"The vote has passed: a bot plays for {self.whom(seat)} until {until}."
            case ev.AutoplayChanged(seat, on):
                return f"A bot {'now' if on else 'no longer'} plays for {self.whom(seat)}."
            case ev.Knock(name, _, _, int(seat)):
                return f"{name} is at the door, and asks for {self.whose(seat)} seat."
            case ev.SeatAsked(name, returning=True):
                return f"{name} is back, and takes over from the bot at its next turn."
            case ev.SeatAsked(name, seat):
                return f"{name} asks for {self.whose(seat)} seat."
            case ev.SeatAnswered(name, seat, by, yes, to_you):
                says = "You say" if self._you is not None and by == self._names[self._you] else f"{by} says"
                asker, gets = ("you", "get") if to_you else (name, "gets")
                if yes:
                    return f"{says} yes: {asker} {gets} {self.whose(seat)} seat when its turn comes."
                return f"{says} no to giving {asker} {self.whose(seat)} seat."
            case ev.Paused(seat):
                return f"{self.do([seat], 'have', 'has')} paused the game until later. It is saved."
            case ev.Reseated(seat, occupants, yours, redeal):
                newcomer = "You take" if yours == seat else f"{occupant_words(occupants[seat])} takes"
                then = " Nobody had seen a card, so the deal starts again." if redeal else ""
                return f"{newcomer} {self.whose(seat)} seat.{then}"
            case ev.Rewound(seat, _, None):
                return f"The latest moves from {self.whose(seat)} seat do not count: it had been given away."
            case ev.Unheard(names, is_a_copy=True):
                return (
                    f"This saved game may be a copy or a backup. Go on without {listed(names)}? "
                    "Only if nothing was played after that was made, as other moves would look like cheating."
                )
            case ev.Unheard(names) if names:
                return f"Go on without {listed(names)}? Not if this game came from a backup or a copy."
            case ev.Exposing(int(seat), heir, owner):
                taker = "you take" if heir and self._you is None else f"{heir or 'a bot'} takes"
                return (
                    f"If {taker} {self.whose(seat)} seat, {owner}'s computer will run every seat but yours, "
                    "and its owner could work out your hand."
                )
            case ev.NoQuorum(True) if len(self._seats) == 2:
                return "Nobody else can play their cards. Wait, leave for now, or go on at a new table."
            case ev.NoQuorum(True):
                return "Too many are away to vote on a seat. Wait, leave for now, or go on at a new table."
            case ev.NoQuorum():
                return "Enough players are back to go on."
        return None

    def of_votes(self, event: ev.Event) -> str | None:
        match event:
            case ev.ReseatVotes(passed=False):  # otherwise it is said when the bot takes over
                return self._of_poll(event)
            case ev.CarryOnVotes(against, voters, awaited) if voters:
                way = f"count this hand against {self.whom(*against)}" if against else "deal this hand again"
                rest = f" {self.do(awaited, 'have', 'has')} a minute to answer." if awaited else ""
                return f"{self.do(voters, 'want', 'wants')} to {way}, at a new table.{rest}"
            case ev.TakeBackAsked(seat, move):
                return f"{self.do([seat], 'ask', 'asks')} to take back {move_named(move)}."
            case ev.TakeBackEnded(seat, by):
                why = "Not everybody answered in time" if by is None else f"{self.do([by], 'say', 'says')} no"
                return f"{why}: {self.whose(seat)} move stands."
            case ev.StopOffers(seats) if len(seats) == len(self._names):
                return "Everybody agrees to end the game."
            case ev.StopOffers(seats) if seats:
                offer, others = self.do(seats, "offer", "offers"), self.whom(*self._seats - seats)
                return f"{offer} to end the game now, for good. That needs {others} to agree too."
            case ev.StopOffers():
                return "The offer to end the game no longer stands."
        return None

    def _of_poll(self, poll: ev.ReseatVotes) -> str:
        about = motion(self._names, self._you, poll.seat, poll.to)
        if not poll.voters:
            return f"The vote {about} is off."
        votes = f"{self.do(poll.voters, 'vote', 'votes')} {about}."
        if poll.against:
            return f"{votes} {self.do(poll.against, 'want', 'wants')} to keep waiting."
        if poll.awaited:
            return f"{votes} {self.do(poll.awaited, 'have', 'has')} half a minute to say no."
        if poll.awaited is not None:
            return votes
        if rest := self._seats - poll.voters - {poll.seat}:
            return f"{votes} That needs {self.whom(*rest)} to agree too."
        return f"The vote {about} has passed. That begins at the seat's next turn."
