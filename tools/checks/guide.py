"""A guide's C++ blocks are one program, which prints its text blocks: guide.py PAGE COMPILE..."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script


def blocks(text: str, language: str) -> str:
    return "".join(re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL))


def checks(tally: Tally, arguments: list[str]) -> None:
    page, *compile = arguments
    text = (ROOT / page).read_text()
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        source, program = Path(work) / "guide.cpp", Path(work) / "guide"
        source.write_text(blocks(text, "cpp"))
        with tally.check(f"the program of {page} prints what the page says"):
            run(*compile, "-Og", "-Wall", "-Wextra", "-Werror", source, "-o", program, quiet=True)
            if (output := run(program, quiet=True)) != blocks(text, "text"):
                raise DevError(f"it printed:\n{output}")


run_script(checks)
