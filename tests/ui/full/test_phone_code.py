"""The code for phones on the full screen, read back from the terminal's cells."""

import secrets

import pytest
import segno

from p2p_spades.ui.web import invitations
from tests.ui.devices import launcher_for
from tests.ui.full.terminal import DOWN, ENTER, Terminal
from tests.ui.web.bare_page import BarePage
from tests.whole_games.party import free_port

BLACK = "000000"
TICKET = "t" * 22


@pytest.fixture
def computer(home_of, host, monkeypatch):
    monkeypatch.setattr(secrets, "token_urlsafe", lambda _: TICKET)
    launcher = launcher_for(home_of(host), host, level="steady", port=free_port())
    terminal = Terminal(launcher)
    yield terminal
    terminal.close()


def modules_on(terminal):
    """Each row of the picture that has something black, as the columns that are."""
    rows = []
    for y in range(1, 23):
        cells = [terminal.screen.buffer[y][x] for x in range(39)]
        rows.append([x for x, cell in enumerate(cells) if cell.bg == BLACK])
        rows.append(
            [x for x, cell in enumerate(cells) if (cell.fg if cell.data == "▄" else cell.bg) == BLACK]
        )
    rows = [row for row in rows if row]
    return [[x - rows[0][0] for x in row] for row in rows]


def test_the_home_screen_leads_to_a_true_code_and_to_advice_if_nobody_scans_it(computer, host, monkeypatch):
    monkeypatch.setattr(invitations, "ADVISE_AFTER_S", 0)
    computer.click("Play with phones").sees("Which Spades", "as the lessons teach").click("With nil and bags")
    computer.sees("Scan this", "No phone has come yet", "127.0.0.1 keeps")
    url = f"{computer.matches(r'http://[0-9.:]+')[0]}/#{TICKET}"
    wanted = [[x for x, is_dark in enumerate(row) if is_dark] for row in segno.make_qr(url).matrix]
    assert modules_on(computer) == wanted

    BarePage(url).sit_down(host)
    computer.sees(f"At the table: {host}.").type(DOWN, ENTER).no_longer_sees("Hide the code")
    computer.menu(f"Move {host}'s seat to another phone").sees(f"take over {host}", "Scan this")
