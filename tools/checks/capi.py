"""The C interface, and its choice of backend: capi.py LIBRARY TARGET..., those this CPU runs."""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from tools.dev import peers
from tools.dev.system import IS_X86, ROOT, DevError, must_fail, run
from tools.dev.tally import Tally, run_script

TESTS = ROOT / "tests/interop"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT / 'capi'}"]
EMULATED = {
    "Nehalem": "portable",
    "Haswell": "avx2",  # no ADX
    "Haswell,-xsave": "portable",  # an operating system that does not save the registers
    "Haswell,-movbe": "portable",
    "Dhyana": "avx2",  # Hygon
    "Broadwell,vendor=CentaurHauls": "avx2",  # Zhaoxin
}


def check_exports(library: Path) -> None:
    symbols = run("nm", "-Dj", "--defined-only", library, quiet=True).split()
    if not symbols or any(not symbol.startswith("isosimd_") for symbol in symbols):
        raise DevError(f"it exports {symbols}")


def check_choice(expected: str, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
    if (chosen := run(*command, env=env, quiet=True).splitlines()[-1]) != expected:
        raise DevError(f"it chose {chosen}")


def check_fallback(tally: Tally, folder: Path, program: Path, usable: list[str]) -> None:
    """Spoils the backends from the fastest down, each in another way."""
    wrong = ["c++", "-std=c++20", "-shared", "-fPIC", *STRICT, str(TESTS / "wrong_backend.cpp")]
    best = folder / f"libisosimd-{usable[-1]}.so"
    for fault in ("computes wrongly", "is no library", "is missing") if usable[1:] else ():
        best.unlink()
        if fault == "computes wrongly":
            run(*wrong, "-o", best, quiet=True)
        elif fault == "is no library":
            best.write_text("?")
        with tally.check(f"when the best backend {fault}: {usable[-2]}"):
            check_choice(usable[-2], program)
    for backend in folder.glob("libisosimd-*.so"):
        backend.unlink()
    with tally.check("without any backend, the error says so"):
        must_fail("No libisosimd-TARGET.so", program)


def check_programs(tally: Tally, folder: Path, usable: list[str]) -> None:
    linking = [f"-L{folder}", "-lisosimd", f"-Wl,-rpath,{folder}"]
    for name in ("exchange", "little_memory"):
        run("cc", "-std=c99", *STRICT, TESTS / f"{name}.c", *linking, "-o", folder / name)
    program = folder / "exchange"
    with tally.check(f"C, on this CPU: {usable[-1]}"):
        check_choice(usable[-1], program)
    with tally.check("an empty ISOSIMD_MAX_TARGET is no limit"):
        check_choice(usable[-1], program, env={"ISOSIMD_MAX_TARGET": ""})
    with tally.check("a mistyped ISOSIMD_MAX_TARGET is an error"):
        must_fail("ISOSIMD_MAX_TARGET", program, env={"ISOSIMD_MAX_TARGET": "avx"})
    for cpu, expected in EMULATED.items() if IS_X86 else ():
        with tally.check(f"C, on {cpu}: {expected}"):
            check_choice(expected, "qemu-x86_64", "-cpu", cpu, program)
    with tally.check("a batch that fits in memory on one thread does so on 64"):
        run(folder / "little_memory", quiet=True)
    check_fallback(tally, folder, program, usable)


def checks(tally: Tally, arguments: list[str]) -> None:
    library, usable = Path(arguments[0]).resolve(), arguments[1:]
    backends = sorted(library.parent.glob("libisosimd-*.so"))
    for path in [library, *backends]:
        with tally.check(f"{path.name} exports only C symbols"):
            check_exports(path)
    for target in (path.stem.removeprefix("libisosimd-") for path in backends):
        if target not in usable:
            tally.skip(f"ctypes, {target}", "this CPU cannot run it")
            continue
        env = {"PYTHONPATH": str(peers.highctidh()), "ISOSIMD_MAX_TARGET": target}
        with tally.check(f"ctypes, {target}"):
            run(sys.executable, TESTS / "c_interface.py", library, target, env=env, quiet=True)
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        copy = partial(shutil.copy, dst=work)
        for path in [library, library.with_name("libisosimd.so"), *backends]:
            copy(path)
        check_programs(tally, Path(work), usable)


run_script(checks)
