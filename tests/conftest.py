import gc
import os
from functools import lru_cache

import pytest
from hypothesis import HealthCheck, settings
from nacl import bindings as sodium

# Set before any test runs, so that no test and no process that it starts announces itself on a real network.
os.environ["P2P_SPADES_BIND"] = "127.0.0.1"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # no test keeps this computer awake
# The tests start hundreds of processes, and each would otherwise compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# The peers of one test each check the same proofs and signatures, and tests with one seed deal alike.
for name in (
    "scalarmult_ed25519_noclamp",
    "scalarmult_ed25519_base_noclamp",
    "core_ed25519_add",
    "sign_open",
):
    setattr(sodium, f"crypto_{name}", lru_cache(maxsize=2**18)(getattr(sodium, f"crypto_{name}")))


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, as some tests wait for timers. The long ones keep every core busy."""
    return (yield) + (config.option.markexpr == "not long")


def pytest_collection_finish():
    """As the program does, or each long collection would go over every test again."""
    gc.set_threshold(10_000, 30)
    gc.freeze()


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("P2P_SPADES_HOME", str(tmp_path / "home"))
