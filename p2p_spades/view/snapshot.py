"""A lobby or a table as JSON, for a screen that is not written in Python. Its shape is private.

It is made from what this player was shown, so it holds no card that they may not see.
"""

from collections.abc import Sequence
from functools import cache

from p2p_spades.engine import Book, Card, Game, Move, Phase, Position, Rules, Suit, move_to_json
from p2p_spades.table import events as ev
from p2p_spades.view import drawing, prompts, scoreboard, words
from p2p_spades.view.sitting import Sitting, cards_held, edge_of
from p2p_spades.view.view import View

Json = dict[str, object]


def chair(view: View, lobby: ev.Lobby, seat: int) -> Json:
    relation, readiness = prompts.chair(lobby, seat)
    occupant = lobby.occupants[seat]
    return {
        "name": occupant and occupant.shown_name,
        "look": occupant and vars(view.look_of(occupant)),
        "edge": edge_of(lobby.rules, seat, lobby.seat or 0),
        "side": _side(lobby.rules, seat, lobby.seat or 0),
        "relation": relation,
        "readiness": readiness,
    }


def table(view: View, sitting: Sitting) -> Json:
    game, turn, rules = sitting.game, _turn(view), sitting.seated.rules
    is_playing = game is not None and game.hand.phase is Phase.PLAYING
    return {
        "titles": prompts.titles(view),
        "scores": [side._asdict() for side in scoreboard.side_scores(sitting, game)] if game else [],
        "seats": [_seat(view, sitting, seat) for seat in rules.seats],
        "books": _books(sitting, game) if game and not sitting.claim else [],
        "laid_down": [card(rules, each) for each in rules.sort(sitting.claim.cards if sitting.claim else ())],
        "draw": _draw(sitting),
        "is_drawing": drawing.is_drawing(sitting),
        "offered": card(rules, turn.offered) if turn and turn.offered else None,
        "pair": [card(rules, each) | {"caption": text} for text, each in drawing.latest_cards(sitting)],
        "dealing": prompts.share_dealt(sitting),
        "hand": _hand(view, sitting),
        "face_down": rules.books if _is_yet_to_look(sitting) and not rules.picks else 0,
        "calls": [_call(view, move) for move in view.calls_on_show],
        "picked": [str(each) for each in view.picked] if view.is_passing else [],
        "countdown": prompts.countdown(view),
        "is_over": sitting.ending is not None,
        "my_turn": turn is not None,
        "is_playing": is_playing,
        "prompt": prompts.turn_prompt(sitting, turn) if turn else _progress(sitting),
        "unplayed": view.unplayed and view.unplayed.reason,
        "queued": view.queued and str(view.queued),
        "hint": None if view.hint is None else move_name(view.hint),
        "hint_why": view.hint_why,
    }


def turn_number(game: Game) -> str:
    """The same before and after a restart, and different for each turn of a game."""
    hand = game.hand
    made = len(hand.blind_answers) + hand.picks, hand.bids.count(None), len(hand.exchanged), len(hand.plays)
    return ".".join(map(str, (game.number, hand.dealer, *made)))


def move_name(move: Move) -> str:
    written = move_to_json(move)
    return " ".join(written) if isinstance(written, list) else str(written)


def card(rules: Rules, shown: Card) -> Json:
    return {**_card(shown, rules.suit_of(shown), is_top=shown in rules.pack.top_spades)}


@cache
def _card(shown: Card, plays_as: Suit, *, is_top: bool) -> Json:
    return {
        "card": str(shown),
        "face": shown.face,
        "suit": shown.suit.word,
        "plays_as": plays_as.word,
        "is_top": is_top,
        "words": f"{shown.words}, a top spade" if is_top and not shown.is_joker else shown.words,
    }


