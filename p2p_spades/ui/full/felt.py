"""The middle of the table: the seats, with this player at the bottom, and the cards between them."""

from p2p_spades.engine import Book, Card, Game
from p2p_spades.ui.full.cards import Finish, Size, draw_back, draw_card, draw_token
from p2p_spades.ui.full.toolkit.canvas import Box, clip, width_of
from p2p_spades.view import drawing, scoreboard
from p2p_spades.view.sitting import Sitting, book_on_show, edge_of

SOUTH, WEST, NORTH, EAST = range(4)
SIDE_PLATE_ROWS = 5

_STRIKING_TAGS = {"away": (" away ", "alert"), "dealer": ("dealer", "gold")}


def draw_felt(box: Box, sitting: Sitting, size: Size, recalled: Book | None, offered: Card | None) -> None:
    """`recalled` is an earlier book, to show in place of the present one."""
    spread = size.width + 2
    ring = box.middle(box.width, 2 * size.height + 4)
    middle = ring.part((box.width - size.width) // 2 - spread, 1, size.width + 2 * spread, 2 * size.height)
    spots = {
        NORTH: middle.part(spread, 0, *size),
        SOUTH: middle.part(spread, size.height, *size),
        WEST: middle.part(0, size.height // 2, *size),
        EAST: middle.part(2 * spread, size.height // 2, *size),
    }
    inner_left = middle.left - ring.left
    side_width = min(inner_left - 2, 26)
    plates = {
        NORTH: ring.row(0),
        SOUTH: ring.row(-2),
        WEST: ring.part(inner_left - side_width - 1, size.height, side_width, SIDE_PLATE_ROWS),
        EAST: ring.part(inner_left + middle.width + 1, size.height, side_width, SIDE_PLATE_ROWS),
    }
    rules, is_drawing = sitting.seated.rules, drawing.is_drawing(sitting)
    for place, (caption, card) in zip((WEST, EAST), drawing.latest_cards(sitting), strict=False):
        pile = ring.part(plates[place].left - ring.left, size.height // 2, side_width)  # no seat is there
        pile.centre(0, caption, "chalk")
        draw_card(pile.part((side_width - size.width) // 2, 1, *size), card, "face", rules.suit_of(card))
    deck = middle.part(spread, size.height // 2, *size)
    if offered:
        draw_card(deck, offered, "lit", rules.suit_of(offered))
    elif is_drawing:
        draw_back(deck)
    elif sitting.draw_on_show:
        ring.part(1, 1, 13).paragraph(0, "The draw for first dealer", "chalk")
    for seat in rules.seats:
        place = edge_of(rules, seat, sitting.viewpoint)
        _draw_plate(plates[place], sitting, seat)
        if not is_drawing:
            _draw_spot(spots[place], sitting, seat, recalled)


def _draw_spot(spot: Box, sitting: Sitting, seat: int, recalled: Book | None) -> None:
    game = sitting.game
    if game is None:
        return
    book = recalled or book_on_show(game)
    if book.cards:
        if card := book.by_seat.get(seat):
            draw_card(
                spot,
                card,
                "lit" if len(book.cards) == book.players and seat == book.winner else "face",
                game.rules.suit_of(card),
            )
    elif draw := sitting.draw_on_show:
        finish: Finish = "lit" if seat == draw.dealer else "face" if draw.rounds[-1][seat] else "dimmed"
        draw_card(spot, [card for cards in draw.rounds if (card := cards[seat])][-1], finish)
    elif (bid := game.hand.bids[seat]) is not None:
        whole = game.tally(game.rules.side_of(seat))[1] if game.is_blind_team(seat) else bid
        draw_token(spot, game.rules.bid_words(whole))


def _draw_plate(box: Box, sitting: Sitting, seat: int) -> None:
    to_move = sitting.awaiting is not None and sitting.awaiting.seat == seat
    name = clip(sitting.names[seat], box.width - 2 if box.height > 1 else box.width // 4)
    chip = f"►{name} " if to_move else f" {name} "
    box.centre(0, chip, "focus" if to_move else "strong")
    beside = (box.width - width_of(chip)) // 2 - 1
    tally = _tally(sitting.game, seat, box.width if box.height > 1 else beside) if sitting.game else ""
    tally = drawing.latest_pick(sitting, seat) or tally
    if box.height > 1:
        for y, (text, style) in enumerate([(tally, ""), *_tags(sitting, seat)], start=1):
            box.centre(y, text, style)
        return
    box.write(beside + width_of(chip) + 2, 0, tally)
    for text, style in _tags(sitting, seat):
        box.write(beside - len(text), 0, text, style)
        beside -= len(text) + 1


def _tags(sitting: Sitting, seat: int) -> list[tuple[str, str]]:
    return [_STRIKING_TAGS.get(tag, (tag, "chalk")) for tag in scoreboard.seat_tags(sitting, seat)]


def _tally(game: Game, seat: int, width: int) -> str:
    """Books against the bid, with a counter for each where there is room: "2 of 4 ●●○○"."""
    text, bid, books = scoreboard.seat_books(game, seat), game.hand.bids[seat], game.hand.books[seat]
    if not (bid and game.hand.plays) or game.is_blind_team(seat):
        return text if len(text) <= width else text.replace(", took", ":")
    counters = "●" * min(books, bid) + "○" * (bid - books) + "+" * (books - bid)
    return f"{text} {counters}" if len(text + counters) < width else text
