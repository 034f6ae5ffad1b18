"""What happened, in plain words, so that every front end and every report says it the same way.

A sentence says what happened and never which key to press: that is each front end's own business. `names` is
by seat, and `you` is the reader's seat, or None for a watcher.
"""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime

from p2p_spades.bots import reasons
from p2p_spades.engine import (
    Blind,
    Call,
    Card,
    Gift,
    Move,
    Outcome,
    Pick,
    Position,
    Rules,
    Suit,
    ThrowIn,
)
from p2p_spades.engine.moves import read_move
from p2p_spades.engine.scoring import Line
from p2p_spades.engine.wording import counted
from p2p_spades.engine.wording import listed as listed
from p2p_spades.errors import PROGRAM
from p2p_spades.protocol.keys import fingerprint
from p2p_spades.table import events as ev

EVENING_IS_SAVED = f"The evening is saved. To go on with it: {PROGRAM} resume"
# Until the charter is signed, somebody who resumes or watches has been given no names.
_UNNAMED = [f"Seat {seat}" for seat in range(4)]
# The other steps are called what a player would call them.
_STEP_WORDS = {ev.Step.SIGN: "confirm the seats and rules", ev.Step.PARTS: "deal"}
_CARD = re.compile(r"\b(?:(?:10|[2-9JQKA])[♣♦♥♠]|[BL]J\b)")
HURRY_S = 5  # the last seconds of a turn


def local_time(unix_s: int) -> str:
    try:
        return f"{datetime.fromtimestamp(unix_s):%Y-%m-%d %H:%M}"
    except (OverflowError, OSError, ValueError):  # it is the host's clock, which may say anything
        return "unknown date"


def side_names(rules: Rules, names: Sequence[str]) -> list[str]:
    """By side: "Ann and Cy", or just "Ann" in cutthroat."""
    return [listed(names[seat] for seat in seats) for seats in rules.sides]


def occupant_words(occupant: ev.Occupant, *, is_on_one_computer: bool = False) -> str:
    if occupant.runner is None:
        return occupant.name
    where = "" if is_on_one_computer else f" on {occupant.runner}'s computer"
    return f"{occupant.shown_name} (a bot{where})"


def away(occupants: Sequence[ev.Occupant | None], seats: Iterable[int]) -> str:
    """As in "Bob is away.". A bot goes with its runner, so it is not named."""
    people = [each.name for seat in sorted(seats) if (each := occupants[seat]) and not each.runner]
    return f"{listed(people or ['Somebody'])} {'are' if len(people) > 1 else 'is'} away."


def watching(names: Sequence[str]) -> list[str]:
    """A line, or none while nobody is."""
    return [f"Watching: {listed(names)}."] if names else []


def line_words(line: ev.InLine) -> str:
    if not line.names:
        return "Nobody is waiting for a seat now."
    if line.place is None:
        return f"Waiting for a seat: {', then '.join(line.names)}."
    if ahead := line.names[: line.place - 1]:
        return f"You are number {line.place} in line for a seat, after {listed(ahead)}."
    return "You are next in line for a seat."


def move_words(move: Move, rules: Rules) -> str:
    """As in "play Q♠", "bid 4" or "pass"."""
    if isinstance(move, Card):
        return f"play {move.pretty}"
    if isinstance(move, Blind):
        return "bid blind" if move is Blind.BLIND else "look at the cards"
    if isinstance(move, Pick):
        return f"{move.value} the card"
    if isinstance(move, Gift):
        return f"pass {listed(card.pretty for card in rules.sort(move.cards))}"
    if isinstance(move, Call):
        return "call a misdeal" if move is Call.MISDEAL else "leave the lead to another"
    return f"bid {rules.bid_words(move)}" if move or rules.nil else "pass"


def pair_drawn(dealt: ev.Dealt, held_before: Iterable[Card]) -> tuple[Card, Card] | None:
    """The card that this player has just taken in the draw for two, and the one discarded."""
    new = set(dealt.cards).difference(held_before)
    return (new.pop(), dealt.discards[-1]) if dealt.discards and len(new) == 1 else None


def latest_pair(dealt: ev.Dealt, held_before: Iterable[Card]) -> str | None:
    if (pair := pair_drawn(dealt, held_before)) is None:
        return None
    said = f"You take {pair[0].pretty}, and {pair[1].pretty} is discarded."
    return marking_spades(said, dealt.game.rules)


def move_named(move: Move) -> str:
    """As in "Q♠" or "a bid of 4"."""
    return move.pretty if isinstance(move, Card) else f"a bid of {move}"


def marking_spades(text: str, rules: Rules) -> str:
    """Says so after each two of another suit that plays as a spade."""
    for card in rules.pack.top_spades:
        if card.suit is not Suit.SPADES:
            text = re.sub(rf"{card.pretty}(?! \(a spade)", f"{card.pretty} (a spade)", text)
    return text


def cards_in_words(text: str) -> str:
    def one(match: re.Match[str]) -> str:
        card = read_move(match[0])
        return card.words if isinstance(card, Card) else match[0]

    return _CARD.sub(one, re.sub(r"(?<=[♣♦♥♠J)])(?: \|)? (?=" + _CARD.pattern + ")", ", ", text))


def overbid(position: Position, move: Move | None) -> str | None:
    """A warning, where the player chooses a bid that cannot be made."""
    if not isinstance(move, int) or len(position.legal) == 1:
        return None
    game = position.game
    together = move + game.tally(game.rules.side_of(position.seat))[1]
    if together <= game.rules.books:
        return None
    return f"That makes your team's bid {together}, and a hand has only {game.rules.books} books."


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


def forfeit(counted: ev.Forfeited) -> str:
    leavers, scores = listed(filter(None, counted.leavers)), " to ".join(map(str, counted.sheet.scores))
    then = "That ends the game" if counted.sheet.outcome else f"The score is then {scores}"
    return f"Hand {counted.game.number} is counted against {leavers}, who left it. {then}."


def line_label(line: Line, names: Sequence[str], you: int | None = None) -> str:
    """A line of a score sheet. One about a nil says whose, as in "Your nil succeeded"."""
    if line.seat is None:
        return line.label
    whose = "Your" if line.seat == you else f"{names[line.seat]}'s"
    return f"{whose} {line.label.lower().replace(' made', ' succeeded')}"


def _name_option(name: str) -> str:
    """As this system's shells read it. Without it `resume` asks whose seat, so it can be left out."""
    option = " --name=" if name.startswith("-") else " --name "
    if sys.platform != "win32":
        return option + shlex.quote(name)
    if re.search(r'["“”„%!$`\\]', name):  # cmd.exe and PowerShell share no way to quote these
        return ""
    return option + (name if name.isalpha() else f'"{name}"')


def how_to_resume(game_number: int | None, name: str | None = None) -> str:
    command = f"{PROGRAM} resume" if game_number is None else f"{PROGRAM} resume {game_number}"
    whose = _name_option(name) if name else ""
    return f"The game is saved. To go on with it: {command}{whose}"


def sentence(event: ev.Event, names: Sequence[str], you: int | None) -> str | None:
    """None for an event that is shown and not said. `names` and `you` are as they were before it."""
    speaker = _Speaker(names or _UNNAMED, you)
    if said := speaker.of_house_rules(event) or speaker.of_play(event):
        return marking_spades(said, game.rules) if (game := getattr(event, "game", None)) else said
    return _at_the_door(event) or speaker.of_people(event) or speaker.of_votes(event)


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
