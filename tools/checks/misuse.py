"""Each marked line of misuse.cpp gives one error, and the rest compiles: misuse.py G++..."""

from __future__ import annotations

import re
from functools import partial

from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

SOURCE = ROOT / "tests/safety/misuse.cpp"
CULPRIT = re.compile(r"misuse\.cpp:(\d+):\d+: +(?:required from here|in 'constexpr'|error)")


def checks(tally: Tally, compile: list[str]) -> None:
    check = partial(run, *compile, "-fsyntax-only", SOURCE, quiet=True)
    warnings = ""
    with tally.check("proper use compiles"):
        warnings = check("-DIGNORED", "-Wno-error=unused-result", env={"LC_ALL": "C"})
    output = ""
    try:
        check("-DMISUSE", "-w", "-fno-diagnostics-show-caret", env={"LC_ALL": "C"})
    except DevError as error:
        output = str(error)

    # An error inside the library belongs to the line that last required something.
    errors: dict[int, list[str]] = {}
    culprit = 0
    for line in output.splitlines():
        if found := CULPRIT.search(line):
            culprit = int(found[1])
        if "error: " in line:
            errors.setdefault(culprit, []).append(line.partition("error: ")[2])
    for number, line in enumerate(SOURCE.read_text().splitlines(), 1):
        if line.endswith("// warning"):
            with tally.check(f"warned of: {line.partition(';')[0].strip()}"):
                if not re.search(rf"misuse\.cpp:{number}:\d+: warning: ignoring", warnings):
                    raise DevError(f"line {number} gave no warning")
        if marked := re.fullmatch(r"\s*(.*?) *// (one )?error: (.*)", line):
            messages = errors.get(number, [])
            with tally.check(f"refused: {marked[1]}"):
                if not any(marked[3] in m for m in messages) or (marked[2] and len(messages) > 1):
                    raise DevError(f"line {number} gave {messages}")


run_script(checks)
