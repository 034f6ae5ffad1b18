import os

import pytest
from hypothesis import HealthCheck, settings

# Set before any test runs, so that no test and no process that it starts announces itself on a real network.
os.environ["P2P_SPADES_BIND"] = "127.0.0.1"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # no test keeps this computer awake
# The tests start hundreds of processes, and each would otherwise compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("P2P_SPADES_HOME", str(tmp_path / "home"))
