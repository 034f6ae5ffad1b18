"""Watching, giving a seat away and taking it back, and the tables that follow another."""

import json
import time

import pytest

from tests.whole_games.party import Party, at_card, cards_played, lan_if_possible
from tests.whole_games.player import run

pytestmark = pytest.mark.long


def vote(voters, seat, **to):
    for voter in voters:
        voter.misses(seat)
        voter.send(reseat=seat, **to)


def watch(party):
    watcher = party.arrive("watch", party.address)
    watcher.sees("caught_up")
    return watcher


def test_a_bot_plays_an_absent_players_cards_until_the_player_takes_the_seat_back(tmp_path):
    with lan_if_possible() as hosts, Party(tmp_path, hosts) as party:
        ann, bob, cy, di = party.seat()
        party.play_until(at_card(8))
        cy.kill()
        party.play_on(at_card(24))
        vote([ann, bob, di], 2)
        assert ann.sees("reseated", seat=2, redeal=False)["runners"][2] == ann.name
        party.play_until(at_card(24))
        resumed = party.restart(cy)
        resumed.sees("caught_up")
        ann.sees("seat_asked", seat=2, returning=True)
        party.finish()
    assert resumed.saw("reseated", yours=2)
    assert resumed.saw("turn")
    assert cards_played(bob, 2) == sorted(cy.cards)


def test_a_person_on_another_machine_plays_on_with_the_very_same_cards(lan_party):
    ann, bob, cy, di = lan_party.seat()
    lan_party.play_until(at_card(8))
    ann.kill()
    lan_party.play_on(at_card(24))
    bob.misses(0)
    eve = lan_party.arrive("join", machine=3)
    assert eve.sees("full")["available"] == [0]
    eve.send(ask_for_seat=0)
    knocked = eve.waits_for(lambda: [each for each in (bob, cy, di) if each.saw("knock")], "a knock")
    knocked[0].send(admit="Eve")
    for voter in (bob, cy, di):
        voter.sees("seat_asked", name="Eve", seat=0)
    vote([bob, cy, di], 0, to="Eve")
    eve.sees("reseated", yours=0, redeal=False)
    lan_party.finish()
    assert eve.sees("turn")["position"]["cards"] == [
        card for card in ann.cards if card not in cards_played(ann, 0)
    ]
    assert cards_played(bob, 0) == sorted(ann.cards)


def test_a_seat_given_away_early_in_the_deal_is_dealt_again(lan_party):
    ann, bob, cy, di = lan_party.seat()
    ann.sees("waiting", step="key")
    di.kill()
    vote([ann, bob, cy], 3)
    assert ann.sees("reseated", seat=3)["redeal"]
    lan_party.finish()


def test_a_player_cut_off_and_replaced_comes_back_without_blame(lan_party):
    """Her card, played alone behind the partition, loses to the vote."""
    ann, bob, cy, di = lan_party.seat()
    lan_party.play_until(lambda position: at_card(8)(position) and position["seat"] == 2)
    lan_party.hosts.split([2], [0, 1, 3])
    lan_party.play_on(at_card(24))
    vote([ann, bob, di], 2)
    ann.waits_for(lambda: len(ann.saw("play")) == 24, "the bot to play")
    lan_party.hosts.heal()
    cy.sees("rewound", seat=2)
    cy.sees("reseated", yours=None)
    ann.sees("seat_asked", seat=2, returning=True)
    over = lan_party.finish([ann, bob, di])
    assert cy.sees("over")["head"] == over["head"]
    assert cy.saw("reseated", yours=2)


def test_a_watcher_sees_no_hand_until_a_player_hands_over_a_seat(lan_party):
    _, bob, *_ = lan_party.seat()
    lan_party.play_until(at_card(8))
    eve = watch(lan_party)
    assert eve.seat is None
    assert len(eve.saw("play")) == 8
    assert not eve.saw("dealt")
    bob.sees("watchers", names=["Eve"])
    bob.send(hand_over=1, to="Eve")
    bob.sees("notice", since=eve.started_at)
    lan_party.finish()
    assert bob.sees("reseated", seat=1)["yours"] is None
    assert eve.saw("turn")
    assert cards_played(eve, 1) == sorted(bob.cards)


