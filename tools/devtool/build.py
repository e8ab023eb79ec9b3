"""Meson build directories."""

from __future__ import annotations

import json
import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import deps
from .system import BUILD, JOBS, DevError, run

PRECOMPILED = "tests/dependencies.hpp"


def without_precompiled(words: Sequence[str]) -> list[str]:
    """A compiler command without the header that starts every test."""
    return [word for word in words if word != "-include" and not word.endswith(PRECOMPILED)]


class Build:
    """build/NAME, configured with `options`, and afresh whenever they change."""

    def __init__(self, name: str, *options: str, compiler: str | None = None) -> None:
        self.path = BUILD / name
        compiler = compiler or os.environ.get("CXX")
        arguments = [f"-Dpkg_config_path={deps.pkg_config_path()}", "-Dprecompile=true", *options]
        # A newer compiler's new warning should stop CI, but not somebody's first build.
        arguments.append(f"-Dwerror={'true' if os.environ.get('CI') else 'false'}")
        stamp = self.path / "dev-options"
        wanted = json.dumps([compiler, arguments])
        if not stamp.exists() or stamp.read_text() != wanted:
            shutil.rmtree(self.path, ignore_errors=True)
            env = {"CXX": compiler} if compiler else {}
            run(deps.tool("meson"), "setup", self.path, *arguments, env=env, quiet=True)
            stamp.write_text(wanted)
        run(deps.tool("ninja"), "-C", self.path, "build.ninja", quiet=True)

    def introspect(self, subject: str) -> Any:
        """What Meson knows about `tests`, `benchmarks`, `targets`, `compilers` and so on."""
        return json.loads((self.path / f"meson-info/intro-{subject}.json").read_text())

    def compile(self, *targets: str) -> None:
        """Build targets, named by their paths inside the build directory."""
        ninja: list[str | Path] = [deps.tool("ninja"), "-C", self.path]
        header = self.path / PRECOMPILED
        compiled = header.with_suffix(".hpp.gch")
        plan = run(*ninja, "-n", "-v", *targets, quiet=True)
        pending = [line for line in plan.splitlines() if f"{PRECOMPILED} " in line]
        try:
            if len(pending) > JOBS:
                words = shlex.split(pending[0])[1:]  # after Ninja's progress count
                flags = without_precompiled(words[: words.index("-MD")])
                run(*flags, "-x", "c++-header", header, "-o", compiled, cwd=self.path)
            run(*ninja, f"-j{JOBS}", "-k0", *targets)
        finally:
            compiled.unlink(missing_ok=True)  # It is large, and must never be stale.

    def program(self, target: str) -> Path:
        """Build one program and return its path."""
        self.compile(target)
        return self.path / target

    def compile_tests(self, names: Sequence[str]) -> None:
        """Build what the named tests need, or what all tests need."""
        tests = {test["name"]: test["depends"] for test in self.introspect("tests")}
        if unknown := [name for name in names if name not in tests]:
            raise DevError(f"{self.path.name} has no test {unknown[0]}; it has {', '.join(tests)}")
        needed = {target for name in names or tests for target in tests[name]}
        files = [t["filename"][0] for t in self.introspect("targets") if t["id"] in needed]
        self.compile(*(os.path.relpath(file, self.path) for file in files))


def native() -> Build:
    """Everything, for this CPU: shared by the demo, the tests, the benchmarks and the linter."""
    return Build("native")
