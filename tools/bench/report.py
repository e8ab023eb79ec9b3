"""`./dev bench report`: the benchmarks and races, as tables and a chart, and as published."""

from __future__ import annotations

import contextlib
import json
import os
import platform
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.dev.build import Build
from tools.dev.system import BUILD, IS_X86, ROOT, DevError, cpu_fact, require, run

from . import chart, page, port_bound, tables
from . import run as bench
from .results import Entry, duration, read_log

OUTPUT = BUILD / "report"
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
# AMD's families, since a virtual machine may call them all "AMD EPYC". The second number is the
# first model of that name.
ZENS = {(25, 0): "Zen 3", (25, 16): "Zen 4", (25, 32): "Zen 3", (25, 96): "Zen 4", (26, 0): "Zen 5"}
WALL_CLOCK = "median wall-clock time"


@dataclass(frozen=True)
class Published:
    """A program that has blocks on the performance page."""

    seconds: float = 1  # for each contender
    of_races: Callable[[tables.Entries], str] | None = None  # or else it prints its own table
    measure: str = ""  # unless that is time on the clock of ISOSIMD_RACE_CLOCK


PUBLISHED = {
    "nike": Published(2, tables.nike),
    "sike": Published(2, tables.sike),
    "kernels": Published(measure="median cycles"),
    "multi_core": Published(3, tables.multi_core, WALL_CLOCK),
    "batcher": Published(5, tables.contenders, WALL_CLOCK),
    "class_group": Published(3, tables.contenders),
    "counts": Published(measure="mean counts"),
    "velu": Published(0.2),
    "curves": Published(),
}
RACES = ("nike", "sike", "kernels")


def known_programs(build: Build) -> dict[str, Path]:
    """By name. Those of google-benchmark keep their prefix, as in `bench_nike`."""
    paths = [Path(entry["cmd"][0]) for entry in build.introspect("benchmarks")]
    known = {path.name.removeprefix("peers_").removeprefix("study_"): path for path in paths}
    if IS_X86:
        known["kernels"] = build.path / "bench/model/port_bound"
    return {name: known[name] for name in [*PUBLISHED, *known] if name in known}


def chosen_names(words: Sequence[str], known: Sequence[str]) -> list[str]:
    offered = [name for name in known if name in PUBLISHED or "publish" not in words]
    names = [word for word in words if word not in ("host", "races", "publish")]
    if unknown := [name for name in names if name not in offered]:
        raise DevError(f"the report has no part {unknown[0]}; there are {', '.join(offered)}")
    names += RACES if "races" in words else []
    return [name for name in offered if name in names or not names]


def instruction_set(for_host: bool) -> str:
    flags = cpu_fact("flags").split()
    wide = {"avx512ifma": "IFMA", "avx512vl": "AVX-512F"} if for_host else {}
    names = {**wide, "avx2": "AVX2"}
    return next((name for flag, name in names.items() if flag in flags), platform.machine())


def cpu_name() -> str:
    name = cpu_fact("model name") or platform.machine()
    if cpu_fact("vendor_id") != "AuthenticAMD":
        return name
    family, model = int(cpu_fact("cpu family")), int(cpu_fact("model"))
    zens = [zen for key, zen in ZENS.items() if key[0] == family and key[1] <= model]
    return f"{zens[-1]} ({name})" if zens else name


def conditions(build: Build) -> str:
    """The CPU, the compiler, the flags that decide the machine code, and the version."""
    compiler = build.introspect("compilers")["host"]["cpp"]
    program = next(t for t in build.introspect("targets") if t["name"].startswith("study_"))
    flags = [f for f in program["target_sources"][0]["parameters"] if f.startswith(("-O", "-m"))]
    return (
        f"{cpu_name()}, {compiler['id']} {compiler['version']} `{' '.join(flags)}`, "
        f"version {build.introspect('projectinfo')['version']}"
    )


def measure_of(name: str, clock: str) -> str:
    if name not in PUBLISHED:
        return "time"
    return PUBLISHED[name].measure or ("median processor time" if clock == "cpu" else WALL_CLOCK)


def google_benchmark(program: Path) -> str:
    results = OUTPUT / f"{program.name}.json"
    run(program, f"--benchmark_out={results}", "--benchmark_min_time=0.2s")
    rows = []
    for result in json.loads(results.read_text())["benchmarks"]:
        if result.get("real_time") and not result.get("error_occurred"):
            rate = result.get("items_per_second")
            call = duration(result["real_time"] * SECONDS[result["time_unit"]])
            rows.append([f"`{result['name']}`", call, duration(1 / rate) if rate else ""])
    return tables.table(["Benchmark", "Per call", "Per item"], rows)


