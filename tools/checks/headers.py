"""Each header compiles alone, and offers what it did in any release: headers.py COMPILE..."""

from __future__ import annotations

import tempfile
from functools import cache, partial
from pathlib import Path

from tools.dev.system import ROOT, run
from tools.dev.tally import Tally, run_script

INCLUDE = ROOT / "include/isosimd"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
# What Qt, X11, termios.h and complex.h define, which a user may have included first.
MACROS = ["slots=", "signals=public", "emit=", "foreach=@", "forever=@", "None=0L", "Status=int"]
MACROS += ["Bool=int", "True=1", "False=0", "Success=0", "Always=2", "Complex=0", "B0=0"]

LINES = (ROOT / "tests/package/released_names.txt").read_text().splitlines()
RELEASED = {line.split()[0]: line.split()[1:] for line in LINES if not line.startswith("#")}


@cache
def released_names(header: str) -> frozenset[str]:
    words = RELEASED.get(header, [])
    own = frozenset(word for word in words if word not in RELEASED)
    return own.union(*(released_names(word) for word in words if word in RELEASED))


def checks(tally: Tally, compile: list[str]) -> None:
    names = {str(path.relative_to(INCLUDE)) for path in INCLUDE.rglob("*.hpp")} | set(RELEASED)
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:

        def check(header: str) -> None:
            source = Path(work) / (header.replace("/", "-") + ".cpp")
            uses = "".join(f"using isosimd::{name};\n" for name in sorted(released_names(header)))
            source.write_text(f"#include <isosimd/{header}>\n{uses}")
            run(*compile, *STRICT, *(f"-D{macro}" for macro in MACROS), source, quiet=True)

        tally.check_all({f"{name} alone": partial(check, name) for name in sorted(names)})


run_script(checks)
