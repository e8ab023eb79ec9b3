"""Each header compiles alone, without warnings."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from .packaging import CXX, STRICT, plain_includes
from .system import ROOT, run
from .tally import Tally

INCLUDE = ROOT / "include"


@cache
def third_party(header: str) -> frozenset[str]:
    """The headers of Boost and xsimd that `header` includes, directly or not."""
    if not header.startswith("isosimd/"):
        return frozenset([header])
    pattern = r"^#include <((?:isosimd|boost|xsimd)/.*)>"
    included = re.findall(pattern, (INCLUDE / header).read_text(), re.MULTILINE)
    return frozenset[str]().union(*map(third_party, included))


def alone(tally: Tally, _: Sequence[str]) -> None:
    """Most of the time goes to Boost and xsimd, so what a header takes of them is precompiled."""
    compiler = partial(run, CXX, *STRICT, "-march=native", *plain_includes(), quiet=True)
    names = sorted(str(path.relative_to(INCLUDE)) for path in INCLUDE.rglob("*.hpp"))
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        preludes = {}
        for number, headers in enumerate({third_party(name) for name in names}):
            prelude = preludes[headers] = Path(work) / f"{number}.hpp"
            prelude.write_text("".join(f"#include <{header}>\n" for header in sorted(headers)))
            compiler(prelude, "-o", f"{prelude}.gch")

        def check(name: str) -> None:
            includes = ["-include", str(preludes[third_party(name)]), "-include", name]
            compiler("-fsyntax-only", *includes, "-xc++", os.devnull)

        tally.check_all({f"{name} alone": partial(check, name) for name in names})
