"""A whole game for people or for programs. Neither form is signed: only the record proves anything."""

from collections.abc import Iterator

from p2p_spades.engine import move_to_json
from p2p_spades.engine.wording import describe
from p2p_spades.protocol.events import Occupant, ThrownIn
from p2p_spades.study.story import Chapter, Story
from p2p_spades.study.take_backs_and_claims import footnotes, take_backs
from p2p_spades.view import game_text, sentences, words
from p2p_spades.view.json_events import (
    card_names,
    cheat_to_json,
    event_to_json,
    sheet_to_json,
    throw_in_to_json,
)

EXPORT_VERSION = 1


def as_text(story: Story) -> Iterator[str]:
    yield "Seats:"
    seated = story.seated
    yield from game_text.indented(
        f"{seat}  {words.occupant_words(each)}" for seat, each in enumerate(seated.occupants)
    )
    yield "Rules:"
    yield from game_text.indented(describe(seated.rules))
    if story.forfeited:
        yield words.forfeit(story.forfeited)
    if story.drawn:
        yield from game_text.draw(story.drawn.draw, [each.shown_name for each in seated.occupants])
    for chapter in story.chapters:
        game = chapter.game
        yield from ("", f"Hand {game.number}, dealt by {chapter.names[game.hand.dealer]}")
        reseats = () if game.hand.thrown_in else story.reseats  # told once, under the deal that counted
        yield from game_text.indented(f"{each.words}." for each in reseats if each.hand == game.number)
        yield from game_text.indented(words.marking_spades(line, game.rules) for line in _hand_text(chapter))
        yield from game_text.indented(each.with_its_place for each in footnotes(story, chapter))
    yield from ("", story.ending, f"Head: {story.audit.head}")


def _hand_text(chapter: Chapter) -> Iterator[str]:
    game, names = chapter.game, chapter.names
    for seat, cards in enumerate(chapter.dealt or ()):
        yield f"{names[seat]}: {game_text.holding(game.rules, cards)}"
    if game.hand.is_played_out and not game.rules.deals_every_card:
        yield f"In no hand: {game_text.holding(game.rules, set(game.rules.cards) - set(game.hand.plays))}"
    yield f"Bids: {game_text.bids(game, names)}."
    if passers := [names[seat] for seat in sorted(game.hand.exchanged)]:
        yield f"{words.listed(passers)} passed cards unseen. The hands above are those after that."
    for number, book in enumerate(game.hand.finished, 1):
        yield f"Book {number}: {game_text.taken_book(book, names)}"
    if game.hand.book.cards:
        yield f"Book {len(game.hand.finished) + 1}: {game_text.book(game.hand.book, names)}."
    if game.hand.thrown_in:
        yield sentences.sentence(ThrownIn(game), names, None) or ""
    if game.hand.is_played_out:
        yield from game_text.score_sheet(game.sheet(), game, names)


def as_json(story: Story) -> dict[str, object]:
    audit, outcome, cheat = story.audit, story.over and story.over.outcome, story.audit.cheat
    return {
        "version": EXPORT_VERSION,
        "opened": audit.opened,
        "rules": story.seated.rules.to_json(),
        "seats": [_occupant(each) for each in story.seated.occupants],
        "draw": [card_names(drawn) for drawn in story.drawn.draw.rounds] if story.drawn else [],
        "hands": [_hand_json(chapter) for chapter in story.chapters if not chapter.game.hand.thrown_in],
        "thrown_in": [
            {"hand": game.number, "dealer": game.hand.dealer, "bids": game.hand.bids}
            | throw_in_to_json(game.hand)
            for game, _ in story.chapters
            if game.hand.thrown_in
        ],
        "forfeit": story.forfeited and event_to_json(story.forfeited),
        "reseats": [
            {"hand": each.hand, "seat": each.seat, **_occupant(each.after)} for each in story.reseats
        ],
        "take_backs": [
            {
                "hand": each.game.number,
                "seat": each.seat,
                "move": move_to_json(each.taken_back),
                "plays": card_names(each.game.hand.plays),
            }
            for chapter in story.chapters
            for each in take_backs(story, chapter)
            if each.taken_back is not None
        ],
        "finished": audit.finished,
        "winners": outcome.winners if outcome else [],
        "reason": outcome and outcome.reason.value,
        "scores": audit.scores,
        "cheat": cheat and cheat_to_json(cheat),
        "head": audit.head,
    }


def _occupant(occupant: Occupant) -> dict[str, object]:
    return {"name": occupant.name, "runner": occupant.runner, "fingerprint": occupant.fingerprint}


def _hand_json(chapter: Chapter) -> dict[str, object]:
    game, hand, dealt = chapter.game, chapter.game.hand, chapter.dealt
    return {
        "hand": game.number,
        "dealer": hand.dealer,
        "cards": dealt and [card_names(cards) for cards in dealt],
        "bids": hand.bids,
        "blind": sorted(hand.blind),
        "plays": card_names(hand.plays),
        "takers": [book.winner for book in hand.finished],
        "score": sheet_to_json(game.sheet()) if hand.is_played_out else None,
        **({"passed": sorted(hand.exchanged)} if hand.exchanged else {}),
        **({"leader": hand.first_leader} if game.rules.first_lead == "lowest_club" else {}),
    }