def book(rules: Rules, played: Book, names: Sequence[str], viewpoint: int) -> list[Json]:
    winner = played.winner if len(played.cards) == rules.players else None
    return [
        card(rules, each)
        | {"name": names[seat], "edge": edge_of(rules, seat, viewpoint), "wins": seat == winner}
        for seat, each in played.by_seat.items()
    ]


def _turn(view: View) -> Position | None:
    """The last card of a hand, which plays itself, is no call for attention."""
    turn = view.turn
    plays_itself = turn and len(turn.cards) == 1 and view.forced_cards and view.forced_cards.is_playing
    return None if plays_itself else turn


def _is_yet_to_look(sitting: Sitting) -> bool:
    game = sitting.game
    if game is None or sitting.seat is None:
        return False
    return not (sitting.dealt or game.hand.plays or sitting.ending or _draw(sitting))


def _progress(sitting: Sitting) -> str:
    if sitting.ending:
        return ""
    drawn = sitting.say(sitting.drawn) if sitting.drawn and _draw(sitting) else ""
    return f"{drawn} {prompts.progress(sitting)}".strip()


def _side(rules: Rules, seat: int, viewpoint: int) -> int:
    """Counted from the side at the bottom of the screen."""
    return (rules.side_of(seat) - rules.side_of(viewpoint)) % len(rules.sides)


def _seat(view: View, sitting: Sitting, seat: int) -> Json:
    game = sitting.game
    is_bidding = game is not None and not (game.hand.plays or sitting.claim)
    is_dealt = prompts.share_dealt(sitting) is None
    return {
        "name": sitting.names[seat],
        "look": vars(view.look_of(sitting.occupants[seat])),
        "edge": edge_of(sitting.seated.rules, seat, sitting.viewpoint),
        "side": _side(sitting.seated.rules, seat, sitting.viewpoint),
        "to_move": sitting.awaiting is not None and sitting.awaiting.seat == seat,
        "books": drawing.latest_pick(sitting, seat) or (scoreboard.seat_books(game, seat) if game else ""),
        "call": game.bid_words(seat) if game and is_bidding else None,
        "holds": cards_held(game, seat) if game and is_dealt else 0,
        "tags": scoreboard.seat_tags(sitting, seat),
    }


def _books(sitting: Sitting, game: Game) -> list[Json]:
    """The book being played, after the one before it, which may still be on its way to its winner."""
    numbered = list(enumerate((*game.hand.finished, game.hand.book)))[-2:]
    return [
        {"key": f"{game.number}.{number}", "cards": book(game.rules, each, sitting.labels, sitting.viewpoint)}
        for number, each in numbered
        if each.cards
    ]


def _draw(sitting: Sitting) -> list[Json]:
    if (draw := sitting.draw_on_show) is None or prompts.share_dealt(sitting) is None:
        return []
    return [
        card(sitting.seated.rules, [each for cards in draw.rounds if (each := cards[seat])][-1])
        | {
            "name": sitting.labels[seat],
            "edge": edge_of(sitting.seated.rules, seat, sitting.viewpoint),
            "wins": seat == draw.dealer,
        }
        for seat in sitting.seated.rules.seats
    ]


def _hand(view: View, sitting: Sitting) -> list[Json]:
    rules, held = sitting.seated.rules, sitting.held
    by_rank = {each: place for place, each in enumerate(rules.sort(held, "rank"))}
    return [
        card(rules, each)
        | _move(view, each)
        | {"by_rank": by_rank[each], "was_passed": each in sitting.received}
        for each in rules.sort(held, "suit")
    ]


def _call(view: View, move: Move) -> Json:
    short = prompts.choice_label(view, move, short=True)
    return _move(view, move) | {"short": short[:1].upper() + short[1:]}


def _move(view: View, move: Move) -> Json:
    return {
        "move": move if isinstance(move, int) else move_name(move),
        "label": prompts.choice_label(view, move),
        "why_not": view.why_not_move(move) if _turn(view) else "It is not your turn.",
        "warning": view.turn and words.overbid(view.turn, move),
    }
