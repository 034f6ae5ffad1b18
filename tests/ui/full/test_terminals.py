"""Small windows, few colours, few characters, and text that tries to get out of its box."""

import re

from hypothesis import given
from hypothesis import strategies as st

from p2p_spades.table import choices as ch
from p2p_spades.table import events as ev
from p2p_spades.ui.full.toolkit.canvas import Canvas, clip, width_of, wrap
from p2p_spades.ui.full.toolkit.dialogs import Reader
from p2p_spades.ui.full.toolkit.look import Look
from tests.sizes import sampled
from tests.ui.full.terminal import ENTER


def colour_codes(terminal):
    return {code for codes in re.findall(r"\x1b\[([\d;]+)m", terminal.written) for code in codes.split(";")}


def test_the_table_survives_resizing_and_says_when_the_window_is_too_small(ann, table):
    table.reach_play()
    ann.sees("Your lead").resize(60, 20)
    ann.sees("too small", "80×24").resize(120, 40)
    ann.sees("Your lead").matches(r"2 {7}9 {7}J")
    assert "Esc  Menu" in ann.lines[39]


@sampled("size", [(80, 50), (200, 24), (105, 40), (106, 31), (106, 32), (200, 60)], every=3)
def test_nothing_is_lost_at_any_size(sit, table, size):
    ann = sit("Ann", lambda _: table.session, size=size)
    table.reach_play("AD 2D 4D 7D")
    ann.sees(
        "Your lead", "►Ann", "1 of 4", "partner  Cy  0 of 2", "dealer", "Bob and Di", "Last book", "Menu"
    )
    ann.matches("2 +9 +J +3 +5 +8 +10 +Q +2 +9 +K +A")


def test_keys_do_nothing_while_the_table_cannot_be_seen(sit, table):
    ann = sit("Ann", lambda _: table.session, size=(40, 10))
    table.reach_play()
    assert isinstance(ann.sees("too small").type("ad", ENTER, "\x03").ends(), KeyboardInterrupt)
    assert table.new_moves() == []


def test_with_no_color_cards_are_outlines_and_those_that_cannot_be_played_have_none(sit, table, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    ann = sit("Ann", lambda _: table.session)
    table.reach_play()
    assert ann.sees("Your lead").lines[15].count("╭───╮") == 9
    assert colour_codes(ann) <= {"0", "1", "7"}


def test_sixteen_colours_are_enough(sit, table, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-16color")
    ann = sit("Ann", lambda _: table.session)
    table.reach_play()
    codes = colour_codes(ann.sees("Your lead"))
    assert "42" in codes
    assert not codes & {"38", "48"}


def test_without_utf8_suits_are_letters_and_everything_is_ascii(sit, table):
    ann = sit("Ann", lambda _: table.session, encoding="ascii")
    table.reach_play(names=("Ann", "山田", "Zoë", "Di"))
    ann.sees("Your lead").type("qh").sees("Play QH?", "+---+", "Zo?")
    assert ann.written.isascii()


def test_the_four_colour_deck_and_suit_letters_are_settings(ann, table):
    def inks():
        return {cell.fg for cell in ann.screen.buffer[17].values() if cell.data.strip()}

    table.reach_play()
    ann.sees("Your lead")
    assert len(inks()) == 2
    ann.menu("Four-colour deck").matches("deck +◄ on")
    ann.click("Letters for suits").matches("suits +◄ on")
    assert "".join(ann.escape("Back to the table").lines[17].split()) == "CCCDDHHHHSSSS"
    assert len(inks()) == 4


@sampled("name", ["山田太郎" * 5, "W" * 20, "e\u0301" * 10, "👨\u200d👩\u200d👧 ❤\ufe0f", "محمد"], every=3)
def test_names_in_any_script_keep_the_layout_and_clicks_land(ann, table, name):
    table.reach_play(names=(name,) * 4)
    table.knock(name, to_watch=True)
    ann.sees("Your lead", "Turn away")
    assert {ann.screen.buffer[y][56].data for y in range(1, 13)} == {"│"}
    x, y = ann.find(" Y  Let in")
    ann.click_at(x, y)
    assert table.until(lambda: table.session.taken) == [ch.Admit(table.me.last(ev.Knock).name)]


def test_chat_cannot_move_the_cursor_forge_a_line_or_reorder_text(ann, table):
    table.reach_play()
    ann.sees("Your lead")
    # A peer drops such a line on receipt. The screen must not depend on that.
    table.session.show(ev.Said("Bob", "a\x1b[2J\x1b[H\r\n\u202e\x9b" + "x" * 60 + " Cy: I resign"))
    ann.sees("I resign", "Your lead", "Bob: a?[2J?[H????")
    assert not any(line.startswith(" Cy:") for line in ann.lines)
    assert "\u202e" not in ann.written


@given(st.lists(st.tuples(st.integers(-2, 14), st.text() | st.text("a山\u0301 "))), st.booleans())
def test_whatever_is_written_a_line_keeps_its_width(writes, unicode):
    canvas = Canvas(12, 1, Look(unicode=unicode))
    for x, text in writes:
        canvas.box.write(x, 0, text)
    [line] = canvas.lines()
    assert sum(width_of(text) for _, text in line) == 12


@given(st.text("ab山\u0301 "), st.integers(2, 20))
def test_wrapping_and_clipping_count_columns(text, width):
    lines = wrap(text, width)
    assert max(map(width_of, [*lines, clip(text, width)])) <= width
    assert re.findall("[ab山]", "".join(lines)) == re.findall("[ab山]", text)


def test_a_first_column_wider_than_the_page_leaves_room_for_the_second():
    canvas, partners = Canvas(80, 24, Look()), f"{'名' * 20} and {'字' * 20}"
    Reader("Scores", lambda: [("Hand 1", [f"{partners}\tBid 6, took 7 +60"])], tuple, print).draw(canvas.box)
    assert any("Bid 6, took 7 +60" in "".join(text for _, text in line) for line in canvas.lines())
