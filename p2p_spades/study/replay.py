"""A game as a row of frames, one for each move, with a place in it that moves both ways."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from p2p_spades.bots.history import moves_so_far
from p2p_spades.engine import Call, Card, Game, Phase, Pick
from p2p_spades.errors import Trouble
from p2p_spades.study.moves import event_of
from p2p_spades.study.story import Chapter, Story
from p2p_spades.study.take_backs_and_claims import footnotes
from p2p_spades.table import events as ev
from p2p_spades.view import game_text, sentences, words

Stride = Literal["move", "book", "hand", "game"]


class Frame(NamedTuple):
    """`game` is as it stood after `move`. A hand's first frame is its deal, and has no move."""

    chapter: Chapter
    game: Game
    move: ev.Event | None

    @property
    def holdings(self) -> list[tuple[str, tuple[Card, ...]]]:
        """Each seat's label and cards, or nothing where the record does not show them."""
        plays, names = self.game.hand.plays, self.chapter.names
        passers = () if plays else self.chapter.game.hand.exchanged
        return [
            (
                names[seat] + " (after passing)" * (seat in passers),
                self.game.rules.sort(set(dealt) - set(plays)),
            )
            for seat, dealt in enumerate(self.chapter.dealt or ())
        ]

    def ends(self, stride: Stride) -> bool:
        """Whether a step of that length stops here."""
        hand, is_deal = self.game.hand, self.move is None
        is_between_books = hand.phase in (Phase.PLAYING, Phase.DONE) and not hand.book.cards
        return {"move": True, "book": is_deal or is_between_books, "hand": is_deal, "game": False}[stride]


class Replay:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._frames = [frame for chapter in story.chapters for frame in _frames(chapter)]
        if not self._frames:
            raise Trouble("This record ends before the first deal, so there is nothing to replay.")
        self.hands = [chapter.game.number for chapter in story.chapters]
        self._at = 0

    def step(self, direction: int, stride: Stride = "move") -> bool:
        """Goes one `stride` on (1) or back (-1), or as far as there is. Says whether it moved."""
        before = self._at
        while 0 <= self._at + direction < len(self._frames):
            self._at += direction
            if self.frame.ends(stride):
                break
        return self._at != before

    def go_to_hand(self, number: int) -> None:
        if number not in self.hands:
            raise Trouble(f"This record has hands {self.hands[0]} to {self.hands[-1]}.")
        self._at = [frame.game.number for frame in self._frames].index(number)

    @property
    def frame(self) -> Frame:
        return self._frames[self._at]

    def lines(self, *, with_holdings: bool = True) -> list[str]:
        frame = self.frame
        game, names = frame.game, frame.chapter.names
        standing = game_text.scores(game.rules, game.scores, game.bags, names)
        lines = [f"Hand {game.number}, dealt by {names[game.hand.dealer]}. {standing}."]
        if not frame.holdings:
            lines += game_text.indented(["This hand was not finished, so its unplayed cards stay hidden."])
        elif with_holdings:
            lines += game_text.indented(
                [
                    f"{label}: {game_text.holding(game.rules, held) or 'no cards'}"
                    for label, held in frame.holdings
                ]
            )
        lines += [game_text.bids_or_books(game, names), *_what_happened(frame)]
        lines += [each.text for each in footnotes(self._story, frame.chapter) if each.is_at(game)]
        if game.hand.is_played_out:
            lines += game_text.score_sheet(game.sheet(), game, names)
        lines = [words.marking_spades(line, game.rules) for line in lines]
        return lines + ([self._story.ending] if self._at == len(self._frames) - 1 else [])


def _frames(chapter: Chapter) -> Iterator[Frame]:
    yield Frame(chapter, chapter.game.redealt(), None)
    for before, move in moves_so_far(chapter.game):
        after = before.after(move)
        if move is not Call.LACK and not isinstance(move, Pick):
            yield Frame(chapter, after, event_of(before, move, after))


def _what_happened(frame: Frame) -> Iterator[str]:
    hand, names = frame.game.hand, frame.chapter.names
    yield (
        frame.move and sentences.sentence(frame.move, names, None)
    ) or f"The cards are {'drawn' if frame.game.rules.picks else 'dealt'}."
    if hand.thrown_in and not isinstance(frame.move, ev.ThrownIn):
        yield sentences.sentence(ev.ThrownIn(frame.game), names, None) or ""
    if hand.book.cards:
        yield f"Book {len(hand.finished) + 1}: {game_text.book(hand.book, names)}."
    elif hand.finished:
        yield f"Book {len(hand.finished)}: {game_text.taken_book(hand.finished[-1], names)}"
