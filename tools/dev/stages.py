"""`./dev test`: each stage is a Meson suite, in one build directory or in several."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence

from . import deps
from .build import MACHINES, Build, machine
from .system import IS_X86, JOBS, DevError, install, run
from .tally import Tally

BOCHS = ["bochs", "bochs-term"]
# The directories that have each suite, and the Debian packages that it needs.
STAGES: dict[str, tuple[list[str], list[str]]] = {
    "native": (["native"], []),
    "examples": (["native"], []),
    "stand-ins": (["native"], []),
    "sanitizers": (["clang"], []),
    "races": (["native"], []),
    "bounds": (["native"], []),
    "limits": (["native"], []),
    "printing": (["native"], ["libgtest-dev", "libfmt-dev"]),
    "timing": (["native", "clang"], ["valgrind"]),
    "timing-full": (["native", "clang"], ["valgrind"]),
    "flags": (["native", "clang"], ["llvm-19"]),
    "misuse": (["native"], []),
    "fuzz": (["clang"], []),
    "highctidh": (["native"], []),
    "sqisign": (["native"], []),
    "pari": (["native"], ["pari-gp"]),
    "capi": (["native"], ["qemu-user", "cmake"]),
    "python": (["native"], ["python3-venv"]),
    "wheels": (["native"], []),
    "go": (["native"], []),
    "headers": (["native"], []),
    "private-headers": (["native"], []),
    "packaging": (["native"], ["cmake", "clang-19"]),
    "platforms": (["native"], ["qemu-user", "llvm-19"]),
    **{name: (["arm"], []) for name in ("neon", "sve128", "sve256", "sve512")},
}
X86_STAGES = {
    "portable": (["native"], ["qemu-user"]),
    "avx2": (["native"], ["qemu-user"]),
    "avxvnni": (["native"], ["qemu-user"]),
    "avx512f": (["native"], BOCHS),
    "avx512ifma": (["native"], BOCHS),
    "families": (["native", "clang", "arm"], ["qemu-user", *BOCHS]),
    "levels": (["native", "clang"], BOCHS),
    "bochs": (["native"], BOCHS),
    "machine-code": (["native", "clang"], ["llvm-19"]),
    "windows": (["windows"], ["wine", "wine64", "cmake"]),
    "linkers": (["native", "clang"], ["qemu-user", "lld-14", "lld-19"]),
}
STAGES.update(X86_STAGES)
# These rarely change their answer, so they run before a release and not in CI.
RARELY_CHANGE = [
    "families",
    "platforms",
    "windows",
    "linkers",
    "private-headers",
    "bochs",
    "levels",
]
RARELY_CHANGE += ["portable", "avx2", "sve128", "sve256", "wheels"]
GROUPS = {
    "avx512": ["avx512ifma", "avx512f", "machine-code"],
    "arm": ["neon", "sve128", "sve256", "sve512"],
    "others": [name for name in STAGES if name not in ("native", "timing-full", *RARELY_CHANGE)],
    "release": RARELY_CHANGE,
}


def run_suites(tally: Tally, build: Build, suites: Sequence[str], names: Sequence[str]) -> None:
    """`meson test` builds what it needs and runs it. Its log has the TAP lines to count."""
    log = build.path / "meson-logs/dev.json"
    log.unlink(missing_ok=True)
    options = ["--print-errorlogs", "--logbase=dev", f"--num-processes={JOBS}"]
    options += [f"--suite={suite}" for suite in suites]
    failures = len(tally.failed)
    ninja = {"NINJA": str(deps.ninja_with_jobs())}
    try:
        run(deps.tool("meson"), "test", "-C", build.path, *options, *names, env=ninja)
        error = None
    except DevError as failure:
        error = failure
    for result in map(json.loads, log.read_text().splitlines() if log.exists() else []):
        name = f"{build.path.name}: {result['name']}"
        tally.count(name, result["result"], result.get("stdout", ""))
    if len(tally.failed) == failures and (error or not log.exists()):
        tally.failed.append(f"{build.path.name}: {error or 'there is no such test'}")


def test(words: Sequence[str]) -> int:
    """Run the stages among `words`, restricted to the tests that the other words name."""
    stages = [stage for word in words for stage in GROUPS.get(word, [word]) if stage in STAGES]
    names = [word for word in words if word not in STAGES and word not in GROUPS]
    tally = Tally()
    stages = stages or ["native"]
    if not IS_X86:
        tally.skipped += [f"{stage}: needs x86-64" for stage in stages if stage in X86_STAGES]
        stages = [stage for stage in stages if stage not in X86_STAGES]
    for name in MACHINES:
        if suites := [stage for stage in stages if name in STAGES[stage][0]]:
            start = time.monotonic()
            with tally.guard(name):
                install(*(package for suite in suites for package in STAGES[suite][1]))
                run_suites(tally, machine(name), suites, names)
            print(f"== {name}: {' '.join(suites)} took {time.monotonic() - start:.0f} s")
    return tally.finish("test")
