"""The blocks of docs/performance.md, and the README's table and the chart that follow from them.

A block has one program's figures on one instruction set: a caption, an empty line and a table,
between `<!-- report NAME SET -->` and `<!-- end -->`.
"""

from __future__ import annotations

import re
from pathlib import Path

from tools.dev.system import DevError

from . import chart
from .tables import rows_in, table

PAGE, CHART, README = "docs/performance.md", "docs/speed.svg", "README.md"
HEADLINE_TARGETS = ("IFMA", "AVX2")
HEADLINE_SETS = ("CTIDH-512", "CTIDH-1024", "CTIDH-2048")


def blocks(text: str, name: str) -> dict[str, re.Match[str]]:
    """The blocks of this name, by instruction set. The group `body` is what the marks enclose."""
    pattern = rf"<!-- report {name} (?P<target>\S+) -->\n(?P<body>(?:(?!<!--).)*)\n<!-- end -->"
    found = {match["target"]: match for match in re.finditer(pattern, text, re.DOTALL)}
    if not found or len(found) != text.count(f"<!-- report {name} "):
        raise DevError(f"the marks of the block '{name}' are missing, repeated or unpaired")
    return found


def with_block(text: str, name: str, target: str, body: str) -> str:
    """Replaces a block, or adds it to those of other instruction sets, of which IFMA is first."""
    found = blocks(text, name)
    block = f"<!-- report {name} {target} -->\n{body}\n<!-- end -->"
    if target in found:
        return text[: found[target].start()] + block + text[found[target].end() :]
    if target == HEADLINE_TARGETS[0]:
        start = min(match.start() for match in found.values())
        return f"{text[:start]}{block}\n\n{text[start:]}"
    end = max(match.end() for match in found.values())
    return f"{text[:end]}\n\n{block}{text[end:]}"


def races_with_highctidh(page: str, target: str) -> tuple[str, dict[str, list[str]]]:
    """The caption, and the batched and single speeds of each operation."""
    caption, _, rows = blocks(page, "nike")[target]["body"].partition("\n\n")
    return caption, {row[0]: row[1:3] for row in rows_in(rows)}


def headline(page: str) -> str:
    header = ["Group action"]
    rows = [[name] for name in HEADLINE_SETS]
    captions = []
    for target in HEADLINE_TARGETS:
        caption, speeds = races_with_highctidh(page, target)
        captions.append("- " + caption.replace("\n", "\n  "))
        header += [f"Batched, {target}", f"Single, {target}"]
        for row in rows:
            row += speeds[f"{row[0]} action"]
    return "\n".join([table(header, rows), "", *captions])


def drawing(page: str) -> str:
    groups = []
    for target in HEADLINE_TARGETS:
        caption, speeds = races_with_highctidh(page, target)
        bars = [
            chart.Bar(f"{name} action, {layout}", float(speed.removesuffix("×")))
            for name in HEADLINE_SETS
            for layout, speed in zip(("batched", "single"), speeds[f"{name} action"])
        ]
        note = re.sub(r"[*`]", "", caption.splitlines()[0]).removeprefix(f"{target}, ")
        groups.append(chart.Group(target, note, bars))
    return chart.draw("Median speed on one thread, relative to highctidh's assembly", groups)


def files_for(page: str, readme: str) -> dict[str, str]:
    """Every published file, given the page."""
    return {
        PAGE: page,
        README: with_block(readme, "speed", "all", headline(page)),
        CHART: drawing(page),
    }


def publish(root: Path, name: str, target: str, body: str) -> None:
    page = with_block((root / PAGE).read_text(), name, target, body)
    for path, text in files_for(page, (root / README).read_text()).items():
        (root / path).write_text(text)
