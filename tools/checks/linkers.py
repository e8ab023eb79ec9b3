"""The C library with each linker that the README names: linkers.py ARCHIVE TARGET COMPILER...

TARGET is the fastest that this CPU runs.
"""

from __future__ import annotations

import tempfile
from functools import partial
from pathlib import Path

from tools.checks.sealing import check_sealing
from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

# What each calls itself, and the compiler's options that choose it.
LINKERS = {
    "GNU ld": ["-fuse-ld=bfd"],
    "GNU gold": ["-fuse-ld=gold"],
    "LLD 14": ["-fuse-ld=lld", "-B/usr/lib/llvm-14/bin"],
    "LLD 19": ["-fuse-ld=lld", "-B/usr/lib/llvm-19/bin"],
}
EXCHANGE = [f"-I{ROOT / 'capi'}", "-xc++", str(ROOT / "tests/interop/exchange.c"), "-xnone"]


def check_libraries(linker: str, archive: Path, best: str, compiler: list[str]) -> None:
    link = partial(run, *compiler, *LINKERS[linker], "-w", "-pthread", quiet=True)
    if linker not in (version := link("-Wl,--version")):
        raise DevError(f"the compiler ran another linker: {version}")
    with tempfile.TemporaryDirectory(prefix="isosimd-") as temporary:
        work = Path(temporary)
        library = work / "libisosimd.so"
        exports = f"-Wl,--version-script={ROOT / 'capi/link/exports.map'}"
        whole = ["-Wl,--whole-archive", str(archive), "-Wl,--no-whole-archive"]
        link("-shared", "-Wl,--no-undefined", exports, *whole, "-o", library)
        for each in (archive, library):
            link(*EXCHANGE, each, "-o", work / "exchange")
            run(work / "exchange", best, quiet=True)
            run("qemu-x86_64", "-cpu", "qemu64", work / "exchange", "portable", quiet=True)


def checks(tally: Tally, arguments: list[str]) -> None:
    archive, best, *compiler = arguments
    for linker, options in LINKERS.items():
        with tally.check(f"{linker} keeps sealed targets apart"):
            check_sealing(compiler, options)
        with tally.check(f"{linker}: an exchange with each library, on this CPU and on the oldest"):
            check_libraries(linker, Path(archive).resolve(), best, compiler)


run_script(checks)
