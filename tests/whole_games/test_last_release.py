"""Whoever has an earlier release is told to upgrade, and an upgrade loses no game."""

import pytest

from p2p_spades.engine.options import NEWEST_EDITION
from p2p_spades.protocol.upgrading import ADVICE
from tests.whole_games.party import at_card, cards_played
from tests.whole_games.player import run

pytestmark = pytest.mark.long


def left_unfinished(party, folder, *rules, people=2):
    """By players who all had that release, and all have this one from now on."""
    party.releases = dict.fromkeys(("Ann", "Bob", "Cy"), folder)
    players = party.seat(*rules, "--hands", 1, people=people)
    party.play_until(at_card(22))
    for player in players:
        player.kill()
    party.releases = {}
    return players


def must_upgrade(player):
    name = player.name
    return f"{name} has an older p2p-spades. To play together, {name} must upgrade, then resume."


@pytest.mark.parametrize(("older", "who"), [("Eve", "you"), ("Ann", "its host")])
def test_whoever_comes_to_a_table_of_another_release_is_told_who_must_upgrade(party, release, older, who):
    party.releases[older] = release[1]
    ann = party.arrive("host", "--open", "--bots", 2, "--hands", 1)

    def is_told(*arguments):
        eve = party.start("Eve", 2, *arguments)
        return eve.exits() == 1 and f"{who} must upgrade" in eve.errors

    assert is_told("join", party.address)
    assert is_told("join", ann.name)
    party.releases["Bob"] = party.releases.get("Ann")
    party.arrive("join", party.address)
    assert ann.sees("seated").get("edition", 1) == (release[0] if older == "Ann" else NEWEST_EDITION)
    assert is_told("watch", party.address)


def test_whoever_resumes_without_upgrading_is_told_to_and_can_then_finish(party, release):
    edition, folder = release
    ann, bob, cy = left_unfinished(party, folder, people=3)
    party.releases["Bob"] = folder
    ann, bob, cy = (party.restart(player) for player in (ann, bob, cy))
    for player in (ann, cy):
        bob.sees("said", name=player.name, text=ADVICE)
        player.sees("notice", text=must_upgrade(bob))
        player.misses(1)
    assert len(bob.saw("said")) == 2

    party.releases["Eve"] = folder
    eve = party.start("Eve", 2, "watch", party.address)
    assert (eve.exits(), "you must upgrade" in eve.errors) == (1, True)

    bob.kill()
    party.releases = {}
    assert party.restart(bob).sees("seated")["edition"] == edition
    party.finish()


def test_and_so_is_whoever_stays_at_the_table_while_the_other_upgrades(party, release):
    party.releases = dict.fromkeys(("Ann", "Bob"), release[1])
    ann, bob = party.seat(people=2)
    party.play_until(at_card(5))
    ann.kill()
    party.releases = {}
    party.restart(ann).sees("notice", text=must_upgrade(bob))
    bob.sees("said", name=ann.name, text=ADVICE)


def test_and_so_is_whoever_resumes_a_game_that_has_been_carried_on(party, release):
    ann, bob = left_unfinished(party, release[1])
    ann = party.restart(ann, "host", "--continue", 1, "--bots", 3, "--open")
    assert ann.sees("seated")["edition"] == NEWEST_EDITION
    party.releases["Bob"] = release[1]
    party.restart(bob).sees("said", name=ann.name, text=ADVICE)


def test_what_a_release_saved_opens_after_an_upgrade(party, release):
    edition, folder = release
    ann, bob = left_unfinished(
        party, folder, "--rules", "standard", "--set", "deck=deuces", "--save-rules", "family"
    )
    record = party.folder / "unfinished.spades"
    exported = run(ann.home, "export", "--format", "record", "--output", record, release=folder)
    assert exported.returncode == 0, exported.stderr

    verdict = party.verdict_on(record.read_bytes())
    assert (verdict["valid"], verdict["finished"]) == (True, False)
    assert verdict["head"] == party.verdict_on(record.read_bytes(), folder)["head"]

    resumed = [party.restart(player, named=False) for player in (ann, bob)]
    if edition == 1:
        resumed[0].sees("seated")
        resumed[0].send(take_back=True)
        assert "no take-backs" in resumed[0].sees("refused")["reason"]
    party.finish()
    assert [cards_played(resumed[0], seat) for seat in (0, 1)] == [sorted(ann.cards), sorted(bob.cards)]

    seated = party.start(ann.name, 0, "solo", "--rules", "family", named=False).sees("seated")
    assert seated["names"][0] == ann.name
    assert ann.sees("seated")["rules"].items() <= seated["rules"].items()