def test_the_machine_that_runs_a_stand_in_and_a_watcher_are_killed_and_resume(lan_party):
    ann, bob, cy, di = lan_party.seat("--hands", 2)
    lan_party.play_until(at_card(8))
    eve = watch(lan_party)
    cy.kill()
    lan_party.play_on(at_card(24))
    vote([ann, bob, di], 2)
    ann.sees("reseated", seat=2)
    lan_party.play_until(at_card(24))
    for player in (ann, eve):
        player.kill()
        lan_party.restart(player).sees("caught_up")
    lan_party.finish()
    assert sorted(play["card"] for play in bob.saw("play", seat=2)[:13]) == sorted(cy.cards)


def test_a_newcomer_takes_a_bots_seat(lan_party):
    ann, _ = lan_party.seat(people=2)
    lan_party.play_until(at_card(8))
    cy = lan_party.arrive("join", lan_party.address)
    assert cy.sees("full")["available"] == [2, 3]
    cy.send(ask_for_seat=2)
    ann.sees("seat_asked", name="Cy")
    ann.send(hand_over=2, to="Cy")
    lan_party.finish()
    assert cy.saw("reseated", yours=2)


def test_all_four_agree_to_stop(lan_party):
    players = lan_party.seat("--hands", 5)
    lan_party.play_until(at_card(8, hand=2))
    for player in players:
        player.send(stop=True)
    players[0].sees("over")
    over = lan_party.finish()
    assert (over["reason"], over["scores"]) == ("stopped", players[0].sees("score", hand=1)["scores"])


def test_host_continue_goes_on_from_the_last_finished_hand_with_bots(lan_party):
    ann, bob, *_ = players = lan_party.seat("--hands", 2)
    lan_party.play_until(at_card(8, hand=2))
    for player in players:
        player.kill()
    host = lan_party.restart(bob, "host", "--continue", 1, "--bots", 2, "--open")
    assert host.sees("lobby")["continues"]["scores"] == ann.sees("score")["scores"]
    guest = lan_party.restart(ann, "join")
    lan_party.finish()
    assert (guest.seat, host.seat) == (0, 1)
    (score,) = guest.saw("score")
    assert score["hand"] == 2
    assert [a + b for a, b in zip(ann.sees("score")["scores"], score["points"], strict=True)] == score[
        "scores"
    ]
    assert host.sees("dealt")["dealer"] == ann.sees("dealt", hand=2)["dealer"]
    for player in (host, guest):
        assert "no unfinished game" in run(player.home, "resume", "--ui", "json").stderr


def test_two_who_are_left_carry_on_at_a_new_table(lan_party):
    ann, bob, cy, di = lan_party.seat("--hands", 2)
    lan_party.play_until(at_card(8, hand=2))
    left_at = ann.kill()
    di.kill()
    bob.sees("no_quorum", holds=True)
    bob.send(carry_on=True)
    cy.sees("invited", name="Bob")
    cy.send(carry_on=True)
    bob.sees("lobby", since=left_at, missing=[])
    bob.send(start=True)
    for player in (bob, cy):
        player.sees("seated", since=left_at)
    lan_party.finish()
    assert [score["hand"] for score in cy.saw("score")] == [1, 2]


def test_a_rematch_keeps_the_seats(lan_party):
    """In `--ui plain`, as `--ui json` ends with its game."""
    ann = lan_party.arrive("host", "--open", "--bots", 2, "--hands", 1, ui="plain")
    bob = lan_party.arrive("join", ui="plain")

    def play_a_game(since):
        bob.reads("Agree?", since)
        bob.type("yes")
        signed = {player: player.reads("the game begins", since) for player in (ann, bob)}
        for player in signed:
            player.type("auto on")
        for player, line in signed.items():
            player.reads("Type rematch", line["at"])

    play_a_game(since=0)
    again = time.perf_counter()
    ann.type("rematch")
    bob.reads("To go there, type rematch", again)
    bob.type("rematch")
    bob.reads("This is Ann's table", again)
    ann.type("start")
    play_a_game(since=again)
    for player in (ann, bob):
        player.type("quit")
    assert [(player.exits(), player.errors) for player in (ann, bob)] == [(0, "")] * 2

    records = [
        [path.read_bytes() for path in sorted(each.home.glob("games/*/*.spades"))] for each in (ann, bob)
    ]
    assert records[0] == records[1]
    first, second = map(lan_party.verdict_on, records[0])
    assert (first["finished"], second["finished"]) == (True, True)
    assert first["head"] != second["head"]
    seats = [json.loads(run(bob.home, "export", game, "--json").stdout)["seats"] for game in (1, 2)]
    assert seats[0] == seats[1]
