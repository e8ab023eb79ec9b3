"""The schedule tool, as it is used and misused: schedule_tool.py PROGRAM."""

from __future__ import annotations

import tempfile
from pathlib import Path

from tools.dev.system import DevError, must_fail, run
from tools.dev.tally import Tally, run_script

SEARCH = ["search", "--steps=40", "--refinements=100"]
ENDLESS_SEARCH = ["search", "--refinements=1000000000"]


def check_files(tally: Tally, tool: str, work: Path) -> None:
    stored = work / "stored.txt"
    with tally.check("a schedule that was found is checked with the same result"):
        found = run(tool, *SEARCH, "--output", stored, "--svg", work / "drawn", quiet=True)
        checked = run(tool, "check", stored, "--output", stored, quiet=True)
        if "predicted latency" not in checked or not found.endswith(checked):
            raise DevError(f"the search said {found}")
    with tally.check("a refusal leaves the outputs as they were"):
        before = stored.read_text()
        must_fail("cannot read", tool, "check", work / "absent", "--output", stored)
        must_fail("cannot read", tool, "check", work / "absent", "--output", work / "new")
        if stored.read_text() != before or (work / "new").exists():
            raise DevError("they changed")
    with tally.check("an output that cannot be written is refused before the search"):
        for option in ("--output", "--svg"):
            must_fail("cannot write", "timeout", "60", tool, *ENDLESS_SEARCH, option, work / "a/b")
        must_fail("cannot write", "timeout", "60", tool, *ENDLESS_SEARCH, "--output", work)
    with tally.check("an endless file is refused"):
        must_fail("is larger than", tool, "check", "/dev/zero")
    with tally.check("a job that repeats is refused in little memory"):
        head = "isosimd-schedule 1 steps 1024 passengers 0 ladders 1 cores 1 strategy" + " 1" * 1023
        jobs = "multiply 0 by 1 to 1023\n" * 200_000
        stored.write_text(f"{head}\ncore 0\nladder 1023\n{jobs}end\n")
        must_fail("repeats the", "prlimit", f"--as={128 << 20}", tool, "check", stored)


def checks(tally: Tally, arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        check_files(tally, arguments[0], Path(work))


run_script(checks)
