"""What holds under every accepted combination of rules, in games of random legal moves."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_spades.bots.history import moves_so_far
from p2p_spades.engine import Blind, Call, Card, Game, IllegalMove, Impossible, Phase, Pick, Position
from tests.engine.helpers import after, any_rules, deal, random_hand
from tests.sizes import brief_and_long

randoms = st.integers().map(Random)
EVERY_MOVE = [*map(Card.from_number, range(54)), *range(19), *Blind, *Call, *Pick]


def under_any_rules(examples):
    """The default run tries a fifth of them."""

    def as_test(check):
        @brief_and_long("count", examples // 5, examples)
        def test(count):
            settings(max_examples=count)(given(any_rules(), randoms)(check))()

        return test

    return as_test


def some_game(rules, random):
    scores = [random.randrange(-90, 90) for _ in rules.sides]
    return Game.start(rules, random.randrange(rules.players), scores=scores)


@under_any_rules(examples=300)
def test_there_is_always_a_legal_move_and_the_game_ends(rules, random):
    game = some_game(rules, random)
    while True:
        *open_positions, last = random_hand(game, random)
        assert all(position.legal for position in open_positions)
        hand, sheet = last.game.hand, last.game.sheet()
        if hand.thrown_in:
            game = last.game.next_hand()
            assert (game.number, game.scores) == (last.game.number, last.game.scores)
            continue
        assert len(set(hand.plays) & set(rules.cards)) == rules.players * rules.books
        assert [card for book in hand.finished for card in book.cards] == list(hand.plays)
        assert list(sheet.books) == [
            [book.winner for book in hand.finished].count(seat) for seat in rules.seats
        ]
        assert all(
            0 <= bags < (rules.bag_limit or (999 if rules.tie == "bags" else 1)) for bags in sheet.bags
        )
        assert hand.bids_itself or all(
            sum(hand.bids[seat] for seat in side) >= rules.min_team_bid for side in rules.sides
        )
        if sheet.outcome:
            break
        game = last.game.next_hand()
    assert game.number <= rules.hands or rules.tie != "draw"
    assert sheet.outcome.winners in ((), *rules.sides)


@under_any_rules(examples=25)
def test_check_accepts_exactly_the_legal_moves(rules, random):
    for position in random_hand(some_game(rules, random), random):
        accepted = set()
        for move in (*EVERY_MOVE, *position.legal):
            with suppress(IllegalMove):
                position.check(move)
                accepted.add(move)
        assert accepted == set(position.legal)


@under_any_rules(examples=60)
def test_every_real_position_is_accepted_from_json_and_unchanged_by_it(rules, random):
    for position in random_hand(some_game(rules, random), random):
        if Call.LACK not in position.legal:  # nobody is asked for that
            assert Position.from_json(json.loads(json.dumps(position.to_json()))) == position
        history = [move for _, move in moves_so_far(position.game)]
        assert after(position.game.redealt(), *history) == position.game


@under_any_rules(examples=150)
def test_a_finished_hand_is_refused_exactly_when_somebody_cheated(rules, random):
    # A hand's cards before an exchange, or when it was thrown in, are never shown.
    rules = replace(rules, nil_pass=0, blind_nil_pass=0, misdeal="none", min_table_bid=0)
    game, dealt, cheated = some_game(rules, random), deal(rules, random), False
    while game.hand.phase is not Phase.DONE:
        position = dealt.position(game)
        move = random.choice(position.legal)
        if random.random() < 0.03:
            with suppress(IllegalMove):
                game.requirement(other := random.choice([*position.cards, *range(14)]))
                move, cheated = other, cheated or other not in position.legal
        game = dealt.make(game, move)
    try:
        Position.from_json(Position(game).to_json())
    except Impossible:
        assert cheated
    else:
        assert not cheated
