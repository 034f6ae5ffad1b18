"""Moves bytes between peers, in one program or on a home network, and finds the tables there.

Nothing here knows what the bytes mean. Messages may be lost, repeated or reordered, and the layer above
repairs that, so any queue may drop and any doubtful connection may be replaced. Everything needs a selector
event loop. protocol/transport.md is the specification.
"""

from p2p_spades.net.address import DISCOVERY_PORT, PORTS, Address
from p2p_spades.net.beacon import Announcement, Sighting
from p2p_spades.net.doctor import PERMISSION_NOTICE, Diagnosis, diagnose, likeliest_cure
from p2p_spades.net.finder import Finder, ask, one_a_table, resolve
from p2p_spades.net.inbox import Linked, Received
from p2p_spades.net.outside import NoOutside
from p2p_spades.net.plug import Plug
from p2p_spades.net.switchboard import Switchboard
from p2p_spades.net.wire import MAX_MESSAGE, MAX_STRANGER_MESSAGE

__all__ = [
    "DISCOVERY_PORT",
    "MAX_MESSAGE",
    "MAX_STRANGER_MESSAGE",
    "PERMISSION_NOTICE",
    "PORTS",
    "Address",
    "Announcement",
    "Diagnosis",
    "Finder",
    "Linked",
    "NoOutside",
    "Plug",
    "Received",
    "Sighting",
    "Switchboard",
    "ask",
    "diagnose",
    "likeliest_cure",
    "one_a_table",
    "resolve",
]
