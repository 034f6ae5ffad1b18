"""A table's terms in sentences, for those who are to agree to them."""

from p2p_spades.engine import STANDARD
from p2p_spades.engine.wording import describe
from p2p_spades.table import events as ev
from p2p_spades.view import words

USUAL = "The usual rules: to 500, with nil and bags."


def terms(table: ev.Lobby | ev.Seated) -> list[str]:
    """All that the players agree to."""
    hinted = f" for {words.listed(table.hinted)}" if table.hinted and not table.hints else ""
    lines = [*describe(table.rules), *([f"Hints are allowed{hinted}."] if table.hints or hinted else [])]
    return [*_going_on(table), *lines] if isinstance(table, ev.Lobby) else lines


def unusual(table: ev.Lobby | ev.Seated) -> list[str]:
    """What would surprise somebody who knows the standard game."""
    usual = describe(STANDARD)
    return [line for line in _with_what_it_lacks(table) if line not in usual]


def usual(table: ev.Lobby | ev.Seated) -> list[str]:
    surprises = unusual(table)
    return [line for line in terms(table) if line not in surprises]


def change(before: ev.Lobby, after: ev.Lobby) -> str | None:
    earlier, later = _with_what_it_lacks(before), _with_what_it_lacks(after)
    if new := [line for line in later if line not in earlier]:
        return f"The rules have changed. {new[0]}" if len(new) == 1 else f"{len(new)} rules have changed."
    return "A house rule has been dropped." if earlier != later else None


def _with_what_it_lacks(table: ev.Lobby | ev.Seated) -> list[str]:
    return [*terms(table), *([] if table.rules.bag_limit else ["There is no penalty for bags."])]


def _going_on(lobby: ev.Lobby) -> list[str]:
    if lobby.forfeited:
        return [words.forfeit(lobby.forfeited)]
    if game := lobby.carried_game:
        return [f"This game goes on from hand {game.number}, at {' to '.join(map(str, game.scores))}."]
    return []
