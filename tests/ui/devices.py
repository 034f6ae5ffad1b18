"""What the command line would give a front end."""

from p2p_spades.app.household.household import Household
from p2p_spades.app.launcher import LendingLauncher
from p2p_spades.app.settings import Preferences
from p2p_spades.app.visit import Visit
from p2p_spades.store import Home
from p2p_spades.ui.web import serve


def launcher_for(home, name="Ann", **options):
    return LendingLauncher(home, name, household=Household(home, serve), **{"bind": "127.0.0.1"} | options)


def visit_to(session, device, pace_s=0):
    return Visit(session, Preferences(Home.default(), device, pace_s))
