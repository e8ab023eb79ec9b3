"""A guide's C++ blocks are one program, which prints its text blocks: guide.py PAGE COMPILE..."""

from __future__ import annotations

import tempfile
from pathlib import Path

from tools.dev.installation import guide_code
from tools.dev.system import DevError, run
from tools.dev.tally import Tally, run_script


def checks(tally: Tally, arguments: list[str]) -> None:
    page, *compile = arguments
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        source, program = Path(work) / "guide.cpp", Path(work) / "guide"
        source.write_text(guide_code("cpp", page))
        with tally.check(f"the program of {page} prints what the page says"):
            run(*compile, "-Og", "-Wall", "-Wextra", "-Werror", source, "-o", program, quiet=True)
            if (output := run(program, quiet=True)) != guide_code("text", page):
                raise DevError(f"it printed:\n{output}")


run_script(checks)
