"""The Catch2 suites, built for this CPU, under sanitizers, and for other instruction sets."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from . import deps
from .build import Build, native
from .system import IS_ARM, IS_X86, JOBS, ROOT, DevError, clang, host_runs, require, run
from .tally import Tally

BOCHS_MODELS = {"avx512ifma": "corei7_icelake_u", "avx512f": "corei7_skylake_x"}


def run_suite(
    tally: Tally, build: Build, names: Sequence[str], wrapper: Sequence[str | Path] = ()
) -> None:
    """Run `meson test`, and count its Catch2 cases and their skips."""
    if not build.introspect("tests"):
        raise DevError(f"no test is marked for {build.path.name}")
    build.compile_tests(names)
    options = ["--no-rebuild", "--print-errorlogs", "--logbase=dev", f"--num-processes={JOBS}"]
    if wrapper:
        options.append(f"--wrapper={shlex.join(map(str, wrapper))}")
    logs = build.path / "meson-logs"
    for stale in logs.glob("dev*.json"):
        stale.unlink()
    with tally.guard(f"{build.path.name}: meson test"):
        run(deps.tool("meson"), "test", "-C", build.path, *options, *names)
    for log in logs.glob("dev*.json"):
        for result in map(json.loads, log.read_text().splitlines()):
            name, output = f"{build.path.name}: {result['name']}", result.get("stdout", "")
            reasons = re.findall(r"^SKIPPED: (.*)", output, re.MULTILINE)
            tally.skipped += [f"{name}: {reason}" for reason in dict.fromkeys(reasons)]
            if result["result"] == "OK":
                cases = re.search(r"All tests passed \(.* in (\d+) test case", output)
                tally.passed += int(cases[1]) if cases else 1
            elif result["result"] == "SKIP" and not reasons:
                tally.skipped.append(name)


def runner_of(build: Build) -> str:
    """The option with which another build borrows this one's compiled Catch2."""
    return f"-Drunner={build.program('tests/libsupport.a')}"


def host(tally: Tally, names: Sequence[str]) -> None:
    """Every test and example, on this CPU."""
    run_suite(tally, native(), names)


def sanitizers(tally: Tally, names: Sequence[str]) -> None:
    """Clang with AddressSanitizer and UBSan."""
    build = Build(
        "sanitizers",
        "-Dselection=sanitizers",
        f"-Dtarget={'avx2' if host_runs('avx2') else 'native'}",
        "-Db_sanitize=address,undefined",
        "-Db_lundef=false",
        "-Db_ndebug=false",
        "-Doptimization=1",
        "-Dcpp_args=-fno-sanitize-recover=all",
        compiler=clang(),
    )
    run_suite(tally, build, names)


def races(tally: Tally, names: Sequence[str]) -> None:
    """ThreadSanitizer, which cannot share a build with the other sanitizers."""
    options = ["-Db_sanitize=thread", "-Db_lundef=false", "-Doptimization=1", runner_of(native())]
    run_suite(tally, Build("races", "-Dselection=races", *options), names)


def bochs(target: str) -> list[str | Path]:
    """The command that runs a static program on an emulated AVX-512 CPU."""
    require("bochs", "bochs", "bochs-term")
    return [ROOT / "tools/run-avx512/run-avx512", "--cpu", BOCHS_MODELS[target]]


def bochs_selftest(tally: Tally, _: Sequence[str]) -> None:
    """The emulator itself: wrong results, crashes and missing instructions must come through."""
    if not IS_X86:
        tally.skipped.append("bochs: needs an x86-64 compiler and host")
        return
    bochs("avx512ifma")
    with tally.check("run-avx512/selftest"):
        run(ROOT / "tools/run-avx512/selftest", quiet=True)


def x86(target: str, tally: Tally, names: Sequence[str]) -> None:
    """One x86 target: on this CPU if it proves the same, and on an emulator if not."""
    if not IS_X86:
        tally.skipped.append(f"{target}: needs an x86-64 compiler and host")
        return
    wrapper: Sequence[str | Path] = ()
    if target == "portable":
        wrapper = [require("qemu-x86_64", "qemu-user"), "-cpu", "qemu64"]
    elif target == "avx2" and not host_runs(target):
        wrapper = [require("qemu-x86_64", "qemu-user"), "-cpu", "max"]
    elif not host_runs(target) or (target == "avx512f" and host_runs("avx512ifma")):
        wrapper = bochs(target)  # On a CPU with IFMA, a stray IFMA instruction would not trap.
    print(f"{target} runs on {Path(wrapper[0]).name if wrapper else 'this CPU'}")
    options = [f"-Dtarget={target}", "-Dcpp_link_args=-static", runner_of(native())]
    build = Build(target, "-Dselection=target", *options)
    run_suite(tally, build, names, wrapper)


def arm_build(target: str) -> Build:
    """NEON is native on an Arm host; everything else is static and runs under qemu-user."""
    if IS_ARM and target == "neon":
        return Build(target, "-Dselection=target", "-Dtarget=neon", runner_of(native()))
    require("aarch64-linux-gnu-g++", "g++" if IS_ARM else "g++-aarch64-linux-gnu")
    require("qemu-aarch64", "qemu-user")
    options = [f"--cross-file=tools/cross/{name}.ini" for name in ("aarch64", target)]
    if target != "neon":
        options.append(runner_of(native() if IS_ARM else arm_build("neon")))
    return Build(target, "-Dselection=target", *options)


def check_refusals(program: Path, bits: int) -> None:
    """A program for one SVE length must stop, and say why, on any other CPU."""
    cpus = {f"max,sve{other}=on": f"{other}-bit ones" for other in {128, 256, 512} - {bits}}
    for cpu, found in {**cpus, "cortex-a72": "no SVE"}.items():
        try:
            run("qemu-aarch64", "-cpu", cpu, program, "--list-tests", quiet=True)
        except DevError as error:
            if f"built for {bits}-bit SVE vectors, but this CPU has {found}" not in str(error):
                raise
        else:
            raise DevError(f"{program} ran on {cpu}")


def arm(target: str, tally: Tally, names: Sequence[str]) -> None:
    """One Arm target."""
    build = arm_build(target)
    run_suite(tally, build, names)
    if target.startswith("sve") and not names:
        with tally.check(f"{target}: other vector lengths are refused"):
            check_refusals(build.program("tests/test_field_arm"), int(target.removeprefix("sve")))
