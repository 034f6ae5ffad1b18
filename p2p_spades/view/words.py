"""The words for moves, people and results, so that every front end and every report has the same."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime

from p2p_spades.engine import (
    Blind,
    Call,
    Card,
    Gift,
    Move,
    Pick,
    Position,
    Rules,
    Suit,
)
from p2p_spades.engine.moves import read_move
from p2p_spades.engine.scoring import Line
from p2p_spades.engine.wording import listed as listed
from p2p_spades.errors import PROGRAM
from p2p_spades.table import events as ev

EVENING_IS_SAVED = f"The evening is saved. To go on with it: {PROGRAM} resume"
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
