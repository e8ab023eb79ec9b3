"""The C library for macOS on Arm, compiled and linked with Zig's copy of that system's headers."""

from __future__ import annotations

import re
import shlex
import tempfile
from collections.abc import Mapping
from pathlib import Path

from tools.dev import deps
from tools.dev.installation import installation
from tools.dev.system import JOBS, ROOT, DevError, run

# Zig exports two symbols of its linker, and `new` and `delete` of the libc++ that it links in.
OF_ZIG = r"___dso_handle|__mh_dylib_header|__Z[nd][alw]"
CROSS_FILE = """\
[binaries]
cpp = ['{zig}', 'c++', '--target=aarch64-macos', '-fno-sanitize=undefined']
ar = ['{zig}', 'ar']
pkg-config = 'pkg-config'

[host_machine]
system = 'darwin'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
"""


def check_library(zig: Path, env: Mapping[str, str]) -> None:
    """Builds and installs both libraries with Meson, and links a C program to each."""
    with tempfile.TemporaryDirectory(prefix="isosimd-") as temporary:
        build, machine = Path(temporary) / "build", Path(temporary) / "macos.ini"
        machine.write_text(CROSS_FILE.format(zig=zig))
        options = [f"--cross-file={machine}", f"-Dpkg_config_path={deps.pkg_config_path()}"]
        options += ["-Dcapi=512", "-Doptimization=0", "-Dtests=disabled", "-Dbenchmarks=disabled"]
        run(deps.tool("meson"), "setup", build, *options, env=env, quiet=True)
        run(deps.tool("ninja"), "-C", build, f"-j{JOBS}", env=env, quiet=True)
        with installation(build) as installed:
            for package in ("libisosimd", "libisosimd-static"):
                query = ["pkg-config", "--cflags", "--libs", package]
                flags = shlex.split(run(*query, env=installed.env, quiet=True))
                source, program = ROOT / "tests/interop/exchange.c", build / "exchange"
                run(zig, "cc", "--target=aarch64-macos", source, *flags, "-o", program, env=env)
            listing = run(
                "llvm-nm-19", "-gUj", installed.libraries / "libisosimd.dylib", quiet=True
            )
            exported = [name for name in listing.split() if not re.match(OF_ZIG, name)]
            if not exported or (others := [n for n in exported if not n.startswith("_isosimd_")]):
                raise DevError(f"it exports {others[:5] if exported else 'nothing'}")


def check_avx512_query(includes: list[str]) -> None:
    folder = ROOT / "tests/platforms/macos"
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        program = Path(work) / "query"
        run("c++", "-std=c++20", *includes, f"-I{folder}", folder / "avx512.cpp", "-o", program)
        run(program, quiet=True)
