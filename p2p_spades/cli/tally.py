"""`tally`, and `import`, which brings in the games that were played on other computers."""

import argparse
import json
import time
from pathlib import Path

from p2p_spades.cli.exits import DONE, FAILED
from p2p_spades.cli.progress import progress_bar
from p2p_spades.cli.records import checked_file
from p2p_spades.cli.saved import game_number, numbered_game
from p2p_spades.cli.terminal import remark
from p2p_spades.engine.refusals import quote
from p2p_spades.errors import Trouble
from p2p_spades.store import Home
from p2p_spades.study.importing import import_record
from p2p_spades.study.saved_figures import join_names, summaries
from p2p_spades.study.tally import apart, tally_of, to_json, tonights
from p2p_spades.study.tally_words import tally_sections
from p2p_spades.view.game_text import indented


def configure_tally(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
It counts the games at a table that were played, watched or imported on this
computer. Practice is shown apart.

examples:
  p2p-spades tally
  p2p-spades tally --leave-out 3
  p2p-spades tally --join Bobby Bob"""
    parser.add_argument("--json", action="store_true", help="print the tally as one JSON object")
    parser.add_argument("--leave-out", type=game_number, metavar="GAME", help="stop counting this game")
    parser.add_argument("--count", type=game_number, metavar="GAME", help="count it again")
    parser.add_argument("--join", nargs=2, metavar=("NAME", "OTHER"), help="count NAME as OTHER from now on")
    parser.add_argument("--part", metavar="NAME", help="count NAME as itself again")
    parser.set_defaults(run=_tally)


def _correct(home: Home, args: argparse.Namespace) -> None:
    for number, is_out in ((args.leave_out, True), (args.count, False)):
        if number is not None:
            numbered_game(home, number).folder.leave_out(is_out=is_out)
    if args.part is not None:
        if args.part.casefold() not in map(str.casefold, home.settings().spellings):
            raise Trouble(f"{quote(args.part)} has not been joined to another name.")
        home.spell(args.part, None)
    if args.join:
        join_names(home, *args.join)


def _tally(args: argparse.Namespace) -> int:
    _correct(home := Home.default(), args)
    with progress_bar("Counting") as progress:
        games = summaries(home, progress)
    now = time.time()
    if args.json:
        at_a_table, practice = apart(games)
        parts = {"tonight": tonights(at_a_table, now), "practice": practice}
        print(
            json.dumps(
                to_json(tally_of(at_a_table)) | {key: to_json(tally_of(each)) for key, each in parts.items()}
            )
        )
        return DONE
    sections = (
        "\n".join([heading, *indented(line.replace("\t", ": ") for line in lines)])
        for heading, lines in tally_sections(games, now)
    )
    print(*sections, sep="\n\n")
    return DONE


def configure_import(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
Each record is verified first. A game that is here already is not added again.

examples:
  p2p-spades export 3 --format record -o friday.spades   on the other computer
  p2p-spades import friday.spades"""
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a game's record")
    parser.set_defaults(run=_import)


def _import(args: argparse.Namespace) -> int:
    status = DONE
    for path in args.files:
        try:
            print(_imported(path))
        except Trouble as trouble:
            if len(args.files) == 1:
                raise
            remark(f"{quote(str(path))}: {trouble}")
            status = FAILED
    return status


def _imported(path: Path) -> str:
    number, is_new = import_record(Home.default(), *checked_file(path))
    return f"Verified, and saved as game {number}." if is_new else f"That is already here, as game {number}."
