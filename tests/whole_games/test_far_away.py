"""A relative in another city, through a tunnel that takes 150 ms each way."""

import re

import pytest

from tests.whole_games.pages import play_until
from tests.whole_games.party import AUTO
from tests.whole_games.sofa import sofa

pytestmark = pytest.mark.long


def test_a_browser_and_a_computer_far_away_come_by_what_the_host_is_shown(lan_party):
    hosts = lan_party.hosts
    hosts.move_away(1)
    tunnel, _ = hosts.dig_a_tunnel(0, 1, delay_s=0.15)
    ann = lan_party.arrive("host", "--open", "--bots", 1, "--hands", 1, ui="web")
    own_link = ann.waits_for(lambda: re.search(r"http://\S+", str(ann.events).replace("'", " ")), "a link")[0]

    with sofa(lan_party, machine=1) as away:  # one Chromium has to serve the host too
        host = away.open_page(own_link.replace("127.0.0.1", tunnel), "laptop")
        host.press("Menu", "Invite somebody far away")
        host.sees("With the game on their own computer")
        shown = host.page.get_by_role("dialog").inner_text()
        link, address = re.search(r"http://\S+/#\S+", shown)[0], re.search(r"join (\S+)", shown)[1]
        assert (link.startswith(f"http://{tunnel}:"), address.partition(":")[0]) == (True, tunnel)

        bob = lan_party.arrive("join", address, *AUTO)
        gran = away.open_page(link)
        gran.sit_down("Gran")
        gran.sees("'s table")
        gran.sees("Ready to play")
        gran.press("Agree")

        def move():
            due = [page for page in (host, gran) if page.playable.count()]
            for page in due:
                page.play_anything()
            return bool(due)

        play_until(lambda: len(bob.saw("play")) >= 12, move)
        assert "Gran" in bob.sees("seated")["names"]
