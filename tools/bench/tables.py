"""Markdown tables, and those that the performance page makes of each program's races."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .results import Entry, duration

Entries = Sequence[Entry]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *others = (f"| {' | '.join(row)} |".replace("  |", " |") for row in [header, *rows])
    return "\n".join([first, "|---|" + "--:|" * (len(header) - 1), *others])


def rows_in(text: str) -> list[list[str]]:
    """The cells of the table in a text, header first."""
    lines = [line for line in text.splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]


def by_race(entries: Entries) -> dict[str, list[Entry]]:
    races: dict[str, list[Entry]] = {}
    for entry in entries:
        races.setdefault(entry.race, []).append(entry)
    return races


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


def in_full(entries: Entries) -> str:
    """Every contender."""
    rows = []
    for race, contenders in by_race(entries).items():
        rows.append([f"**{race}**", "", "", "", ""])
        for entry in contenders:
            paper = f"{entry.published:.2f}×" if entry.published else ""
            figures = [duration(entry.seconds), f"{entry.speed:.2f}×", paper]
            rows.append([f"`{entry.name}`", *figures, percent(entry.multiplication_share)])
    return table(["Contender", "Per item", "Speed", "Paper", "In multiplication kernels"], rows)


def nike(entries: Entries) -> str:
    """A row for each pair of a batched and a single contender."""
    rows = []
    for race, (peer, *ours) in by_race(entries).items():
        if (operation := race.split()[-1]) == "multiplication":
            continue
        for pair in zip(ours[0::2], ours[1::2]):
            name = f"{pair[0].name.removesuffix(' batched')} {operation}"
            rows.append(
                [
                    name + (", over secsidh" if "secsidh" in peer.name else ""),
                    *(f"{entry.speed:.1f}×" for entry in pair),
                    " / ".join(duration(entry.seconds) for entry in pair),
                    " / ".join(percent(entry.multiplication_share) for entry in pair),
                ]
            )
    return table(["Operation", "Batched", "Single", "Time an item", "In multiplications"], rows)


def sike(entries: Entries) -> str:
    """A row for each set, and a column for each of our variants."""
    cells: dict[str, dict[str, list[str]]] = {}
    for race, (_, *ours) in by_race(entries).items():
        for entry in ours:
            variants = cells.setdefault(race.split()[0], {})
            variants.setdefault(f"`{entry.name}`", []).append(f"{entry.speed:.2f}")
    return table(
        ["Key generation, encapsulation, decapsulation", *next(iter(cells.values()))],
        ([name, *map(", ".join, variants.values())] for name, variants in cells.items()),
    )


def multi_core(entries: Entries) -> str:
    races = by_race(entries)
    first, *others = next(iter(races.values()))
    header = ["Operation", first.name]
    header += [cell for entry in others for cell in (entry.name, "Speed")]
    rows = []
    for race, (one, *several) in races.items():
        pairs = [(duration(entry.seconds), f"{entry.speed:.2f}×") for entry in several]
        rows.append([race, duration(one.seconds), *(cell for pair in pairs for cell in pair)])
    return table(header, rows)


def contenders(entries: Entries) -> str:
    """Each beside the first of its race."""
    several = len(by_race(entries)) > 1
    rows = (
        [f"{e.race}: {e.name}" if several else e.name, duration(e.seconds), f"{e.speed:.2f}×"]
        for e in entries
    )
    return table(["Contender", "Time an item", "Speed"], rows)
