"""Checking a record on every core, and saying what it proves.

The entries must be read in order, but the proofs that they carry are independent, and are nearly all the
work.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing

from p2p_spades.engine.wording import counted
from p2p_spades.protocol.audit import Audit, audit
from p2p_spades.protocol.record import Read
from p2p_spades.protocol.rulings import RequiredProof, flaw_in
from p2p_spades.study.story import has_story, story_of
from p2p_spades.study.workers import cores, worker_pool
from p2p_spades.view import game_text, sentences, words
from p2p_spades.view.json_events import cheat_to_json

# Starting the processes costs about as much as checking one hand, which has some 75 proofs.
_PROOFS_FOR_A_WORKER = 70
_PROOFS_AT_A_TIME = 12


def verify(data: bytes | Read, progress: Callable[[int, int], None]) -> Audit:
    with ExitStack() as stack:
        return audit(data, lambda proofs: stack.enter_context(closing(_flaws(proofs, progress))))


def _flaws(proofs: Sequence[RequiredProof], progress: Callable[[int, int], None]) -> Generator[str | None]:
    workers = min(cores(), len(proofs) // _PROOFS_FOR_A_WORKER)
    with ExitStack() as stack:
        if workers > 1:
            flaws = stack.enter_context(worker_pool(workers)).map(
                flaw_in, proofs, chunksize=_PROOFS_AT_A_TIME
            )
        else:
            flaws = map(flaw_in, proofs)
        for done, flaw in enumerate(flaws, 1):
            progress(done, len(proofs))
            yield flaw


def verdict_to_json(found: Audit) -> dict[str, object]:
    fields: dict[str, object] = {
        "valid": found.valid,
        "finished": found.finished,
        "scores": found.scores,
        "head": found.head,
    }
    if not found.valid:
        return fields | {"reason": found.reason}
    return fields | {"entries": found.entries, "cheat": found.cheat and cheat_to_json(found.cheat)}


def verdict_lines(found: Audit) -> Iterator[str]:
    """For a valid record."""
    entries = "1 entry" if found.entries == 1 else f"{found.entries} entries"
    yield f"The record is valid: {entries}, with every signature, move and proof checked."
    if has_story(found):
        story = story_of(found)
        yield "Seats and key fingerprints:"
        yield from game_text.indented(
            f"{seat}  {each.fingerprint}  {words.occupant_words(each)}"
            for seat, each in enumerate(story.seated.occupants)
        )
        for reseat in story.reseats:
            yield f"In hand {reseat.hand}, {reseat.words}, with key {reseat.after.fingerprint}."
        scores = game_text.by_side(words.side_names(story.seated.rules, story.names), found.scores or ())
        yield f"It holds {counted(len(story.finished_hands), 'finished hand')}. {scores}."
        yield story.ending
    else:
        cheat = found.cheat and sentences.sentence(found.cheat, (), None)
        yield cheat or "The game is unfinished: the record ends before everybody had signed the charter."
    yield f"Head: {found.head}"
