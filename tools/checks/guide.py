"""A guide's C++ blocks are one program, which prints its text blocks: guide.py PAGE COMPILE..."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

from tools.dev.installation import guide_code
from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

STEP = re.compile(r"```python\n(.*?)```\n\n```cpp\n(.*?)```", re.DOTALL)


def require_short_steps(text: str) -> None:
    steps = STEP.findall(text)
    if len(steps) != text.count("```python"):
        raise DevError("a Sage block has no C++ block right after it")
    for sage, cpp in steps:
        lines = cpp.splitlines()
        if len(lines) > sage.count("sage: ") or max(map(len, lines)) > 100:
            raise DevError(f"this step is too long:\n{cpp}")


def checks(tally: Tally, arguments: list[str]) -> None:
    page, *compile = arguments
    with tally.check("no step takes more lines than in Sage"):
        require_short_steps((ROOT / page).read_text())
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        source, program = Path(work) / "guide.cpp", Path(work) / "guide"
        source.write_text(guide_code("cpp", page))
        with tally.check(f"the program of {page} prints what the page says"):
            run(*compile, "-Og", "-Wall", "-Wextra", "-Werror", source, "-o", program, quiet=True)
            if (output := run(program, quiet=True)) != guide_code("text", page):
                raise DevError(f"it printed:\n{output}")


run_script(checks)
