"""Benchmarks: every instantiation on its own, and races against the peers."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from tools.dev import peers
from tools.dev.build import Build, machine
from tools.dev.system import DevError, cpu_fact, run


def programs(build: Build, *suites: str, names: Sequence[str] = ()) -> list[Path]:
    """Build the programs of suites (`bench`, `study`, `peers`): all of them, or the named ones."""
    known = {
        entry["name"].removeprefix(f"{suite}_"): Path(entry["cmd"][0])
        for entry in build.introspect("benchmarks")
        for suite in suites
        if f"isosimd:{suite}" in entry["suite"]
    }
    if unknown := [name for name in names if name not in known]:
        raise DevError(f"there is no benchmark {unknown[0]}; there are {', '.join(known)}")
    chosen = [known[name] for name in names or known]
    if not chosen:
        raise DevError(f"{build.path.name} has no programs in {' or '.join(suites)}")
    build.compile(*(os.path.relpath(path, build.path) for path in chosen))
    return chosen


def peers_build(for_host: bool) -> Build:
    """A build with liboqs. AVX2 is the default because it is what most machines have."""
    target = "avx2" if "avx2" in cpu_fact("flags").split() and not for_host else "native"
    return Build(f"peers-{target}", f"-Dtarget={target}", f"-Dliboqs={peers.liboqs()}")


def race(program: Path, env: Mapping[str, str] | None = None) -> None:
    """Run one program of the suite `peers`."""
    run(program, env={"ISOSIMD_HIGHCTIDH": str(peers.highctidh()), **(env or {})})


def against_peers(words: Sequence[str]) -> None:
    names = [word for word in words if word != "host"]
    for program in programs(peers_build("host" in words), "peers", names=names):
        race(program)


def alone(words: Sequence[str]) -> None:
    """Words that start with a dash go to google-benchmark; the others name programs."""
    options = [word for word in words if word.startswith("-")]
    names = [word for word in words if word not in options]
    for program in programs(machine("native"), "bench", "study", names=names):
        run(program, *options)
