"""A later edition changes nothing of an earlier one."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import p2p_spades
from p2p_spades.engine import BASIC
from p2p_spades.protocol.codec import encode
from p2p_spades.protocol.edition import EDITIONS, NEWEST
from p2p_spades.protocol.entries import read_body
from p2p_spades.protocol.record import write_record
from tests.protocol.vectors import PROTOCOL, entries_of, listed, record_of

NEXT = NEWEST.number + 1
# All that a developer writes to bring in an edition, with a rule and a kind of entry.
DECLARATIONS = [
    ("engine/options.py", r"NEWEST_EDITION = \d+", f"NEWEST_EDITION = {NEXT}"),
    (
        "engine/rules.py",
        r"(?=    # fmt: on)",
        f'    kitty: bool = _option(Topic.PLAY, Switch, "A kitty", False, True, edition={NEXT})\n',
    ),
    (
        "protocol/payloads.py",
        r"(?=\nPayload = )",
        "\n@dataclass(frozen=True)\nclass Wink:\n    at: Seat\n",
    ),
    ("protocol/payloads.py", r"(?=    1: \{)", f'    {NEXT}: {{"wink": Wink}},\n'),
    ("protocol/referee/__init__.py", r"(?<=_IN_PLACE_OF_ANY_STEP = \()", "payloads.Wink,"),
    (
        "protocol/referee/__init__.py",
        r"(?<=    match payload:\n)",
        "        case payloads.Wink():\n            return Ruling(state)\n",
    ),
]


@pytest.mark.parametrize("game", listed("games"))
def test_a_frozen_game_is_written_again_byte_for_byte(game):
    for entry in entries_of(game):
        body = read_body(entry.body)
        payload = EDITIONS[body.version].read_payload(body.kind, body.payload)
        assert encode(payload) == encode(body.payload)
    assert write_record(entries_of(game), None)[:20] == record_of(game)[:20]


def test_edition_1_has_the_rules_of_its_frozen_charters_and_no_other():
    frozen = read_body(entries_of("plain")[0].body).payload["terms"]["rules"]
    assert frozen.keys() == EDITIONS[1].rule_keys == BASIC.to_json().keys()


@pytest.mark.long
def test_all_that_holds_in_a_copy_of_the_program_that_declares_another_edition(tmp_path):
    package = shutil.copytree(Path(p2p_spades.__file__).parent, tmp_path / "p2p_spades")
    for name, place, declaration in DECLARATIONS:
        source, found = re.subn(place, declaration, (package / name).read_text("utf-8"))
        assert found == 1, (name, place)
        (package / name).write_text(source, "utf-8")
    here = Path(__file__).parent
    tests = [here / "made_up_edition.py", here / "test_editions.py", here / "test_vectors.py"]
    # Importing the copy first keeps pytest from finding the real package beside the tests.
    main = "import p2p_spades, pytest; raise SystemExit(pytest.main())"
    run = subprocess.run(
        [sys.executable, "-c", main, *tests, "-n0", "-q", "-p", "no:cacheprovider", "-m", "not long"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(PROTOCOL.parent)},
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
