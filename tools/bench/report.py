"""`./dev bench report` and `publish`: from google-benchmark's JSON to tables and the chart.

A benchmark's name is TABLE/ROW/COLUMN. In the page, a table's figures for one instruction set lie
between `<!-- report TABLE SET -->` and `<!-- end -->`. The README and the chart follow the page.
"""

from __future__ import annotations

import json
import platform
import re
from collections.abc import Mapping, Sequence
from html import escape
from statistics import median
from typing import Any, NamedTuple

from tools.dev.build import machine
from tools.dev.system import BUILD, ROOT, DevError, cpu_fact

from .run import build_programs, run_program


class Table(NamedTuple):
    program: str
    title: str  # of the first column
    baseline: str  # the column whose time the speeds are relative to
    repetitions: int = 11


TABLES = {
    "nike": Table("nike", "Time an item", "highctidh"),
    "batcher": Table("batcher", "CTIDH-512, time an item", "Direct", 21),
    "bindings": Table("bindings", "Time a request", "highctidh", 5),
    "class_group": Table("class_group", "Time an item", "Classic"),
    "sqisign": Table("sqisign", "Time a signature", "sqisign-rs", 21),
    "sike": Table("sike", "Time an item", "liboqs"),
    "cores": Table("sike", "Time a call", "LowLatency", 21),
    "curves": Table("curves", "Time an item", "PARI", 7),
    "formula": Table("field", "Time an element", "Borrowing", 21),
    "bound": Table("bound", "Field, and its multiply instructions", "Bound", 21),
    "builds": Table("builds", "Time to compile", "Alone", 3),
}
PAGE, CHART, README = "docs/performance.md", "docs/speed.svg", "README.md"
# The rows that the README repeats, by table. The chart has those of `nike`.
HEADLINES = {
    "nike": [f"CTIDH-{number} action" for number in (512, 1024, 2048)],
    "sqisign": [f"SQIsign level {number} verification" for number in (1, 3, 5)],
}
UNITS = {"s": 1.0, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


def duration(seconds: float) -> str:
    unit = next((unit for unit, size in UNITS.items() if seconds >= size), "ns")
    return f"{seconds / UNITS[unit]:.3g} {unit}"


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    first, *others = (f"| {' | '.join(row)} |" for row in [header, *rows])
    return "\n".join([first, "|---|" + "--:|" * (len(header) - 1), *others])


def tabulate(table: Table, results: Sequence[Mapping[str, Any]]) -> str:
    """Each cell is a median time, and the baseline's time over it, both as they are printed."""
    samples: dict[tuple[str, str], list[float]] = {}
    for result in sorted(results, key=lambda result: result["family_index"]):
        if result.get("error_occurred"):
            raise DevError(f"{result['name']}: {result['error_message']}")
        if result["run_type"] == "iteration" and not result.get("skipped"):
            _, row, column, *_ = result["name"].split("/")
            samples.setdefault((row, column), []).append(1 / result["items_per_second"])
    times = {cell: float(f"{median(seconds):.3g}") for cell, seconds in samples.items()}
    rows = dict.fromkeys(row for row, _ in times)
    columns = dict.fromkeys([table.baseline, *(column for _, column in times)])
    if not any((row, table.baseline) in times for row in rows):
        raise DevError(f"{table.program} gave no time for {table.baseline}")

    def cell(row: str, column: str) -> str:
        own, baseline = times.get((row, column)), times.get((row, table.baseline))
        if own and baseline and column != table.baseline:
            return f"{duration(own)} ({float(f'{baseline / own:.3g}'):g}×)"
        return duration(own) if own else "–"

    return markdown([table.title, *columns], [[r, *(cell(r, c) for c in columns)] for r in rows])


def blocks(text: str, name: str) -> dict[str, re.Match[str]]:
    """The blocks of this name, by instruction set. The group `body` is what the marks enclose."""
    pattern = rf"<!-- report {name} (?P<target>\S+) -->\n(?P<body>(?:(?!<!--).)*)\n<!-- end -->"
    found = {match["target"]: match for match in re.finditer(pattern, text, re.DOTALL)}
    if not found or len(found) != text.count(f"<!-- report {name} "):
        raise DevError(f"the marks of the block '{name}' are missing, repeated or unpaired")
    return found


def with_block(text: str, name: str, target: str, body: str) -> str:
    """Replaces the block of this instruction set, or adds it after those of the others."""
    found = blocks(text, name)
    block = f"<!-- report {name} {target} -->\n{body}\n<!-- end -->"
    if target in found:
        return text[: found[target].start()] + block + text[found[target].end() :]
    end = max(match.end() for match in found.values())
    return f"{text[:end]}\n\n{block}{text[end:]}"


def chart(rows: Sequence[Sequence[str]], captions: Sequence[str]) -> str:
    """A bar for each speed in the README's rows, and a line at the peer's speed."""
    bars = [
        (f"{name}, {layout}", cell, float(re.findall(r"([\d.]+)×", cell)[0]))
        for name, _, *cells in rows
        for layout, cell in zip(("batched", "single"), cells)
    ]
    left, scale = 270, 440 / max(speed for _, _, speed in bars)
    marks = ['<text x="20" y="28" font-weight="bold">Speed over highctidh\'s assembly</text>']
    y = 36
    for name, cell, speed in bars:
        y += 22
        marks += [
            f'<text x="{left - 10}" y="{y}" text-anchor="end">{name}</text>',
            f'<path d="M{left} {y - 11}h{speed * scale:.0f}v12H{left}z" fill="#2a78d6"/>',
            f'<text x="{left + speed * scale + 8:.0f}" y="{y}">{cell}</text>',
        ]
    marks.append(f'<path d="M{left + scale:.0f} 42V{y + 6}" stroke="#57606a"/>')
    y += 10
    for caption in captions:
        y += 18
        marks.append(f'<text x="20" y="{y}">{escape(re.sub("[*`]", "", caption))}</text>')
    size = f'width="880" height="{y + 16}"'
    style = 'font-family="sans-serif" font-size="13" fill="#24292f"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 880 {y + 16}" {style}>'
    return "\n".join([head, f'<rect {size} fill="#fff"/>', *marks, "</svg>\n"])


def headlines(page: str, table: str) -> tuple[list[list[str]], list[str]]:
    """The rows of a table that the README repeats, and the captions of their blocks."""
    rows, captions = [], []
    for target, block in blocks(page, table).items():
        caption, *lines = block["body"].splitlines()
        cells = [line[2:-2].split(" | ") for line in lines]
        if chosen := [row for row in cells if row[0] in HEADLINES[table]]:
            rows += [[f"{name}, {target}", *times] for name, *times in chosen]
            captions.append(caption)
    return rows, captions


def documents(page: str, readme: str) -> dict[str, str]:
    """Every published file, given the page."""
    found = {table: headlines(page, table) for table in HEADLINES}
    exchange, signature = found["nike"][1], found["sqisign"][1]
    notes = [f"- {caption}" for caption in exchange]
    notes += [f"- SQIsign on {caption}" for caption in signature if caption not in exchange]
    rows = [row for rows, _ in found.values() for row in rows]
    table = markdown(["Time an item", "Peer", "Batched", "Single"], rows)
    readme = with_block(readme, "speed", "all", "\n".join([table, "", *notes]))
    return {PAGE: page, README: readme, CHART: chart(*found["nike"])}


def conditions() -> tuple[str, str]:
    """The instruction set, and a caption with the CPU, the compiler and the version."""
    sets = {"avx512ifma": "IFMA", "avx512vl": "AVX-512F", "avx2": "AVX2"}
    flags = cpu_fact("flags").split()
    target = next((name for flag, name in sets.items() if flag in flags), platform.machine())
    cpu = cpu_fact("model name") or platform.machine()
    if cpu_fact("cpu family"):  # A virtual machine may give a whole product line one name.
        cpu += f" (family {cpu_fact('cpu family')}, model {cpu_fact('model')})"
    build = machine("native")
    compiler = build.introspect("compilers")["host"]["cpp"]
    version = build.introspect("projectinfo")["version"]
    compiled = f"{compiler['id']} {compiler['version']} `-O2 -march=native`"
    return target, f"**{target}**, measured on {cpu}, {compiled}, version {version}."


def report(names: Sequence[str], options: Sequence[str], publishes: bool) -> None:
    """Measures the named tables, or all. Each is printed, and published, as soon as it is done."""
    if unknown := [name for name in names if name not in TABLES]:
        raise DevError(f"there is no table {unknown[0]}; there are {', '.join(TABLES)}")
    if publishes and any(option.startswith("--benchmark_filter") for option in options):
        raise DevError("--benchmark_filter would publish tables with rows missing")
    tables = {name: TABLES[name] for name in names or TABLES}
    programs = build_programs([table.program for table in tables.values()])
    target, caption = conditions()
    for name, table in tables.items():
        results = BUILD / f"bench-{name}.json"
        run_program(
            programs[table.program],
            f"--benchmark_filter=^{name}/",
            f"--benchmark_repetitions={table.repetitions}",
            "--benchmark_enable_random_interleaving",
            "--benchmark_min_time=0.05s",
            "--benchmark_display_aggregates_only",
            f"--benchmark_out={results}",
            *options,
        )
        runs = json.loads(results.read_text() or "{}").get("benchmarks", [])
        body = f"{caption}\n\n{tabulate(table, runs)}"
        print(f"\n{body}\n")
        if publishes:
            page = with_block((ROOT / PAGE).read_text(), name, target, body)
            for path, text in documents(page, (ROOT / README).read_text()).items():
                (ROOT / path).write_text(text)
