"""A bar chart in SVG of speeds relative to the peers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape
from itertools import groupby

from .results import Entry, duration

WIDTH, MARGIN, ROW = 880, 20, 22
PLOT_LEFT, PLOT_RIGHT = 330, 720
STYLE = """
text { font: 13px sans-serif; fill: #24292f }
.title { font-size: 16px; font-weight: bold } .race { font-weight: bold }
.note { font-size: 12px; fill: #57606a } .end { text-anchor: end } .middle { text-anchor: middle }
.page { fill: #fff } .ours { fill: #2a78d6 } .grid { stroke: #e4e7eb } .peer { stroke: #57606a }
.paper { fill: #eb6834; stroke: #fff }
"""


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{style}">{escape(content)}</text>'


def diamond(x: float, y: float) -> str:
    return f'<path class="paper" d="M{x:.0f} {y - 7:.0f}l7 7l-7 7l-7-7z"/>'


def draw(entries: Sequence[Entry], captions: Sequence[str]) -> str:
    """One bar for each of our contenders, under the name of its race and peer."""
    top = math.ceil(max(max(entry.speed, entry.published) for entry in entries))

    def x_of(speed: float) -> float:
        return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * speed / top

    ticks = sorted({1, *range(0, top + 1, math.ceil(top / 8))})
    marks = [text(MARGIN, 28, "Speed relative to the peer (longer is faster)", "title")]
    if any(entry.published for entry in entries):
        marks += [
            diamond(PLOT_LEFT + 110, 24),
            text(PLOT_LEFT + 122, 28, "the paper's figure, on its own hardware", "note"),
        ]
    y = 40
    for race, group in groupby(entries, lambda entry: entry.race):
        peer, *ours = group
        y += ROW + 8
        marks.append(text(MARGIN, y, race, "race"))
        marks.append(
            text(WIDTH - MARGIN, y, f"1× is {peer.name}, {duration(peer.seconds)}", "note end")
        )
        for tick in ticks:
            line = f"M{x_of(tick):.0f} {y + 6}v{ROW * len(ours)}"
            marks.append(f'<path class="{"peer" if tick == 1 else "grid"}" d="{line}"/>')
        for entry in ours:
            y += ROW
            bar = f"M{PLOT_LEFT} {y - 11}H{x_of(entry.speed):.0f}v12H{PLOT_LEFT}z"
            marks += [
                text(PLOT_LEFT - 10, y, entry.name, "end"),
                f'<path class="ours" d="{bar}"/>',
                text(PLOT_RIGHT + 60, y, f"{entry.speed:.2f}×", "end"),
                text(WIDTH - MARGIN, y, duration(entry.seconds), "note end"),
            ]
            if entry.published:
                marks.append(diamond(x_of(entry.published), y - 5))
    y += ROW
    marks += [text(x_of(tick), y, f"{tick}×", "note middle") for tick in ticks]
    y += 8
    for caption in captions:
        y += 17
        marks.append(text(MARGIN, y, caption, "note"))
    size = f'width="{WIDTH}" height="{y + MARGIN}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {y + MARGIN}">'
    return "\n".join(
        [head, f"<style>{STYLE}</style>", f'<rect class="page" {size}/>', *marks, "</svg>\n"]
    )
