"""capi/link/seal.py on a small program, for the checks of linkers and of Windows."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.dev.system import ROOT, must_fail, run

SOURCE = ROOT / "tests/platforms/two_targets.cpp"


def check_sealing(compiler: Sequence[str], link: Sequence[str], runner: Sequence[str] = ()) -> None:
    """Each of two targets runs its own inline functions once it is sealed, and not before."""
    with tempfile.TemporaryDirectory(prefix="isosimd-") as temporary:
        work = Path(temporary)
        for answer, entry in enumerate(("first", "second"), 1):
            plain, sealed = work / f"plain-{entry}.s", work / f"sealed-{entry}.s"
            options = ["-S", "-g", f"-DANSWER={answer}", f"-DENTRY={entry}"]
            run(*compiler, *options, SOURCE, "-o", plain, quiet=True)
            run(sys.executable, ROOT / "capi/link/seal.py", f".{entry}", "", plain, sealed)
        for kind in ("plain", "sealed"):
            parts = sorted(work.glob(f"{kind}-*.s"))
            run(*compiler, "-g", *link, SOURCE, *parts, "-o", work / f"{kind}.exe", quiet=True)
        run(*runner, work / "sealed.exe", quiet=True)
        must_fail("", *runner, work / "plain.exe")
