import pytest

from p2p_spades.ui.web import program


@pytest.mark.parametrize(
    ("system", "variable", "opens"),
    [
        ("linux", "TERM", False),
        ("linux", "DISPLAY", True),
        ("linux", "BROWSER", True),
        ("darwin", "TERM", True),
    ],
)
def test_no_text_browser_is_started_over_the_terminal(monkeypatch, system, variable, opens):
    with monkeypatch.context() as patch:
        patch.setattr(program.os, "environ", {variable: "set"})
        patch.setattr(program.sys, "platform", system)
        assert program.can_open_a_window() is opens
