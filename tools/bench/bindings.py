"""`./dev bench bindings`: parsing a CTIDH-1024 key and deriving, from Python and from Go.

Each contender is a process of bench/bindings/. It reads a line with a number of callers and the
times at which requests arrive, and writes a line with the times at which they were answered.
"""

from __future__ import annotations

import os
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from statistics import median, quantiles

from tools.dev import peers
from tools.dev.build import machine
from tools.dev.installation import GO_MODULE, Installation, go_program, installation, python_package
from tools.dev.system import ROOT, DevError

SOURCES = ROOT / "bench/bindings"
CALLERS = 48


class Contender:
    def __init__(self, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
        pipe, whole = subprocess.PIPE, {**os.environ, **(env or {})}
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=whole)
        self.serve(1, [0])

    def serve(self, callers: int, arrivals: Sequence[float]) -> list[float]:
        assert self.process.stdin and self.process.stdout
        print(callers, *(f"{time:.6f}" for time in arrivals), file=self.process.stdin, flush=True)
        if not (answers := self.process.stdout.readline().split()):
            raise DevError(f"{self.process.args!r} has ended")
        return list(map(float, answers))

    def seconds_each(self, callers: int, count: int) -> float:
        return max(self.serve(callers, [0] * count)) / count

    def resident_kib(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s+(\d+)", status)[0])


def race(
    contenders: Mapping[str, Contender], callers: int, count: int, rounds: int
) -> dict[str, float]:
    """Prints each one's time beside the first's in the same round, and gives the medians."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            # highctidh has no lanes to fill, so a few requests tell its rate.
            size = min(callers, 2 * (os.cpu_count() or 1)) if "highctidh" in name else count
            times[name].append(contender.seconds_each(callers, size))
    print(f"\n{callers} callers: ms a request, and time over C++")
    for name, own in times.items():
        ratio = median(a / b for a, b in zip(own, times["C++"]))
        print(f"  {name:30} {1e3 * median(own):8.1f} {ratio:6.2f}")
    return {name: median(own) for name, own in times.items()}


def print_latencies(name: str, contender: Contender, seconds_each: float) -> None:
    for load in (0.1, 0.5, 0.9):
        gaps = random.Random(1)
        arrivals = list(
            accumulate(gaps.expovariate(load / seconds_each) for _ in range(int(75 + 250 * load)))
        )
        waits = [1e3 * (b - a) for a, b in zip(arrivals, contender.serve(CALLERS, arrivals))]
        last = quantiles(waits, n=100, method="inclusive")[-1]
        print(
            f"  {name} at {load:.0%}: median {median(waits):.0f} ms, 99th percentile {last:.0f} ms"
        )


def in_go(installed: Installation, name: str, module: Path, number: int) -> Contender:
    code = (SOURCES / "serve.go").read_text().replace("ctidh1024", f"ctidh{number}")
    return Contender(go_program(installed, name, code, module), env=installed.env)


def in_python(path: Path, module: str, number: int) -> Contender:
    script = SOURCES / "serve.py"
    return Contender(sys.executable, script, module, str(number), env={"PYTHONPATH": str(path)})


def print_memory(name: str, contender: Contender) -> None:
    sizes = []
    for _ in range(10):
        contender.seconds_each(CALLERS, 1000)
        sizes.append(contender.resident_kib())
    print(f"{name}, KiB after each 1,000 requests:", *sizes)


def measure(words: Sequence[str]) -> None:
    """`memory` serves 10,000 requests of CTIDH-511 instead."""
    build = machine("native")
    module = next(t for t in build.introspect("targets") if t["name"].startswith("_native"))
    extension = Path(module["filename"][0])
    build.compile("c-interface", str(extension.relative_to(build.path)))
    with installation(build.path) as installed:
        site = python_package(extension, installed.root / "site")
        number = 511 if "memory" in words else 1024
        ours = {
            "Python": in_python(site, "isosimd.highctidh", number),
            "Go": in_go(installed, "ours", ROOT / "bindings/go", number),
        }
        if "memory" in words:
            for name, contender in ours.items():
                print_memory(name, contender)
            return

        their_go = installed.root / "highctidh"
        shutil.copytree(peers.highctidh_source(), their_go / "src")
        (their_go / "go.mod").write_text(f"module {GO_MODULE}\n\ngo 1.19\n")
        everyone = {
            "C++": Contender(build.program("bench/serve")),
            **ours,
            "highctidh, assembly, Python": in_python(peers.highctidh(), "highctidh", number),
            "highctidh, default, Python": in_python(peers.highctidh(True), "highctidh", number),
            "highctidh, default, Go": in_go(installed, "theirs", their_go, number),
        }
        race(everyone, 1, 8, 15)
        best = race(everyone, CALLERS, 2 * CALLERS, 3)
        print("\nLatency, at a share of that rate")
        for name, contender in ours.items():
            print_latencies(name, contender, best[name])
