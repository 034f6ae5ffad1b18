"""A player's best choice of a game and the few that cost the most, judged on what their player could know.

The judge is the expert bot, given the very position that the player had, so a finesse that lost is
no slip and a blunder that worked is one. Among a hundred decisions some look costly by chance. So
the suspects are tried again, on more deals and fresh ones, and only that second verdict is reported.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from p2p_spades.bots import reasons
from p2p_spades.bots.calls import expert_can_follow
from p2p_spades.bots.history import moves_so_far, played_by
from p2p_spades.engine import Card, Game, Move, Phase, Position
from p2p_spades.protocol.events import HandScored
from p2p_spades.protocol.who_moved import Credit
from p2p_spades.study.review_opening import how_it_went
from p2p_spades.study.take_backs_and_claims import sure_from
from p2p_spades.view import game_text, words

_SUSPECTS_FOR_EACH_SLIP = 2
_TRIED_FOR_THE_BEST = 3


class Judged(NamedTuple):
    """`points` is the average gap between `made` and `other`, in the side's margin for that hand."""

    position: Position
    made: Move
    other: Move
    points: float
    why: str = ""  # for the better of the two
    by: str = ""  # who made it, which may not be who had the seat at the end


class Review(NamedTuple):
    hands: Sequence[Game]
    credit: Credit
    slips: Sequence[Judged]  # the costliest first
    best: Judged | None = None


def review(
    hands: Sequence[Game],
    credit: Credit,
    progress: Callable[[int, int], None] | None = None,
    most: int = 5,
) -> Review:
    """A hand that is not finished is skipped, as its cards are not all known."""
    from p2p_spades.bots.expert import verdicts  # numpy is slow to import

    hands = [game for game in hands if game.hand.is_played_out]
    decisions = [each for game in hands for each in _decisions(game, credit)]
    retrials = most * _SUSPECTS_FOR_EACH_SLIP
    report = progress or (lambda done, total: None)
    steps = len(decisions) + min(len(decisions), retrials + _TRIED_FOR_THE_BEST)

    seeming = []
    for done, (position, made) in enumerate(decisions, 1):
        if comparison := verdicts.glance(position, made):
            seeming.append((position, made, comparison))
        report(done, steps)
    seeming.sort(key=lambda each: -each[2].points)
    suspects = [each for each in seeming if each[1] == each[2].worse][:retrials]
    suspects += [each for each in seeming if each[1] == each[2].better][:_TRIED_FOR_THE_BEST]

    slips: list[Judged] = []
    good: list[Judged] = []
    for done, (position, made, (better, worse, *_)) in enumerate(suspects, len(decisions) + 1):
        if verdict := verdicts.confirm(position, better, worse):
            kind, other = (good, worse) if made == better else (slips, better)
            by = credit(position.game, made) or ""
            kind.append(Judged(position, made, other, verdict.points, verdict.why, by))
        report(done, steps)
    if len(decisions) + len(suspects) < steps:
        report(steps, steps)
    slips.sort(key=lambda slip: -slip.points)
    return Review(hands, credit, slips[:most], max(good, key=lambda each: each.points, default=None))


def review_lines(found: Review, names: Sequence[str]) -> list[str]:
    lines = how_it_went(found.hands, found.credit, names)
    if best := found.best:
        gain = f"That beat {_name(best, best.other)} by about {best.points:.0f} points."
        lines += ["", *_told(best, names, "The best choice. ", gain)]
    lines += [""] * bool(lines)
    if not found.slips:
        return [*lines, "No bid or play was clearly a mistake, on what could be known at the time."]
    lines.append("The costliest choices, judged on what could be known at the time:")
    if found.slips[0].position.game.rules.picks:
        lines.append("A record does not show discards, so what you knew from yours is left out.")
    for number, slip in enumerate(found.slips, 1):
        loss = f"Better was {_name(slip, slip.other)}, by about {slip.points:.0f} points."
        lines += ["", *_told(slip, names, f"{number}. ", loss)]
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
    return (isinstance(move, Card) or is_known_bid) and expert_can_follow(earlier)


def _name(choice: Judged, move: Move) -> str:
    return choice.position.game.rules.bid_words(move) if isinstance(move, int) else words.move_named(move)


def _told(choice: Judged, names: Sequence[str], label: str, verdict: str) -> list[str]:
    game, seat = choice.position.game, choice.position.seat
    rules, hand = game.rules, game.hand
    names = [choice.by or name if each == seat else name for each, name in enumerate(names)]
    playing = hand.phase is Phase.PLAYING
    when = f"Hand {game.number}, book {len(hand.finished) + 1}" if playing else f"Hand {game.number}"
    verb = "bid" if not playing else "played" if hand.book.cards else "led"
    details = [
        reasons.named(choice.why, names, seat),
        f"Holding: {game_text.holding(rules, choice.position.cards)}",
        *([f"On the table: {game_text.book(hand.book, names)}"] if hand.book.cards else []),
        game_text.bids_or_books(game, names),
    ]
    headline = f"{label}{when}: {names[seat]} {verb} {_name(choice, choice.made)}. {verdict}"
    return [words.marking_spades(line, rules) for line in (headline, *(f"   {each}" for each in details))]
