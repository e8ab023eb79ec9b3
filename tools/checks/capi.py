"""The C library as it is installed, and its choice of target: capi.py BUILD TARGET...

The targets are those that this CPU runs, from the slowest up.
"""

from __future__ import annotations

import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from tools.dev import peers
from tools.dev.installation import Installation, installation
from tools.dev.system import IS_X86, ROOT, DevError, must_fail, run
from tools.dev.tally import Tally, run_script

TESTS = ROOT / "tests/interop"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
# The interface, the targets' entry points, what seal.py renamed, and pointers for the unwinder.
SEALED = r"isosimd_|capi_|\w+\.isosimd_\w+$|DW\.ref\."
EMULATED = {
    "Nehalem": "portable",
    "Haswell": "avx2",  # no ADX
    "Haswell,-xsave": "portable",  # an operating system that does not save the registers
    "Haswell,-movbe": "portable",
    "Dhyana": "avx2",  # Hygon
    "Broadwell,vendor=CentaurHauls": "avx2",  # Zhaoxin
}


def check_exports(library: Path, table: str, allowed: str) -> None:
    """No inline function is visible, so none can stand in for another target's or the user's."""
    listing = run("nm", "-P", table, "--defined-only", library, quiet=True)
    symbols = re.findall(r"^(\S+) [A-Za-z] ", listing, re.MULTILINE)
    if not symbols or (others := [name for name in symbols if not re.match(allowed, name)]):
        raise DevError(f"it exports {others[:5] if symbols else 'nothing'}")


def check_nothing_runs_early(archive: Path) -> None:
    members = re.split(
        r"^(\S+):\s+file format", run("objdump", "-h", archive, quiet=True), flags=re.M
    )
    early = [
        name for name, sections in zip(members[1::2], members[2::2]) if ".init_array" in sections
    ]
    if len(early) != 1 or "choice" not in early[0]:
        raise DevError(f"the members with initialisers are {early}, where only the chooser may")


