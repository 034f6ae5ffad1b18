"""`verify`, `review` and `export`: the commands that read a record, from a file or from a saved game."""

import argparse
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from p2p_spades.cli.exits import DONE, FAILED, WrongUsage
from p2p_spades.cli.progress import progress_bar
from p2p_spades.cli.saved import numbered_game
from p2p_spades.engine.refusals import either, quote
from p2p_spades.engine.wording import counted
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.protocol.audit import Audit, trusting
from p2p_spades.protocol.record import MAX_RECORD_BYTES, TOO_LARGE, Read
from p2p_spades.protocol.text import folded
from p2p_spades.protocol.who_moved import WhoMoved
from p2p_spades.store import Home, write_atomically
from p2p_spades.store.disk import explained
from p2p_spades.study import export
from p2p_spades.study.review import review, review_lines
from p2p_spades.study.story import Story, story_of
from p2p_spades.study.take_backs_and_claims import take_backs
from p2p_spades.study.verify import verdict_lines, verdict_to_json, verify

if TYPE_CHECKING:
    from p2p_spades.node import SavedGame


def add_record_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record",
        nargs="?",
        metavar="FILE|GAME",
        help="a record, or a number from `p2p-spades games` (default: the latest game)",
    )


def _is_saved_game(record: str | None) -> bool:
    return record is None or (record.isdecimal() and len(record) < 10 and not Path(record).is_file())


def _saved(record: str | None) -> "SavedGame":
    return numbered_game(Home.default(), None if record is None else int(record))


def _audited(record: str | None, check_saved: Callable[[bytes], Audit]) -> tuple[bytes, Audit]:
    if record is None or _is_saved_game(record):
        data = _saved(record).record()
        return data, check_saved(data)
    return checked_file(Path(record))


def checked_file(path: Path) -> tuple[bytes, Audit]:
    """It is read only as far as it is a record."""
    taken = bytearray()

    def read(size: int) -> bytes:
        with explained("read", path):
            taken.extend(chunk := file.read(size))
        return chunk

    with explained("read", path):
        file = path.open("rb")
    with file:
        found = Audit(TOO_LARGE) if os.fstat(file.fileno()).st_size > MAX_RECORD_BYTES else _checked(read)
    return bytes(taken), found


def _checked(data: bytes | Read) -> Audit:
    with progress_bar("Checking") as progress:
        return verify(data, progress)


def read_story(record: str | None) -> Story:
    return story_of(_audited(record, trusting)[1])


def configure_verify(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
The exit status is 1 if the record is not valid, or if it proves a cheat.

examples:
  p2p-spades verify friday.spades
  p2p-spades verify 3 --json"""
    parser.add_argument("record", metavar="FILE|GAME", help="a record, or a number from `p2p-spades games`")
    parser.add_argument("--json", action="store_true", help="print the verdict as one JSON object")
    parser.set_defaults(run=_verify)


def _verify(args: argparse.Namespace) -> int:
    try:
        _, found = _audited(args.record, _checked)
    except Trouble as trouble:
        found = Audit(str(trouble))
    if args.json:
        print(json.dumps(verdict_to_json(found)))
    elif found.valid:
        print(*verdict_lines(found), sep="\n")
    else:
        raise Trouble(f"Not valid. {found.reason}")
    return DONE if found.valid and not found.cheat else FAILED


def configure_review(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
examples:
  p2p-spades review                 your own choices in the latest game
  p2p-spades review 3 --name Ann"""
    add_record_argument(parser)
    parser.add_argument("--name", help="whose choices (default: yours, or in a file, every person's)")
    parser.set_defaults(run=_review)


def _review(args: argparse.Namespace) -> int:
    story = read_story(args.record)
    if not story.finished_hands:
        raise Trouble("No hand of this game was finished, so there is nothing to review.")
    everyone = [*enumerate(story.seated.occupants), *((each.seat, each.after) for each in story.reseats)]
    if args.name is None:
        own = _saved(args.record).own_names if _is_saved_game(args.record) else set()
        chosen = own or {each.name for _, each in everyone if each.runner is None}
    else:
        chosen = {
            each.name
            for _, each in everyone
            if folded(args.name) in (folded(each.name), folded(each.shown_name))
        }
    if not chosen:
        players = either(dict.fromkeys(each.shown_name for _, each in everyone))
        raise Trouble(f"Nobody called {quote(args.name)} played in this game. Choose from {players}.")
    with progress_bar("Reviewing") as progress:
        found = review(
            [chapter.game for chapter in story.finished_hands],
            WhoMoved(story.audit.events).credit(chosen),
            progress,
        )
    print(*review_lines(found, story.names), sep="\n")
    if undone := sum(len(take_backs(story, chapter)) for chapter in story.chapters):
        print(f"\nNot judged: {counted(undone, 'move')} taken back. `{PROGRAM} export` lists them.")
    return DONE


def configure_export(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
examples:
  p2p-spades export 3
  p2p-spades export friday.spades --json
  p2p-spades export 3 --format record -o friday.spades"""
    add_record_argument(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--format",
        choices=("text", "json", "record"),
        help="text is the default; record is the signed original, which others can verify",
    )
    form.add_argument("--json", dest="format", action="store_const", const="json", help="--format json")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a new file")
    parser.set_defaults(run=_export)


def _export(args: argparse.Namespace) -> int:
    if args.format == "record" and args.output is None:
        raise WrongUsage("A record is not text. Name a file for it, as in -o friday.spades.")
    if args.output and os.path.lexists(args.output):
        raise Trouble(f"{args.output} already exists. Choose another name, or remove it first.")
    data, found = _audited(args.record, trusting)
    story = story_of(found)
    text = json.dumps(export.as_json(story)) if args.format == "json" else "\n".join(export.as_text(story))
    if args.output:
        write_atomically(args.output, data if args.format == "record" else f"{text}\n".encode())
    else:
        print(text)
    return DONE
