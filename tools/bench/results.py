"""What the races of bench/support/race.hpp record."""

from __future__ import annotations

import bisect
import json
import re
from dataclasses import dataclass
from pathlib import Path

from tools.dev.system import run

# The out-of-line functions of the field kernels that multiply, square and reduce.
MULTIPLICATION = re.compile(r"multiply|product|reduce|columns|^square$")


@dataclass(frozen=True)
class Entry:
    """One contender. The first of each race is the peer, with speed 1."""

    race: str
    name: str
    seconds: float
    speed: float
    published: float
    multiplication_share: float | None


def duration(seconds: float) -> str:
    """Three digits and a unit."""
    units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)]
    unit, size = next((pair for pair in units if seconds >= 0.9995 * pair[1]), units[-1])
    return f"{seconds / size:.3g} {unit}"


def plain_name(symbol: str) -> str:
    """The last identifier of a demangled function, without templates and parameters."""
    count = 1
    while count:
        symbol, count = re.subn(r"<[^<>]*>|\([^()]*\)|\[[^][]*\]", "", symbol)
    return symbol.replace(" const", "").strip().split("::")[-1]


def multiplication_share(program: Path, samples: list[int]) -> float:
    """The fraction of a profile's samples that fell in multiplication kernels."""
    listing = run("nm", "-nSC", "--defined-only", program, quiet=True)
    functions = re.findall(r"^(\w+) (\w+) [tTwW] (.*)", listing, re.MULTILINE)
    starts = [int(start, 16) for start, _, _ in functions]
    inside = 0
    for address in samples:
        start, size, name = functions[bisect.bisect(starts, address) - 1]
        if 0 <= address - int(start, 16) < int(size, 16):
            inside += bool(MULTIPLICATION.search(plain_name(name)))
    return inside / len(samples)


def read_log(log: Path, program: Path) -> list[Entry]:
    """The entries that `program` wrote to `log`."""
    entries = []
    for record in map(json.loads, log.read_text().splitlines()):
        samples = record.pop("profile")
        share = multiplication_share(program, samples) if samples else None
        entries.append(Entry(**record, multiplication_share=share))
    return entries
