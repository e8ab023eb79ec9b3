"""Each header compiles alone, and only the curve toolkit includes Boost.

headers.py public|private COMPILE...
"""

from __future__ import annotations

import tempfile
from functools import partial
from pathlib import Path

from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

INCLUDE = ROOT / "include/isosimd"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
# What Qt, X11, termios.h, complex.h and windows.h define, which a user may have included first.
MACROS = ["slots=", "signals=public", "emit=", "foreach=@", "forever=@", "None=0L", "Status=int"]
MACROS += ["Bool=int", "True=1", "False=0", "Success=0", "Always=2", "Complex=0", "B0=0"]
MACROS += ["near=", "far=", "interface=struct", "IN=", "OUT=", "ERROR=0"]


def may_include_boost(header: str) -> bool:
    """The protocols include parts of curve/, and their own check covers those."""
    return header == "isosimd.hpp" or header.startswith("curve/")


def checks(tally: Tally, arguments: list[str]) -> None:
    kind, *compile = arguments
    paths = (path.relative_to(INCLUDE) for path in INCLUDE.rglob("*.hpp"))
    names = {str(path) for path in paths if ("detail" in path.parts) == (kind == "private")}
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:

        def check(header: str) -> None:
            source = Path(work) / (header.replace("/", "-") + ".cpp")
            source.write_text(f"#include <isosimd/{header}>\n")
            used = source.with_suffix(".d")
            macros = (f"-D{macro}" for macro in MACROS)
            run(*compile, *STRICT, *macros, "-MD", "-MF", used, source, quiet=True)
            if "/boost/" in used.read_text() and not may_include_boost(header):
                raise DevError(f"{header} includes Boost, which only the curve toolkit may")

        tally.check_all({f"{name} alone": partial(check, name) for name in sorted(names)})


run_script(checks)
