"""How `./dev bench report publish` rewrites the documents, on copies and with made-up figures."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools.bench import page, report, tables
from tools.bench.results import Entry
from tools.dev.system import ROOT, DevError
from tools.dev.tally import Tally, run_script

FILES = {name: (ROOT / name).read_text() for name in (page.PAGE, page.README, page.CHART)}


def expect(holds: bool, fault: str) -> None:
    if not holds:
        raise DevError(fault)


def refuses(action: Callable[[], object]) -> None:
    try:
        action()
    except DevError:
        return
    raise DevError("it was accepted")


def published(name: str, target: str, body: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        (Path(work) / "docs").mkdir()
        for path, text in FILES.items():
            (Path(work) / path).write_text(text)
        page.publish(Path(work), name, target, body)
        return {path: (Path(work) / path).read_text() for path in FILES}


def check_current() -> None:
    for name in report.PUBLISHED:
        page.blocks(FILES[page.PAGE], name)
    expect(page.files_for(FILES[page.PAGE], FILES[page.README]) == FILES, "they differ")


def check_replaces(target: str) -> None:
    entries = [
        Entry(f"{name} action", f"{name} {layout}", 0.01, speed, 0, 0.9)
        for name in page.HEADLINE_SETS
        for layout, speed in {"peer": 1, "batched": 98.7, "single": 65.4}.items()
    ]
    body = f"**{target}**, on Some CPU.\n\n{tables.nike(entries)}"
    after = published("nike", target, body)
    before = page.blocks(FILES[page.PAGE], "nike")[target]["body"]
    expect(after[page.PAGE] == FILES[page.PAGE].replace(before, body), "the page is wrong")
    for path in (page.README, page.CHART):
        expect(after[path].count("98.7×") == 3 and "Some CPU" in after[path], f"{path} is wrong")
    old, new = (page.blocks(f[page.README], "speed")["all"]["body"] for f in (FILES, after))
    for old_column, new_column in zip(zip(*tables.rows_in(old)), zip(*tables.rows_in(new))):
        expect((old_column != new_column) == (target in old_column[0]), f"{old_column[0]} is wrong")


def check_adds() -> None:
    text = "Before\n\n<!-- report velu AVX2 -->\nold\n<!-- end -->\n\nAfter\n"
    for target in ("aarch64", "IFMA"):
        text = page.with_block(text, "velu", target, r"\1")
    bodies = [(target, match["body"]) for target, match in page.blocks(text, "velu").items()]
    expect(bodies == [("IFMA", r"\1"), ("AVX2", "old"), ("aarch64", r"\1")], text)
    expect(text.startswith("Before\n\n<") and text.endswith(">\n\nAfter\n"), text)


def check_names() -> None:
    known = ["nike", "sike", "kernels", "velu", "bench_nike"]
    for words, names in {
        "host": known,
        "publish": known[:4],
        "host races": known[:3],
        "velu publish nike": ["nike", "velu"],
    }.items():
        expect(report.chosen_names(words.split(), known) == names, f"'{words}' is misread")
    refuses(partial(report.chosen_names, ["publish", "bench_nike"], known))


def checks(tally: Tally, _: list[str]) -> None:
    unpaired = "<!-- report velu AVX2 -->\nProse\n<!-- report nike AVX2 -->\nold\n<!-- end -->"
    tally.check_all(
        {
            "every part has a block, and the README and the chart follow the page": check_current,
            "a run on IFMA replaces only its own figures": partial(check_replaces, "IFMA"),
            "a run on AVX2 replaces only its own figures": partial(check_replaces, "AVX2"),
            "another instruction set gets a block beside the others": check_adds,
            "refuses a block without an end": partial(
                refuses, partial(page.with_block, unpaired, "velu", "AVX2", "new")
            ),
            "words choose the parts": check_names,
        }
    )


run_script(checks)
