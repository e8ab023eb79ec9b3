"""How `./dev bench publish` makes tables and rewrites the documents, with made-up results."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tools.bench import report
from tools.bench.report import CHART, PAGE, README
from tools.dev.system import ROOT, DevError
from tools.dev.tally import Tally, run_script

FILES = {name: (ROOT / name).read_text() for name in (PAGE, README, CHART)}
NIKE = report.TABLES["nike"]


def expect(holds: bool, fault: str) -> None:
    if not holds:
        raise DevError(fault)


def refuses(cause: str, action: Callable[..., object], *arguments: object) -> None:
    try:
        action(*arguments)
    except DevError as error:
        return expect(cause in str(error), str(error))
    raise DevError("it was accepted")


def result(index: int, cell: str, seconds: float, **others: object) -> dict[str, Any]:
    """One repetition, as google-benchmark writes it."""
    usual = {"family_index": index, "name": f"nike/{cell}/real_time", "run_type": "iteration"}
    return {**usual, "items_per_second": 1 / seconds, **others}


def check_table() -> None:
    results = [
        result(4, "B/Single", 0.9996e-3),
        *(result(1, "A/Single", seconds) for seconds in (9, 1.004e-5, 1e-6)),
        result(1, "A/Single", 7, run_type="aggregate"),
        result(2, "A/Wide", 1, skipped=True),
        result(0, "A/highctidh", 0.01226),
    ]
    rows = report.tabulate(NIKE, results).splitlines()
    expect(rows[0] == "| Time an item | highctidh | Single |", rows[0])
    expect(rows[2:] == ["| A | 12.3 ms | 10 µs (1230×) |", "| B | – | 1 ms |"], str(rows))


def check_current() -> None:
    for name in report.TABLES:
        report.blocks(FILES[PAGE], name)
    expect(report.documents(FILES[PAGE], FILES[README]) == FILES, "they differ")


def check_publishes(target: str) -> None:
    times = {"highctidh": 0.987, "Batched": 0.01, "Single": 0.02}
    rows = report.HEADLINES["nike"]
    results = [result(0, f"{row}/{c}", t) for row in rows for c, t in times.items()]
    body = f"**{target}**, on Some CPU.\n\n{report.tabulate(NIKE, results)}"
    after = report.documents(report.with_block(FILES[PAGE], "nike", target, body), FILES[README])
    old, new = (
        {name: block["body"] for name, block in report.blocks(files[PAGE], "nike").items()}
        for files in (FILES, after)
    )
    expect(new == {**old, target: body}, "the page's blocks are wrong")
    kept = [line for line in FILES[PAGE].splitlines() if line not in old.get(target, "")]
    expect(all(line in after[PAGE] for line in kept), "the page lost a line")
    for path in (README, CHART):
        expect(after[path].count("10 ms (98.7×)") == 3, f"{path} lacks the figures")
        expect("Some CPU" in after[path], f"{path} lacks the caption")
        expect(after[path].count("CTIDH-512 action, ") >= len(new), f"{path} lost a row")


def check_publishes_sqisign() -> None:
    times = {"sqisign-rs": 0.987, "Batched": 0.01, "Single": 0.02}
    rows = report.HEADLINES["sqisign"]
    results = [result(0, f"{row}/{c}", t) for row in rows for c, t in times.items()]
    body = f"**AVX2**, on Some CPU.\n\n{report.tabulate(report.TABLES['sqisign'], results)}"
    after = report.documents(report.with_block(FILES[PAGE], "sqisign", "AVX2", body), FILES[README])
    for row in rows:
        line = f"| {row}, AVX2 | 987 ms | 10 ms (98.7×) | 20 ms (49.4×) |"
        expect(line in after[README], f"the README lacks {line}")
    expect("- SQIsign on **AVX2**, on Some CPU." in after[README], "the README lacks the caption")
    expect(after[CHART] == FILES[CHART], "the chart of CTIDH has changed")


def checks(tally: Tally, _: list[str]) -> None:
    unpaired = "<!-- report sike AVX2 -->\nProse\n<!-- report nike AVX2 -->\nold\n<!-- end -->"
    failed = [result(0, "A/highctidh", 1, error_occurred=True, error_message="it broke")]
    tally.check_all(
        {
            "a cell is a median, and a speed the ratio of two printed times": check_table,
            "every table has a block, and the README and the chart follow the page": check_current,
            "a run on IFMA replaces only its own figures": partial(check_publishes, "IFMA"),
            "a run on AVX2 replaces only its own figures": partial(check_publishes, "AVX2"),
            "another instruction set gets a block of its own": partial(check_publishes, "aarch64"),
            "SQIsign's figures reach the README": check_publishes_sqisign,
            "refuses a block without an end": partial(
                refuses, "unpaired", report.with_block, unpaired, "sike", "AVX2", "new"
            ),
            "refuses a failed benchmark": partial(
                refuses, "it broke", report.tabulate, NIKE, failed
            ),
            "refuses a table without its peer": partial(
                refuses, "no time for highctidh", report.tabulate, NIKE, [result(0, "A/Single", 1)]
            ),
        }
    )


run_script(checks)
