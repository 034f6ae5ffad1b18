"""Each deck, each kind of bidding, blind nil and cutthroat, over the network and through `verify`."""

import pytest


def house_rules(**keys):
    return ["--rules", "standard", "--hands", 1, *(f"--set={key}={value}" for key, value in keys.items())]


def cards_seen(player):
    return {play["card"] for play in player.saw("play")}


def bids_seen(player):
    """By seat, in the latest hand."""
    return dict(sorted((bid["seat"], bid["bid"]) for bid in player.saw("bid")[-4:]))


@pytest.mark.long
def test_jokers_count_as_spades_in_a_mirror_bid(party):
    ann, bob = party.seat(*house_rules(deck="jokers", bidding="mirror"), people=2)
    party.finish()
    assert cards_seen(ann) & {"BJ", "LJ", "2C", "2H"} == {"BJ", "LJ"}
    for seat, bid in bids_seen(bob).items():
        assert bid == sum(play["card"][1] in "SJ" for play in ann.saw("play", seat=seat))


@pytest.mark.long
def test_suicide_with_deuces_high(party):
    ann, _ = party.seat(*house_rules(deck="deuces", bidding="suicide"), people=2)
    party.finish()
    assert cards_seen(ann) >= {"BJ", "LJ", "2D", "2S"}
    bids = bids_seen(ann)
    for seat in (0, 1):
        low, high = sorted([bids[seat], bids[seat + 2]])
        assert (low, high >= 4) == (0, True)


@pytest.mark.long
def test_cutthroat_whiz_with_a_blind_nil_that_is_bid_before_the_cards_are_seen(party):
    rules = house_rules(teams="cutthroat", bidding="whiz", blind_nil=200, blind_behind=0)
    ann, bob = party.seat(*rules, people=2)
    ann.choose = lambda turn: "blind" if "blind" in turn["legal"] else turn["legal"][0]
    bob.choose = lambda turn: "look" if "look" in turn["legal"] else turn["legal"][-1]
    over = party.finish()
    (question,) = ann.saw("turn", legal=["blind", "look"])
    assert "cards" not in question["position"]
    assert ann.events.index(ann.sees("blind", seat=0, answer="blind")) < ann.events.index(ann.sees("dealt"))
    books = bob.sees("score")["books"]
    assert len(over["scores"]) == 4
    assert over["scores"][0] == (200 if books[0] == 0 else -200 + books[0] - 100 * (books[0] >= 10))
    assert bob.sees("bid", seat=1)["bid"] == sum(card[1] == "S" for card in bob.cards)


@pytest.mark.long
def test_a_program_that_never_answers_is_played_for_a_move_at_a_time(party):
    ann = party.arrive("host", "--open", "--bots", 3, "--turn-seconds", 1, "--minutes", 30)
    assert ann.sees("game_clock")["minutes"] == 30
    ann.sees("turn_clock", seat=0, seconds=0)
    ann.sees("bid", seat=0)
    ann.sees("play", seat=0)
    assert len(ann.saw("turn")) >= 2
