"""The hunt for blunders: positions that beginners lead to, and each level's choice judged by a long trial.

Every distinct move gets a short trial. Where a level's choice seems costly, a long one on fresh deals says by
how much. The judge plays hands out as the expert does, so it cannot see a fault that is in all its playouts.
"""

from collections import Counter
from itertools import islice
from random import Random
from typing import NamedTuple

from p2p_spades.bots import choose
from p2p_spades.bots.expert.belief import Effort
from p2p_spades.bots.expert.replay import Replay
from p2p_spades.bots.expert.search import generator, instinct
from p2p_spades.bots.expert.trial import Trial
from p2p_spades.bots.outlook import Outlook
from p2p_spades.bots.stakes import points_gained
from p2p_spades.engine import Game, Move, Phase, Position
from tests.benchmark.figures import Figure
from tests.engine.helpers import deal, house

BLUNDER_POINTS = 50
COVER_POINTS = 25  # an eighth of the swing between a nil made and a nil set
SUSPECT_SHARE = 0.6  # of those points, by the short trial
SHORT = Effort(read=200, deals=40)
LONG = Effort(read=1500, deals=500)
JUDGED_SHARE = 0.25  # of a hand's choices, so that they come from many hands
RASH_NILS = 0.2  # of careless bids
PLAIN_KINDS = ("rescuing a nil", "leaving the partner's nil uncovered", "ducking a needed book")
HOUSES = (
    house("standard"),
    house("standard"),
    house("basic"),
    house("standard", deck="jokers"),
    house("standard", deck="deuces", failed_nil="help", min_team_bid=4),
    house("standard", teams="cutthroat"),
    house("tournament"),
    house("standard", first_lead="lowest_club", trump_first_book=False, nil_pass=2),
)


class Blunder(NamedTuple):
    position: Position
    made: Move
    better: Move
    points: float

    @property
    def kind(self):
        outlook = Outlook(self.position)
        book = outlook.hand.book
        if not (book.cards and (self.made in outlook.winners) != (self.better in outlook.winners)):
            return "other"
        if self.made in outlook.winners:
            return (
                PLAIN_KINDS[0]
                if book.winner in outlook.rivals and outlook.nil_stands(book.winner)
                else "other"
            )
        if outlook.nil_stands(outlook.partner) and outlook.partner in (book.winner, *outlook.still_to_play):
            return PLAIN_KINDS[1]
        is_needed = outlook.need(outlook.seat) and book.winner != outlook.partner
        return PLAIN_KINDS[2] if is_needed and not outlook.still_to_play else "other"


def choices(seed):
    """Without end. Each seat is a beginner of its own kind: `easy` or `steady`, and more or less random."""
    random = Random(seed)
    while True:
        game = Game.start(random.choice(HOUSES), random.randrange(4))
        dealt = deal(game.rules, random)
        seats = [(random.choice(["easy", "steady"]), random.choice([0, 0.2, 0.2, 1])) for _ in dealt.held]
        while game.hand.phase is not Phase.DONE:
            position = dealt.position(game)
            if random.random() < JUDGED_SHARE and _is_a_real_choice(position):
                yield position
            move = _beginners_move(position, *seats[position.seat], random)
            game = dealt.make(game, move)


def cover_leads(seed):
    """Without end: the choices that are leads by the partner of a standing nil."""
    for position in choices(f"{seed}/covers"):
        outlook = Outlook(position)
        if outlook.playable and not outlook.hand.book.cards and outlook.nil_stands(outlook.partner):
            yield position


def _is_a_real_choice(position):
    is_ordinary = len(position.legal) > 1 and position.game.hand.phase is not Phase.PASSING
    return is_ordinary and len(instinct(Replay(position))) > 1


def _beginners_move(position, level, carelessness, random):
    move = choose(level, position)
    if random.random() >= carelessness:
        return move
    if not isinstance(move, int):
        return random.choice(position.legal)
    wanted = 0 if random.random() < RASH_NILS else move + random.choice([-1, 1, 2])
    return wanted if wanted in position.legal else move


def judge(position, made, least=BLUNDER_POINTS):
    """The blunder, if any, of each move in `made`."""
    replay = Replay(position)
    likings = instinct(replay)
    most = 5 if position.game.hand.phase is Phase.BIDDING else None
    moves = list(dict.fromkeys([*made, *sorted(likings, key=likings.get, reverse=True)[:most]]))
    short, long = generator(position).spawn(2)
    seeming = Trial(replay, moves, SHORT, short).averages(points_gained, moves)
    if all(max(seeming.values()) - seeming[move] < SUSPECT_SHARE * least for move in made):
        return [None] * len(made)
    moves = list(dict.fromkeys([*made, *sorted(moves, key=seeming.get)[-2:]]))
    points = Trial(replay, moves, LONG, long).averages(points_gained, moves)
    best = max(moves, key=points.get)
    found = (Blunder(position, move, best, points[best] - points[move]) for move in made)
    return [each if each.points >= least else None for each in found]


def hunt(positions, least=BLUNDER_POINTS):
    """The blunders of `expert`, and those of `steady`."""
    judged = [
        judge(position, [choose(level, position) for level in ("expert", "steady")], least)
        for position in positions
    ]
    return [list(filter(None, level)) for level in zip(*judged, strict=True)]


def blunders(plan):
    expert, steady = hunt(islice(choices(plan.seed), plan.choices))
    kinds = Counter(each.kind for each in steady)
    yield Figure(
        f"Errors of {BLUNDER_POINTS} points by expert, after beginners' play",
        f"{len(expert)} in {plan.choices} choices",
        f"steady: {len(steady)}",
        "at most 1 in 2,000",
        2000 * len(expert) <= plan.choices,
    )
    yield Figure(
        "Plain blunders by steady, in the same positions",
        "; ".join(f"{kind}: {kinds[kind]}" for kind in PLAIN_KINDS),
        f"other errors of {BLUNDER_POINTS} points: {kinds['other']}",
        "none",
        len(steady) == kinds["other"],
    )
    leads = plan.choices // 10
    expert, steady = hunt(islice(cover_leads(plan.seed), leads), COVER_POINTS)
    yield Figure(
        f"Errors of {COVER_POINTS} points by expert, in leading for its partner's nil",
        f"{len(expert)} in {leads} leads",
        f"steady: {len(steady)}",
        "at most 1 in 200",
        200 * len(expert) <= leads,
    )
