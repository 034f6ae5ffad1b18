"""A dear test runs briefly by default, and at its full size among the `long` cases."""

import pytest


def brief_and_long(name, brief, long):
    return pytest.mark.parametrize(name, [brief, pytest.param(long, marks=pytest.mark.long)])


def sampled(name, cases, every):
    """One case in `every`, from the first on, runs by default."""
    marked = [
        pytest.param(case, marks=[pytest.mark.long] * bool(at % every)) for at, case in enumerate(cases)
    ]
    return pytest.mark.parametrize(name, marked)
