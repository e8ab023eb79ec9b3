"""A bar chart in SVG of speeds relative to the peers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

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


@dataclass(frozen=True)
class Bar:
    name: str
    speed: float
    note: str = ""
    published: float = 0  # a paper's speed


@dataclass(frozen=True)
class Group:
    title: str
    note: str
    bars: Sequence[Bar]


def draw(title: str, groups: Sequence[Group], captions: Sequence[str] = ()) -> str:
    """Every group on one scale, with a line at the peer's speed."""
    bars = [bar for group in groups for bar in group.bars]
    top = math.ceil(max(max(bar.speed, bar.published) for bar in bars))

    def x_of(speed: float) -> float:
        return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * speed / top

    ticks = sorted({1, *range(0, top + 1, math.ceil(top / 8))})
    marks = [text(MARGIN, 28, title, "title")]
    if any(bar.published for bar in bars):
        marks += [
            diamond(PLOT_LEFT + 110, 24),
            text(PLOT_LEFT + 122, 28, "the paper's figure, on its own hardware", "note"),
        ]
    y = 40
    for group in groups:
        y += ROW + 8
        marks.append(text(MARGIN, y, group.title, "race"))
        marks.append(text(WIDTH - MARGIN, y, group.note, "note end"))
        for tick in ticks:
            line = f"M{x_of(tick):.0f} {y + 6}v{ROW * len(group.bars)}"
            marks.append(f'<path class="{"peer" if tick == 1 else "grid"}" d="{line}"/>')
        for bar in group.bars:
            y += ROW
            outline = f"M{PLOT_LEFT} {y - 11}H{x_of(bar.speed):.0f}v12H{PLOT_LEFT}z"
            marks += [
                text(PLOT_LEFT - 10, y, bar.name, "end"),
                f'<path class="ours" d="{outline}"/>',
                text(PLOT_RIGHT + 60, y, f"{bar.speed:.1f}×", "end"),
                text(WIDTH - MARGIN, y, bar.note, "note end"),
            ]
            if bar.published:
                marks.append(diamond(x_of(bar.published), y - 5))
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
