"""Meson build directories."""

from __future__ import annotations

import json
import os
import shutil
from pathlib import Path
from typing import Any

from . import deps
from .system import BUILD, IS_ARM, JOBS, ROOT, cpu_fact, install, locked, run

# The options and the Debian packages of each directory that the tests use.
MACHINES = {
    "native": ("--native-file=tools/machines/native.ini", []),
    "clang": ("--native-file=tools/machines/clang.ini", ["clang-19", "libclang-rt-19-dev"]),
    "arm": (
        "--cross-file=tools/machines/arm.ini",
        ["g++" if IS_ARM else "g++-aarch64-linux-gnu", "qemu-user"],
    ),
    "windows": (
        "--cross-file=tools/machines/windows.ini",
        ["clang-19", "lld-19", "g++-mingw-w64-x86-64-posix"],
    ),
}


class Build:
    """build/NAME, configured with `options`, and afresh whenever they or the CPU change."""

    def __init__(self, name: str, *options: str) -> None:
        self.path = BUILD / name
        arguments = [f"-Dpkg_config_path={deps.pkg_config_path()}", *options]
        # A newer compiler's new warning should stop CI, but not somebody's first build.
        arguments.append(f"-Dwerror={'true' if os.environ.get('CI') else 'false'}")
        stamp = self.path / "dev-options"
        # Meson reads the options in a machine file only once.
        files = [path.read_text() for path in sorted((ROOT / "tools/machines").glob("*.ini"))]
        wanted = json.dumps([os.environ.get("CXX"), cpu_fact("flags"), arguments, files])
        with locked(name):
            if not stamp.exists() or stamp.read_text() != wanted:
                shutil.rmtree(self.path, ignore_errors=True)
                run(deps.tool("meson"), "setup", self.path, *arguments, quiet=True)
                stamp.write_text(wanted)

    def introspect(self, subject: str) -> Any:
        """What Meson knows about `benchmarks`, `targets`, `compilers` and so on."""
        run(deps.tool("ninja"), "-C", self.path, "build.ninja", quiet=True)
        return json.loads((self.path / f"meson-info/intro-{subject}.json").read_text())

    def compile(self, *targets: str) -> None:
        """Build targets, named by their paths inside the build directory."""
        run(deps.tool("ninja"), "-C", self.path, f"-j{JOBS}", *targets)

    def program(self, target: str) -> Path:
        """Build one program and return its path."""
        self.compile(target)
        return self.path / target


def machine(name: str) -> Build:
    """One of `MACHINES`."""
    option, packages = MACHINES[name]
    install(*packages)
    return Build(name, option)
