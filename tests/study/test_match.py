import shlex
import subprocess
import sys

import pytest

from p2p_spades.engine import BASIC, STANDARD
from p2p_spades.errors import Trouble
from p2p_spades.study.match import match, mean_interval, share_interval
from tests.engine.helpers import house

STEADY = """
import sys
from p2p_spades.study.advise import advise
advise(sys.stdin, lambda line: print(line, flush=True), "steady")
"""


@pytest.fixture
def program(tmp_path):
    def command(source):
        (script := tmp_path / "my bot.py").write_text(source)
        return (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(
            [sys.executable, str(script)]
        )

    return command


@pytest.mark.parametrize("rules", [STANDARD, house("standard", teams="cutthroat")])
def test_swapping_seats_cancels_the_luck_of_the_deal(rules):
    assert match("steady", "steady", rules, 5, workers=1)[:3] == (0, 0, 0)


def test_the_result_is_the_first_contenders():
    result = match("steady", "random", STANDARD, 20, workers=1)
    assert 0 < result.low < result.mean < result.high
    assert match("random", "steady", STANDARD, 20, workers=1).mean == -result.mean
    assert set(result.habits[1].bids) == {3}
    assert len(result.habits[1].bids) == 20 * 4


def test_a_seed_gives_the_same_result_on_any_number_of_workers_and_another_seed_does_not():
    steps = []
    shared = match("steady", "easy", BASIC, 6, seed=7, workers=2, progress=lambda *step: steps.append(step))
    assert shared[:3] == match("steady", "easy", BASIC, 6, seed=7, workers=1)[:3]
    assert shared[:3] != match("steady", "easy", BASIC, 6, seed=8, workers=1)[:3]
    assert steps == [(done, 6) for done in range(1, 7)]


def test_whole_games_give_the_share_won():
    result = match("steady", "random", house("standard", target=300), 4, whole_games=True, workers=1)
    assert 0 < result.low < 0.75 <= result.mean <= result.high <= 1
    assert match("easy", "easy", house(hands=1), 2, whole_games=True, workers=1).mean == 0.5


@pytest.mark.parametrize("workers", [1, 2])
def test_an_outside_program_plays_as_the_level_that_it_runs(program, workers):
    outside = match(program(STEADY), "easy", STANDARD, 2, workers=workers)
    assert outside[:3] == match("steady", "easy", STANDARD, 2, workers=1)[:3]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("raise SystemExit('no brain found')", "ended with status 1.*no brain found"),
        ("input(); print('hello')", "answered 'hello'"),
        ("input(); print('[4]')", r"answered '\[4\]'"),
        ("""input(); print('{"error": "lost"}')""", "answered.*lost"),
        ("""input(); print('{"choice": "AS"}')""", "not allowed. It is time to bid"),
        ("""input(); print('{"choice": 18}')""", "not allowed. Not a move"),
        ("import sys; input(); sys.stdout.buffer.write(b'\\xff' * 1_000_000)", "answered '.{200}'"),
    ],
)
def test_an_outside_program_that_misbehaves_is_named_with_the_position(program, source, complaint):
    with pytest.raises(Trouble, match=f"(?s)my bot.py.*{complaint}.*The position was"):
        match("steady", program(source), BASIC, 2, workers=1)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.long
def test_an_outside_program_that_falls_silent_is_given_up_on(program, workers):
    with pytest.raises(Trouble, match=r"no answer in 0\.2 s"):
        match(program("import time; time.sleep(600)"), "steady", BASIC, 50, workers=workers, patience_s=0.2)


@pytest.mark.parametrize("name", ["expret", "", "'unclosed"])
def test_a_name_that_is_neither_a_level_nor_a_program_is_refused(name):
    with pytest.raises(Trouble, match=r"not a bot \(easy, steady, expert, random\)"):
        match(name, "steady", BASIC, 2, workers=1)


def test_one_deal_is_too_few():
    with pytest.raises(Trouble, match="at least 2"):
        match("steady", "easy", BASIC, 1)


def test_the_intervals_agree_with_the_tables():
    assert mean_interval([1, 3]) == pytest.approx((2 - 12.706, 2 + 12.706))
    assert mean_interval(range(11)) == pytest.approx((5 - 2.228, 5 + 2.228), abs=0.005)
    assert share_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=0.0001)
    assert share_interval(1, 10) == pytest.approx((0.7225, 1), abs=0.0001)


@pytest.mark.long
def test_each_level_beats_the_one_below():
    assert match("easy", "random", STANDARD, 60, workers=1).low > 0
    assert match("steady", "easy", STANDARD, 60, workers=1).low > 0


def run_match(*arguments):
    command = [sys.executable, "-m", "p2p_spades", "match", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_prints_the_margin_and_its_interval():
    result = match("steady", "random", STANDARD, 4, seed=3, workers=1)
    done = run_match(
        "steady", "random", "--rules", "standard", "--deals", "4", "--seed", "3", "--workers", "2"
    )
    assert (done.returncode, done.stderr) == (0, "")
    margin = f"{result.mean:+.1f} points a hand (95% interval {result.low:+.1f} to {result.high:+.1f})"
    assert done.stdout.splitlines()[1] == f"steady gained {margin}, with a bag counted as -9."


def test_the_command_counts_games():
    done = run_match("easy", "easy", "--games", "2", "--hands", "1", "--workers", "1")
    assert "easy won 50.0% of the games" in done.stdout
