"""`./dev bench report`: every benchmark and race, as tables and a chart."""

from __future__ import annotations

import json
import os
import platform
from collections.abc import Iterable, Sequence
from pathlib import Path

from tools.dev.build import Build
from tools.dev.system import BUILD, IS_X86, cpu_fact, run

from . import chart, port_bound
from . import run as bench
from .results import Entry, duration, read_log

OUTPUT = BUILD / "report"
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    rule = ["---", *["---:"] * (len(header) - 1)]
    return [f"## {title}", "", *(f"| {' | '.join(row)} |" for row in [header, rule, *rows]), ""]


def code_flags(build: Build) -> list[str]:
    """The flags that decide a benchmark's machine code."""
    program = next(t for t in build.introspect("targets") if t["name"].startswith("bench_"))
    return [f for f in program["target_sources"][0]["parameters"] if f.startswith(("-O", "-m"))]


def conditions(build: Build) -> list[str]:
    """The CPU, the compiler and its flags."""
    compiler = build.introspect("compilers")["host"]["cpp"]
    cpu = cpu_fact("model name") or platform.machine()
    clock = "processor" if os.environ.get("ISOSIMD_RACE_CLOCK") == "cpu" else "wall-clock"
    return [
        f"{cpu}; {compiler['id']} {compiler['version']} {' '.join(code_flags(build))}.",
        f"Measured in turns: median {clock} time per item, and median ratio within a round.",
    ]


def race_rows(entries: Sequence[Entry]) -> Iterable[list[str]]:
    for index, entry in enumerate(entries):
        if index == 0 or entry.race != entries[index - 1].race:
            yield [f"**{entry.race}**", "", "", "", ""]
        share = entry.multiplication_share
        yield [
            f"`{entry.name}`",
            duration(entry.seconds),
            f"{entry.speed:.2f}×",
            f"{entry.published:.2f}×" if entry.published else "",
            "" if share is None else f"{share:.0%}",
        ]


def benchmark_rows(program: Path) -> Iterable[list[str]]:
    results = OUTPUT / f"{program.name}.json"
    run(program, f"--benchmark_out={results}", "--benchmark_min_time=0.2s")
    for result in json.loads(results.read_text())["benchmarks"]:
        if "real_time" in result and not result.get("error_occurred"):
            rate = result.get("items_per_second")
            per_call = result["real_time"] * SECONDS[result["time_unit"]]
            yield [f"`{result['name']}`", duration(per_call), duration(1 / rate) if rate else ""]


def write(words: Sequence[str]) -> None:
    """`host` builds for this CPU instead of AVX2; `races` leaves the other benchmarks out."""
    build = bench.peers_build("host" in words)
    races = bench.programs(build, "peers")
    benchmarks = [] if "races" in words else bench.programs(build, "bench")
    studies = [] if "races" in words else bench.programs(build, "study")
    everything = [*races, *benchmarks, *studies]
    OUTPUT.mkdir(exist_ok=True)

    entries: list[Entry] = []
    rows: list[list[str]] = []
    printed: list[str] = []
    for number, program in enumerate(everything, 1):
        print(f"\n[{number}/{len(everything)}] {program.name}")
        if program in races:
            log = OUTPUT / f"{program.name}.jsonl"
            log.write_text("")
            bench.race(program, {"ISOSIMD_RACE_LOG": str(log)})
            entries += read_log(log, program)
        elif program in studies:
            printed += [f"## {program.name}", "", "```", run(program, quiet=True) + "```", ""]
        else:
            rows += benchmark_rows(program)

    captions = conditions(build)
    lines = [
        "# Benchmark report",
        "",
        *captions,
        "",
        "![Speed relative to the peers](speed.svg)",
        "",
    ]
    header = ["Contender", "Per item", "Speed", "Paper", "In multiplication kernels"]
    lines += table("Against the peers", header, race_rows(entries))
    if IS_X86:
        bounds = port_bound.rows(build.program("bench/model/port_bound"))
        lines += table("Distance from the port bound", port_bound.HEADER, bounds)
    if rows:
        lines += table("Every instantiation", ["Benchmark", "Per call", "Per item"], rows)
    (OUTPUT / "report.md").write_text("\n".join(lines + printed))
    (OUTPUT / "speed.svg").write_text(chart.draw(entries, captions))
    print(f"\nWrote {OUTPUT / 'report.md'} and {OUTPUT / 'speed.svg'}")
