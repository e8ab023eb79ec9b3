"""Other systems and C libraries, with Zig's headers for them: platforms.py INCLUDE_FLAG..."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools.checks import macos
from tools.dev import deps
from tools.dev.system import IS_X86, ROOT, DevError, run
from tools.dev.tally import Tally, run_script

ZIG = "ziglang==0.17.1"
SOURCE = ROOT / "tests/package/consumer.cpp"
COMPILED = ["aarch64-macos", "x86_64-macos", "x86_64-freebsd", "x86_64-netbsd", "x86_64-openbsd"]
COMPILED += ["x86_64-windows-gnu"]  # with libc++, where the windows stage has libstdc++
REFUSED = {
    "wasm32-wasi": "isosimd supports Linux, macOS, Windows and the BSDs only",
    "aarch64-windows-gnu": "On Windows, isosimd supports x86-64 only",
    "x86-windows-gnu": "isosimd needs a 64-bit little-endian target",
    "x86-linux-musl": "isosimd needs a 64-bit little-endian target",
    "s390x-linux-musl": "isosimd needs a 64-bit little-endian target",
}


def checks(tally: Tally, includes: list[str]) -> None:
    zig = deps.python_packages("zig", ZIG) / "ziglang/zig"
    cache = str(deps.DEPS / "zig-cache")  # It holds libc++, which takes a minute to build.
    env = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:

        def build(target: str, *flags: str, source: Path = SOURCE) -> Path:
            output = Path(work) / f"{source.stem}-{target}"
            options = ["-std=c++20", "-g0", f"--target={target}", *includes, *flags]
            run(zig, "c++", *options, source, "-o", output, env=env, quiet=True)
            return output

        def exchange() -> None:
            run("qemu-riscv64", build("riscv64-linux-musl", "-O1"), quiet=True)

        def refuses(target: str) -> None:
            try:
                build(target, "-c", "-Wfatal-errors")
            except DevError as error:
                if REFUSED[target] in str(error):
                    return
                raise
            raise DevError("it compiled")

        all_checks: dict[str, Callable[[], object]] = {"riscv64 with musl: an exchange": exchange}
        for target in COMPILED:
            first = ["-include", "windows.h"] if "windows" in target else []  # for its macros
            all_checks[f"{target} compiles"] = partial(build, target, "-c", "-O0", *first)
        for target in REFUSED:
            all_checks[f"{target} gets its error first"] = partial(refuses, target)
        all_checks["the C library links for aarch64-macos"] = partial(macos.check_library, zig, env)
        all_checks["its choice of target compiles for x86_64-macos"] = partial(
            build, "x86_64-macos", "-c", "-O0", source=ROOT / "capi/choice.cpp"
        )
        if IS_X86:
            all_checks["macOS is asked for AVX-512"] = partial(macos.check_avx512_query, includes)
        tally.check_all(all_checks)


run_script(checks)
