"""The evening round a game, in words: who waits in line, how the seats change, and the score so far."""

from collections.abc import Sequence

from p2p_spades.protocol.evening import Rotation, Wins
from p2p_spades.table import events as ev
from p2p_spades.view import words

ROTATIONS = {
    Rotation.SAME: ("The same again", "everybody keeps their seat"),
    Rotation.WINNERS: ("Winners stay on", "when a game ends, the losers make way"),
    Rotation.NEXT: ("Next in line", "when a game ends, whoever has sat longest makes way"),
    Rotation.RANDOM: ("New partners at random", "after the next in line sit down"),
}


def score_rows(score: Sequence[tuple[str, Wins]]) -> list[tuple[str, str]]:
    return [(name, f"won {wins.won} of {wins.games}") for name, wins in score]


def score_line(score: Sequence[tuple[str, Wins]]) -> str:
    return f"Tonight: {', '.join(map(' '.join, score_rows(score)))}." if score else ""


def rotation_line(lobby: ev.Lobby) -> str:
    """Nothing, while there is no other game and nobody to change places with."""
    return (
        f"Between games: {ROTATIONS[lobby.rotation][0].lower()}." if lobby.score or lobby.line.names else ""
    )


def unseated_lines(lobby: ev.Lobby) -> list[str]:
    return [*([words.line_words(lobby.line)] if lobby.line.names else []), *words.watching(lobby.watchers)]


def lobby_lines(lobby: ev.Lobby) -> list[str]:
    """All that a lobby shows of the evening."""
    return list(filter(None, [*unseated_lines(lobby), rotation_line(lobby), score_line(lobby.score)]))
