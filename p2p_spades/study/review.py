"""The few bids and plays of a game that cost the most, judged on what their player could know.

The judge is the expert bot, given the very position that the player had, so a finesse that lost is
no slip and a blunder that worked is one. Among a hundred decisions some look costly by chance. So
the suspects are tried again, on more deals and fresh ones, and only that second verdict is reported.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from p2p_spades.bots import reasons
from p2p_spades.bots.calls import expert_can_follow
from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.engine import Card, Game, Move, Phase, Position, Rules, move_to_json
from p2p_spades.protocol.events import HandScored
from p2p_spades.protocol.who_moved import Credit
from p2p_spades.study.take_backs_and_claims import sure_from
from p2p_spades.view import game_text, words

_SUSPECTS_FOR_EACH_SLIP = 2


class Slip(NamedTuple):
    """`points` is what `better` gains on average over `made`, in the side's margin for that hand."""

    position: Position
    made: Move
    better: Move
    points: float
    why: str = ""
    by: str = ""  # who made it, which may not be who had the seat at the end


def review(
    hands: Sequence[Game],
    credit: Credit,
    progress: Callable[[int, int], None] | None = None,
    most: int = 5,
) -> list[Slip]:
    """The costliest first. A hand that is not finished is skipped, as its cards are not all known."""
    from p2p_spades.bots.expert import verdicts  # numpy is slow to import

    decisions = [each for game in hands if game.hand.is_played_out for each in _decisions(game, credit)]
    retrials = min(len(decisions), most * _SUSPECTS_FOR_EACH_SLIP)
    report = progress or (lambda done, total: None)
    steps = len(decisions) + retrials

    suspects = []
    for done, (position, made) in enumerate(decisions, 1):
        if suspicion := verdicts.suspect(position, made):
            suspects.append(Slip(position, made, *suspicion))
        report(done, steps)

    slips = []
    for done, slip in enumerate(_costliest(suspects, retrials), len(decisions) + 1):
        if verdict := verdicts.confirm(slip.position, slip.made, slip.better):
            slips.append(
                slip._replace(
                    points=verdict.points, why=verdict.why, by=credit(slip.position.game, slip.made) or ""
                )
            )
        report(done, steps)
    if len(suspects) < retrials:
        report(steps, steps)
    return _costliest(slips, most)


def review_lines(slips: Sequence[Slip], names: Sequence[str]) -> list[str]:
    if not slips:
        return ["No bid or play was clearly a mistake, on what could be known at the time."]
    lines = ["The costliest choices, judged on what could be known at the time:"]
    if slips[0].position.game.rules.picks:
        lines.append("A record does not show discards, so what you knew from yours is left out.")
    for number, slip in enumerate(slips, 1):
        then = [slip.by or name if seat == slip.position.seat else name for seat, name in enumerate(names)]
        rules = slip.position.game.rules
        headline, *details = (words.marking_spades(line, rules) for line in _words(slip, then))
        lines += ["", f"{number}. {headline}", *(f"   {detail}" for detail in details)]
    return lines


def review_of(scored: Sequence[HandScored], credit: Credit, names: Sequence[str]) -> list[str]:
    """Slow, so a front end runs it off its event loop."""
    return review_lines(review([each.game for each in scored], credit), names)


def _decisions(game: Game, credit: Credit) -> Iterator[tuple[Position, Move]]:
    sure = sure_from(game)
    for earlier, move in moves_so_far(game):
        if earlier == sure:  # from here no choice mattered, and after a claim none was made
            return
        seat = earlier.hand.to_move
        if credit(earlier, move) and _can_be_judged(earlier, move, game):
            position = Position(earlier, played_by(game, seat)[len(earlier.hand.finished) :])
            if len(position.legal) > 1:
                yield position, move


def _can_be_judged(earlier: Game, move: Move, finished: Game) -> bool:
    """A record does not show which cards were passed, so nor what was bid on before an exchange."""
    is_known_bid = earlier.hand.phase is Phase.BIDDING and earlier.hand.to_move not in finished.hand.exchanged
    has_a_judge = earlier.rules.players < 4 or expert_can_follow(earlier)
    return (isinstance(move, Card) or is_known_bid) and has_a_judge


def _costliest(slips: list[Slip], most: int) -> list[Slip]:
    return sorted(slips, key=lambda slip: -slip.points)[:most]


def _name(rules: Rules, move: Move) -> str:
    if isinstance(move, int):
        return rules.bid_words(move)
    return move.pretty if isinstance(move, Card) else str(move_to_json(move))


def _words(slip: Slip, names: Sequence[str]) -> Iterator[str]:
    game, seat = slip.position.game, slip.position.seat
    rules, hand = game.rules, game.hand
    playing = hand.phase is Phase.PLAYING
    made, better = _name(rules, slip.made), _name(rules, slip.better)
    when = f"Hand {game.number}, book {len(hand.finished) + 1}" if playing else f"Hand {game.number}"
    verb = "bid" if not playing else "played" if hand.book.cards else "led"
    yield f"{when}: {names[seat]} {verb} {made}. Better was {better}, by about {slip.points:.0f} points."
    yield reasons.named(slip.why, names, seat)
    yield f"Holding: {game_text.holding(rules, slip.position.cards)}"
    if hand.book.cards:
        yield f"On the table: {game_text.book(hand.book, names)}"
    yield game_text.bids_or_books(game, names)
