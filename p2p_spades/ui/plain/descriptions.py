"""The parts of the table that can be called up by name, and are also shown when they matter."""

from collections.abc import Iterable
from itertools import groupby

from p2p_spades.engine import Blind, Call, Card, Game, Phase, Position, Rules, Suit
from p2p_spades.engine.wording import counted
from p2p_spades.store import Settings
from p2p_spades.table import events as ev
from p2p_spades.view import game_text, phone_codes, prompts, rules_text, words
from p2p_spades.view.sitting import Sitting
from p2p_spades.view.view import View


def seats(view: View) -> list[str]:
    lines = [_seat(view, seat, occupant) for seat, occupant in enumerate(view.occupants)]
    partners = view.rules is None or view.rules.has_partners
    watching = words.watching(view.people.watchers)
    watching += [words.line_words(view.people.line)] if view.people.line.names else []
    return [f"Seats{' (0 and 2 play 1 and 3)' if partners else ''}:", *game_text.indented(lines), *watching]


def _seat(view: View, seat: int, occupant: ev.Occupant | None) -> str:
    if occupant is None:
        return f"{seat}  empty"
    partner = view.rules.partner_of(view.seat) if view.rules and view.seat is not None else None
    notes = {
        "you": seat == view.seat,
        "your partner": seat == partner,
        "away": seat in view.people.away,
        prompts.NOT_BACK: view.lobby is not None and seat in view.lobby.missing - {view.seat},
    }
    who = words.occupant_words(occupant, is_on_one_computer=view.is_on_one_computer)
    level = filter(None, [view.lobby.levels[seat] if view.lobby else None])
    return f"{seat}  " + ", ".join([who, *level, *filter(notes.get, notes)])


def rules(table: ev.Lobby | ev.Seated) -> list[str]:
    return ["Rules:", *game_text.indented(rules_text.terms(table))]


def hand(sitting: Sitting, settings: Settings) -> list[str]:
    if not sitting.held:
        return ["You hold no cards now."]
    return [f"Your hand: {_holding(sitting.seated.rules, sitting.held, settings)}"]


def suit(sitting: Sitting, wanted: Suit) -> list[str]:
    rules = sitting.seated.rules
    held = [card for card in sitting.held if rules.suit_of(card) is wanted]
    return [f"Your {wanted.word}: {_ranks(held, wanted)}." if held else f"You hold no {wanted.word}."]


def _holding(rules: Rules, cards: Iterable[Card], settings: Settings) -> str:
    return _by_suit(rules, cards) if settings.brief else game_text.holding(rules, cards, settings.hand_order)


def _by_suit(rules: Rules, cards: Iterable[Card]) -> str:
    """As in "clubs two, nine, jack; spades ace."."""
    suits = groupby(rules.sort(cards), rules.suit_of)
    return "; ".join(f"{suit.word} {_ranks(held, suit)}" for suit, held in suits) + "."


def _ranks(cards: Iterable[Card], suit: Suit) -> str:
    """A card that plays as another suit keeps its whole name."""
    return ", ".join(card.words.removesuffix(f" of {suit.word}") for card in cards)


def book(game: Game, names: list[str]) -> list[str]:
    so_far = game.hand.book
    if not so_far.cards:
        return []
    return [f"On the table: {game_text.book(so_far, names)}. {names[so_far.winner]} is winning."]


def score(sitting: Sitting, game: Game) -> list[str]:
    standing = game.sheet() if game.hand.phase is Phase.DONE else game
    return [f"The score is {game_text.scores(game.rules, standing.scores, standing.bags, sitting.names)}."]


def sheet(scored: ev.HandScored, names: list[str]) -> list[str]:
    lines = game_text.score_sheet(scored.sheet, scored.game, names)
    return [f"Score after hand {scored.game.number}:", *game_text.indented(lines)]


def table(sitting: Sitting, game: Game, settings: Settings, *, turn_follows: bool = False) -> list[str]:
    """Everything needed to pick up the game from here."""
    names, awaiting = sitting.names, sitting.awaiting
    lines = [f"Hand {game.number}, dealt by {names[game.hand.dealer]}.", *score(sitting, game)]
    if turn_follows and awaiting and awaiting.seat == sitting.seat and awaiting.step.is_choice:
        return lines
    lines += [game_text.bids_or_books(game, names), *book(game, names)]
    if game.hand.phase is Phase.PLAYING:
        lines.append(f"Spades may {'' if game.hand.may_lead_spades else 'not '}be led.")
    if sitting.held:
        lines += hand(sitting, settings)
    if awaiting and (waiting := sitting.say(awaiting)):
        lines.append(waiting)
    return lines


def turn(sitting: Sitting, position: Position, settings: Settings) -> list[str]:
    game, names = position.game, sitting.names
    if game.hand.phase is Phase.BLIND:
        return [_blind_question(position)]
    if position.offered:
        return [prompts.turn_prompt(sitting, position)]
    situation = [game_text.bids_or_books(game, names), *book(game, names), *hand(sitting, settings)]
    lines = [] if settings.brief else situation  # all of it has just been told
    if game.hand.phase is Phase.PASSING:
        example = " ".join(map(str, position.cards[: game.hand.passing]))
        return [
            *lines,
            f"Type {counted(game.hand.passing, 'card')} to pass to your partner, like this: {example}",
        ]
    if Call.MISDEAL in position.legal:
        lines.append("You may throw this hand in. To do so, type misdeal.")
    if game.hand.phase is Phase.BIDDING:
        return [*lines, f"You can bid {_bids_allowed(position)}."]
    legal = [move for move in position.legal if isinstance(move, Card)]
    allowed = "any card" if 1 < len(legal) == len(position.cards) else _holding(game.rules, legal, settings)
    return [*lines, f"You can {'play' if game.hand.book.cards else 'lead'}: {allowed}"]


def _blind_question(position: Position) -> str:
    rules = position.game.rules
    if position.game.hand.proposed is not None:
        return f"{prompts.blind_question(position)} Type blind to agree, or look."
    if not rules.blind_team_bid:
        return f"Bid nil before you see your cards? It wins or loses {rules.blind_nil}. Type blind or look."
    nil = "blind for nil, " if Blind.BLIND in position.legal else ""
    return f"{prompts.blind_question(position)} Type {_bids_allowed(position)}, {nil}or look."


def _bids_allowed(position: Position) -> str:
    """The rules leave at most a 0, and one unbroken run of other bids."""
    run = [move for move in position.legal if isinstance(move, int) and move]
    options = [f"0 ({position.game.rules.bid_words(0)})"] if 0 in position.legal else []
    if run:
        options.append(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]))
    return " or ".join(options)


def qr_code(url: str) -> str:
    """In fixed black and white, as scanners cannot read it the other way round."""
    colours = {True: "\x1b[40;97m", False: "\x1b[107;30m"}
    rows = phone_codes.qr_cells(url)
    return "\n".join("".join(colours[is_black] + text for is_black, text in row) + "\x1b[0m" for row in rows)


def phone_code(code: ev.PhoneCode) -> list[str]:
    scan, *typed = phone_codes.instructions(code)
    return [f"{scan} It opens {code.url}", f"{' '.join(typed)}."]
