"""What the plain menu asks before it runs a command. Each gives that command's further arguments."""

from p2p_spades.cli import terminal
from p2p_spades.cli.saved import NO_GAMES, describe_game
from p2p_spades.engine import PRESETS
from p2p_spades.engine.refusals import either
from p2p_spades.engine.typed_rules import preset_and_changes, rules_with
from p2p_spades.errors import Trouble
from p2p_spades.store import Home
from p2p_spades.ui.streams import on_a_terminal
from p2p_spades.view import game_text


def which_rules() -> list[str]:
    """A script is not asked, as its next line is meant for the game."""
    if not on_a_terminal():
        return []
    home = Home.default()
    print(
        f"Which rules? Type {either([*PRESETS, *home.presets()])}, and any changes, as in standard hands=3."
    )
    print("Enter alone plays the basic rules, and help lists what can be changed.")
    while typed := terminal.ask("Rules"):
        preset, changes = preset_and_changes(typed)
        try:
            if typed.casefold() in ("help", "?"):
                raise Trouble("\n".join(game_text.indented(game_text.house_rules())))
            rules_with(home.rules_settings(preset) if preset else {}, changes)
        except Trouble as refusal:
            print(refusal)
        else:
            return [f"--rules={preset or 'basic'}", *(f"--set={change}" for change in changes)]
    return []


def which_level(usual: str) -> list[str]:
    from p2p_spades.node import Launcher
    from p2p_spades.study.teaching.openings import LEVEL_HELP, practice_level

    if not on_a_terminal():
        return []
    home = Home.default()
    offered = practice_level(Launcher(home, "", level=usual))
    print("How well should the bots play?", *game_text.indented(map(": ".join, LEVEL_HELP.items())), sep="\n")
    while (level := (terminal.ask(f"Level (Enter for {offered})") or offered).casefold()) not in LEVEL_HELP:
        print(f"Type {either(LEVEL_HELP)}.")
    if level != usual:
        home.remember(bot_level=level)
    return [f"--level={level}"]


def which_game() -> list[str]:
    from p2p_spades.node import saved_games

    if not (games := [game for game in saved_games(Home.default()) if game.is_readable]):
        raise Trouble(NO_GAMES)
    picked = terminal.pick("Which game?", [*map(describe_game, games)], [game.number for game in games])
    return [] if picked is None else [str(games[picked].number)]


QUESTIONS = {"solo": which_rules, "replay": which_game}