def check_choice(expected: str, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
    if (chosen := run(*command, env=env, quiet=True).splitlines()[-1]) != expected:
        raise DevError(f"it chose {chosen}")


def built(installed: Installation, source: Path, *options: str) -> Path:
    """A C program, by pkg-config alone."""
    query = ["pkg-config", "--cflags", "--libs", *(["--static"] if "-static" in options else [])]
    flags = shlex.split(run(*query, "libisosimd", env=installed.env, quiet=True))
    program = installed.root / "".join([source.stem, *options])
    run("cc", "-std=c99", *STRICT, *options, source, *flags, "-o", program, quiet=True)
    return program


def built_unlinked(installed: Installation, source: Path) -> Path:
    """A C program that opens the library itself. Were it linked, it would load it at the start."""
    program = installed.root / source.stem
    flags = [f"-I{installed.prefix / 'include'}", "-rdynamic", "-pthread", "-ldl"]
    run("cc", "-std=c99", *STRICT, source, *flags, "-o", program, quiet=True)
    return program


def check_warnings(installed: Installation) -> None:
    """Calls every function that returns a status, and ignores it."""
    header = installed.prefix / "include/isosimd.h"
    declared = re.findall(r"\bint\s+(isosimd_\w+)\(([^)]*)\);", header.read_text())
    calls = [f"{name}({', '.join('0' for _ in names.split(','))});" for name, names in declared]
    source = installed.root / "careless.c"
    source.write_text(f'#include "{header}"\nvoid careless(void) {{ {" ".join(calls)} }}\n')
    output = run("cc", "-c", source, "-o", source.with_suffix(".o"), quiet=True)
    warned = re.findall(r"ignoring return value of .(\w+)", output)
    if not declared or (silent := {name for name, _ in declared} - set(warned)):
        raise DevError(f"there is none for {sorted(silent) if declared else 'any function'}")


def check_fallback(
    tally: Tally, installed: Installation, usable: list[str], source: str, *arguments: str
) -> None:
    """Links a target that fails its self-test in place of the best one, and then of all."""
    for wrong in (usable[-1:], usable) if usable[1:] else (usable,):
        program = installed.root / "spoilt"
        names = [f"-DWRONG_{target.upper()}" for target in wrong]
        sources = [TESTS / "wrong_target.cpp", "-xc", TESTS / source, "-xnone"]
        archive = installed.libraries / "libisosimd.a"
        build = ["c++", "-std=c++20", f"-I{ROOT / 'capi'}", *names, *map(str, sources)]
        run(*build, archive, "-pthread", "-o", program, quiet=True)
        with tally.check(f"{source}, when {' and '.join(wrong)} computes wrongly"):
            if wrong == usable:
                must_fail("passes its self-test", program, *arguments)
            else:
                check_choice(usable[-2], program, *arguments)


def check_cmake(installed: Installation, expected: str) -> None:
    folder = Path(shutil.copytree(ROOT / "tests/package/c", installed.root / "cmake"))
    shutil.copy(TESTS / "exchange.c", folder)
    options = [f"-DCMAKE_PREFIX_PATH={installed.prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON"]
    run("cmake", "-GNinja", "-Bbuild", *options, cwd=folder, quiet=True)
    run("cmake", "--build", "build", cwd=folder, quiet=True)
    for name in ("dynamic", "static"):
        check_choice(expected, folder / "build" / name)


def check_programs(tally: Tally, installed: Installation, usable: list[str]) -> None:
    env = installed.env
    program = built(installed, TESTS / "exchange.c", "-static")
    with tally.check(f"a static program, on this CPU: {usable[-1]}"):
        check_choice(usable[-1], program)
    with tally.check("an empty ISOSIMD_MAX_TARGET is no limit"):
        check_choice(usable[-1], program, env={"ISOSIMD_MAX_TARGET": ""})
    with tally.check("a mistyped ISOSIMD_MAX_TARGET is an error"):
        must_fail("ISOSIMD_MAX_TARGET", program, env={"ISOSIMD_MAX_TARGET": "avx"})
    # An emulated FMA is slow, so most CPUs run only the self-test.
    brief = built(installed, TESTS / "target.c", "-static")
    emulated = {
        f"on {cpu}: {expected}": partial(
            check_choice,
            expected,
            "qemu-x86_64",
            "-cpu",
            cpu,
            program if cpu in ("Nehalem", "Haswell") else brief,
        )
        for cpu, expected in EMULATED.items()
    }
    tally.check_all(emulated if IS_X86 else {})
    with tally.check("a copy of the one shared object is enough"):
        (alone := installed.root / "alone").mkdir()
        shutil.copy(installed.libraries / "libisosimd.so.0", alone)
        dynamic = built(installed, TESTS / "exchange.c")
        check_choice(usable[-1], dynamic, env={"LD_LIBRARY_PATH": str(alone)})
    library = installed.libraries / "libisosimd.so.0"
    with tally.check("it loads and works on a small stack, where no thread can start"):
        loader = built_unlinked(installed, TESTS / "small_thread.c")
        for target in usable:
            check_choice(target, loader, library, env={"ISOSIMD_MAX_TARGET": target})
    with tally.check("opened with dlopen, it reports that memory ran out"):
        run(built_unlinked(installed, TESTS / "no_memory.c"), library, quiet=True)
    with tally.check("a fork during a set's first use"):
        run(built(installed, TESTS / "first_use.c", "-pthread"), env=env, quiet=True)
    with tally.check("96 threads keep little memory"):
        run(built(installed, TESTS / "many_threads.c", "-pthread"), env=env, quiet=True)
    with tally.check("no call leaves a secret behind"):
        searcher = built(installed, TESTS / "no_traces.c", "-O2")
        for target in usable:
            run(searcher, env={**env, "ISOSIMD_MAX_TARGET": target}, quiet=True)
    with tally.check("an ignored status draws a warning"):
        check_warnings(installed)
    with tally.check("a failed call leaves no key and no known secret"):
        run(built(installed, TESTS / "failed_calls.c", "-rdynamic"), env=env, quiet=True)
    with tally.check("a batch that fits in memory on one thread does so on 64"):
        run(built(installed, TESTS / "little_memory.c"), env=env, quiet=True)
    with tally.check("every call"):
        run(built(installed, TESTS / "every_call.c"), env=env, quiet=True)
    with tally.check("the guide's program"):
        run(built(installed, installed.snippet("c", "guide.c")), env=env, quiet=True)
    with tally.check("CMake, without xsimd"):
        check_cmake(installed, usable[-1])
    check_fallback(tally, installed, usable, "exchange.c")


def check_sqisign(tally: Tally, installed: Installation, usable: list[str]) -> None:
    records = [line.split() for line in (TESTS / "signatures.txt").read_text().splitlines()[1:]]
    program = built(installed, TESTS / "sqisign.c", "-pthread")
    for target in usable:
        with tally.check(f"every call for SQIsign, {target}"):
            env = {**installed.env, "ISOSIMD_MAX_TARGET": target}
            for record in records:
                check_choice(target, program, *record, env=env)
    check_fallback(tally, installed, usable, "sqisign.c", *records[0])


def checks(tally: Tally, arguments: list[str]) -> None:
    usable = arguments[1:]
    with installation(Path(arguments[0])) as installed:
        library = installed.libraries / "libisosimd.so.0"
        with tally.check("the libraries export only C symbols, and sealed ones"):
            check_exports(library, "-D", "isosimd_")
            check_exports(installed.libraries / "libisosimd.a", "-g", SEALED)
        with tally.check("no target runs before it is chosen"):
            check_nothing_runs_early(installed.libraries / "libisosimd.a")
        for target in usable:
            env = {"PYTHONPATH": str(peers.highctidh()), "ISOSIMD_MAX_TARGET": target}
            with tally.check(f"ctypes, {target}"):
                run(sys.executable, TESTS / "c_interface.py", library, target, env=env, quiet=True)
        check_programs(tally, installed, usable)
        check_sqisign(tally, installed, usable)


run_script(checks)
