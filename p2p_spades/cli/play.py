"""`solo`, `host`, `phones`, `join` and `watch`."""

import argparse
from typing import TYPE_CHECKING

from p2p_spades.cli import chosen, options
from p2p_spades.cli.exits import WrongUsage
from p2p_spades.cli.front_ends import sit
from p2p_spades.cli.rules import add_rules_to_keep, rules_given, rules_to_keep
from p2p_spades.cli.saved import game_number, played_game
from p2p_spades.errors import PROGRAM, Trouble
from p2p_spades.store import Home

if TYPE_CHECKING:
    from p2p_spades.node import SavedGame


def configure_solo(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
examples:
  p2p-spades solo --hands 1 --level easy
  p2p-spades solo --rules standard --to 300 --set deck=jokers"""
    options.add_playing_options(parser)
    add_rules_to_keep(parser)
    for unused in ("--bind", "--port"):  # so that a script can give every command the same options
        parser.add_argument(unused, dest="unused", help=argparse.SUPPRESS)
    parser.set_defaults(run=_solo)


def configure_host(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
examples:
  p2p-spades host                       admit each player, then start
  p2p-spades host --bots 2 --open       start as soon as one more person joins
  p2p-spades host --rules standard --set blind_nil=200 --save-rules ours
  p2p-spades host --rules ours
  p2p-spades host --continue 3          go on from the score of game 3"""
    _configure_hosting(parser, seatless=False)


def configure_phones(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """\
It shows a code. Each player scans it with a phone on the same Wi-Fi, and the
first to sit down is the host. This computer then shows the table, and no hand.

examples:
  p2p-spades phones
  p2p-spades phones --bots 1 --rules standard
  p2p-spades phones --ui web            the code and the table in a browser"""
    _configure_hosting(parser, seatless=True)


def _configure_hosting(parser: argparse.ArgumentParser, *, seatless: bool) -> None:
    parser.add_argument("--bots", type=options.whole_number(0, 3), metavar="N", help="seat this many bots")
    parser.add_argument(
        "--open", action="store_true", help="admit whoever asks, and start once every seat is taken"
    )
    parser.add_argument("--hints", action="store_true", help="allow hints at this table")
    parser.add_argument(
        "--continue",
        dest="game",
        type=game_number,
        metavar="GAME",
        help="start from the last finished hand of this saved game, with its rules",
    )
    options.add_playing_options(parser)
    options.add_network_options(parser)
    add_rules_to_keep(parser)
    parser.set_defaults(run=_host, seatless=seatless)


def configure_join(parser: argparse.ArgumentParser) -> None:
    _configure_visit(parser, "join")


def configure_watch(parser: argparse.ArgumentParser) -> None:
    _configure_visit(parser, "watch")


def _configure_visit(parser: argparse.ArgumentParser, command: str) -> None:
    parser.epilog = f"""\
examples:
  p2p-spades {command}                 the only table nearby, or a choice
  p2p-spades {command} Ann             Ann's table
  p2p-spades {command} 192.168.1.20    the address on the host's screen"""
    parser.add_argument(
        "where", nargs="?", metavar="WHERE", help="a table's name, or ADDRESS[:PORT], or a machine's name"
    )
    options.add_playing_options(parser)
    options.add_network_options(parser)
    parser.set_defaults(run=_visit, watch=command == "watch")


def _solo(args: argparse.Namespace) -> int:
    rules = rules_to_keep(args)
    return sit(args, lambda launcher: launcher.solo(rules))


def _host(args: argparse.Namespace) -> int:
    if args.game is not None:
        return _carry_on(args)
    rules, bots = rules_to_keep(args), args.bots or 0
    if bots >= rules.players:
        raise WrongUsage(f"A table for {rules.players} has no room for you and {bots} bots.")
    return sit(args, lambda launcher: launcher.host(rules, bots=bots, open_door=args.open, hints=args.hints))


def _carry_on(args: argparse.Namespace) -> int:
    from p2p_spades.node.saved_games import seats_named

    if rules_given(args) or args.hints or args.save_rules is not None:
        raise WrongUsage("A continued game keeps its rules, so --continue takes no options for them.")
    home = Home.default()
    game = played_game(home, args.game)
    if game.is_over and not _was_cheated(game):
        raise Trouble(f"Game {game.number} is over. `{PROGRAM} host` starts a new one.")
    saved = (seats_named(game.seats, args.name or home.settings().name or "") or game.seats)[0]
    return sit(
        args,
        lambda launcher: launcher.carry_on(saved, bots=args.bots, open_door=args.open),
        name=None if args.name else saved.name,
    )


def _was_cheated(game: "SavedGame") -> bool:
    from p2p_spades.protocol.audit import trusting

    return trusting(game.record()).cheat is not None


def _visit(args: argparse.Namespace) -> int:
    from p2p_spades.cli.finding import find_table

    chosen.ui_from(args)  # refused now, and not after the search
    where = find_table(args)
    return sit(args, lambda launcher: launcher.join(where, watch=args.watch), watch=args.watch)
