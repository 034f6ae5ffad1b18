"""Earlier releases, taken from this repository's history, for this interpreter to run beside today's code."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.whole_games.player import environment

COMMITS = {1: "70cb46e", 2: "d5572d3"}  # by the newest edition of each
COMMIT = COMMITS[max(COMMITS)]
REPOSITORY = Path(__file__).parents[2]
GIT = ("git", "-C", REPOSITORY)


def has_last_release():
    """A download or a shallow clone has not."""
    asking = [*GIT, "cat-file", "-e", COMMIT]
    return bool(shutil.which("git")) and not subprocess.run(asking, capture_output=True).returncode


def unpack_last_release(folder, commit=COMMIT):
    """Returns the folder, or skips the test."""
    if not has_last_release():
        pytest.skip(f"the last release comes from git history, and commit {COMMIT} cannot be read here")
    archive = folder / "release.zip"
    subprocess.run([*GIT, "archive", "--output", archive, commit, "p2p_spades"], check=True)
    shutil.unpack_archive(archive, folder)

    # If today's package were found first, every test of the two together would pass and prove nothing.
    where = [sys.executable, "-c", "import p2p_spades; print(p2p_spades.__file__)"]
    found = subprocess.check_output(where, env=environment(folder, folder), encoding="utf-8")
    assert Path(found.strip()).is_relative_to(folder)
    return folder
