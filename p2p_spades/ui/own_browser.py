"""This computer's own browser."""

import os
import sys
import webbrowser


def open_in_a_browser(url: str) -> None:
    """Some browsers do not return."""
    if sys.platform == "linux" and getattr(sys, "frozen", False):
        # It must load the system's libraries, not those that the one file has unpacked.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    if can_open_a_window():
        webbrowser.open(url)


def can_open_a_window() -> bool:
    """With no display, `webbrowser` would start lynx or w3m over the terminal."""
    named = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    return named or sys.platform in ("win32", "darwin")
