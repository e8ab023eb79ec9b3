"""The oldest and the newest xsimd that the packages accept: OLDEST RUNNER.a COMPILE..."""

from __future__ import annotations

import tempfile
from pathlib import Path

from tools.dev import deps
from tools.dev.system import IS_X86, ROOT, run
from tools.dev.tally import Tally, run_script

# Compiled but not run, since this CPU may lack them.
OTHER_TARGETS = [["-march=x86-64"], ["-march=x86-64-v4", "-mavx512ifma"]] if IS_X86 else []


def check(prefix: Path, runner: str, compile: list[str]) -> None:
    env = {"CPATH": str(prefix / "include")}  # It is searched before any -isystem.
    compile = [*compile, "-O1", "-isystem", str(deps.prefix() / "include")]
    lanes, exchange = ROOT / "tests/simd/vector_test.cpp", ROOT / "tests/package/consumer.cpp"
    for inputs in [lanes, runner], [exchange]:
        run(*compile, "-march=native", *inputs, "-o", prefix / "program", env=env, quiet=True)
        run(prefix / "program", quiet=True)
    for flags in OTHER_TARGETS:
        run(*compile, *flags, "-fsyntax-only", lanes, env=env, quiet=True)


def checks(tally: Tally, arguments: list[str]) -> None:
    oldest, runner, *compile = arguments
    tested: set[str] = set()
    for which, wanted in [("oldest", f"xsimd=={oldest}"), ("newest", f"xsimd>={oldest}")]:
        with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
            prefix = Path(work) / "prefix"
            deps.install_conda(prefix, [wanted])
            version = next(prefix.glob("conda-meta/xsimd-*.json")).name.split("-")[1]
            if version in tested:
                tally.skip(f"the {which} xsimd", f"conda-forge has none after {version}")
                continue
            tested.add(version)
            with tally.check(f"the {which} xsimd, {version}"):
                check(prefix, runner, compile)


run_script(checks)
