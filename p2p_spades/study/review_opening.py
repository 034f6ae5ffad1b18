"""The lines that open a review: how the game stood, and how the player's bids came out."""

from collections import defaultdict
from collections.abc import Sequence

from p2p_spades.bots.history import moves_so_far
from p2p_spades.engine import Card, Game
from p2p_spades.engine.wording import counted, listed
from p2p_spades.protocol.who_moved import Credit
from p2p_spades.view import game_text, sentences, words


def how_it_went(hands: Sequence[Game], credit: Credit, names: Sequence[str]) -> list[str]:
    """`hands` were all played out."""
    if not hands:
        return []
    last, sheet = hands[-1], hands[-1].sheet()
    scores = game_text.by_side(words.side_names(last.rules, names), sheet.scores)
    lines = [
        sentences.result(sheet.outcome, names) if sheet.outcome else f"After hand {last.number}, {scores}."
    ]
    played: dict[str, list[tuple[Game, int]]] = {}
    for game in hands:
        makers: dict[int, set[str | None]] = defaultdict(set)
        for earlier, move in moves_so_far(game):
            if isinstance(move, Card) and not game.hand.bids_itself:
                makers[earlier.hand.to_move].add(credit(earlier, move))
        for seat, its in makers.items():
            for name in sorted(filter(None, its)):
                if len(its) == 1:
                    played.setdefault(name, []).append((game, seat))
                else:
                    lines.append(f"{name} played only part of hand {game.number}, as the seat changed hands.")
    return [*lines, *(_bids_of(name, seats) for name, seats in played.items())]


def _bids_of(name: str, seats: Sequence[tuple[Game, int]]) -> str:
    nils = [not game.hand.books[seat] for game, seat in seats if game.is_nil(seat)]
    others = [(game, seat) for game, seat in seats if not game.is_nil(seat)]
    deeds = []
    if others:
        bid = sum(game.hand.bids[seat] or 0 for game, seat in others)
        taken = sum(game.hand.books[seat] for game, seat in others)
        deeds += [f"bid {counted(bid, 'book')} in {counted(len(others), 'hand')}", f"took {taken}"]
    if nils:
        deeds.append(f"made {sum(nils)} of {counted(len(nils), 'nil')}")
    tallies = [game.tally(game.rules.side_of(seat)) for game, seat in seats]
    sets = sum(taken < bid for taken, bid in tallies)
    how_often = {0: "never set", 1: "set once", 2: "set twice"}.get(sets, f"set {sets} times")
    side = "The team" if seats[0][0].rules.has_partners else name
    return f"{name} {listed(deeds)}. {side} was {how_often}."