def measure(name: str, program: Path, clock: str) -> tuple[str, list[Entry]]:
    """A program's table, and its races with a peer."""
    if name == "kernels":
        return port_bound.distances(program), []
    if name.startswith("bench_"):
        return google_benchmark(program), []
    if name == "curves":
        require("gp", "pari-gp")
    part = PUBLISHED.get(name, Published())
    log = OUTPUT / f"{program.name}.jsonl"
    log.write_text("")
    env = {
        "ISOSIMD_RACE_LOG": str(log),
        "ISOSIMD_RACE_CLOCK": clock,
        "ISOSIMD_RACE_SECONDS": os.environ.get("ISOSIMD_RACE_SECONDS") or str(part.seconds),
    }
    if program.name.startswith("peers_"):
        bench.race(program, {**env, "ISOSIMD_RACE_PROFILE": "1"})
        entries = read_log(log, program)
        return part.of_races(entries) if part.of_races and entries else "", entries
    printed = run(program, env=env, quiet=True)
    print(printed, end="")
    if part.of_races and (entries := read_log(log, program)):
        return part.of_races(entries), []
    own_table = "\n".join(line for line in printed.splitlines() if line.startswith("|"))
    return own_table or f"```\n{printed}```", []


def save(sections: Sequence[str], entries: Sequence[Entry], machine: str) -> None:
    lines = ["# Benchmark report", *sections]
    if entries:
        groups = [
            chart.Group(
                race,
                f"1× is {peer.name}, {duration(peer.seconds)}",
                [chart.Bar(e.name, e.speed, duration(e.seconds), e.published) for e in ours],
            )
            for race, (peer, *ours) in tables.by_race(entries).items()
        ]
        title = "Speed relative to the peer (longer is faster)"
        (OUTPUT / "speed.svg").write_text(chart.draw(title, groups, [machine.replace("`", "")]))
        lines += ["## Against the peers", f"![{title}](speed.svg)", tables.in_full(entries)]
    (OUTPUT / "report.md").write_text("\n\n".join(lines) + "\n")


def write(words: Sequence[str]) -> None:
    """`host` builds for this CPU instead of AVX2, and `publish` also rewrites the documents.

    Other words name the parts to run. Each part's figures are stored as soon as it has them.
    """
    publishes = "publish" in words
    if publishes and os.environ.get("ISOSIMD_RACE_FILTER"):
        raise DevError("ISOSIMD_RACE_FILTER would publish tables with rows missing")
    build = bench.peers_build("host" in words)
    known = known_programs(build)
    names = chosen_names(words, list(known))
    for name in names if publishes else []:
        page.blocks((ROOT / page.PAGE).read_text(), name)
    targets = {name: os.path.relpath(known[name], build.path) for name in names}
    with contextlib.suppress(DevError):  # Each part finds out below whether it was built.
        build.compile("-k0", *targets.values())

    target, machine = instruction_set("host" in words), conditions(build)
    clock = os.environ.get("ISOSIMD_RACE_CLOCK") or "cpu"
    OUTPUT.mkdir(exist_ok=True)
    sections: list[str] = []
    entries: list[Entry] = []
    failed = []
    for number, name in enumerate(names, 1):
        print(f"\n[{number}/{len(names)}] {name}")
        start = time.monotonic()
        try:
            figures, races = measure(name, build.program(targets[name]), clock)
            body = f"**{target}**, measured: {measure_of(name, clock)} on {machine}.\n\n{figures}"
            sections.append(f"## {name}\n\n{body}")
            entries += races
            save(sections, entries, machine)
            if publishes:
                page.publish(ROOT, name, target, body)
            print(f"{name} took {time.monotonic() - start:.0f} s")
        except (
            DevError,
            LookupError,
            ValueError,
        ) as error:  # The last two: output of a wrong form.
            print(f"{name} failed: {error}")
            failed.append(name)

    if sections:
        files = [OUTPUT / "report.md", *([page.PAGE, page.CHART, page.README] if publishes else [])]
        print(f"\nWrote {', '.join(map(str, files))}")
    if failed:
        again = [word for word in words if word in ("host", "publish")] + failed
        raise DevError(f"some parts failed; to repeat them: ./dev bench report {' '.join(again)}")
