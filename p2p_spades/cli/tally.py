"""`tally`, and `import`, which brings in the games that were played on other computers."""

import argparse
import json
import time
from pathlib import Path

from p2p_spades.cli.exits import DONE, FAILED
from p2p_spades.cli.progress import progress_bar
from p2p_spades.cli.records import checked, file_bytes
from p2p_spades.cli.terminal import remark
from p2p_spades.engine.refusals import quote
from p2p_spades.errors import Trouble
from p2p_spades.node import saved_games
from p2p_spades.store import Home
from p2p_spades.study.importing import import_record
from p2p_spades.study.saved_figures import summaries
from p2p_spades.study.tally import tally_of, to_json, tonights
from p2p_spades.study.tally_words import tally_sections
from p2p_spades.view.game_text import indented


def configure_tally(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
It counts the games that were played, watched or imported on this computer.

examples:
  p2p-spades tally
  p2p-spades tally --json"""
    parser.add_argument("--json", action="store_true", help="print the tally as one JSON object")
    parser.set_defaults(run=_tally)


def _tally(args: argparse.Namespace) -> int:
    with progress_bar("Counting") as progress:
        games = summaries(saved_games(Home.default()), progress)
    now = time.time()
    if args.json:
        print(json.dumps(to_json(tally_of(games)) | {"tonight": to_json(tally_of(tonights(games, now)))}))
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
    data = file_bytes(path)
    number, is_new = import_record(Home.default(), data, checked(data))
    return f"Verified, and saved as game {number}." if is_new else f"That is already here, as game {number}."
