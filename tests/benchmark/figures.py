"""What a part of the benchmark is given, and what it gives back."""

import statistics
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    folder: Path
    hands: int = 10
    long_hands: int = 100
    repeats: int = 7
    watch_s: float = 15
    tables: int = 20
    deals: int = 200
    few_deals: int = 48
    rounds: int = 24
    choices: int = 2000
    seed: int = 4001
    saved_games: tuple[int, int] = (500, 5000)


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    baseline: str
    target: str
    met: bool

    def __str__(self):
        target = f"{self.target}: {'met' if self.met else 'MISSED'}"
        return f"{self.name}\n  measured  {self.measured}\n  baseline  {self.baseline}\n  target    {target}"


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{1000 * seconds:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"


def margin(result, deals):
    return f"{result.mean:+.1f} points a hand ({result.low:+.1f} to {result.high:+.1f}), {deals} deals"


def spread(samples):
    if len(samples) == 1:
        return duration(samples[0])
    return f"median {duration(statistics.median(samples))}, worst {duration(max(samples))}, of {len(samples)}"
