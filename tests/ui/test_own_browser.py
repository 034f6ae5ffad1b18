import pytest

from p2p_spades.ui import own_browser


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
        patch.setattr(own_browser.os, "environ", {variable: "set"})
        patch.setattr(own_browser.sys, "platform", system)
        assert own_browser.can_open_a_window() is opens
