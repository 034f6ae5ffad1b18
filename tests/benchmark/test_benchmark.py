import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from p2p_spades.engine import card, cards
from tests.benchmark.blunders import judge
from tests.bots.helpers import at
from tests.bots.test_complaints import TWO_DIAMONDS
from tests.ui.web.phone import CHROMIUM
from tests.whole_games.last_release import has_last_release


@pytest.mark.long
@pytest.mark.timeout(600)
@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")
def test_the_benchmark_prints_every_figure():
    command = [sys.executable, "-m", "tests.benchmark", "--quick"]
    with tempfile.TemporaryDirectory() as folder:  # pytest's own has too long a path for Chromium's socket
        done = subprocess.run(
            command,
            cwd=Path(__file__).parents[2],
            env=os.environ | {"TMPDIR": folder},
            capture_output=True,
            encoding="utf-8",
        )
    assert done.returncode == 0, done.stderr
    figures = 24 + 4 * bool(CHROMIUM) + 3 * has_last_release()
    assert [done.stdout.count(f"\n  {line} ") for line in ("measured", "baseline", "target")] == [figures] * 3


@pytest.mark.long
def test_the_hunt_knows_a_rescued_nil_for_a_blunder_and_the_duck_for_none():
    position = at(TWO_DIAMONDS, (0, 4, 4, 3), "KD 5D 8D")
    rescue, duck = judge(position, cards("AD 3D"))
    assert (rescue.kind, rescue.better, duck) == ("rescuing a nil", card("3D"), None)
